import { numbersOf, textsOf, type Step, type Table } from '../../results/result.ts';
import { countTested, describeCorrection, rankOfP } from '../../results/significance.ts';
import type { Correction } from '../../stats/adjust-p.ts';
import type { VariancePrior } from '../../stats/model/empirical-bayes.ts';
import type { Differences, Observations } from '../../stats/observations.ts';
import { mannWhitney, signedRank, type RankTest } from '../../stats/rank-tests.ts';
import { MOST_FOR_SHAPIRO_WILK } from '../../stats/shapiro-wilk.ts';
import {
  canBeSignificant,
  CHECK_LEVEL,
  equalVarianceP,
  hasFixedGroup,
  isChain,
  nearlyEqualSizes,
  normalityP,
  rankedCount,
  smallestRankSumP,
  smallestSignedRankP,
} from '../../stats/two-groups.ts';
import { capitalised, formatCount, formatNumber, pEquals } from '../../../common/wording.ts';
import type { Test } from './outcomes.ts';
import { isModelTest } from './plan.ts';
import { TEST_NAMES } from './wording.ts';

/** One row of a table of tests. */
export interface TestedRow {
  symbol: string;
  test: Test;
  reason: string;
  number(key: string): number;
  /** Of its p in the table. */
  rank: number;
  tested: number;
}

export function testedRow(table: Table, row: number): TestedRow {
  const p = numbersOf(table, 'p');
  return {
    symbol: textsOf(table, 'symbol')[row],
    test: textsOf(table, 'test')[row] as Test,
    reason: textsOf(table, 'reason')[row],
    number: (key) => numbersOf(table, key)[row],
    rank: rankOfP(p, row),
    tested: countTested(p),
  };
}

function normalityStep(name: string, observations: Observations): Step {
  const title = `Normality of ${name}`;
  if (observations.n < 3) return { title, text: 'Two values cannot be checked, so they pass.' };
  if (observations.variance === 0)
    return { title, text: 'The values are all equal, so they do not count as normal.' };
  if (observations.n > MOST_FOR_SHAPIRO_WILK)
    return {
      title,
      text: `Shapiro-Wilk takes at most ${formatCount(MOST_FOR_SHAPIRO_WILK)} values, so normality is not assumed.`,
    };
  const p = normalityP(observations);
  const verdict =
    p >= CHECK_LEVEL
      ? `not below ${CHECK_LEVEL}, so the values may be normal`
      : `below ${CHECK_LEVEL}, so the values do not look normal and ranks are tested`;
  return { title, text: `Shapiro-Wilk ${pEquals(p)}: ${verdict}.` };
}

function varianceStep(a: Observations, b: Observations, choice: string): Step {
  const title = 'Equal variances';
  if (choice === 'safeguarded' && !nearlyEqualSizes(a.n, b.n))
    return {
      title,
      text: `With ${a.n} against ${b.n} values, pooling unequal variances would mislead, so each group keeps its own.`,
    };
  if (Math.min(a.n, b.n) < 3)
    return { title, text: 'With two values in a group this cannot be checked, so it is not assumed.' };
  const p = equalVarianceP(a, b);
  const verdict =
    p >= CHECK_LEVEL
      ? `not below ${CHECK_LEVEL}, so one variance is used for both`
      : `below ${CHECK_LEVEL}, so each group keeps its own variance`;
  return {
    title,
    text: `The SDs are ${formatNumber(Math.sqrt(a.variance))} and ${formatNumber(Math.sqrt(b.variance))}. F test ${pEquals(p)}: ${verdict}.`,
  };
}

function titleOf(test: Test): string {
  return capitalised(TEST_NAMES[test].replace(/^the /, ''));
}

function rankStep(test: Test, name: string, { statistic, p, exact }: RankTest): Step {
  const how = exact
    ? 'exact'
    : 'from the normal approximation with continuity correction, because of ties, zero differences or the number of values';
  return {
    title: titleOf(test),
    text: `${name} = ${formatNumber(statistic, 9)}, two-sided ${pEquals(p)} (${how}).`,
  };
}

