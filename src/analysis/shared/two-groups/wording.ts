import { BRUNNER_MUNZEL_REFERENCE } from '../../stats/rank-tests.ts';
import { CORRECTION_NAMES, correctionReferences } from '../../results/significance.ts';
import type { Correction } from '../../stats/adjust-p.ts';
import { EXACT_BELOW } from '../../stats/rank-tests.ts';
import { joinSentences, listOf, plural } from '../../../common/wording.ts';
import { CHECK_LEVEL, isChain } from '../../stats/two-groups.ts';
import { MODERATION_REFERENCE } from '../model/report.ts';
import type { Collected, Test } from './outcomes.ts';

export const TEST_NAMES: Record<Test, string> = {
  none: 'no test',
  student: 'Student’s t-test',
  welch: 'Welch’s t-test',
  'mann-whitney': 'the Mann-Whitney test',
  'brunner-munzel': 'the Brunner-Munzel rank test',
  'paired-t': 'the paired t-test',
  wilcoxon: 'the Wilcoxon signed-rank test',
  moderated: 'the moderated t-test',
  'one-sample-t': 'the one-sample t-test',
  'linear-model': 'the t-test of a linear model',
  'moderated-f': 'the moderated F test',
  'linear-model-f': 'the F test of a linear model',
  absence: 'the test of absence',
  fisher: 'Fisher’s exact test',
};

const TEST_REFERENCES: Partial<Record<Test, string>> = {
  welch:
    'Welch BL (1947). The generalization of “Student’s” problem when several different population variances are involved. Biometrika 34, 28–35.',
  'mann-whitney':
    'Mann HB, Whitney DR (1947). On a test of whether one of two random variables is stochastically larger than the other. Annals of Mathematical Statistics 18, 50–60.',
  'brunner-munzel': BRUNNER_MUNZEL_REFERENCE,
  wilcoxon: 'Wilcoxon F (1945). Individual comparisons by ranking methods. Biometrics Bulletin 1, 80–83.',
  moderated: MODERATION_REFERENCE,
};
const NORMALITY_REFERENCE =
  'Royston P (1995). Remark AS R94: a remark on algorithm AS 181: the W-test for normality. Applied Statistics 44, 547–551.';

type Counts = Pick<Collected<never>, 'testCounts' | 'tested'>;

function testsRun({ testCounts }: Counts): Test[] {
  return [...testCounts.keys()].filter((test) => test !== 'none');
}

/** Such as "Student’s t-test (40 symbols) and Welch’s t-test (2 symbols)". */
export function listTests(counts: Counts): string {
  const tests = testsRun(counts);
  if (tests.length < 2) return TEST_NAMES[tests[0] ?? 'none'];
  return listOf(
    tests.map((test) => `${TEST_NAMES[test]} (${plural(counts.testCounts.get(test) ?? 0, 'symbol')})`),
  );
}

/** The start of the sentence that says what was done, where no model was fitted. */
export function testClause(counts: Counts, choice: string): string {
  return `${listTests(counts)}${isChain(choice) ? ', chosen by checking the values' : ''}`;
}

/** `on` is what the normality check sees. */
export function describeChain(
  choice: 'auto' | 'safeguarded',
  on: 'groups' | 'differences' | 'values',
): string {
  const isSafeguarded = choice === 'safeguarded';
  const reach = isSafeguarded
    ? ` and there were enough values for a rank test to reach p < ${CHECK_LEVEL}`
    : '';
  const failed = `failed the Shapiro-Wilk test (p < ${CHECK_LEVEL})${reach}`;
  return on === 'groups'
    ? `The test was chosen for each symbol: Mann-Whitney where either group ${failed}, Student’s where both groups had at least 3 values${isSafeguarded ? ', their sizes differed by at most a quarter,' : ''} and the F test found no difference in variance (p ≥ ${CHECK_LEVEL}), and Welch’s otherwise${isSafeguarded ? ' or against a group with one fixed value' : ''}.`
    : `The test was chosen for each symbol: the signed-rank test where the ${on} ${failed}, and the ${on === 'differences' ? 'paired ' : ''}t-test otherwise.`;
}

/** The sentences that close the methods of any table of tests. The `filtered` symbols are told with their filter. */
export function describeTesting(counts: Counts, correction: Correction, filtered = 0): string {
  const untested = (counts.testCounts.get('none') ?? 0) - filtered;
  const byRanks = counts.testCounts.has('mann-whitney') || counts.testCounts.has('wilcoxon');
  return joinSentences(
    byRanks &&
      `Rank tests were exact with fewer than ${EXACT_BELOW} values in each group and no ties or zero differences, and otherwise used the normal approximation with continuity correction.`,
    counts.testCounts.has('brunner-munzel') &&
      'Brunner and Munzel’s test replaced Mann-Whitney’s where the groups differed in size, and the ranks gave the statistic a variance over a quarter larger than that test assumes.',
    untested > 0 && `${plural(untested, 'symbol')} could not be tested.`,
    counts.tested === 1
      ? 'The p-value is two-sided.'
      : correction === 'none'
        ? 'P-values are two-sided and were not adjusted for multiple testing.'
        : `P-values are two-sided and were adjusted over the ${plural(counts.tested, 'test')} by the ${CORRECTION_NAMES[correction]} method.`,
  );
}

export function testReferences(counts: Counts, automatic: boolean, correction: Correction): string[] {
  return [
    ...(automatic ? [NORMALITY_REFERENCE] : []),
    ...testsRun(counts).flatMap((test) => TEST_REFERENCES[test] ?? []),
    ...correctionReferences(correction),
  ];
}
