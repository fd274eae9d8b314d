import { awkwardFollowUp, example, FOLLOW_UP, LUNG_FOLLOW_UP } from '../../analysis/clinical/studies.ts';
import { caseOf } from '../case.ts';

export const CASES = [
  caseOf('lung by performance score', example('lung'), { by: 'ecog', parameters: LUNG_FOLLOW_UP }),
  caseOf('lung by a symbol', example('lung', ['loss']), {
    parameters: { ...LUNG_FOLLOW_UP, marker: 'loss' },
  }),
  caseOf('awkward medians', awkwardFollowUp, { by: 'arm', parameters: FOLLOW_UP }),
];
