/** What several sets of symbols have in common, as a Venn diagram or an UpSet plot. */
import { listOf, plural } from '../../common/wording.ts';
import type { OverlapFigure, Series } from '../results/figure.ts';

const MOST_IN_VENN = 4;
export const MOST_SETS = 20;
const UPSET_REFERENCE =
  'Lex A, Gehlenborg N, Strobelt H, Vuillemot R, Pfister H (2014). UpSet: visualization of intersecting sets. IEEE Transactions on Visualization and Computer Graphics 20, 1983–1992.';

type Sets = readonly (Series & { symbols: readonly string[] })[];

export interface Overlap {
  membership: Map<string, number[]>;
  figure: OverlapFigure;
  /** Such as "A (12 symbols) and B (3 symbols)". */
  sizes: string;
  /** Such as "a Venn diagram". */
  drawnAs: string;
  references: string[];
}

/** The sets that hold each symbol, in order of first appearance. */
function membershipOf(sets: Sets): Map<string, number[]> {
  const membership = new Map<string, number[]>();
  for (const [index, { symbols }] of sets.entries())
    for (const symbol of symbols) membership.set(symbol, [...(membership.get(symbol) ?? []), index]);
  return membership;
}

/** Those that hold any symbol, largest first. */
function regionsOf(membership: Map<string, number[]>): OverlapFigure['regions'] {
  return [...Map.groupBy(membership, ([, sets]) => sets.join()).values()]
    .map((entries) => ({ sets: entries[0][1], symbols: entries.map(([symbol]) => symbol) }))
    .sort((one, other) => other.symbols.length - one.symbols.length);
}

export function overlapOf(sets: Sets): Overlap {
  const membership = membershipOf(sets);
  const sizes = listOf(
    sets.map(({ name, symbols }) => `${name} (${plural(symbols.length, 'symbol')})`),
    Infinity,
  );
  const isVenn = sets.length <= MOST_IN_VENN;
  const kind = isVenn ? 'Venn diagram' : 'UpSet plot';
  return {
    membership,
    sizes,
    drawnAs: `${isVenn ? 'a' : 'an'} ${kind}`,
    references: isVenn ? [] : [UPSET_REFERENCE],
    figure: {
      kind: 'overlap',
      id: 'overlap',
      name: isVenn ? 'Venn' : 'UpSet',
      title: `Overlap of ${isVenn ? listOf(sets.map(({ name }) => name)) : plural(sets.length, 'set')}`,
      legend: `${kind} of ${sizes}. Each number counts the symbols that are in exactly those sets${isVenn ? '; areas are not to scale' : ''}.`,
      sets: sets.map(({ name, colour }) => ({ name, colour })),
      regions: regionsOf(membership),
    },
  };
}
