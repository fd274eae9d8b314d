import type { Input } from '../../base/analysis.ts';
import { CORRECTION, type Parameters, type ValuesOf } from '../../base/parameters.ts';

/** Shared by every analysis that is built on the comparison. */
export const COMPARISON_PARAMETERS = {
  test: {
    type: 'choice',
    label: 'Test',
    help: 'Recommended is the moderated test for sequencing counts or with a covariate, and the automatic one otherwise. Automatic checks each symbol and picks Student, Welch or Mann-Whitney. Moderated learns the variance from all symbols, which suits small groups.',
    options: [
      { value: 'recommended', label: 'Recommended' },
      { value: 'auto', label: 'Automatic, for each symbol' },
      { value: 'student', label: 'Student’s t-test' },
      { value: 'welch', label: 'Welch’s t-test' },
      { value: 'mann-whitney', label: 'Mann-Whitney (signed-rank if paired)' },
      { value: 'moderated', label: 'Moderated t-test' },
    ],
    default: 'recommended',
  },
  paired: {
    type: 'boolean',
    label: 'Paired by subject',
    help: 'For when each person or animal has a sample in both groups, as in before and after. Samples are matched by Subject_title.',
    default: false,
  },
  adjust: {
    type: 'attribute',
    label: 'Adjust for',
    help: 'A metadata column, such as batch, sex or age, whose effect is taken out. It needs the moderated test.',
  },
  adjustAs: {
    type: 'choice',
    label: 'Treat the covariate as',
    help: 'Categories each get their own level, as batches do; a slope is a straight line, as for age. Automatic takes text, and whole numbers with up to 6 different values, as categories.',
    options: [
      { value: 'auto', label: 'Automatic' },
      { value: 'category', label: 'Categories' },
      { value: 'slope', label: 'A slope' },
    ],
    default: 'auto',
    advanced: true,
  },
  correct: CORRECTION,
} as const satisfies Parameters;

export type ComparisonInput = Input<ValuesOf<typeof COMPARISON_PARAMETERS>>;

/** What the definitions of those analyses have in common. */
export const TWO_GROUPS = {
  section: 'Compare groups',
  entitlement: 'analyse',
  groups: { min: 2, max: 2 },
} as const;
