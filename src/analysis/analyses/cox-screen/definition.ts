import type { Definition } from '../../base/analysis.ts';
import { CASE_PARAMETERS, ONE_ROW_EACH } from '../../shared/clinical/cases.ts';
import { CLINICAL_ANALYSIS } from '../../shared/clinical/define.ts';
import { FOLLOW_UP } from '../../shared/clinical/outcome.ts';
import { CORRECTION } from '../../base/parameters.ts';

export const definition = {
  ...CLINICAL_ANALYSIS,
  id: 'cox-screen',
  needs: 'several-symbols',
  version: 2,
  name: 'Symbols linked to survival',
  description: 'Which symbols go with a longer or shorter time to the event? One Cox regression for each.',
  groups: ONE_ROW_EACH,
  parameters: {
    ...FOLLOW_UP,
    adjust: {
      type: 'variables',
      label: 'Adjust for',
      help: 'Columns or symbols that enter every model. Two or more chosen groups are adjusted for too.',
    },
    correct: CORRECTION,
    ...CASE_PARAMETERS,
  },
} as const satisfies Definition;
