import { sheet } from '../../analysis/clinical/asking.ts';
import { example, LUNG_FOLLOW_UP } from '../../analysis/clinical/studies.ts';
import { caseOf } from '../case.ts';

export const CASES = [
  caseOf('lung', example('lung', ['loss']), {
    by: 'ecog',
    levels: ['0', '1', '2'],
    parameters: { ...LUNG_FOLLOW_UP, predictors: 'age, sex, loss' },
  }),
  caseOf('two times, codes and a limit', sheet, {
    meanings: [
      { column: 'Race', meaning: { reference: '3' } },
      { column: 'Age', meaning: { missing: ['999'] } },
    ],
    parameters: {
      time: 'days_to_last_follow_up, days_to_death',
      event: 'CNSR',
      predictors: 'Arm, Race, Age, CRP',
    },
  }),
];
