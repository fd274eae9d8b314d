import type { Matrix } from '../../study/dataset.ts';
import type { Entries } from '../cells/entries.ts';
import { allocateMatrix } from '../limits.ts';
import { badFile } from '../problems.ts';
import { quoted } from '../../common/wording.ts';
import { dataFileChoices, type Reading } from '../reading.ts';
import { countFilled } from '../text/cells.ts';
import type { Sheet } from '../text/sheet.ts';
import { sampledDecimal, settledDecimal } from './decimal-mark.ts';
import { noteOddities } from './note-oddities.ts';
import { placeOf, scanColumns, scanSparsely, type Wanted } from './scan-columns.ts';
import { isNumber } from '../../study/cells/numbers.ts';

export interface Columns {
  /** A row for each record, a column for each of `numbers`. */
  matrix: Matrix;
  entries?: Entries[];
  /** By column of the file. */
  texts: Map<number, string[]>;
}

const BLOCK_VALUES = 1 << 22;

/** Empty columns at the right leave room for a row that a stray separator has pushed along. */
function refuseOverflow(sheet: Sheet, wanted: Wanted, column: number, cells: readonly string[]): void {
  const index = cells.findIndex(isNumber);
  if (index < 0 || countFilled(cells) * 2 > cells.length) return;
  badFile(
    placeOf(sheet, wanted, { index, column, text: '' }),
    `${quoted(cells[index])} is beyond the last named column. If a name or number in this row holds a ${sheet.separator}, put that cell in double quotes; otherwise remove the value, or name its column.`,
  );
}

/** Reads chosen columns of chosen records on the worker pool, straight into the matrix. */
export async function readColumns(sheet: Sheet, asked: Wanted, reading: Reading): Promise<Columns> {
  const spare = asked.header.findLastIndex(Boolean) + 1;
  const hasSpare = spare < asked.header.length && ![...asked.numbers, ...asked.texts].includes(spare);
  const wanted = hasSpare ? { ...asked, texts: [...asked.texts, spare] } : asked;
  const { records, numbers, cellsIn } = wanted;
  const rows = Math.min(records.length, cellsIn ? Math.ceil(BLOCK_VALUES / numbers.length) : Infinity);
  const matrix = allocateMatrix(sheet.name, rows, numbers.length);
  const scan = cellsIn ? scanSparsely : scanColumns;
  let decimal = dataFileChoices(reading.choices, sheet.name).decimal ?? sampledDecimal(sheet, wanted);
  let found = await scan(sheet, wanted, matrix, decimal, reading);
  if (!decimal) {
    decimal = settledDecimal(sheet, wanted, found, matrix, reading);
    if (decimal) found = await scan(sheet, wanted, matrix, decimal, reading);
  }
  if (hasSpare) refuseOverflow(sheet, wanted, spare, found.texts.get(spare) ?? []);
  if (decimal === 'comma') reading.note('coerced', sheet.name, 'Commas were read as decimal marks.');
  noteOddities(sheet, wanted, found.oddities, reading);
  const { texts, blocks } = found;
  if (blocks?.gap)
    badFile(
      placeOf(sheet, wanted, { index: blocks.gap.index, column: numbers[blocks.gap.place], text: '' }),
      'The value is missing, and single-cell data cannot have missing values. Write 0 where a gene was not detected.',
    );
  return blocks
    ? { matrix: allocateMatrix(sheet.name, 0, 0), entries: blocks.entries, texts }
    : { matrix, texts };
}

/** One column, as text, whatever the rest of each row holds. */
export async function readTexts(
  sheet: Sheet,
  records: readonly number[],
  column: number,
  reading: Reading,
): Promise<string[]> {
  const wanted = { header: [], records, numbers: [], texts: [column] };
  const { texts } = await scanColumns(sheet, wanted, allocateMatrix(sheet.name, 0, 0), 'point', reading);
  return texts.get(column) ?? [];
}
