import { defineAnalysis, type Design } from '../../base/analysis.ts';
import type { Dataset } from '../../../study/dataset.ts';
import { plotAnalysedSymbol } from '../../shared/explore/one-symbol.ts';
import { symbolColumn } from '../../results/columns.ts';
import { checkTableLength, tableOf } from '../../results/table.ts';
import { ANALYSED_VALUES_KERNELS } from '../../prepare/analysed-values.ts';
import { analysedDataset } from '../../prepare/prepare-dataset.ts';
import type { Column, Table } from '../../results/result.ts';
import { plural } from '../../../common/wording.ts';
import { definition } from './definition.ts';

/** A sample called "symbol" must not take the first column's key. */
function keyOf(id: string): string {
  return id === 'symbol' ? 'symbol (sample)' : id;
}

function valuesTable({ samples, columns }: Design, { symbols, matrix }: Dataset): Table {
  const bySample = columns.map((column): Column => {
    const values = new Float64Array(matrix.rows);
    for (let row = 0; row < matrix.rows; row++) values[row] = matrix.values[row * matrix.columns + column];
    return { key: keyOf(samples.ids[column]), label: samples.ids[column], kind: 'number', values };
  });
  return tableOf('values', 'Prepared values', [symbolColumn(symbols), ...bySample]);
}

function imputedTables({ samples, columns: inPlay }: Design, { symbols, matrix, imputed }: Dataset): Table[] {
  if (!imputed) return [];
  const isInPlay = new Set(inPlay);
  const cells: number[] = [];
  for (let at = imputed.indexOf(1); at >= 0; at = imputed.indexOf(1, at + 1))
    if (isInPlay.has(at % matrix.columns)) cells.push(at);
  checkTableLength(
    cells.length,
    () => 'It lists the values that were filled in: filter by valid values first.',
  );
  const columns: Column[] = [
    symbolColumn(cells.map((at) => symbols[Math.floor(at / matrix.columns)])),
    {
      key: 'sample',
      label: 'Sample',
      kind: 'sample',
      values: cells.map((at) => samples.ids[at % matrix.columns]),
    },
    {
      key: 'value',
      label: 'Value',
      kind: 'number',
      values: Float64Array.from(cells, (at) => matrix.values[at]),
    },
  ];
  return [tableOf('imputed', 'Filled in', columns)];
}

export const preparedValues = defineAnalysis({
  definition,
  kernels: ANALYSED_VALUES_KERNELS,
  isForDisplay: () => true,
  async run(input, compute) {
    const { dataset, notes, methods, references } = await analysedDataset(input, compute);
    return {
      title: 'Prepared values',
      summary: `${plural(dataset.symbols.length, 'symbol')} in ${plural(input.columns.length, 'sample')}, on the ${dataset.scale} scale.`,
      tables: [valuesTable(input, dataset), ...imputedTables(input, dataset)],
      figures: [],
      notes,
      methods: methods || (input.prepared ? '' : 'The values were used as they were read.'),
      references,
    };
  },
  plotSymbol: plotAnalysedSymbol,
});
