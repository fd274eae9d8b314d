import { sharedFloat64, type Matrix } from '../../analysis/dataset.ts';
import { plural } from '../../analysis/wording.ts';
import { SEPARATORS } from '../choices.ts';
import type { Entries } from '../cells/entries.ts';
import { allocateMatrix } from '../limits.ts';
import { badFile, columnLabel, quoted, quotedList, type Place } from '../problems.ts';
import { dataFileChoices, type Reading } from '../reading.ts';
import { countFilled } from '../text/cells.ts';
import type { Sheet } from '../text/sheet.ts';
import {
  addTally,
  readColumnsKernel,
  type ColumnsOutput,
  type Finding,
  type Oddity,
  type Tally,
} from './columns-kernel.ts';
import { SKIPPED, TEXT } from './scan-row.ts';
import { SparseBlocks, type CellsIn } from './sparse-blocks.ts';
import { isNumber, markOf, type Decimal } from './spelling.ts';

export interface Wanted {
  /** As wide as the rows should be. */
  header: readonly string[];
  records: readonly number[];
  numbers: readonly number[];
  texts: readonly number[];
  /** For a table of cells, which is read as `entries`. */
  cellsIn?: CellsIn;
}

export interface Columns {
  /** A row for each record, a column for each of `numbers`. */
  matrix: Matrix;
  entries?: Entries[];
  /** By column of the file. */
  texts: Map<number, string[]>;
}

type Oddities = Map<Oddity, Tally>;

interface Scanned {
  texts: Columns['texts'];
  oddities: Oddities;
  blocks?: SparseBlocks;
}

const RANGE_BYTES = 1 << 19;
const BLOCK_VALUES = 1 << 22;
const CHOOSE_DECIMAL = 'Choose the decimal mark (--decimal point or --decimal comma).';

function placeOf(sheet: Sheet, { records, header }: Wanted, { index, column }: Finding): Place {
  return sheet.place(records[index], columnLabel(header, column));
}

function refuseFault(sheet: Sheet, wanted: Wanted, fault: NonNullable<ColumnsOutput['fault']>): never {
  const record = wanted.records[fault.index];
  const widths = `${plural(fault.column, 'cell')} where the header has ${wanted.header.length}`;
  if (fault.kind === 'long-row')
    badFile(
      sheet.place(record),
      `The row ${quoted(sheet.text(record))} has ${widths}. A name or number probably holds a ${sheet.separator}: put that cell in double quotes, or remove the extra cell.`,
    );
  if (fault.kind === 'short-row' && record === sheet.count - 1 && !sheet.records.endsInNewline)
    badFile(sheet.place(record), `The file is cut off: its last row has ${widths}. Copy or export it again.`);
  if (fault.kind === 'short-row')
    badFile(
      sheet.place(record),
      `The row ${quoted(fault.text)} has ${widths}, so it is cut off or its values may be under the wrong columns. Fill in the missing cells or, if they belong at its end, have short rows padded (--pad-short-rows).`,
    );
  const place = placeOf(sheet, wanted, fault);
  if (markOf(fault.text))
    badFile(
      place,
      `${quoted(fault.text)} has another decimal mark than the file's other numbers. Write them all alike.`,
    );
  const rowName = sheet.cells(record)[wanted.texts[0] ?? 0];
  return badFile(
    place,
    `${quoted(fault.text)}${rowName && rowName !== fault.text ? `, in the row of ${quoted(rowName)},` : ''} is not a number. Correct it, or leave the cell empty. If it stands for a missing value, add it to the codes for those (--missing).`,
  );
}

async function scanColumns(
  sheet: Sheet,
  wanted: Wanted,
  matrix: Matrix,
  decimal: Decimal | undefined,
  reading: Reading,
  stretch?: [number, number],
): Promise<Scanned> {
  const { header, records, numbers } = wanted;
  const partial = numbers.length === 0;
  const targets = new Int32Array(partial ? Math.max(...wanted.texts) + 1 : header.length).fill(SKIPPED);
  numbers.forEach((column, place) => (targets[column] = place));
  for (const column of wanted.texts) targets[column] = TEXT;
  const { starts, ends, rows, isUtf8, endsInNewline } = sheet.records;
  const places = sharedFloat64(records.length * 3);
  records.forEach((record, index) => {
    places[index * 3] = starts[record];
    places[index * 3 + 1] = ends[record];
    places[index * 3 + 2] = rows[record];
  });
  const { missing = [], padShortRows = false } = reading.choices;
  const outputs = await reading.compute.run(
    readColumnsKernel,
    {
      bytes: sheet.bytes,
      isUtf8,
      delimiter: SEPARATORS[sheet.separator],
      places,
      targets,
      partial,
      decimal,
      missing: missing.map((text) => text.trim().toLowerCase()),
      padShortRows,
      matrix,
    },
    {
      count: records.length,
      rangeSize: Math.ceil((RANGE_BYTES * sheet.count) / sheet.bytes.size),
      label: `Reading ${sheet.name}`,
      stretch,
    },
  );
  const oddities: Oddities = new Map();
  for (const { fault, oddities: found } of outputs) {
    if (fault) refuseFault(sheet, wanted, fault);
    for (const [oddity, tally] of found) addTally(oddities, oddity, tally);
  }
  if (!partial && !endsInNewline && records.at(-1) === sheet.count - 1 && targets[header.length - 1] >= 0)
    reading.note(
      'warning',
      sheet.name,
      `The last row has no line end. If the file was cut off, rows are lost and its last value, ${quoted(sheet.cells(sheet.count - 1).at(-1) ?? '')}, may be incomplete.`,
    );
  const texts = new Map(
    wanted.texts.map((column) => [
      column,
      ([] as string[]).concat(...outputs.map((output) => output.texts.get(column) ?? [])),
    ]),
  );
  return { texts, oddities };
}

