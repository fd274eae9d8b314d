import { caseOfThreeTypes, casesOfTwoTypes } from '../../multi-data/sample.ts';

export const CASES = [
  ...casesOfTwoTypes({ by: 'Group' }),
  caseOfThreeTypes({ by: 'Group', parameters: { with: 'PROT', test: 'welch' } }),
];
