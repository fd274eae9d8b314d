import { defineAnalysis } from '../../base/analysis.ts';
import { colourAt } from '../../../common/colours.ts';
import { refuse } from '../../../common/errors.ts';
import { plotAnalysedSymbol } from '../../shared/explore/one-symbol.ts';
import { MOST_SETS, overlapOf } from '../../shared/overlap.ts';
import { symbolColumn } from '../../results/columns.ts';
import { tableOf } from '../../results/table.ts';
import type { OverlapFigure } from '../../results/figure.ts';
import type { SymbolSet } from '../../base/parameters.ts';
import { ANALYSED_VALUES_KERNELS } from '../../prepare/analysed-values.ts';
import type { Note, Table } from '../../results/result.ts';
import { formatCount, listOf, plural } from '../../../common/wording.ts';
import { definition } from './definition.ts';

const REGION_COLUMNS = [
  { key: 'region', label: 'In exactly these', kind: 'text' },
  { key: 'sets', label: 'Sets', kind: 'integer' },
  { key: 'count', label: 'Symbols', kind: 'integer' },
  { key: 'percent', label: 'Of all symbols (%)', kind: 'number' },
] as const;

/** Each symbol once. If any names repeat, all are numbered. */
function tidied(sets: readonly SymbolSet[]): SymbolSet[] {
  const repeats = new Set(sets.map(({ name }) => name)).size < sets.length;
  return sets.map(({ name, symbols }, index) => ({
    name: repeats ? `${name} (${index + 1})` : name,
    symbols: [...new Set(symbols)].filter(Boolean),
  }));
}

function tablesOf(
  names: string[],
  membership: Map<string, number[]>,
  regions: OverlapFigure['regions'],
): Table[] {
  const nameOf = (sets: number[]): string => sets.map((set) => names[set]).join(' & ');
  const counts = Float64Array.from(regions, ({ symbols }) => symbols.length);
  const holders = [...membership.values()];
  return [
    tableOf('regions', 'Regions', REGION_COLUMNS, {
      region: regions.map(({ sets }) => nameOf(sets)),
      sets: Float64Array.from(regions, ({ sets }) => sets.length),
      count: counts,
      percent: counts.map((count) => (100 * count) / membership.size),
    }),
    {
      ...tableOf('membership', 'Each symbol', [
        symbolColumn([...membership.keys()]),
        { ...REGION_COLUMNS[0], values: holders.map(nameOf) },
        { ...REGION_COLUMNS[1], values: Float64Array.from(holders, (sets) => sets.length) },
        ...names.map((name, index) => ({
          key: `in_${name}`,
          label: `In ${name}`,
          kind: 'integer' as const,
          values: Float64Array.from(holders, (sets) => Number(sets.includes(index))),
        })),
      ]),
      sorting: { key: 'sets', descending: true },
    },
  ];
}

function notesOf(sets: readonly SymbolSet[], symbols: Iterable<string>): Note[] {
  const empty = sets.filter((set) => set.symbols.length === 0).map(({ name }) => name);
  const alike = [...Map.groupBy(symbols, (symbol) => symbol.toLowerCase()).values()]
    .filter((spellings) => spellings.length > 1)
    .map((spellings) => spellings.join(' / '));
  const texts = [
    empty.length > 0 && `There are no symbols in ${listOf(empty)}.`,
    alike.length > 0 &&
      `These differ only in letter case, and were counted as different symbols: ${listOf(alike)}.`,
  ];
  return texts.flatMap((text) => (text ? [{ level: 'warning', text }] : []));
}

export const venn = defineAnalysis({
  definition,
  kernels: ANALYSED_VALUES_KERNELS,
  async run({ parameters }) {
    const sets = tidied(parameters.sets);
    if (sets.length < 2 || sets.length > MOST_SETS)
      refuse(
        `An overlap takes 2 to ${MOST_SETS} results or lists, not ${sets.length}. Choose ${sets.length < 2 ? 'more' : 'fewer'}.`,
      );
    const { membership, figure, sizes, drawnAs, references } = overlapOf(
      sets.map((set, index) => ({ ...set, colour: colourAt(index) })),
    );
    if (membership.size === 0) refuse('None of the results or lists holds a symbol. Choose others.');
    const { title, regions } = figure;
    const names = sets.map(({ name }) => name);
    const common = regions.find((region) => region.sets.length === sets.length)?.symbols.length ?? 0;
    return {
      title,
      summary: `${formatCount(common)} of ${plural(membership.size, 'symbol')} ${common === 1 ? 'is' : 'are'} in ${sets.length === 2 ? 'both' : `all ${sets.length}`} sets.`,
      tables: tablesOf(names, membership, regions),
      figures: [figure],
      notes: notesOf(sets, membership.keys()),
      methods: `We matched ${sizes} by exact name, and drew their overlap as ${drawnAs}.`,
      references,
    };
  },
  plotSymbol: plotAnalysedSymbol,
});