/** Scans as many records at a time as `block` holds. */
async function scanSparsely(
  sheet: Sheet,
  wanted: Wanted,
  block: Matrix,
  decimal: Decimal | undefined,
  reading: Reading,
): Promise<Scanned> {
  const total = wanted.records.length;
  const blocks = new SparseBlocks(sheet.name, wanted.cellsIn ?? 'columns', total, block.columns);
  const texts = new Map(wanted.texts.map((column): [number, string[]] => [column, []]));
  const oddities: Oddities = new Map();
  for (let first = 0; first < total; first += block.rows) {
    const records = wanted.records.slice(first, first + block.rows);
    const stretch: [number, number] = [first / total, (first + records.length) / total];
    const found = await scanColumns(sheet, { ...wanted, records }, block, decimal, reading, stretch);
    blocks.add({ ...block, rows: records.length }, first);
    for (const [column, cells] of found.texts) for (const cell of cells) texts.get(column)?.push(cell);
    for (const [oddity, tally] of found.oddities)
      addTally(oddities, oddity, { ...tally, index: first + tally.index });
  }
  return { texts, oddities, blocks };
}

function sampledDecimal(sheet: Sheet, { records, numbers }: Wanted): Decimal | undefined {
  const votes = { point: 0, comma: 0, either: 0 };
  for (const cells of sheet.sample(records)) {
    for (const column of numbers.slice(0, 12)) {
      const mark = markOf(cells[column] ?? '');
      if (mark) votes[mark]++;
    }
  }
  if (votes.point + votes.comma === 0) return undefined;
  return votes.point >= votes.comma ? 'point' : 'comma';
}

/** Decides from the whole file, where the sample held only numbers such as 12 and 1,234. */
function settledDecimal(
  sheet: Sheet,
  wanted: Wanted,
  { oddities, blocks }: Scanned,
  matrix: Matrix,
  reading: Reading,
): Decimal | undefined {
  const [points, commas] = [oddities.get('point')?.count ?? 0, oddities.get('comma')?.count ?? 0];
  if (points + commas > 0) return points >= commas ? 'point' : 'comma';
  const doubt = oddities.get('either');
  if (!doubt) return undefined;
  const mark = doubt.text.includes(',') ? 'comma' : 'point';
  // Beside 438, "1.234" may well be over a thousand. Where every number has three decimals, it is not.
  const besideWhole = blocks?.hasValues ?? matrix.values.some((value) => Math.abs(value) > 0);
  const isNative = (mark === 'comma') === (sheet.separator === 'semicolon');
  const readings = `${quoted(doubt.text)} could be ${Number(doubt.text.replace(',', '.'))} or ${doubt.text.replace(/[.,]/, '')}`;
  if (mark === 'comma' ? !isNative : !isNative && besideWhole)
    badFile(placeOf(sheet, wanted, doubt), `${readings}, and no other number settles it. ${CHOOSE_DECIMAL}`);
  if (besideWhole)
    reading.note(
      'warning',
      sheet.name,
      `${readings}, and was read as the first. If that is wrong: ${CHOOSE_DECIMAL}`,
    );
  return mark;
}

function report(sheet: Sheet, wanted: Wanted, oddities: Oddities, reading: Reading): void {
  const say = (
    oddity: Oddity,
    kind: 'coerced' | 'warning',
    words: (tally: Tally, first: string) => string,
  ): void => {
    const tally = oddities.get(oddity);
    if (tally)
      reading.note(
        kind,
        sheet.name,
        words(tally, `first in row ${sheet.records.rows[wanted.records[tally.index]]}`),
      );
  };
  const cells = ({ count, spellings }: Tally): string =>
    `${plural(count, 'cell')} with ${quotedList(spellings)}`;
  say('missing', 'coerced', (tally) => `Read as missing: ${cells(tally)}.`);
  say(
    'below-limit',
    'coerced',
    (tally) => `Below the limit of detection, and read as missing: ${cells(tally)}.`,
  );
  say(
    'not-finite',
    'warning',
    (tally, first) => `Infinite or failed in a formula, and read as missing: ${cells(tally)}, ${first}.`,
  );
  const [sure, doubtful] = [oddities.get('thousands'), oddities.get('doubtful-thousands')];
  say(
    'thousands',
    'coerced',
    ({ count, text }) =>
      `Thousands marks were dropped from ${plural(count + (doubtful?.count ?? 0), 'number')}, such as ${quoted(text)}.`,
  );
  if (!sure)
    say(
      'doubtful-thousands',
      'warning',
      ({ count, text }, first) =>
        `${quoted(text)} was read as ${text.replace(/[.,]/, '')}, with a thousands mark (${plural(count, 'such number')}, ${first}). Check that it is no decimal mark.`,
    );
  say(
    'short-row',
    'warning',
    ({ count }, first) => `Padded with missing values: ${plural(count, 'short row')}, ${first}.`,
  );
  say(
    'long-row',
    'warning',
    ({ count }, first) =>
      `Extra empty cells were ignored at the end of ${plural(count, 'row')}, ${first}. Check that no value there has moved to the right.`,
  );
}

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
  report(sheet, wanted, found.oddities, reading);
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
