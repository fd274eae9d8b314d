import type { Note, Output } from '../../results/result.ts';
import { EFFECT_SIZE_REFERENCE } from '../../stats/effect-sizes.ts';
import { CHECK_LEVEL } from '../../stats/two-groups.ts';
import {
  formatCount,
  formatNumber,
  joinSentences,
  listOf,
  plural,
  uncapitalised,
} from '../../../common/wording.ts';
import { parameterChoice } from '../../../study/questions.ts';
import type { Comparison } from './comparison.ts';
import { CONFOUNDED, type Collected } from './outcomes.ts';
import type { Plan } from './plan.ts';
import { describeTesting, listTests, testReferences } from './wording.ts';

const VOOM_REFERENCE =
  'Law CW, Chen Y, Shi W, Smyth GK (2014). voom: precision weights unlock linear model analysis tools for RNA-seq read counts. Genome Biology 15, R29.';

/** From this many symbols, with a group no larger than this, moderation gains much. */
const MANY_SYMBOLS = 50;
const FEW_SAMPLES = 6;

export function directionOf({ a, b }: Plan): string {
  return `${b.name} against ${a.name}`;
}

/** Such as "T (n = 33) against B (n = 95)". */
export function describeSides({ a, b, paired }: Plan): string {
  return paired
    ? `${b.name} against ${a.name}, paired by subject (n = ${plural(a.members.length, 'pair')})`
    : `${b.name} (n = ${b.members.length}) against ${a.name} (n = ${a.members.length})`;
}

export function describeModel({ paired, covariate, dataset }: Plan): string {
  const terms = ['the group', ...(paired ? ['the subject'] : [])];
  if (covariate)
    terms.push(
      `${covariate.name} (as ${covariate.as === 'slope' ? 'a slope' : plural(covariate.levels, 'category', 'categories')})`,
    );
  const weights =
    dataset.scale === 'counts'
      ? ', on log2 counts per million with voom precision weights (Law et al. 2014)'
      : '';
  return `a linear model of ${listOf(terms)}${weights}`;
}

function describeChoice({ plan, prior }: Comparison): string {
  if (prior)
    return `Each symbol was fitted with ${describeModel(plan)}, and its variance was moderated by empirical Bayes (Smyth 2004; prior degrees of freedom ${formatNumber(prior.df, 3)}).`;
  if (plan.test !== 'auto') return '';
  return plan.paired
    ? `The test was chosen for each symbol: the signed-rank test where the differences failed the Shapiro-Wilk test (p < ${CHECK_LEVEL}), and the paired t-test otherwise.`
    : `The test was chosen for each symbol: Mann-Whitney where either group failed the Shapiro-Wilk test (p < ${CHECK_LEVEL}), Student’s where both groups had at least 3 values and the F test found no difference in variance (p ≥ ${CHECK_LEVEL}), and Welch’s otherwise.`;
}

function describeEffects({ test, logged, paired }: Plan): string {
  const change =
    test === 'moderated'
      ? 'the model’s coefficients'
      : logged
        ? 'differences of mean log2 values'
        : 'log2 ratios of the means (intervals by the delta method)';
  return `Log2 fold changes are ${change}, and effect sizes are Hedges’ g${paired ? ' of the differences' : ''}, both with 95% confidence intervals that are not adjusted for multiple testing.`;
}

function leftOutSentence({ leftOut }: Plan, most: number): string {
  if (leftOut.length === 0) return '';
  const samples = leftOut.map(({ sample, reason }) => `${sample} (${reason})`);
  return `${plural(leftOut.length, 'sample was', 'samples were')} not tested: ${listOf(samples, most)}.`;
}

export function untestedNotes({ testCounts, values }: Collected<never>): Note[] {
  const untested = testCounts.get('none') ?? 0;
  if (untested === 0) return [];
  const counts = new Map<string, number>();
  values.reason.forEach((reason, row) => {
    if (values.test[row] === 'none') counts.set(reason, (counts.get(reason) ?? 0) + 1);
  });
  const reasons = [...counts].map(([reason, count]) => `${uncapitalised(reason)} (${formatCount(count)})`);
  return [
    { level: 'info', text: `${plural(untested, 'symbol')} could not be tested: ${reasons.join('; ')}.` },
  ];
}

function modelNotes({ plan: { covariate }, prior, values }: Comparison): Note[] {
  const notes: Note[] = [];
  if (covariate?.numeric && covariate.levels > 2) {
    const isSlope = covariate.as === 'slope';
    notes.push({
      level: 'info',
      text: `${covariate.name} was treated as ${isSlope ? 'a slope: a straight-line effect' : `${covariate.levels} categories, like batches`}.`,
      choices: isSlope
        ? [parameterChoice('Treat as categories', { adjustAs: 'category' })]
        : [parameterChoice('Treat as a slope', { adjustAs: 'slope' })],
    });
  }
  if (prior?.mostlyConstant)
    notes.push({
      level: 'warning',
      text: 'More than half of the symbols do not vary within the groups, which makes the moderated test unreliable. Filter them out first.',
    });
  const confounded = prior ? values.reason.filter((reason) => reason === CONFOUNDED).length : 0;
  if (confounded > 0)
    notes.push({
      level: 'warning',
      text: `In ${plural(confounded, 'symbol')}, missing values leave the groups confounded with the subjects or the covariate. Do not rely on the rows with that remark.`,
    });
  return notes;
}

function moderatedOffer({ plan: { a, b, test }, tested }: Comparison): Note[] {
  const smaller = Math.min(a.members.length, b.members.length);
  if (test === 'moderated' || tested < MANY_SYMBOLS || smaller > FEW_SAMPLES) return [];
  return [
    {
      level: 'info',
      text: `With only ${smaller} samples in a group, a test of each symbol alone misses much. The moderated t-test learns the variance from all ${formatCount(tested)} symbols.`,
      choices: [parameterChoice('Use the moderated t-test', { test: 'moderated' })],
    },
  ];
}

/** What every view of the comparison says about it. `view` is the view's own sentence for the methods. */
export function reportOn(
  comparison: Comparison,
  view = '',
): Pick<Output, 'notes' | 'methods' | 'references'> {
  const { plan } = comparison;
  const { preparation, correction, test, dataset } = plan;
  const leftOut: Note[] =
    plan.leftOut.length > 0 ? [{ level: 'warning', text: leftOutSentence(plan, 8) }] : [];
  return {
    notes: [
      ...leftOut,
      ...moderatedOffer(comparison),
      ...modelNotes(comparison),
      ...preparation.notes,
      ...untestedNotes(comparison),
    ],
    methods: joinSentences(
      preparation.methods,
      `We compared ${describeSides(plan)}${plan.paired ? ',' : ''} with ${listTests(comparison)}.`,
      describeChoice(comparison),
      describeTesting(comparison, correction),
      describeEffects(plan),
      view,
      leftOutSentence(plan, Infinity),
    ),
    references: [
      ...preparation.references,
      ...(test === 'moderated' && dataset.scale === 'counts' ? [VOOM_REFERENCE] : []),
      ...testReferences(comparison, test === 'auto', correction),
      EFFECT_SIZE_REFERENCE,
    ],
  };
}
