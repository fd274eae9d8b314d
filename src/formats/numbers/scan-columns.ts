import { sharedFloat64, type Matrix } from '../../study/dataset.ts';
import { plural, quoted } from '../../common/wording.ts';
import { SEPARATORS } from '../choices.ts';
import { badFile, columnLabel, type Place, askOfFile, missingChoice, PAD_SHORT_ROWS } from '../problems.ts';
import type { Reading } from '../reading.ts';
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
import { markOf, type Decimal } from '../../study/cells/numbers.ts';

export interface Wanted {
  /** As wide as the rows should be. */
  header: readonly string[];
  records: readonly number[];
  numbers: readonly number[];
  texts: readonly number[];
  /** For a table of cells, which is read as `entries`. */
  cellsIn?: CellsIn;
}

export type Oddities = Map<Oddity, Tally>;

export interface Scanned {
  /** By column of the file. */
  texts: Map<number, string[]>;
  oddities: Oddities;
  blocks?: SparseBlocks;
}

const RANGE_BYTES = 1 << 19;

export function placeOf(sheet: Sheet, { records, header }: Wanted, { index, column }: Finding): Place {
  return sheet.place(records[index], columnLabel(header, column));
}

function refuseFault(
  sheet: Sheet,
  wanted: Wanted,
  fault: NonNullable<ColumnsOutput['fault']>,
  { choices }: Reading,
): never {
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
    askOfFile(
      sheet.place(record),
      `The row ${quoted(fault.text)} has ${widths}, so it is cut off or its values may be under the wrong columns. Fill in the missing cells or, if they belong at its end, have short rows padded.`,
      PAD_SHORT_ROWS,
    );
  const place = placeOf(sheet, wanted, fault);
  if (markOf(fault.text))
    badFile(
      place,
      `${quoted(fault.text)} has another decimal mark than the file's other numbers. Write them all alike.`,
    );
  const rowName = sheet.cells(record)[wanted.texts[0] ?? 0];
  return askOfFile(
    place,
    `${quoted(fault.text)}${rowName && rowName !== fault.text ? `, in the row of ${quoted(rowName)},` : ''} is not a number. Correct it, or leave the cell empty. If it stands for a missing value, add it to the codes for those.`,
    { code: 'not-a-number', choices: [missingChoice(fault.text, choices)] },
  );
}

export async function scanColumns(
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
  const { starts, ends, rows, endsInNewline } = sheet.records;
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
    if (fault) refuseFault(sheet, wanted, fault, reading);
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
export async function scanSparsely(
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
