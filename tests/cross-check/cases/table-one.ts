import { sheet } from '../../analysis/clinical/asking.ts';
import { example } from '../../analysis/clinical/studies.ts';
import { noisyControls, wideAndSkewed } from '../../analysis/model/noisy-few.ts';
import { caseOf } from '../case.ts';

export const CASES = [
  caseOf('two groups', example('lung', ['loss']), {
    by: 'sex',
    parameters: { variables: 'age, loss, ecog, status' },
  }),
  caseOf('three groups', example('births'), {
    by: 'race',
    parameters: { variables: 'bwt, lwt, smoke, ht, ftv', categorical: 'ftv' },
  }),
  caseOf('codes', sheet, { by: 'Arm', parameters: { variables: 'Race, CRP' } }),
  caseOf('a small, wide group', () => wideAndSkewed(6, 17), { by: 'Arm', parameters: { variables: 'Y*' } }),
  ...['safeguarded', 'classical'].map((rankTest) =>
    caseOf(`a small, wide group of three, ${rankTest}`, () => noisyControls([12, 40, 40], 6, 17), {
      by: 'Arm',
      parameters: { variables: 'Y*', summary: 'median', rankTest },
    }),
  ),
];
