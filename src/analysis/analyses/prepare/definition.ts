import type { Definition } from '../../base/analysis.ts';

export const definition = {
  id: 'prepare',
  needs: 'matrix',
  version: 1,
  name: 'Prepared values',
  description:
    'The values after the preparation steps, as a table to export, with a list of those that were filled in.',
  section: 'describe',
  entitlement: 'chart',
  groups: { min: 0, mayOverlap: true },
  parameters: {},
} as const satisfies Definition;
