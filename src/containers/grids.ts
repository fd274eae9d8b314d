/** Every table of a file, whole and in memory, for lists of ids. */
import { gunzipSync } from 'fflate';
import Papa from 'papaparse';
import { badFile } from '../common/bad-file.ts';
import { decodeText } from '../common/text.ts';
import type { Grid } from '../study/cells/grid.ts';
import type { Source } from './container.ts';
import { dialectOf, SEPARATORS } from './dialect.ts';
import { containerOf, tableIn, worksheetsIn, type Container } from './index.ts';
import { formatBytes, tooLarge } from './limits.ts';

const MOST_BYTES = 100e6;

export function checkGridSize(file: string, size: number): void {
  if (size > MOST_BYTES)
    tooLarge(file, `has ${formatBytes(size)}`, 'Save its column of ids as a file of its own.');
}

const isFilled = (cells: readonly string[]): boolean => cells.some((cell) => cell.trim() !== '');

export function gunzipped(file: string, bytes: Uint8Array): Uint8Array {
  if (bytes[0] !== 0x1f || bytes[1] !== 0x8b) return bytes;
  try {
    return gunzipSync(bytes);
  } catch {
    return badFile({ file }, 'The gzip file is cut off or damaged. Download or copy it again.');
  }
}

function gridOfText(file: string, text: string): Grid {
  if (text.includes('\0')) badFile({ file }, 'It is no table, or is damaged. Save it again as “CSV UTF-8”.');
  const { separator, start } = dialectOf({
    file,
    size: text.length,
    start: (length) => text.slice(0, length),
  });
  const delimiter = SEPARATORS[separator];
  const { data, errors } = Papa.parse<string[]>(text.slice(start).replace(/\r+\n?/g, '\n'), { delimiter });
  // The parser carries on, with the later rows inside that one cell.
  const stray = errors.find(({ type }) => type === 'Quotes');
  if (stray)
    badFile(
      { file, row: (stray.row ?? 0) + 1 },
      'A quotation mark (") is out of place. Remove it, and try again.',
    );
  return { delimiter, rows: data.filter(isFilled) };
}

async function gridIn(container: Container, source: Source): Promise<Grid> {
  const rows: string[][] = [];
  for await (const { cells } of (await tableIn(container, source)).rows)
    if (isFilled(cells)) rows.push(Array.from(cells, (cell = '') => cell));
  return { worksheet: source.worksheet, rows };
}

export async function readGrids(file: string, packed: Uint8Array): Promise<Grid[]> {
  const bytes = gunzipped(file, packed);
  checkGridSize(file, bytes.length);
  const container = containerOf(file, bytes);
  const grids = container ? [] : [gridOfText(file, decodeText(bytes))];
  if (container) {
    const source = { file, bytes, checkpoint() {} };
    const names = await worksheetsIn(container, source);
    for (const worksheet of names.length > 0 ? names : [undefined])
      grids.push(await gridIn(container, { ...source, worksheet }));
  }
  const filled = grids.filter(({ rows }) => rows.length > 0);
  return filled.length > 0 ? filled : badFile({ file }, 'It is empty. Save the ids in it.');
}
