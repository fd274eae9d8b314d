import { caseOfThreeTypes, casesOfTwoTypes, rnaAndProtein } from '../../multi-data/sample.ts';
import { caseOf } from '../case.ts';

export const CASES = [
  ...casesOfTwoTypes(),
  caseOfThreeTypes({ parameters: { with: 'prot' } }),
  caseOf('ranks, given the group', rnaAndProtein, {
    dataType: 'PROT',
    parameters: { method: 'spearman', adjust: 'Group' },
  }),
];
