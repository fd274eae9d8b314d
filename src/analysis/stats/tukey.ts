import { meanDifference, type Moments } from './group-moments.ts';
import { countWithValues, mapPairs, type MeanDifference } from './pairs.ts';
import { studentizedRangeCritical, studentizedRangeUpperTail } from './studentized-range.ts';

/** One difference among `k` means, held to the range of them all. `recurs` says that many share its df. */
export function rangeTest(
  { a, b, diff, error, df }: Pick<MeanDifference, 'a' | 'b' | 'diff' | 'error' | 'df'>,
  k: number,
  recurs?: boolean,
): MeanDifference {
  const unit = error / Math.SQRT2;
  const q = Math.abs(diff) / unit;
  const margin = studentizedRangeCritical(k, df) * unit;
  const p = studentizedRangeUpperTail(q, k, df, recurs);
  return { a, b, diff, error, lower: diff - margin, upper: diff + margin, q, df, p };
}

/** `errorOf` gives the variance of a pair's difference, and its degrees of freedom. */
function rangeTests(
  groups: readonly Moments[],
  errorOf: (a: Moments, b: Moments) => { variance: number; df: number },
): MeanDifference[] {
  const k = countWithValues(groups);
  return mapPairs(groups, (a, b) => {
    const { variance, df } = errorOf(groups[a], groups[b]);
    return rangeTest({ a, b, diff: meanDifference(groups[a], groups[b]), error: Math.sqrt(variance), df }, k);
  });
}

/** Tukey's honestly significant differences, in Kramer's (1956) form for unequal sizes. For a testable ANOVA. */
export function tukeyKramer(groups: readonly Moments[]): MeanDifference[] {
  const df = groups.reduce((sum, group) => sum + group.n, 0) - countWithValues(groups);
  const pooled = groups.reduce((sum, group) => sum + group.squares, 0) / df;
  return rangeTests(groups, (a, b) => ({ variance: pooled * (1 / a.n + 1 / b.n), df }));
}

/** Games and Howell (1976): each pair has its own error and Welch's degrees of freedom. Every group must vary. */
export function gamesHowell(groups: readonly Moments[]): MeanDifference[] {
  return rangeTests(groups, (a, b) => {
    const ofA = a.squares / (a.n - 1) / a.n;
    const ofB = b.squares / (b.n - 1) / b.n;
    const variance = ofA + ofB;
    return { variance, df: 1 / ((ofA / variance) ** 2 / (a.n - 1) + (ofB / variance) ** 2 / (b.n - 1)) };
  });
}
