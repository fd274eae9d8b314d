import type { Definition, InputOf } from '../../base/analysis.ts';
import { COMPARISON_PARAMETERS } from '../../shared/two-groups/parameters.ts';

export const definition = {
  id: 'quality',
  needs: 'matrix',
  version: 1,
  name: 'Quality and design check',
  description: 'Are the samples sound and comparable, and can this design answer the question?',
  section: 'describe',
  entitlement: 'chart',
  groups: { min: 0 },
  parameters: {
    test: {
      ...COMPARISON_PARAMETERS.test,
      label: 'Planned test',
      help: 'The design check says whether the groups are large enough for it.',
    },
    paired: { ...COMPARISON_PARAMETERS.paired, label: 'Planned as paired by subject' },
  },
} as const satisfies Definition;

export type QualityInput = InputOf<typeof definition>;
