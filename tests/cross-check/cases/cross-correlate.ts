import { caseOfThreeTypes, casesOfTwoTypes } from '../../multi-data/sample.ts';

export const CASES = [...casesOfTwoTypes(), caseOfThreeTypes({ parameters: { with: 'prot' } })];
