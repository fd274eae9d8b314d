import type { Definition } from '../../base/analysis.ts';
import { CLINICAL_ANALYSIS } from '../../shared/clinical/define.ts';
import { PREDICTORS } from '../../shared/clinical/model.ts';
import { BINARY_OUTCOME } from '../../shared/clinical/outcome.ts';

export const definition = {
  ...CLINICAL_ANALYSIS,
  id: 'logistic-regression',
  name: 'Logistic regression',
  description:
    'What raises or lowers the odds of a yes-or-no outcome, each predictor adjusted for the others?',
  groups: { min: 0 },
  parameters: {
    ...BINARY_OUTCOME,
    predictors: PREDICTORS,
  },
} as const satisfies Definition;
