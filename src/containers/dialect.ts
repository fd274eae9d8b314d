import Papa from 'papaparse';
import { badFile } from '../common/bad-file.ts';
import { commonest } from '../study/cells/spellings.ts';

export const SEPARATORS = { tab: '\t', semicolon: ';', comma: ',', bar: '|', space: ' ' } as const;
export type Separator = keyof typeof SEPARATORS;

export interface TextFile {
  file: string;
  size: number;
  /** Its first characters, or its first bytes as one character each. */
  start(length: number): string;
}

export interface Dialect {
  separator: Separator;
  /** The byte that ends a row. */
  newline: number;
  /** Where the table begins, after a byte-order mark and a "sep=" line. */
  start: number;
}

const HEAD_BYTES = [1 << 16, 1 << 21];
const SNIFFED_ROWS = 40;
const ENOUGH_ROWS = 8;
const NAMES = Object.keys(SEPARATORS) as Separator[];

function headOf(text: TextFile): string {
  let head = '';
  for (const size of HEAD_BYTES) {
    head = text.start(Math.min(text.size, size));
    if (size >= text.size || head.split(/[\r\n]+/, ENOUGH_ROWS).length === ENOUGH_ROWS) break;
  }
  return head;
}

/**
 * The separator that gives the most rows one width. papaparse's own guess takes the commas of
 * "0,369;0,402" for separators, since it weighs the number of cells above the header's agreement.
 */
function likeliestSeparator(text: string, newline: '\r' | '\n'): Separator {
  // QuantStudio puts dozens of lines such as "* Chemistry = TAQMAN" above its table.
  const table = text.replace(/^\* .* =.*[\r\n]/gm, '');
  const fits = NAMES.map((separator) => {
    if (!table.includes(SEPARATORS[separator])) return { separator, width: 0, agreeing: 0, share: 0 };
    const rows = Papa.parse<string[]>(table, {
      delimiter: SEPARATORS[separator],
      newline,
      comments: '#',
      preview: SNIFFED_ROWS,
    }).data.filter((cells) => cells.join('').trim() !== '');
    const widths = rows.map((cells) => cells.length).filter((width) => width > 1);
    const { item: width = 0, count } = commonest(widths);
    // R writes no name above its row names.
    const agreeing = count + Number(widths[0] === width - 1);
    return { separator, width, agreeing, share: widths.length / rows.length };
  });
  const [best] = fits
    .filter(({ separator, width }) => width > 1 && separator !== 'space')
    .sort(
      (a, b) =>
        b.share + b.agreeing / SNIFFED_ROWS - a.share - a.agreeing / SNIFFED_ROWS || b.width - a.width,
    );
  const spaces = fits[NAMES.indexOf('space')];
  // Spaces are in titles and names too, so they separate only where nothing else does.
  return spaces.share === 1 && !(best?.share > 0.5) ? 'space' : (best?.separator ?? 'comma');
}

export function dialectOf(text: TextFile, chosen?: Separator): Dialect {
  const head = headOf(text);
  const newline = (head.match(/\r(?![\r\n])/g)?.length ?? 0) > (head.match(/\n/g)?.length ?? 0) ? '\r' : '\n';
  const [lead, declared] = /^(?:\xef\xbb\xbf)*(?:"?sep=(.)"?[,;\t]*(?=[\r\n]))?/i.exec(head) ?? [''];
  const named = NAMES.find((name) => SEPARATORS[name] === declared);
  if (declared && !named)
    badFile(
      { file: text.file, row: 1 },
      `Stars does not read the separator “${declared}”. Save the file with commas, semicolons or tabs.`,
    );
  const whole =
    head.length < text.size && head.includes(newline) ? head.slice(0, head.lastIndexOf(newline)) : head;
  return {
    separator:
      chosen ?? named ?? likeliestSeparator(whole.slice(lead.length).replace(/\r+\n/g, '\n'), newline),
    newline: newline.charCodeAt(0),
    start: lead.length,
  };
}
