import { example, LUNG_FOLLOW_UP } from '../../analysis/clinical/studies.ts';
import { caseOf } from '../case.ts';

export const CASES = [
  caseOf('lung', example('lung', ['loss']), {
    by: 'ecog',
    levels: ['0', '1', '2'],
    parameters: { ...LUNG_FOLLOW_UP, predictors: 'age, sex, loss' },
  }),
];
