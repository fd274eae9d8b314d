import type { Definition } from '../../base/analysis.ts';
import { SIGNIFICANCE } from '../../results/significance.ts';
import { COMPARISON_PARAMETERS, TWO_GROUPS } from '../../shared/two-groups/parameters.ts';

export const definition = {
  ...TWO_GROUPS,
  id: 'housekeeping',
  needs: 'matrix',
  version: 1,
  name: 'Housekeeping',
  description: 'Which symbols stay the same in two groups, and could serve as a reference?',
  parameters: {
    mostChange: {
      type: 'number',
      label: 'Log2 fold change below',
      help: 'In either direction. 0.01 is a change of 0.7%.',
      default: 0.01,
      min: 1e-9,
    },
    leastP: {
      type: 'number',
      label: 'p above',
      help: 'The unadjusted p, which is the stricter one here.',
      default: SIGNIFICANCE,
      min: 0,
      max: 1,
    },
    leastSd: {
      type: 'number',
      label: 'SD above',
      help: 'Over the samples of both groups, in the units that are tested. It drops symbols that are flat because they were not detected.',
      default: 0.1,
      min: 0,
    },
    ...COMPARISON_PARAMETERS,
  },
} as const satisfies Definition;