function unequalRanksStep({ test, number }: TestedRow): Step {
  const [t, df] = ['statistic', 'df'].map((key) => formatNumber(number(key)));
  return {
    title: titleOf(test),
    text: `The smaller group’s ranks are spread too widely for Mann-Whitney’s test, so each group keeps its own spread. t = ${t} on ${df} degrees of freedom, two-sided ${pEquals(number('p'))}.`,
  };
}

/** The chain's checks of normality, unless a safeguard rules ranks out. */
function rankChecks(choice: string, smallestP: number, checks: () => Step[]): Step[] {
  if (!isChain(choice)) return [];
  if (choice === 'auto' || canBeSignificant(smallestP)) return checks();
  const text = `With so few values, a rank test cannot give a p below ${formatNumber(Math.min(1, smallestP), 2)}, so a t-test is used whatever their shape.`;
  return [{ title: 'Too few for ranks', text }];
}

export function groupSteps(
  row: TestedRow,
  [a, b]: readonly Observations[],
  names: readonly string[],
  choice: string,
): Step[] {
  if (choice === 'safeguarded' && hasFixedGroup(a, b)) {
    const text =
      'One group has the same value throughout, as a control has after normalising to it. The other is tested against that value.';
    return [{ title: 'A fixed group', text }, tStep(row)];
  }
  const checks = rankChecks(choice, smallestRankSumP(a.n, b.n), () => [
    normalityStep(names[0], a),
    normalityStep(names[1], b),
  ]);
  if (row.test === 'mann-whitney') return [...checks, rankStep('mann-whitney', 'W', mannWhitney(a, b))];
  if (row.test === 'brunner-munzel') return [...checks, unequalRanksStep(row)];
  return [...checks, ...(isChain(choice) ? [varianceStep(a, b, choice)] : []), tStep(row)];
}

export function moderationStep({ variance, df }: VariancePrior): Step {
  return {
    title: 'Moderation',
    text: `The symbols together suggest an SD of ${formatNumber(Math.sqrt(variance))}, with the weight of ${formatNumber(df, 3)} degrees of freedom. This symbol’s own variance was drawn towards that.`,
  };
}

export function fStep({ test, number }: TestedRow): Step {
  return {
    title: titleOf(test),
    text: `Over all levels, F = ${formatNumber(number('statistic'))} with ${formatNumber(number('df'))} degrees of freedom for the noise, ${pEquals(number('p'))}.`,
  };
}

export function tStep({ test, number }: TestedRow): Step {
  const [difference, lower, upper, t, df] = [
    'difference',
    'difference_lower',
    'difference_upper',
    'statistic',
    'df',
  ].map((key) => formatNumber(number(key)));
  return {
    title: titleOf(test),
    text: `The difference is ${difference} (95% interval ${lower} to ${upper}). t = ${t} on ${df} degrees of freedom, two-sided ${pEquals(number('p'))}.`,
  };
}

/** For pairs, and for one group against a reference value. */
export function differenceSteps(row: TestedRow, differences: Differences, choice: string): Step[] {
  const rounded = differences.round();
  return [
    ...rankChecks(choice, smallestSignedRankP(rankedCount(rounded)), () => [
      normalityStep('the differences', rounded),
    ]),
    row.test === 'wilcoxon' ? rankStep('wilcoxon', 'V', signedRank(differences)) : tStep(row),
  ];
}

/** Puts the steps of a test between what came before it and the correction; an untested row gets its reason. */
export function withOuterSteps(
  row: TestedRow,
  preparation: string,
  correction: Correction,
  testSteps: () => Step[],
): Step[] {
  const before = preparation ? [{ title: 'Preparation', text: preparation }] : [];
  if (row.test === 'none')
    return [
      ...before,
      { title: 'Not tested', text: `${row.reason}. It does not count towards the number of tests.` },
    ];
  const text =
    correction === 'none'
      ? `None was chosen. Among ${formatCount(row.tested)} tests of unchanged symbols, about 1 in 20 has p < 0.05 by chance.`
      : `${describeCorrection(correction, row.tested, row.rank)} ${pEquals(row.number('p_adj'), 'Adjusted p')}.`;
  // A model remarks on a symbol that it tested only where the test is confounded.
  const remark = row.reason
    ? [{ title: isModelTest(row.test) ? 'Warning' : 'Remark', text: `${row.reason}.` }]
    : [];
  return [...before, ...testSteps(), ...remark, { title: 'Correction for many tests', text }];
}
