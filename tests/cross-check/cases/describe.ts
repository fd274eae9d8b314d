import { awkwardStudy, countsStudy, linearStudy } from '../../analysis/anova/studies.ts';
import { PLOTS } from '../../analysis/model/studies.ts';
import { designedCase } from '../designed-case.ts';
import { caseOf } from '../case.ts';

export const CASES = [
  designedCase('replicates', { ...PLOTS.replicates, scale: 'linear', limit: 7 }),
  designedCase('lanes', { ...PLOTS.replicates, scale: 'counts' }),
  caseOf('awkward symbols', awkwardStudy, { by: 'Dose' }),
  caseOf('linear values, no groups', linearStudy, { parameters: { symbols: 'L1*, ZERO_IN_C' } }),
  caseOf('counts', countsStudy, { by: 'Dose' }),
];
