import { sumPositiveRanks } from './distinct-values.ts';
import { normalUpperTail } from './distributions.ts';
import type { Differences, Observations } from './observations.ts';
import { averageRanks } from './ranks.ts';

// Wilcoxon (1945), Biometrics Bulletin 1, 80–83; Mann and Whitney (1947), Annals of Mathematical Statistics 18, 50–60.

/** As in R, p is exact for fewer values than this, if there are no ties or zeros. */
export const EXACT_BELOW = 50;

export interface RankTest {
  statistic: number;
  /** The statistic less what chance would give. */
  lean: number;
  p: number;
  exact: boolean;
}

/** Mixes two distributions, the second moved up by `shift`. Nothing is subtracted, so far tails keep their digits. */
function mix(first: Float64Array, second: Float64Array, shift: number, shareOfSecond: number): Float64Array {
  const mixed = new Float64Array(second.length + shift);
  for (let at = 0; at < first.length; at++) mixed[at] = (1 - shareOfSecond) * first[at];
  for (let at = 0; at < second.length; at++) mixed[at + shift] += shareOfSecond * second[at];
  return mixed;
}

const CERTAINLY_ZERO = Float64Array.of(1);
const rankSumChances = new Map<number, Float64Array>();
const signedRankChances: Float64Array[] = [CERTAINLY_ZERO];

/** The largest value belongs to one group or the other. */
function chancesOfU(m: number, n: number): Float64Array {
  if (m > n) return chancesOfU(n, m);
  if (m === 0) return CERTAINLY_ZERO;
  let chances = rankSumChances.get(m * EXACT_BELOW + n);
  if (!chances) {
    chances = mix(chancesOfU(m, n - 1), chancesOfU(m - 1, n), n, m / (m + n));
    rankSumChances.set(m * EXACT_BELOW + n, chances);
  }
  return chances;
}

/** The largest rank is positive or negative. */
function chancesOfV(n: number): Float64Array {
  return (signedRankChances[n] ??= mix(chancesOfV(n - 1), chancesOfV(n - 1), n, 0.5));
}

function exactTest(statistic: number, chances: Float64Array): RankTest {
  const nearer = Math.min(statistic, chances.length - 1 - statistic);
  let tail = 0;
  for (let at = 0; at <= nearer; at++) tail += chances[at];
  return { statistic, lean: statistic - (chances.length - 1) / 2, p: Math.min(1, 2 * tail), exact: true };
}

/** The normal approximation, with continuity correction. */
function approximateTest(statistic: number, expected: number, variance: number): RankTest {
  const lean = statistic - expected;
  const distance = Math.max(0, Math.abs(lean) - 0.5);
  return { statistic, lean, p: 2 * normalUpperTail(distance / Math.sqrt(variance)), exact: false };
}

export const BRUNNER_MUNZEL_REFERENCE =
  'Brunner E, Munzel U (2000). The nonparametric Behrens-Fisher problem: asymptotic theory and a small-sample approximation. Biometrical Journal 42, 17–25.';

/** A value's placement is how many of the other group lie below it, ties counting half. */
export interface Placements {
  /** The sum of B's: the number of pairs in which B's value is the larger. */
  statistic: number;
  tieSum: number;
  /** The statistic's variance if the groups are alike. */
  variance: number;
  /** Each group's part of its variance, whatever their spreads (Brunner and Munzel 2000). */
  ofA: number;
  ofB: number;
}

/** Sorts both groups. */
export function placementsOf(a: Observations, b: Observations): Placements {
  const valuesA = a.sorted();
  const valuesB = b.sorted();
  const m = a.n;
  const n = b.n;
  let statistic = 0, tieSum = 0, squaresA = 0, squaresB = 0; // prettier-ignore
  for (let atA = 0, atB = 0; atA < m || atB < n;) {
    const value = atB === n || (atA < m && valuesA[atA] < valuesB[atB]) ? valuesA[atA] : valuesB[atB];
    const startA = atA;
    const startB = atB;
    while (atA < m && valuesA[atA] === value) atA++;
    while (atB < n && valuesB[atB] === value) atB++;
    statistic += ((atB - startB) * (startA + atA)) / 2;
    squaresA += ((atA - startA) * (startB + atB) * (startB + atB)) / 4;
    squaresB += ((atB - startB) * (startA + atA) * (startA + atA)) / 4;
    const run = atA - startA + atB - startB;
    tieSum += run * run * run - run;
  }
  const all = m + n;
  return {
    statistic,
    tieSum,
    variance: ((m * n) / 12) * (all + 1 - tieSum / (all * (all - 1))),
    ofA: (m * squaresA - (m * n - statistic) ** 2) / (m - 1),
    ofB: (n * squaresB - statistic ** 2) / (n - 1),
  };
}

/** Sorts both groups. */
export function mannWhitney(a: Observations, b: Observations): RankTest {
  const { statistic, tieSum, variance } = placementsOf(a, b);
  if (a.n < EXACT_BELOW && b.n < EXACT_BELOW && tieSum === 0)
    return exactTest(statistic, chancesOfU(a.n, b.n));
  return approximateTest(statistic, (a.n * b.n) / 2, variance);
}

let ranks = new Float64Array(0);

function testSignedRanks(statistic: number, n: number, tieSum: number, hasZeros: boolean): RankTest {
  if (n < EXACT_BELOW && !hasZeros && tieSum === 0) return exactTest(statistic, chancesOfV(n));
  return approximateTest(statistic, (n * (n + 1)) / 4, (n * (n + 1) * (2 * n + 1)) / 24 - tieSum / 48);
}

/** The statistic is the sum of the ranks of the positive differences. Zeros are dropped. */
export function signedRank(differences: Differences): RankTest {
  const { exact } = differences;
  // Rounding is slow, and makes no tie of sizes that are distinct to 7 digits.
  const untied = sumPositiveRanks(exact.values, exact.n);
  return untied < 0 ? signedRankOfTied(differences.round()) : testSignedRanks(untied, exact.n, 0, false);
}

function signedRankOfTied({ values, n: given }: Observations): RankTest {
  if (ranks.length < given) ranks = new Float64Array(given);
  let n = 0;
  for (let index = 0; index < given; index++) if (values[index] !== 0) ranks[n++] = Math.abs(values[index]);
  const tieSum = averageRanks(ranks, ranks, n);
  let statistic = 0;
  for (let index = 0, at = 0; index < given; index++) {
    if (values[index] > 0) statistic += ranks[at];
    if (values[index] !== 0) at++;
  }
  return testSignedRanks(statistic, n, tieSum, n < given);
}
