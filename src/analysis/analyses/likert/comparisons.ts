/** Whether the groups answer each question differently. */
import { column, N, P, P_ADJUSTED } from '../../results/columns.ts';
import type { Table } from '../../results/result.ts';
import { tableOf } from '../../results/table.ts';
import { subjectColumn } from '../../shared/clinical/cases.ts';
import { standardised } from '../../shared/clinical/model.ts';
import { estimate } from '../../shared/clinical/regression/estimate.ts';
import { linearFamily } from '../../shared/clinical/regression/families.ts';
import { rankTest } from '../../shared/clinical/rank-test.ts';
import { distinct, pick, type Cohort, type Variable } from '../../shared/clinical/variables.ts';
import { sum } from '../../stats/descriptives.ts';
import { withHolm } from '../../stats/planned-pairs.ts';

const MOST_GROUPS = 50;

/** Why the groups' answers are not those of different people, or ''. */
export function whyUntestable(cohort: Cohort): string {
  const members = cohort.groups.flatMap((group) => group.members);
  if (cohort.groups.length > MOST_GROUPS) return `there are more than ${MOST_GROUPS}`;
  if (new Set(members).size < members.length) return 'they share respondents';
  const subject = subjectColumn(cohort);
  const named = members.map((sample) => subject?.values[sample]).filter(Boolean);
  return new Set(named).size < named.length
    ? 'some people answered more than once. “Repeated visits” and “Ordinal regression” allow for that'
    : '';
}

/** Lumley and Scott (2013): a weighted regression of the weighted mid-ranks on the groups. */
function weightedRankP(scores: Float64Array, groups: readonly number[][], weights: Variable): number {
  const places = groups.flat();
  const [values, own] = [pick(scores, places), pick(weights.values, places)];
  const upTo = (score: number, ofTies: number): number =>
    sum(own.map((weight, at) => weight * (values[at] < score ? 1 : values[at] === score ? ofTies : 0)));
  const ranks = new Map(distinct(values).map((score) => [score, upTo(score, 0.5) / sum(own)]));
  const groupOf = Float64Array.from(groups.flatMap((members, group) => members.map(() => group)));
  const terms = groups.slice(1).map((_, at) =>
    standardised(
      '',
      weights,
      groupOf.map((group) => Number(group === at + 1)),
    ),
  );
  const family = linearFamily(
    values.map((score) => ranks.get(score) ?? NaN),
    own,
  );
  return estimate(family, terms, { weights: own }).test([...terms.keys()]).p;
}

function testOf(
  scores: Float64Array,
  all: readonly number[][],
  weights?: Variable,
): { test: string; p: number } {
  const groups = all.filter(({ length }) => length > 0);
  const isTestable = groups.length > 1 && distinct(pick(scores, groups.flat())).length > 1;
  if (!isTestable || (weights && groups.some(({ length }) => length < 2))) return { test: '', p: NaN };
  if (weights) return { test: 'Weighted rank test', p: weightedRankP(scores, groups, weights) };
  return rankTest(scores, groups);
}

/** Each question has the places of those in each group who answered it on the scale. */
export function comparisonTable(
  questions: readonly { label: string; scores: Float64Array; groups: number[][] }[],
  weights?: Variable,
): Table {
  const rows = questions.map(({ label, scores, groups }) => ({
    question: label,
    n: groups.flat().length,
    ...testOf(scores, groups, weights),
  }));
  return {
    ...tableOf(
      'comparisons',
      'Groups compared',
      [column('question', 'Question', 'text'), N, P, P_ADJUSTED, column('test', 'Test', 'text')],
      withHolm(rows),
    ),
    inPaper: true,
    footnotes: rows.length > 1 ? ['P-values are adjusted for the number of questions by Holm’s method.'] : [],
  };
}
