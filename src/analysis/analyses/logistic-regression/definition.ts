import type { Definition } from '../../base/analysis.ts';
import { CASE_PARAMETERS, ONE_ROW_EACH } from '../../shared/clinical/cases.ts';
import { CLINICAL_ANALYSIS } from '../../shared/clinical/define.ts';
import { PREDICTORS } from '../../shared/clinical/model.ts';
import { BINARY_OUTCOME } from '../../shared/clinical/outcome.ts';
import { MODEL_PARAMETERS } from '../../shared/model/parameters.ts';

export const definition = {
  ...CLINICAL_ANALYSIS,
  id: 'logistic-regression',
  name: 'Logistic regression',
  description:
    'What raises or lowers the odds of a yes-or-no outcome, each predictor adjusted for the others?',
  groups: ONE_ROW_EACH,
  parameters: {
    ...BINARY_OUTCOME,
    predictors: PREDICTORS,
    ignore: MODEL_PARAMETERS.ignore,
    ...CASE_PARAMETERS,
  },
} as const satisfies Definition;
