import { fUpperTail, studentTwoSided } from './distributions.ts';
import { Observations, type Differences } from './observations.ts';
import { mannWhitney, placementsOf, signedRank, type RankTest } from './rank-tests.ts';
import { MOST_FOR_SHAPIRO_WILK, shapiroWilkP, shapiroWilkW } from './shapiro-wilk.ts';

/** `safeguarded` is `auto` with no rank test that cannot reach 0.05 or has a fixed group, and no pooling of a small group's greater spread. */
export type TestChoice = 'auto' | 'safeguarded' | 'student' | 'welch' | 'mann-whitney';
type TestName = 'none' | 'student' | 'welch' | 'mann-whitney' | 'brunner-munzel' | 'paired-t' | 'wilcoxon';
export type Obstacle = 'too-few' | 'constant' | 'no-spread';

export interface TestOutcome {
  test: TestName;
  /** B against A: t, Mann-Whitney's W or the signed-rank V. */
  statistic: number;
  /** Above 0 where the test finds B higher. */
  lean: number;
  /** NaN for a rank test. */
  df: number;
  p: number;
  /** Why the test is `none`. */
  obstacle: Obstacle | undefined;
}

/** The level of the normality and variance checks. */
export const CHECK_LEVEL = 0.05;

function untested(obstacle: Obstacle): TestOutcome {
  return { test: 'none', statistic: NaN, lean: NaN, df: NaN, p: NaN, obstacle };
}

function ranked(test: TestName, { statistic, lean, p }: RankTest): TestOutcome {
  return { test, statistic, lean, df: NaN, p, obstacle: undefined };
}

/** A spread no larger than the rounding of values of this `size` is no spread. */
function tTest(test: TestName, difference: number, error: number, df: number, size: number): TestOutcome {
  if (!(error > 10 * Number.EPSILON * size)) return untested('no-spread');
  const statistic = difference / error;
  return { test, statistic, lean: statistic, df, p: studentTwoSided(statistic, df), obstacle: undefined };
}

/** Shapiro-Wilk's p; NaN where the test does not apply. Sorts the values. */
export function normalityP(observations: Observations): number {
  const { n, variance } = observations;
  if (n < 3 || n > MOST_FOR_SHAPIRO_WILK || variance === 0) return NaN;
  return shapiroWilkP(shapiroWilkW(observations.sorted(), n, variance), n);
}

/** Two values cannot be checked and pass; constant values, and more than Shapiro-Wilk can take, fail. */
function looksNormal(observations: Observations): boolean {
  return observations.n < 3 || normalityP(observations) >= CHECK_LEVEL;
}

/** The two-sided F test of equal variances. */
export function equalVarianceP(a: Observations, b: Observations): number {
  const upper = fUpperTail(b.variance / a.variance, b.n - 1, a.n - 1);
  return 2 * (upper <= 0.5 ? upper : fUpperTail(a.variance / b.variance, a.n - 1, b.n - 1));
}

export function pooledVariance(a: Observations, b: Observations): number {
  return ((a.n - 1) * a.variance + (b.n - 1) * b.variance) / (a.n + b.n - 2);
}

/** Welch (1947): the degrees of freedom of a sum of two squared standard errors, from `nA` and `nB` values. */
export function welchDf(squaredA: number, nA: number, squaredB: number, nB: number): number {
  const shareA = squaredA / (squaredA + squaredB);
  return 1 / ((shareA * shareA) / (nA - 1) + ((1 - shareA) * (1 - shareA)) / (nB - 1));
}

const MOST_SIZE_RATIO = 1.25;

/** Then pooling unequal variances does little harm. */
export function nearlyEqualSizes(first: number, second: number): boolean {
  return Math.max(first, second) <= MOST_SIZE_RATIO * Math.min(first, second);
}

/** The two-sided p of the exact test where the groups do not overlap at all. */
export function smallestRankSumP(m: number, n: number): number {
  let p = 2;
  for (let taken = 1; taken <= m; taken++) p *= taken / (n + taken);
  return p;
}

/** The same where all differences go one way. */
export function smallestSignedRankP(n: number): number {
  return 2 ** (1 - n);
}

export function canBeSignificant(smallestP: number): boolean {
  // Rounding must not decide whether 2 in 40 is below 0.05.
  return smallestP < CHECK_LEVEL * (1 - 1e-9);
}

export function isChain(choice: string): choice is 'auto' | 'safeguarded' {
  return choice === 'auto' || choice === 'safeguarded';
}

/** What a control is in every experiment, once the others are given as a multiple or a percentage of it. */
const NORMALISED = [1, 100];

