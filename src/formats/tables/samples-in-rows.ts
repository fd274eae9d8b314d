import { SUBJECT, type Matrix } from '../../study/dataset.ts';
import { listOf, quotedList } from '../../common/wording.ts';
import { staysSparse } from '../cells/notice.ts';
import type { Part } from '../datasets/part.ts';
import { allocateMatrix } from '../limits.ts';
import { readColumns, readTexts, type Columns } from '../numbers/read-columns.ts';
import { areNumbers, isNumber } from '../../study/cells/numbers.ts';
import { badFile, columnLabel, columnLetters, type Place } from '../problems.ts';
import { expectedDecimal, type RawAttribute } from '../samples/attributes.ts';
import { dataTypesOf, identifySamples, refuseRepeats, soleColumn, noteReadAsMetadata } from './identify.ts';
import { columnsWith, type DataFile, type Plan } from './plan.ts';

export interface SampleRows extends Columns {
  records: number[];
  /** One for each record. */
  samples: string[];
  types?: string[];
  attributes: RawAttribute[];
}

const TILE = 64;

function transposed(file: string, { rows, columns, values }: Matrix): Matrix {
  const turned = allocateMatrix(file, columns, rows);
  for (let first = 0; first < columns; first += TILE) {
    const last = Math.min(columns, first + TILE);
    for (let row = 0; row < rows; row++)
      for (let column = first; column < last; column++)
        turned.values[column * rows + row] = values[row * columns + column];
  }
  return turned;
}

/** Reads the rows whose id is a known sample's. The others may hold anything, such as units or means. */
export async function readSampleRows(file: DataFile, plan: Plan, numbers: number[]): Promise<SampleRows> {
  const { sheet, reading } = file;
  const { header } = plan;
  const idColumn = soleColumn(file, plan, 'sample-id');
  const names = await readTexts(sheet, plan.records, idColumn, reading);
  // A long table names each sample thousands of times.
  const distinct = [...new Set(names)];
  const idOf = new Map(identifySamples(file, plan, distinct).map((id, index) => [distinct[index], id]));
  const ids = names.map((name) => idOf.get(name) ?? null);
  const last = plan.records[names.length - 1];
  const isCutOff =
    last === sheet.count - 1 &&
    !sheet.records.endsInNewline &&
    sheet.cells(last).length <= header.findLastIndex(Boolean);
  if (isCutOff)
    badFile(sheet.place(last), 'The file is cut off within its last row. Copy or export it again.');
  const unnamed = plan.records
    .filter((_, index) => names[index] === '')
    .map((record) => String(sheet.records.rows[record]));
  if (unnamed.length > 0)
    reading.note('warning', sheet.name, `Rows with no sample id were left out: ${listOf(unnamed)}.`);

  const records = plan.records.filter((_, index) => ids[index] !== null);
  const wanted = [
    idColumn,
    ...columnsWith(plan, 'symbol', 'attribute', 'subject', 'annotation', 'data-type'),
  ];
  const samples = ids.filter((id) => id !== null);
  const lastSymbol = header[numbers[numbers.length - 1]];
  const cellsIn = staysSparse(file, plan, samples, lastSymbol) ? 'rows' : undefined;
  const { matrix, entries, texts } = await readColumns(
    sheet,
    { header, records, numbers, texts: wanted, cellsIn },
    reading,
  );
  const [typeColumn] = columnsWith(plan, 'data-type');
  return {
    matrix,
    entries,
    texts,
    records,
    samples,
    types: dataTypesOf(texts.get(typeColumn), (index) =>
      sheet.place(records[index], columnLabel(header, typeColumn)),
    ),
    attributes: columnsWith(plan, 'attribute', 'subject', 'annotation').map((column) => ({
      file: sheet.name,
      name: plan.roles[column] === 'subject' ? SUBJECT : header[column] || `Column ${columnLetters(column)}`,
      values: texts.get(column) ?? [],
      decimal: expectedDecimal(sheet, file.choices),
    })),
  };
}

export async function readSamplesInRows(file: DataFile, plan: Plan): Promise<Part> {
  const { sheet, reading } = file;
  const { header, typeRow } = plan;
  const numbers = columnsWith(plan, 'values');
  if (numbers.length === 0) soleColumn(file, plan, 'values');
  const { matrix, entries, records, samples, types, attributes } = await readSampleRows(file, plan, numbers);
  refuseRepeats(samples, types, (index) => sheet.place(records[index]), sheet.name);
  noteReadAsMetadata(file, attributes);
  const mixed = attributes.filter(
    ({ name, values }) => name !== SUBJECT && values.some(isNumber) && !areNumbers(values),
  );
  if (mixed.length > 0)
    reading.note(
      'warning',
      sheet.name,
      `More words than numbers are in ${quotedList(mixed.map(({ name }) => name))}. If that is a symbol, correct its words, or empty those cells.`,
    );
  const inColumn = (index: number): Place => ({
    file: sheet.name,
    column: columnLabel(header, numbers[index]),
  });
  return {
    file: sheet.name,
    symbols: numbers.map((column) => header[column]),
    symbolPlace: (index) => `column ${columnLetters(numbers[index])}`,
    symbolTypes: dataTypesOf(typeRow && numbers.map((column) => typeRow[column] ?? ''), inColumn),
    annotations: [],
    samples,
    sampleTypes: types,
    attributes,
    matrix: transposed(sheet.name, matrix),
    entries,
  };
}
