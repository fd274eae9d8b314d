import { defineAnalysis } from '../../base/analysis.ts';
import { colourAt } from '../../../common/colours.ts';
import {
  describeMatching,
  matchesTable,
  searchTypes,
  symbolsOfAll,
} from '../../shared/multi-data/match-symbols.ts';
import { allTypes, typeName, type TypeInput } from '../../shared/multi-data/data-types.ts';
import type { Column, Table } from '../../results/result.ts';
import { capitalised, formatCount, listOf, plural } from '../../../common/wording.ts';
import { tableOf } from '../../results/table.ts';
import { definition } from './definition.ts';

function countsTable(
  title: string,
  kind: 'sample' | 'symbol',
  names: readonly string[],
  types: readonly TypeInput[],
  countIn: (type: number, index: number) => number | undefined,
): Table {
  const columns = types.map((type, index): Column => ({
    key: `values_${index + 1}`,
    label: `Values in ${typeName(type)}`,
    help: 'Empty where it was not measured in this type.',
    kind: 'integer',
    values: Float64Array.from(names, (_, at) => countIn(index, at) ?? NaN),
  }));
  return tableOf(title.toLowerCase(), title, [
    { key: kind, label: capitalised(kind), kind, values: names },
    ...columns,
  ]);
}

/** How many values each matrix column in play has, and each row. */
function presentCounts({ dataset: { matrix }, columns }: TypeInput): {
  bySample: Map<number, number>;
  bySymbol: Int32Array;
} {
  const [bySample, bySymbol] = [new Int32Array(matrix.columns), new Int32Array(matrix.rows)];
  for (let row = 0; row < matrix.rows; row++)
    for (const column of columns) {
      if (Number.isNaN(matrix.values[row * matrix.columns + column])) continue;
      bySample[column]++;
      bySymbol[row]++;
    }
  return { bySample: new Map(columns.map((column) => [column, bySample[column]])), bySymbol };
}

export const dataMap = defineAnalysis({
  definition,
  kernels: [],
  describesGaps: true,
  async run(input) {
    const types = allTypes(input);
    const names = types.map(typeName);
    const counts = types.map(presentCounts);
    const columns = [...new Set(types.flatMap((type) => type.columns))].sort((a, b) => a - b);
    const ids = columns.map((column) => input.samples.ids[column]);
    const all = symbolsOfAll(types);
    const { found, notFound } = searchTypes(types, all, input.parameters.find || '*');
    const samplesInAll = columns.filter((column) => counts.every(({ bySample }) => bySample.has(column)));
    const symbolsInAll = all.filter(({ rows }) => !rows.includes(-1));
    const regions = Map.groupBy(all, ({ rows }) => [...rows.keys()].filter((type) => rows[type] >= 0).join());
    return {
      title: `Map of ${listOf(names)}`,
      summary: `${formatCount(samplesInAll.length)} of ${plural(ids.length, 'sample')} and ${formatCount(symbolsInAll.length)} of ${plural(all.length, 'symbol')} are in every type.${input.parameters.find ? ` The Symbols table lists the ${formatCount(found.length)} found.` : ''}`,
      tables: [
        countsTable('Samples', 'sample', ids, types, (type, at) => counts[type].bySample.get(columns[at])),
        countsTable(
          'Symbols',
          'symbol',
          found.map(({ symbol }) => symbol),
          types,
          (type, at) => counts[type].bySymbol[found[at].rows[type]],
        ),
      ],
      figures: [
        {
          kind: 'heat-map',
          id: 'samples',
          name: 'Samples',
          title: 'Samples by data type',
          legend: `The share of each type’s symbols with a value in each of ${plural(ids.length, 'sample')}. Grey: the sample was not measured in that type.`,
          rows: { are: 'group', names },
          columns: { are: 'sample', names: ids },
          values: Float64Array.from(
            counts.flatMap(({ bySample, bySymbol }) =>
              columns.map((column) => (100 * (bySample.get(column) ?? NaN)) / bySymbol.length),
            ),
          ),
          valueLabel: 'Symbols with a value (%)',
          colours: 'sequential',
          range: [0, 100],
          tracks: [],
        },
        {
          kind: 'overlap',
          id: 'symbols',
          name: 'Symbols',
          title: 'Symbols by data type',
          legend: 'How many symbols the data types have in common.',
          sets: names.map((name, index) => ({ name, colour: colourAt(index) })),
          regions: Array.from(regions, ([sets, own]) => ({
            sets: sets.split(',').map(Number),
            symbols: own.map(({ symbol }) => symbol),
          })),
        },
      ],
      notes:
        notFound.length > 0 ? [{ level: 'warning', text: `In no data type: ${listOf(notFound, 20)}.` }] : [],
      methods: `The values present were counted by sample and by symbol in ${listOf(names, Infinity)}. ${describeMatching(types)}`,
      references: [],
    };
  },
  rData(input) {
    const types = allTypes(input);
    const { found } = searchTypes(types, symbolsOfAll(types), input.parameters.find || '*');
    return [
      matchesTable(
        types,
        found.map(({ rows }) => rows),
      ),
    ];
  },
});