function isFixed({ variance, mean }: Observations, other: Observations): boolean {
  if (variance > 0 || other.variance === 0) return false;
  return (
    (NORMALISED.includes(mean) && !other.values.subarray(0, other.n).includes(mean)) || looksNormal(other)
  );
}

/**
 * Against a control that was set to 1, ranks count only the sides: 4 values are all on one in an eighth of
 * experiments, and get p = 0.02. Welch's test is then the one-sample t-test.
 */
export function hasFixedGroup(a: Observations, b: Observations): boolean {
  return isFixed(a, b) || isFixed(b, a);
}

const MOST_UNDERSTATED = 1.25;

/** Mann-Whitney's test takes the groups to be alike in spread, and gives too small a p where a small one is wider. */
export function understatesVariance(a: Observations, b: Observations): boolean {
  const { ofA, ofB, variance } = placementsOf(a, b);
  return ofA + ofB > MOST_UNDERSTATED * variance;
}

export function brunnerMunzel(a: Observations, b: Observations): TestOutcome {
  const { statistic, ofA, ofB } = placementsOf(a, b);
  const lean = statistic - (a.n * b.n) / 2;
  return tTest('brunner-munzel', lean, Math.sqrt(ofA + ofB), welchDf(ofA, a.n, ofB, b.n), 0);
}

function chooseTest(
  a: Observations,
  b: Observations,
  isSafeguarded: boolean,
): 'student' | 'welch' | 'mann-whitney' | 'brunner-munzel' {
  if (isSafeguarded && hasFixedGroup(a, b)) return 'welch';
  const mayRank = !isSafeguarded || canBeSignificant(smallestRankSumP(a.n, b.n));
  if (mayRank && (!looksNormal(a) || !looksNormal(b)))
    return isSafeguarded && !nearlyEqualSizes(a.n, b.n) && understatesVariance(a, b)
      ? 'brunner-munzel'
      : 'mann-whitney';
  const mayPool = Math.min(a.n, b.n) >= 3 && (!isSafeguarded || nearlyEqualSizes(a.n, b.n));
  return mayPool && equalVarianceP(a, b) >= CHECK_LEVEL ? 'student' : 'welch';
}

/** Differences of 0 are not ranked. */
export function rankedCount({ values, n }: Observations): number {
  let count = 0;
  for (let index = 0; index < n; index++) if (values[index] !== 0) count++;
  return count;
}

/** May sort both groups. */
export function testUnpaired(a: Observations, b: Observations, choice: TestChoice): TestOutcome {
  if (a.n < 2 || b.n < 2) return untested('too-few');
  if (a.variance === 0 && b.variance === 0 && a.mean === b.mean) return untested('constant');
  const test = isChain(choice) ? chooseTest(a, b, choice === 'safeguarded') : choice;
  if (test === 'mann-whitney') return ranked(test, mannWhitney(a, b));
  if (test === 'brunner-munzel') return brunnerMunzel(a, b);
  const difference = b.mean - a.mean;
  const size = Math.max(Math.abs(a.mean), Math.abs(b.mean));
  if (test === 'student')
    return tTest(
      test,
      difference,
      Math.sqrt(pooledVariance(a, b) * (1 / a.n + 1 / b.n)),
      a.n + b.n - 2,
      size,
    );
  const squaredA = a.variance / a.n;
  const squaredB = b.variance / b.n;
  return tTest(
    'welch',
    difference,
    Math.sqrt(squaredA + squaredB),
    welchDf(squaredA, a.n, squaredB, b.n),
    size,
  );
}

/** `mann-whitney` means the signed-rank test here, and either t-test the paired one. */
export function testDifferences(differences: Differences, choice: TestChoice): TestOutcome {
  const { n, mean, variance } = differences.exact;
  if (n < 2) return untested('too-few');
  if (variance === 0 && mean === 0) return untested('constant');
  if (choice === 'mann-whitney') return ranked('wilcoxon', signedRank(differences));
  // Rounding is slow, and a t-test needs it only to tell whether nearly equal differences are equal.
  if (isChain(choice) || variance < 1e-16 * mean * mean) {
    const rounded = differences.round();
    const mayRank =
      choice === 'auto' ||
      (choice === 'safeguarded' && canBeSignificant(smallestSignedRankP(rankedCount(rounded))));
    if (mayRank && !looksNormal(rounded)) return ranked('wilcoxon', signedRank(differences));
    if (rounded.variance === 0) return untested('no-spread');
  }
  return tTest('paired-t', mean, Math.sqrt(variance / n), n - 1, Math.abs(mean));
}
