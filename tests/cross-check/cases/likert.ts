import { registry } from '../../analysis/clinical/registry.ts';
import { example, smallSurvey } from '../../analysis/clinical/studies.ts';
import { dividedFew } from '../../analysis/model/noisy-few.ts';
import { sample } from '../../support/samples.ts';
import { caseOf } from '../case.ts';

export const CASES = [
  caseOf('numbered', example('bfi'), { by: 'gender', parameters: { items: 'A?' } }),
  caseOf('worded', smallSurvey, { parameters: { items: 'sleep', answers: 'Never; Rarely; Often; Always' } }),
  caseOf('an imported form', sample('patient-survey'), { by: 'Clinic', parameters: { items: 'About*' } }),
  caseOf('weights', registry, { by: 'dose', parameters: { items: 'grade, second', weights: 'pweight' } }),
  ...[
    [15, 60],
    [15, 60, 60],
  ].map((sizes) =>
    caseOf(`a divided few, of ${sizes.length} groups`, () => dividedFew(sizes, 6), {
      by: 'Arm',
      parameters: { items: 'Y*' },
    }),
  ),
];
