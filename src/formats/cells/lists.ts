/** The lists of genes and barcodes beside a 10x matrix, as Cell Ranger writes them, or R or a spreadsheet again. */
import { decodeText } from '../../common/text.ts';
import { plural } from '../../common/wording.ts';
import type { Entry } from '../folder.ts';
import { formatBytes, tooLarge } from '../limits.ts';
import { badFile } from '../problems.ts';
import type { Reading } from '../reading.ts';
import { tidy } from '../text/cells.ts';
import { checkSize } from './entries.ts';
import { streamFile } from './stream.ts';

const MOST_LIST_BYTES = 200e6;
/** The last is what R's write.table puts between its quoted cells. */
const SEPARATORS = ['\t', ',', ';', /(?<=") (?=")/];

export async function readList(
  entry: Entry,
  noun: 'gene' | 'barcode',
  reading: Reading,
): Promise<string[][]> {
  const chunks: Buffer[] = [];
  let size = 0;
  const file = await streamFile(entry, reading, (chunk) => {
    if ((size += chunk.length) > MOST_LIST_BYTES) tooLarge(entry.name, `has over ${formatBytes(size)}`);
    chunks.push(chunk);
  });
  const lines = decodeText(Buffer.concat(chunks))
    .split(/\r\n?|\n/)
    .filter((line) => line.trim() !== '');
  if (lines.length === 0) badFile({ file: entry.name }, 'It is empty. Download or copy it again.');
  const [genes, cells] = noun === 'gene' ? [lines.length, 0] : [0, lines.length];
  checkSize(entry.name, { genes, cells, entries: 0 }, { cells: 0, entries: 0 });
  file.layout = plural(lines.length, noun);
  // A name may hold a comma, but not every name does.
  const separator = SEPARATORS.find((one) => lines.every((line) => line.split(one, 2).length > 1)) ?? '\t';
  return lines.map((line) => line.split(separator).map((cell) => tidy(tidy(cell).replace(/^"(.*)"$/, '$1'))));
}
