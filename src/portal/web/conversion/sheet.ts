/** The visitor's table, read and written in the browser. */
import Papa from 'papaparse';
import { refuse, StarsError } from '../../../common/errors.ts';
import { decodeText } from '../../../common/text.ts';

export type Cell = string | number;

const MOST_BYTES = 100_000_000;

/** A zip archive, or the compound file of Excel 97. Many a ".xls" from an instrument is text. */
const isWorkbook = ([first, second]: Uint8Array): boolean =>
  (first === 0x50 && second === 0x4b) || (first === 0xd0 && second === 0xcf);

async function readWorkbook(bytes: Uint8Array): Promise<Cell[][]> {
  const { read, utils } = await import('@e965/xlsx');
  const { Sheets, SheetNames } = read(bytes, { sheets: 0, dense: true, cellDates: true, UTC: true });
  const rows = utils.sheet_to_json<(Cell | boolean | Date | null)[]>(Sheets[SheetNames[0]], {
    header: 1,
    defval: '',
    UTC: true,
  });
  // A gene that Excel turned into a date must not pass for the Entrez id that its serial number spells.
  return rows.map((row) =>
    row.map((cell) =>
      typeof cell === 'number'
        ? cell
        : cell instanceof Date
          ? cell.toISOString().replace('T00:00:00.000Z', '')
          : String(cell ?? ''),
    ),
  );
}

function readText(name: string, text: string): Cell[][] {
  if (text.includes('\0')) throw new RangeError('Not text');
  const [first] = text.split(/[\r\n]/, 1);
  // Semicolons separate only where every line has as many; otherwise they join the ids of a protein group.
  const counts = new Set(
    text
      .split(/[\r\n]+/, 50)
      .filter(Boolean)
      .map((line) => line.split(';').length),
  );
  const delimiter = first.includes('\t') ? '\t' : counts.size === 1 && !counts.has(1) ? ';' : ',';
  const { data, errors } = Papa.parse<string[]>(text, { delimiter, skipEmptyLines: true });
  // The parser carries on, with the later rows inside that one cell.
  const stray = errors.find(({ type }) => type === 'Quotes');
  if (stray)
    refuse(
      `Row ${(stray.row ?? 0) + 1} of ${name} has a stray double quote. Remove it, and choose the file again.`,
    );
  return data;
}

/** The rows of a text file, or of a workbook's first sheet, all of one length. */
export async function readSheet(file: File): Promise<Cell[][]> {
  if (file.size > MOST_BYTES)
    refuse(`${file.name} is larger than 100 MB. Save its column of ids as a file of its own.`);
  const bytes = new Uint8Array(await file.arrayBuffer());
  let rows: Cell[][];
  try {
    rows =
      isWorkbook(bytes) && !/\.(csv|tsv|txt)$/i.test(file.name)
        ? await readWorkbook(bytes)
        : readText(file.name, decodeText(bytes));
  } catch (error) {
    if (error instanceof StarsError) throw error;
    refuse(
      `${file.name} could not be read. Save it as CSV or Excel, without a password, and choose it again.`,
    );
  }
  if (rows.length === 0) refuse(`${file.name} is empty.`);
  const width = rows.reduce((most, row) => Math.max(most, row.length), 0);
  return rows.map((row) => Array.from({ length: width }, (_, column) => row[column] ?? ''));
}

/** Text that a spreadsheet would run as a formula; a signed number is none. */
const FORMULA = /^(?![-+]?[\d.,]+(e[-+]?\d+)?$)\s*[=+\-@\t\r]/i;

export function csvOf(rows: Cell[][]): Blob {
  return new Blob([`\ufeff${Papa.unparse(rows, { escapeFormulae: FORMULA })}\r\n`], { type: 'text/csv' });
}

/** An exponent needs a sign, or a point before it: 2310009E13 is a RIKEN clone. */
const DECIMAL = /^-?(0|[1-9]\d{0,14})(\.\d+(e[-+]?\d+)?|e[-+]\d+)?$/i;

function isExcelNumber(text: string): boolean {
  if (!DECIMAL.test(text)) return false;
  const size = Math.abs(Number(text));
  const isZero = !/^[^e]*[1-9]/i.test(text);
  return isZero || (size >= 1e-307 && size < 1e308);
}

/** Text stays text, so Excel does not turn SEPT2 into a date. */
export async function excelOf(rows: Cell[][]): Promise<Blob> {
  const { utils, write } = await import('@e965/xlsx');
  const typed = rows.map((row) => row.map((cell) => (isExcelNumber(String(cell)) ? Number(cell) : cell)));
  const book = utils.book_new(utils.aoa_to_sheet(typed, { dense: true }), 'Converted');
  return new Blob([write(book, { type: 'array', bookType: 'xlsx', compression: true }) as ArrayBuffer]);
}
