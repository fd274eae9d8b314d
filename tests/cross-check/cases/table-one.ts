import { sheet } from '../../analysis/clinical/asking.ts';
import { example } from '../../analysis/clinical/studies.ts';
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
];
