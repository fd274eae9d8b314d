import { defineAnalysis } from '../../base/analysis.ts';
import { describeSamples, groupNames, sampleIds } from '../../shared/explore/sample-colours.ts';
import { plotAnalysedSymbol } from '../../shared/explore/one-symbol.ts';
import { symbolColumn } from '../../results/columns.ts';
import { tableOf } from '../../results/table.ts';
import { ANALYSED_VALUES_KERNELS } from '../../prepare/analysed-values.ts';
import type { Note, NumberColumn, Table } from '../../results/result.ts';
import { requireSymbols } from '../../../common/search.ts';
import { formatCount, plural } from '../../../common/wording.ts';
import { parameterChoice } from '../../../study/questions.ts';
import { askIfTypedAsCt } from '../../prepare/ct.ts';
import { countUsable, usableKernel, type Usable } from './count.ts';
import { definition, type QuantifiabilityInput } from './definition.ts';
import { figuresOf } from './figures.ts';

function usableColumns(counts: Float64Array, size: number, group?: string): NumberColumn[] {
  const [key, place] = group === undefined ? ['', ''] : [`_${group}`, ` in ${group}`];
  const help = `Of ${formatCount(size)}.`;
  return [
    { key: `usable${key}`, label: `Usable${place}`, help, kind: 'integer', values: counts },
    {
      key: `percent${key}`,
      label: `Usable${place} (%)`,
      help,
      kind: 'number',
      values: counts.map((count) => (100 * count) / size),
    },
  ];
}

function tablesOf(
  input: QuantifiabilityInput,
  symbols: string[],
  { overall, byGroup, bySample }: Usable,
): Table[] {
  const { groups, columns } = input;
  return [
    {
      ...tableOf('quantifiability', 'Usable values of each symbol', [
        symbolColumn(symbols),
        ...usableColumns(overall, columns.length),
        ...groups.flatMap(({ name, members }, index) => usableColumns(byGroup[index], members.length, name)),
      ]),
      sorting: { key: 'percent' },
    },
    {
      ...tableOf('usable-by-sample', 'Usable symbols in each sample', [
        { key: 'sample', label: 'Sample', kind: 'sample', values: sampleIds(input) },
        {
          key: 'group',
          label: 'Group',
          kind: 'text',
          hidden: groups.length === 0,
          values: groupNames(input),
        },
        ...usableColumns(bySample, symbols.length),
      ]),
      sorting: { key: 'percent' },
    },
  ];
}

function notesOf({ dataset, parameters }: QuantifiabilityInput, { zeros }: Usable): Note[] {
  if (parameters.limitOfDetection !== null)
    return dataset.scale === 'counts'
      ? [
          {
            level: 'info',
            text: 'The limit applies to raw counts, so samples that were sequenced more deeply pass it more often.',
          },
        ]
      : [];
  if (zeros === 0 || dataset.scale === 'log2') return [];
  return [
    {
      level: 'info',
      text: `${plural(zeros, 'value')} of exactly 0 counted as usable. If 0 means “not detected”, set a limit of detection.`,
      choices: [parameterChoice('Count only values above 0', { limitOfDetection: 0 })],
    },
  ];
}

export const quantifiability = defineAnalysis({
  definition,
  skipsByDefault: ['zerosMissing', 'log2', 'normalise'],
  kernels: [...ANALYSED_VALUES_KERNELS, usableKernel],
  describesGaps: true,
  async run(input, compute) {
    const { dataset, columns, parameters } = input;
    askIfTypedAsCt(dataset, 'limitOfDetection', parameters.limitOfDetection);
    const { rows } = requireSymbols(dataset.symbols, parameters.symbols);
    const symbols = rows.map((row) => dataset.symbols[row]);
    const usable = await countUsable(input, rows, compute);
    const limit = parameters.limitOfDetection;
    const rule = `A ${dataset.scale === 'counts' ? 'raw count' : 'value'} was usable if it was present${dataset.imputed ? ' before imputation' : ''}${limit === null ? '' : ` and above the limit of detection (${limit})`}.`;
    const [complete, absent] = [columns.length, 0].map(
      (wanted) => usable.overall.filter((count) => count === wanted).length,
    );
    return {
      title: 'Quantifiability',
      summary: `${formatCount(complete)} of ${plural(rows.length, 'symbol')} ${complete === 1 ? 'is' : 'are'} usable in every sample${absent > 0 ? `, and ${formatCount(absent)} in none` : ''}.`,
      tables: tablesOf(input, symbols, usable),
      figures: figuresOf(input, symbols, usable, rule),
      notes: notesOf(input, usable),
      methods: `For each of ${plural(rows.length, 'symbol')}, quantifiability is the share of ${describeSamples(input)} with a usable value. ${rule}`,
      references: [],
    };
  },
  plotSymbol: plotAnalysedSymbol,
});
