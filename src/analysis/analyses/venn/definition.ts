import type { Definition } from '../../base/analysis.ts';

export const definition = {
  id: 'venn',
  needs: 'matrix',
  version: 1,
  name: 'Venn diagram',
  description: 'Which symbols do several results or lists have in common?',
  section: 'display',
  entitlement: 'chart',
  groups: { min: 0, max: 0 },
  parameters: {
    sets: {
      type: 'sets',
      label: 'Results or lists',
      help: 'Two to four are drawn as a Venn diagram, and more as an UpSet plot.',
    },
  },
} as const satisfies Definition;
