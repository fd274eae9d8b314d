import type { Definition } from '../../base/analysis.ts';
import { MULTI_DATA } from '../../shared/multi-data/data-types.ts';

export const definition = {
  ...MULTI_DATA,
  id: 'joint-pca',
  version: 1,
  name: 'Joint PCA',
  description: 'Which samples are alike when every type of data counts equally?',
  groups: { min: 0, mayOverlap: true },
  parameters: {
    components: {
      type: 'number',
      label: 'Components',
      help: 'The most that are listed.',
      default: 5,
      min: 2,
      max: 50,
      integer: true,
    },
  },
} as const satisfies Definition;
