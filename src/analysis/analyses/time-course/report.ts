/** What a time course says in words. */
import { convertedAmounts } from '../../../study/doses.ts';
import { formatNumber, joinSentences, listOf, pEquals, plural } from '../../../common/wording.ts';
import { numbersOf, textsOf, type Clause, type Note, type Table } from '../../results/result.ts';
import { SIGNIFICANCE } from '../../results/significance.ts';
import { FAMILY_CORRECTIONS } from '../../shared/several-groups/planned.ts';
import { VARIATION_WORDS } from '../../shared/model/variation-words.ts';
import type { Course } from './readings.ts';
import { curvesOf, sharedKnots, timeName, type Analysed } from './tables.ts';

const isRepeated = ({ subjects, readings }: Course): boolean => subjects.length < readings.length;

export function describeGroups(course: Course): string {
  const curves = curvesOf(course);
  const sizes = course.groups.map(
    ({ name }, group) => `${name} (n = ${curves.filter(([first]) => first.group === group).length})`,
  );
  return listOf(sizes, Infinity);
}

function incompleteCount(course: Course): number {
  const isRegular = isRepeated(course) && course.knots.length === course.times.length;
  return isRegular ? curvesOf(course).filter(({ length }) => length < course.times.length).length : 0;
}

export function summaryOf({ course: { label, groups } }: Analysed, effects: Table): string {
  const p = numbersOf(effects, 'p');
  if (groups.length === 1)
    return `${label} ${p[0] < SIGNIFICANCE ? 'changes' : 'does not change significantly'} over time, ${pEquals(p[0])}.`;
  if (Number.isNaN(p[2]))
    return 'The groups share fewer than two times, so their courses cannot be compared.';
  return p[2] < SIGNIFICANCE
    ? `${label} changes differently over time in ${listOf(groups.map(({ name }) => name))} (interaction, ${pEquals(p[2])}).`
    : `The course of ${label} does not differ significantly between the groups (interaction, ${pEquals(p[2])}); averaged over time, they ${p[0] < SIGNIFICANCE ? 'differ' : 'do not either'} (${pEquals(p[0])}).`;
}

export function stateEffect(effects: Table, row: number): string {
  const [f, df1, df2, p] = ['f', 'df1', 'df2', 'p'].map((key) => numbersOf(effects, key)[row]);
  const term = textsOf(effects, 'term')[row].replace('interaction', 'group × time');
  return Number.isNaN(p)
    ? `${term} not tested`
    : `${term} F(${df1}, ${formatNumber(df2, 3)}) = ${formatNumber(f, 3)}, ${pEquals(p)}`;
}

export function approachOf({ course, fit }: Analysed): Clause[] {
  const { terms, isEven, levels, knots, times, readings } = course;
  const incomplete = incompleteCount(course);
  const clauses: (Clause | false)[] = [
    {
      text:
        fit.variation === 'independent'
          ? 'a linear model that takes each value as another subject’s'
          : `a mixed model in which ${VARIATION_WORDS[fit.variation].plain}`,
    },
    ...(fit.isByGroup
      ? [
          {
            text: 'with variances of its own for each group',
            change: { label: 'Use one variance', parameters: { variances: 'equal' } },
          },
        ]
      : []),
    fit.logged
      ? {
          text: 'on the log scale, so groups are compared by ratios',
          change: { label: 'Compare by differences', parameters: { growth: 'differences' } },
        }
      : {
          text: 'compared by differences',
          change: { label: 'Compare by ratios', parameters: { growth: 'ratios' } },
        },
    fit.isCrossed && { text: 'matched across the groups, as some subjects are in several' },
    incomplete > 0 && { text: `keeping the ${plural(incomplete, 'subject')} with missing times` },
    readings.some(({ places }) => places.length > 1) && { text: 'replicates averaged' },
    isEven && { text: `times in equal steps (${listOf(levels)})` },
    convertedAmounts(levels) !== undefined && {
      text: `${listOf(levels)} taken as ${listOf(times.map(String))}`,
    },
    knots.length < new Set(times).size && {
      text: `means joined by straight lines between ${knots.length} of the ${times.length} times`,
    },
    ...terms.map(({ name }) => ({ text: `adjusted for ${name}` })),
  ];
  return clauses.filter((clause) => !!clause);
}

export function notesOf({ course }: Analysed): Note[] {
  if (incompleteCount(course) === 0) return [];
  return [
    {
      level: 'info',
      text: 'A mean of the subjects that are left can mislead, as when the largest tumours reach the humane endpoint. The tests and “Fitted means” allow for that, provided that each subject’s last value is in the table.',
    },
  ];
}

export function describeModel({ course, fit }: Analysed): string {
  const { groups, terms, knots, times } = course;
  const fixed = [
    ...(groups.length > 1 ? ['group', 'time', 'their interaction'] : ['time']),
    ...terms.map(({ name }) => name),
  ];
  return joinSentences(
    fit.logged &&
      `Values were log-transformed${fit.offset > 0 ? `, after adding the smallest positive one (${formatNumber(fit.offset)}) as some were 0` : ''}.`,
    `We fitted a linear ${fit.variation === 'independent' ? '' : 'mixed '}model by restricted maximum likelihood, with ${listOf(fixed, Infinity)} as fixed effects, and ${VARIATION_WORDS[fit.variation].methods}.`,
    fit.isByGroup && 'Each group had variances of its own.',
    knots.length < new Set(times).size
      ? `Time was a linear spline with knots at ${listOf(
          knots.map((knot) => timeName(course, knot)),
          Infinity,
        )}.`
      : 'Time was categorical.',
    fit.isCrossed &&
      'Subjects that were in several groups also had random effects that they kept across them.',
    fit.means[0].some((own) => own && !own.some(Boolean)) &&
      'A time at which all values were equal was taken as known without error.',
    'Standard errors and degrees of freedom are Kenward and Roger’s (1997), and F tests are of type III.',
  );
}

export function methodsOf(analysed: Analysed): string {
  const { course, fit, pairs, correction } = analysed;
  const incomplete = incompleteCount(course);
  const shared = sharedKnots(analysed).map((knot) => course.knots[knot]);
  const by = FAMILY_CORRECTIONS[correction].name;
  return joinSentences(
    `${course.label} was measured at ${plural(course.times.length, 'time')} in ${describeGroups(course)}.`,
    course.readings.some(({ places }) => places.length > 1) &&
      'Several values of one subject at one time were averaged.',
    incomplete > 0 &&
      `${plural(incomplete, 'subject')} lacked some times, and contributed the values that they had.`,
    describeModel(analysed),
    pairs.length > 0 &&
      `Groups were compared at each time by two-sided t-tests from the model, with ${by} over all times and pairs.`,
    shared.length > 0 &&
      `Areas under the fitted ${fit.logged ? 'geometric ' : ''}means, from ${shared[0]} to ${shared.at(-1)}, were found by the trapezoid rule${fit.logged ? ', with errors by the delta method' : ''}${pairs.length > 1 ? `, and compared with ${by}` : ''}.`,
  );
}
