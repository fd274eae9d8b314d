import type { Definition, InputOf } from '../../base/analysis.ts';
import { MODEL_PARAMETERS } from '../../shared/model/parameters.ts';
import { COMPARISON_PARAMETERS } from '../../shared/two-groups/parameters.ts';

export const PSEUDOBULK = {
  id: 'pseudobulk',
  version: 1,
  name: 'Pseudobulk comparison',
  description:
    'Which genes differ between two groups of cells, with subjects and not cells as the replicates?',
  section: 'single-cell',
  entitlement: 'single-cell',
  groups: { min: 2, max: 2, within: true },
  parameters: {
    subject: {
      type: 'attribute',
      label: 'Subject',
      help: 'The metadata column that names the person, animal or culture that each cell came from. By default Subject_title, or else Sample.',
      automatic: true,
    },
    minCells: {
      type: 'number',
      label: 'Fewest cells',
      help: 'A subject with fewer cells in a group is left out of that group.',
      default: 10,
      min: 1,
      integer: true,
    },
    ...MODEL_PARAMETERS,
    correct: COMPARISON_PARAMETERS.correct,
  },
} as const satisfies Definition;

export type PseudobulkInput = InputOf<typeof PSEUDOBULK>;
