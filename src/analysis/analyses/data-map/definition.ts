import type { Definition } from '../../base/analysis.ts';
import { MULTI_DATA } from '../../shared/multi-data/data-types.ts';

export const definition = {
  ...MULTI_DATA,
  id: 'data-map',
  version: 3,
  name: 'Data map',
  description: 'Which samples, and which symbols, were measured in which type of data?',
  groups: { min: 0, max: 0 },
  parameters: {
    find: {
      type: 'text',
      label: 'Search every type',
      help: 'Symbols separated by commas. * stands for any text and ? for one character. Left empty, all are listed.',
    },
  },
} as const satisfies Definition;
