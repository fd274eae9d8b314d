import { awkwardStudy, countsStudy } from '../../analysis/anova/studies.ts';
import { PLOTS } from '../../analysis/model/studies.ts';
import { designedCase } from '../designed-case.ts';
import { caseOf } from '../case.ts';

export const CASES = [
  designedCase('replicates', { ...PLOTS.replicates, limit: 8 }, { limitOfDetection: 8.5 }),
  caseOf('awkward symbols', awkwardStudy, { by: 'Dose' }),
  caseOf('counts above 0, no groups', countsStudy, { parameters: { limitOfDetection: 0, symbols: 'G1*' } }),
];
