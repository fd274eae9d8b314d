import type { Definition } from '../../base/analysis.ts';
import { CASE_PARAMETERS, ONE_ROW_EACH } from '../../shared/clinical/cases.ts';
import { CLINICAL_ANALYSIS } from '../../shared/clinical/define.ts';
import { PREDICTORS } from '../../shared/clinical/model.ts';
import { FOLLOW_UP } from '../../shared/clinical/outcome.ts';
import { MODEL_PARAMETERS } from '../../shared/model/parameters.ts';

export const definition = {
  ...CLINICAL_ANALYSIS,
  id: 'cox',
  name: 'Cox regression',
  description:
    'How much do groups, symbols or clinical variables change the risk of the event, each adjusted for the others?',
  groups: ONE_ROW_EACH,
  parameters: {
    ...FOLLOW_UP,
    predictors: PREDICTORS,
    ignore: MODEL_PARAMETERS.ignore,
    ...CASE_PARAMETERS,
  },
} as const satisfies Definition;
