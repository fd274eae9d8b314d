import type { CorrelationMethod } from './correlation-blocks.ts';
import { studentTwoSided } from './distributions.ts';
import { keepCompletePairs, pearson } from './pair-correlation.ts';
import { averageRanks } from './ranks.ts';

export interface CorrelationTest {
  /** The pairs that have both values. */
  n: number;
  /** NaN with fewer than three pairs, or a constant side. */
  r: number;
  p: number;
  /** Whether p was counted over every ordering of the ranks. */
  exact: boolean;
}

export const MOST_PAIRS_FOR_EXACT = 9;

const orderingsByPairs: Float64Array[] = [];

/** How many orderings of n ranks give each sum of squared rank differences, built up by the set of ranks used. */
function countOrderings(n: number): Float64Array {
  const width = (n * n * n - n) / 3 + 1;
  const counts = new Float64Array(width << n);
  counts[0] = 1;
  for (let used = 0; used < 1 << n; used++) {
    let place = 0;
    for (let rank = 0; rank < n; rank++) place += (used >> rank) & 1;
    for (let rank = 0; rank < n; rank++) {
      if ((used >> rank) & 1) continue;
      const step = (rank - place) ** 2;
      const next = (used | (1 << rank)) * width + step;
      for (let sum = 0; sum + step < width; sum++) counts[next + sum] += counts[used * width + sum];
    }
  }
  return counts.slice(-width);
}

function exactSpearmanP(rho: number, n: number): number {
  const counts = (orderingsByPairs[n] ??= countOrderings(n));
  // The distribution is symmetric, so a negative ρ has the tail of its opposite.
  const observed = Math.round(((1 - Math.abs(rho)) * (counts.length - 1)) / 2);
  let [tail, all] = [0, 0];
  for (let sum = 0; sum < counts.length; sum++) {
    all += counts[sum];
    if (sum <= observed) tail += counts[sum];
  }
  return Math.min(1, (2 * tail) / all);
}

export function correlationT(r: number, n: number): number {
  return r * Math.sqrt((n - 2) / ((1 - r) * (1 + r)));
}

/** Two-sided tests of `target` against any other vector, over the pairs that have both values. `lostDf` went to other terms. */
export function correlationTester(
  target: Float64Array,
  method: CorrelationMethod,
  lostDf = 0,
): (other: Float64Array) => CorrelationTest {
  const [x, y] = [new Float64Array(target.length), new Float64Array(target.length)];
  const targetRanks = target.filter((value) => !Number.isNaN(value));
  const targetTies = method === 'spearman' ? averageRanks(targetRanks, targetRanks) : 0;
  return (other) => {
    x.set(target);
    y.set(other);
    const n = keepCompletePairs(x, y);
    if (n - lostDf < 3) return { n, r: NaN, p: NaN, exact: false };
    let ties = targetTies;
    if (method === 'spearman') {
      if (n === targetRanks.length) x.set(targetRanks);
      else ties = averageRanks(x, x, n);
      ties += averageRanks(y, y, n);
    }
    const r = pearson(x, y, n);
    const exact = method === 'spearman' && ties === 0 && n <= MOST_PAIRS_FOR_EXACT;
    return {
      n,
      r,
      exact,
      p: exact ? exactSpearmanP(r, n) : studentTwoSided(correlationT(r, n - lostDf), n - lostDf - 2),
    };
  };
}
