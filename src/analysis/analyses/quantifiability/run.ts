import { defineAnalysis } from '../../base/analysis.ts';
import { describeSamples, groupNames, sampleIds } from '../../shared/explore/sample-colours.ts';
import { plotAnalysedSymbol } from '../../shared/explore/one-symbol.ts';
import { symbolColumn } from '../../results/columns.ts';
import { tableOf } from '../../results/table.ts';
import { ANALYSED_VALUES_KERNELS } from '../../prepare/analysed-values.ts';
import type { Note, NumberColumn, Table } from '../../results/result.ts';
import { requireSymbols } from '../../../common/search.ts';
import { formatCount, joinSentences, plural } from '../../../common/wording.ts';
import { parameterChoice } from '../../../study/questions.ts';
import { askIfTypedAsCt } from '../../prepare/ct.ts';
import { asMeasured, countUsable, usableKernel, type Usable } from './count.ts';
import { type Pooled, withReplicatesPooled } from '../../shared/model/subject-values.ts';
import { poolReplicatesKernel } from '../../shared/model/units.ts';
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
  pooled: Pooled<QuantifiabilityInput>,
  symbols: string[],
  { overall, byGroup, bySample }: Usable,
): Table[] {
  const { groups, columns } = pooled.input;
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
  kernels: [...ANALYSED_VALUES_KERNELS, usableKernel, poolReplicatesKernel],
  describesGaps: true,
  async run(input, compute) {
    const { dataset, parameters } = input;
    askIfTypedAsCt(dataset, 'limitOfDetection', parameters.limitOfDetection);
    const { rows } = requireSymbols(dataset.symbols, parameters.symbols);
    const symbols = rows.map((row) => dataset.symbols[row]);
    const measured = { ...input, dataset: asMeasured(dataset) };
    const pooled = await withReplicatesPooled(measured, compute);
    const ofSamples = await countUsable(measured, rows, compute);
    const ofSubjects = pooled.input === measured ? ofSamples : await countUsable(pooled.input, rows, compute);
    const usable = { ...ofSubjects, bySample: ofSamples.bySample };
    const limit = parameters.limitOfDetection;
    const rule = `A ${dataset.scale === 'counts' ? 'raw count' : 'value'} was usable if it was present${dataset.imputed ? ' before imputation' : ''}${limit === null ? '' : ` and above the limit of detection (${limit})`}.`;
    const [complete, absent] = [pooled.input.columns.length, 0].map(
      (wanted) => usable.overall.filter((count) => count === wanted).length,
    );
    return {
      title: 'Quantifiability',
      summary: `${formatCount(complete)} of ${plural(rows.length, 'symbol')} ${complete === 1 ? 'is' : 'are'} usable in every ${pooled.noun}${absent > 0 ? `, and ${formatCount(absent)} in none` : ''}.`,
      tables: tablesOf(input, pooled, symbols, usable),
      figures: figuresOf(input, pooled, symbols, usable, rule),
      notes: [...notesOf(input, usable), ...pooled.notes],
      methods: joinSentences(
        pooled.methods,
        `For each of ${plural(rows.length, 'symbol')}, quantifiability is the share of ${describeSamples(pooled.input, pooled.noun)} with a usable value. ${rule}`,
      ),
      references: [],
    };
  },
  plotSymbol: plotAnalysedSymbol,
});
