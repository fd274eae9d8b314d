import { meanDifference, type Moments } from './group-moments.ts';
import { countWithValues, mapPairs, type Difference, type MeanDifference } from './pairs.ts';
import { studentizedRangeCritical, studentizedRangeUpperTail } from './studentized-range.ts';

/** Holds each difference to the range of `k` means. `recurs` says that many symbols share these degrees of freedom. */
export function rangeTests(differences: readonly Difference[], k: number, recurs?: true): MeanDifference[] {
  return differences.map(({ a, b, diff, error, df }) => {
    const unit = error / Math.SQRT2;
    const q = Math.abs(diff) / unit;
    const margin = studentizedRangeCritical(k, df) * unit;
    const p = studentizedRangeUpperTail(q, k, df, recurs);
    return { a, b, diff, error, lower: diff - margin, upper: diff + margin, q, df, p };
  });
}

/** Each pair's difference, with the variance pooled over all groups. For a testable ANOVA. */
export function pooledDifferences(groups: readonly Moments[]): Difference[] {
  const df = groups.reduce((sum, group) => sum + group.n, 0) - countWithValues(groups);
  const pooled = groups.reduce((sum, group) => sum + group.squares, 0) / df;
  return mapPairs(groups, (a, b) => {
    const error = Math.sqrt(pooled * (1 / groups[a].n + 1 / groups[b].n));
    return { a, b, diff: meanDifference(groups[a], groups[b]), error, df };
  });
}

/** Each pair has its own error and Welch's degrees of freedom. Every group must vary. */
export function welchDifferences(groups: readonly Moments[]): Difference[] {
  return mapPairs(groups, (a, b) => {
    const [ofA, ofB] = [groups[a], groups[b]].map(({ squares, n }) => squares / (n - 1) / n);
    const variance = ofA + ofB;
    const df = 1 / ((ofA / variance) ** 2 / (groups[a].n - 1) + (ofB / variance) ** 2 / (groups[b].n - 1));
    return { a, b, diff: meanDifference(groups[a], groups[b]), error: Math.sqrt(variance), df };
  });
}

/** Tukey's honestly significant differences, in Kramer's (1956) form for unequal sizes. */
export function tukeyKramer(groups: readonly Moments[]): MeanDifference[] {
  return rangeTests(pooledDifferences(groups), countWithValues(groups));
}

/** Games and Howell (1976). */
export function gamesHowell(groups: readonly Moments[]): MeanDifference[] {
  return rangeTests(welchDifferences(groups), countWithValues(groups));
}
