import type { Definition, InputOf } from '../../base/analysis.ts';
import { CORRECTION } from '../../base/parameters.ts';
import { SPHERICITY } from '../../shared/model/parameters.ts';
import {
  DESIGN_PARAMETERS,
  NAMED_PAIR_CORRECTION,
  PAIR_PARAMETERS,
} from '../../shared/several-groups/parameters.ts';

export const definition = {
  id: 'two-way-anova',
  version: 1,
  name: 'Two-way ANOVA',
  description:
    'Which symbols depend on the groups, on a second factor such as sex, or on the two in combination?',
  section: 'compare',
  entitlement: 'analyse',
  groups: { min: 2 },
  runsAlong: 'factor',
  takesSummaries: true,
  parameters: {
    factor: {
      type: 'attribute',
      label: 'Second factor',
      help: 'A metadata column whose every value occurs in every group. The groups are the first factor.',
      required: true,
    },
    compare: {
      type: 'choice',
      label: 'Compare',
      help: 'Adds a table of comparisons, which are corrected together. Automatic compares the groups within each level for a sheet’s measurements.',
      options: [
        { value: 'auto', label: 'Automatic' },
        { value: 'groups', label: 'The groups, within each level' },
        { value: 'levels', label: 'The levels, within each group' },
        { value: 'none', label: 'Nothing' },
      ],
      default: 'auto',
    },
    control: { ...PAIR_PARAMETERS.control, shownWhen: { key: 'compare', values: ['auto', 'groups'] } },
    pairCorrection: NAMED_PAIR_CORRECTION,
    ...DESIGN_PARAMETERS,
    sphericity: {
      ...SPHERICITY,
      help: 'For subjects in three or more combinations. To assume that every change varies alike gives all effects one error, and too small a p where some vary more. Automatic does not assume it.',
    },
    cellVariances: {
      type: 'choice',
      label: 'Variances of the combinations',
      help: 'Automatic gives each its own where they differ in size, since one for all gives too small a p where the small ones are noisy.',
      options: [
        { value: 'auto', label: 'Automatic' },
        { value: 'equal', label: 'Equal' },
        { value: 'own', label: 'One for each' },
      ],
      default: 'auto',
      advanced: true,
    },
    correct: CORRECTION,
  },
} as const satisfies Definition;

export type TwoWayInput = InputOf<typeof definition>;
