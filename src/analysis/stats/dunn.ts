import { normalUpperTail } from './distributions.ts';
import type { KruskalWallis } from './kruskal-wallis.ts';
import { mapPairs, pairsAmong, type Difference, type Pair } from './pairs.ts';

export interface RankDifference extends Pair {
  /** Of the mean ranks. */
  diff: number;
  z: number;
  unadjusted: number;
  /** Multiplied by the number of pairs. */
  p: number;
}

/** Dunn (1964): two-sided comparisons of mean ranks among `k` groups. */
export function rankTests(differences: readonly Omit<Difference, 'df'>[], k: number): RankDifference[] {
  return differences.map(({ a, b, diff, error }) => {
    const z = diff / error;
    const unadjusted = 2 * normalUpperTail(Math.abs(z));
    return { a, b, diff, z, unadjusted, p: Math.min(1, unadjusted * pairsAmong(k)) };
  });
}

/** After a testable Kruskal-Wallis test. */
export function dunn({ groups, rankVariance, df }: KruskalWallis): RankDifference[] {
  const differences = mapPairs(groups, (a, b) => ({
    a,
    b,
    diff: groups[b].meanRank - groups[a].meanRank,
    error: Math.sqrt(rankVariance * (1 / groups[a].n + 1 / groups[b].n)),
  }));
  return rankTests(differences, df + 1);
}
