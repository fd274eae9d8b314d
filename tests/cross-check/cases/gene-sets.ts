import { PLOTS } from '../../analysis/model/studies.ts';
import { kidneyLiverStudy } from '../../support/genes.ts';
import { caseOf } from '../case.ts';
import { pathwayCase } from '../pathway-case.ts';

const LENIENT = { correct: 'none', standOut: false };

export const CASES = [
  caseOf('liver against kidney', () => kidneyLiverStudy(800), {
    by: 'Tissue',
    parameters: { sets: 'reactome' },
  }),
  pathwayCase('pairs with missing values', { ...PLOTS.incompletePairs, limit: 6 }, LENIENT),
  pathwayCase('a random subject', PLOTS.fewPairs),
  pathwayCase('counts in batches', { ...PLOTS.replicatesAcrossBatches, scale: 'counts' }),
  pathwayCase('spread: random subjects', { ...PLOTS.fewPairs, spread: 2.5 }, LENIENT),
  pathwayCase('unequal spread', PLOTS.unequalSpread, LENIENT),
  pathwayCase('an interaction', PLOTS.beforeAndAfter, { differsBy: 'Time' }),
];
