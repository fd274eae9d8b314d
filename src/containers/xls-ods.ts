/** The workbooks of Excel 97 to 2003, and LibreOffice's. */
import { read as parse, utils, type CellObject, type ParsingOptions, type WorkBook } from '@e965/xlsx';
import { dateOfSerial } from '../study/cells/dates.ts';
import type { Row, Source, Table } from './container.ts';
import { showsDate } from './values.ts';

const OPTIONS: ParsingOptions = {
  dense: true,
  cellNF: true,
  cellText: false,
  cellFormula: false,
  cellHTML: false,
};
const ERRORS: Record<number, string> = {
  0: '#NULL!',
  7: '#DIV/0!',
  15: '#VALUE!',
  23: '#REF!',
  29: '#NAME?',
  36: '#NUM!',
};

/** The library has no option against printing each record that it skips, which tells a user nothing. */
function parseQuietly(bytes: Source['bytes']): WorkBook {
  const { error } = console;
  console.error = (): void => {};
  try {
    return parse(bytes, OPTIONS);
  } finally {
    console.error = error;
  }
}

function visibleIn({ SheetNames, Sheets, Workbook }: WorkBook): string[] {
  // Old Excel gave every workbook three sheets, of which two mostly stayed empty.
  return SheetNames.filter(
    (name, index) =>
      !Workbook?.Sheets?.[index]?.Hidden && Sheets[name]?.['!data']?.some((cells) => cells?.length),
  );
}

function textOf({ t: type, v: value = '', z: format }: CellObject, from1904: boolean): string {
  if (type === 'e') return ERRORS[Number(value)] ?? '#N/A';
  if (type === 'b') return value ? 'TRUE' : 'FALSE';
  // A gene that became a date must not pass for the Entrez id that its serial number spells.
  const isDate = typeof value === 'number' && value >= 0 && showsDate(String(format ?? ''));
  return isDate ? dateOfSerial(value, from1904) : String(value);
}

export function worksheets({ bytes }: Source): string[] {
  return visibleIn(parseQuietly(bytes));
}

export function read({ bytes, worksheet }: Source): Table {
  const book = parseQuietly(bytes);
  if (book.SheetNames.length === 0) throw new RangeError('No sheets');
  const names = visibleIn(book);
  const sheet = book.Sheets[names.find((name) => name === worksheet) ?? names[0]] ?? utils.sheet_new();
  const from1904 = Boolean(book.Workbook?.WBProps?.date1904);
  const grid = (sheet['!data'] ?? []).map(
    (cells) => cells?.map((cell) => (cell ? textOf(cell, from1904) : '')) ?? [],
  );
  // A label merged down a column belongs to each of its rows.
  for (const { s: first, e: last } of sheet['!merges'] ?? [])
    for (let row = first.r + 1; first.c === last.c && row <= Math.min(last.r, grid.length - 1); row++)
      if (grid[row]) grid[row][first.c] = grid[first.r]?.[first.c] ?? '';
  return { rows: grid.flatMap((cells, index): Row[] => [{ row: index + 1, cells }]) };
}
