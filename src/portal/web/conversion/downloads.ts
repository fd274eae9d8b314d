/** The converted table as files, written in the browser. */
import Papa from 'papaparse';

/** Text that a spreadsheet would run as a formula; a signed number is none. */
const FORMULA = /^(?![-+]?[\d.,]+(e[-+]?\d+)?$)\s*[=+\-@\t\r]/i;

export function csvOf(rows: string[][]): Blob {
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
export async function excelOf(rows: string[][]): Promise<Blob> {
  const { utils, write } = await import('@e965/xlsx');
  const typed = rows.map((row) => row.map((cell) => (isExcelNumber(cell) ? Number(cell) : cell)));
  const book = utils.book_new(utils.aoa_to_sheet(typed, { dense: true }), 'Converted');
  return new Blob([write(book, { type: 'array', bookType: 'xlsx', compression: true }) as ArrayBuffer]);
}
