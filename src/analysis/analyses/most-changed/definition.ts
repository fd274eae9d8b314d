import type { Definition } from '../../base/analysis.ts';
import { COMPARISON_PARAMETERS, TWO_GROUPS } from '../../shared/two-groups/parameters.ts';

export const definition = {
  ...TWO_GROUPS,
  id: 'most-changed',
  needs: 'matrix',
  version: 2,
  name: 'Most changed',
  description: 'Which symbols rise most, and which fall most, from one group to the other?',
  parameters: {
    count: {
      type: 'number',
      label: 'Symbols in each direction',
      help: 'How many of the largest rises, and of the largest falls, to list.',
      default: 10,
      min: 1,
      integer: true,
    },
    onlySignificant: {
      type: 'boolean',
      label: 'Only significant symbols',
      help: 'Ranks only the symbols with adjusted p < 0.05. A large fold change alone can be noise.',
      default: false,
    },
    ...COMPARISON_PARAMETERS,
  },
} as const satisfies Definition;
