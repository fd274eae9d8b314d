import type { Definition } from '../../base/analysis.ts';
import { MULTI_DATA, WITH_TYPE } from '../../shared/multi-data/data-types.ts';
import { COMPARISON_PARAMETERS } from '../../shared/two-groups/parameters.ts';

export const definition = {
  ...MULTI_DATA,
  id: 'cross-compare',
  version: 3,
  name: 'Fold change against fold change',
  description: 'Do two groups differ in the same way in two types of data, such as RNA and protein?',
  groups: { min: 2, max: 2 },
  parameters: { with: WITH_TYPE, ...COMPARISON_PARAMETERS },
} as const satisfies Definition;
