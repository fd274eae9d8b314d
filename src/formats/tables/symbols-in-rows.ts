import { staysSparse } from '../cells/notice.ts';
import type { Part } from '../datasets/part.ts';
import { readColumns } from '../numbers/read-columns.ts';
import { columnLabel, type Place } from '../problems.ts';
import { quotedList } from '../../common/wording.ts';
import { dataTypesOf, identifySamples, refuseRepeats, soleColumn, noteReadAsMetadata } from './identify.ts';
import { columnsWith, type DataFile, type Plan } from './plan.ts';

export async function readSymbolsInRows(file: DataFile, plan: Plan): Promise<Part> {
  const { sheet, reading } = file;
  const { header, records, typeRow, sampleRows = [] } = plan;
  const candidates = columnsWith(plan, 'values');
  const ids = identifySamples(
    file,
    plan,
    candidates.map((column) => header[column]),
  );
  const numbers = candidates.filter((_, index) => ids[index] !== null);
  const samples = ids.filter((id) => id !== null);
  const inHeader = (index: number): Place =>
    sheet.place(plan.headerRecord, columnLabel(header, numbers[index]));
  const sampleTypes = dataTypesOf(typeRow && numbers.map((column) => typeRow[column] ?? ''), (index) => ({
    ...inHeader(index),
    row: undefined,
  }));
  refuseRepeats(samples, sampleTypes, inHeader);

  const symbolColumn = soleColumn(file, plan, 'symbol');
  const [typeColumn] = columnsWith(plan, 'data-type');
  const described = columnsWith(plan, 'annotation', 'attribute');
  const wanted = [symbolColumn, ...described, ...columnsWith(plan, 'data-type')];
  const written = sheet.cells(records[records.length - 1])[symbolColumn] ?? '';
  const lastSymbol = plan.symbolName?.(written) ?? written;
  const cellsIn = staysSparse(file, plan, samples, lastSymbol) ? 'columns' : undefined;
  const { matrix, entries, texts } = await readColumns(
    sheet,
    { header, records, numbers, texts: wanted, cellsIn },
    reading,
  );
  if (described.length > 0)
    reading.note(
      'skipped',
      sheet.name,
      `Kept as annotations of the symbols, and not as samples: ${quotedList(
        described.map((column) => header[column]),
        8,
      )}.`,
    );
  noteReadAsMetadata(file, sampleRows);
  const symbols = texts.get(symbolColumn) ?? [];
  return {
    file: sheet.name,
    symbols: plan.symbolName ? symbols.map(plan.symbolName) : symbols,
    symbolPlace: (index) => `row ${sheet.records.rows[records[index]]}`,
    symbolTypes: dataTypesOf(texts.get(typeColumn), (index) =>
      sheet.place(records[index], columnLabel(header, typeColumn)),
    ),
    annotations: described.map((column) => ({ name: header[column], values: texts.get(column) ?? [] })),
    samples,
    sampleTypes,
    attributes: sampleRows.map(({ name, values }) => ({
      file: sheet.name,
      name,
      values: numbers.map((column) => values[column] ?? ''),
    })),
    matrix,
    entries,
  };
}
