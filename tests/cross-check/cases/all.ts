import { countsStudy, linearStudy, visitsStudy } from '../../analysis/anova/studies.ts';
import { intensityStudy } from '../../analysis/preparation/studies.ts';
import { kidneyLiverStudy } from '../../support/genes.ts';
import { caseOf } from '../case.ts';

export const CASES = [
  caseOf('two groups', linearStudy, { by: 'Dose', levels: ['Dose A', 'Dose C'] }),
  caseOf('four groups of counts', countsStudy, {
    by: 'Dose',
    parameters: { limitOfDetection: 0, use: 'all', tukey: true },
  }),
  caseOf('genes, with their ontology', () => kidneyLiverStudy(1200), { by: 'Tissue' }),
  caseOf('filled-in values', () => intensityStudy(40), {
    by: 'Dose',
    preparation: { zerosMissing: true, log2: true, impute: 'half-minimum' },
  }),
  caseOf('paired visits', visitsStudy, { by: 'Visit', parameters: { paired: true } }),
  caseOf('a comparison that is refused', linearStudy, { by: 'Dose', parameters: { paired: true } }),
];
