import type { Part } from '../datasets/part.ts';
import { allocateMatrix } from '../limits.ts';
import { badFile, columnLabel } from '../problems.ts';
import { quoted } from '../../common/wording.ts';
import { dataTypesOf, soleColumn } from './identify.ts';
import type { DataFile, Plan } from './plan.ts';
import { readSampleRows } from './samples-in-rows.ts';

interface Numbering {
  /** For each record: the number of its key. */
  numbers: Int32Array;
  /** For each key: the first record that has it. */
  firsts: number[];
}

function numbered(keys: readonly string[]): Numbering {
  const known = new Map<string, number>();
  const firsts: number[] = [];
  const numbers = Int32Array.from(keys, (key, index) => {
    if (!known.has(key)) known.set(key, firsts.push(index) - 1);
    return known.get(key) ?? 0;
  });
  return { numbers, firsts };
}

const isConstantWithin = ({ numbers, firsts }: Numbering, values: readonly string[]): boolean =>
  values.every((value, index) => value === values[firsts[numbers[index]]]);
const oncePer = ({ firsts }: Numbering, values: readonly string[]): string[] =>
  firsts.map((index) => values[index]);

/** A row for each sample and symbol. A pair may be repeated, as long as its value is the same. */
export async function readLongTable(file: DataFile, plan: Plan): Promise<Part> {
  const { sheet, reading } = file;
  const symbolColumn = soleColumn(file, plan, 'symbol');
  const valueColumn = soleColumn(file, plan, 'values');
  const read = await readSampleRows(file, plan, [valueColumn]);
  const { records, samples } = read;
  const [fileType] =
    dataTypesOf(plan.typeRow?.slice(valueColumn, valueColumn + 1), () => ({ file: sheet.name })) ?? [];
  const types = read.types ?? (fileType ? records.map(() => fileType) : undefined);
  const symbols = read.texts.get(symbolColumn) ?? [];
  if (symbols.includes(''))
    badFile(
      sheet.place(records[symbols.indexOf('')], columnLabel(plan.header, symbolColumn)),
      'The row has no symbol. Fill it in, or remove the row.',
    );
  const bySymbol = numbered(
    types ? symbols.map((symbol, index) => `${types[index].toLowerCase()} ${symbol}`) : symbols,
  );
  const bySample = numbered(samples);

  const matrix = allocateMatrix(sheet.name, bySymbol.firsts.length, bySample.firsts.length);
  matrix.values.fill(NaN);
  const cellOf = (index: number): number =>
    bySymbol.numbers[index] * matrix.columns + bySample.numbers[index];
  read.matrix.values.forEach((value, index) => {
    const earlier = matrix.values[cellOf(index)];
    if (Number.isNaN(value) || earlier === value) return;
    if (!Number.isNaN(earlier)) {
      const first = records.find((_, other) => cellOf(other) === cellOf(index)) ?? 0;
      badFile(
        sheet.place(records[index]),
        `${quoted(symbols[index])} in the sample ${quoted(samples[index])} is ${value} here, and ${earlier} in row ${sheet.records.rows[first]}. Remove one, or give replicates their own sample ids.`,
      );
    }
    matrix.values[cellOf(index)] = value;
  });

  const part: Part = {
    file: sheet.name,
    symbols: oncePer(bySymbol, symbols),
    symbolPlace: (index) => `row ${sheet.records.rows[records[bySymbol.firsts[index]]]}`,
    symbolTypes: types && oncePer(bySymbol, types),
    annotations: [],
    samples: oncePer(bySample, samples),
    attributes: [],
    matrix,
  };
  for (const attribute of read.attributes) {
    const { name, values } = attribute;
    const isAnnotation = plan.roles[plan.header.indexOf(name)] === 'annotation';
    if (!isAnnotation && isConstantWithin(bySample, values))
      part.attributes.push({ ...attribute, values: oncePer(bySample, values) });
    else if (isConstantWithin(bySymbol, values))
      part.annotations.push({ name, values: oncePer(bySymbol, values) });
    else
      reading.note(
        'skipped',
        sheet.name,
        `Skipped the column ${quoted(name)}, which describes neither a sample nor a symbol.`,
      );
  }
  return part;
}
