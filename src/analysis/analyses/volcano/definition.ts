import type { Definition } from '../../base/analysis.ts';
import { SIGNIFICANCE } from '../../results/significance.ts';
import { COMPARISON_PARAMETERS, TWO_GROUPS } from '../../shared/two-groups/parameters.ts';

export const definition = {
  ...TWO_GROUPS,
  id: 'volcano',
  needs: 'matrix',
  version: 2,
  name: 'Volcano',
  description: 'Which symbols differ between two groups both clearly and by a large amount?',
  parameters: {
    leastChange: {
      type: 'number',
      label: 'Least log2 fold change',
      help: 'In either direction: 1 is twofold, 0.585 is 1.5-fold, and 0 is any change.',
      default: 1,
      min: 0,
    },
    level: {
      type: 'number',
      label: 'Significance level',
      help: 'The adjusted p must be below this.',
      default: SIGNIFICANCE,
      min: 1e-300,
      max: 1,
    },
    ...COMPARISON_PARAMETERS,
  },
} as const satisfies Definition;
