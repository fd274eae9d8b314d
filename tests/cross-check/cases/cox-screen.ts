import { sheet } from '../../analysis/clinical/asking.ts';
import { awkwardFollowUp, example, FOLLOW_UP, LUNG_FOLLOW_UP } from '../../analysis/clinical/studies.ts';
import { sample } from '../../support/samples.ts';
import { caseOf } from '../case.ts';

export const CASES = [
  caseOf('lung, adjusted', example('lung', ['age', 'loss']), {
    parameters: { ...LUNG_FOLLOW_UP, adjust: 'sex' },
  }),
  caseOf('symbols that cannot be tested', awkwardFollowUp, { parameters: FOLLOW_UP }),
  caseOf('prepared symbols', sample('clinical-trial'), {
    by: 'Arm',
    preparation: { normalise: 'median' },
    parameters: { time: 'Months', event: 'Status', adjust: 'CRP' },
  }),
  caseOf('the columns of a sheet', sheet, {
    meanings: [{ column: 'Age', meaning: { missing: ['999'] } }],
    parameters: { time: 'Months', event: 'Status', adjust: 'Race' },
  }),
];
