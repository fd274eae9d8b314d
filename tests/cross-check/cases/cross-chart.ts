import { caseOfThreeTypes, casesOfTwoTypes } from '../../multi-data/sample.ts';

export const CASES = [
  ...casesOfTwoTypes({ by: 'Group', parameters: { find: '*' } }),
  caseOfThreeTypes({ parameters: { find: 'TP53, alb, EGFR' } }),
];
