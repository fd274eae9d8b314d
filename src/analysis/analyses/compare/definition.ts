import type { Definition } from '../../base/analysis.ts';
import { COMPARISON_PARAMETERS, DIFFERS_BY, TWO_GROUPS } from '../../shared/two-groups/parameters.ts';

export const definition = {
  ...TWO_GROUPS,
  id: 'compare',
  version: 2,
  name: 'Group comparison',
  description: 'Which symbols differ between two groups, in which direction, and by how much?',
  parameters: { ...COMPARISON_PARAMETERS, differsBy: DIFFERS_BY },
} as const satisfies Definition;
