import { doses, sheetOf, summaries } from '../../analysis/bench/studies.ts';
import { DESIGNS, LARGE_DESIGNS } from '../../analysis/anova/designs.ts';
import { awkwardStudy, countsStudy, linearStudy } from '../../analysis/anova/studies.ts';
import {
  armsInBatches,
  noisyStrain,
  twoStrains,
  unevenResponses,
  withGaps,
} from '../../analysis/model/diverging.ts';
import { noisyControls } from '../../analysis/model/noisy-few.ts';
import { caseOf } from '../case.ts';

const parameters = { tukey: true, test: 'fisher' };

const unequal = Object.entries({
  Vehicle: [5, 6.1, 4.4, 5.3, 5.9, 4.1, 5.2, 4.8],
  Steady: [6.4, 6.5, 6.3],
  Noisy: [9.5, 5.1, 7.7, 11],
}).flatMap(([Treatment, values]) => values.map((Signal) => ({ Treatment, Signal })));

export const CASES = [
  ...['recommended', 'auto'].map((test) =>
    caseOf(`own errors: ${test}`, () => noisyControls([4, 8, 12], 4, 13), {
      by: 'Arm',
      designed: true,
      parameters: { test, tukey: true },
    }),
  ),
  caseOf('spread: a noisy strain', () => noisyStrain(60, 'counts', 3), {
    by: 'Group',
    designed: true,
    parameters: { tukey: true },
  }),
  caseOf('spread: a noisy strain, few symbols', () => withGaps(noisyStrain(6), 31), {
    by: 'Group',
    designed: true,
    parameters: { tukey: true },
  }),
  caseOf('own errors: against a control', () => noisyControls([4, 8, 12], 2), {
    by: 'Arm',
    designed: true,
    parameters: { control: 'Control' },
  }),
  caseOf('sphericity: uneven responses', () => unevenResponses(60, 'counts'), {
    by: 'Group',
    designed: true,
    parameters: { tukey: true },
  }),
  caseOf('sphericity: in batches, with gaps', () => withGaps(armsInBatches(8), 29), {
    by: 'Day',
    designed: true,
  }),
  caseOf('sphericity: random subjects', () => twoStrains(60), { by: 'Group', designed: true }),
  caseOf('awkward symbols', awkwardStudy, { by: 'Dose', parameters }),
  caseOf('two groups, Bonferroni', awkwardStudy, {
    by: 'Site',
    parameters: { correct: 'bonferroni', test: 'fisher' },
  }),
  caseOf('linear values', linearStudy, { by: 'Dose', parameters }),
  caseOf('counts', countsStudy, { by: 'Dose', parameters }),
  caseOf('awkward symbols, by default', awkwardStudy, { by: 'Dose', parameters: { tukey: true } }),
  caseOf('awkward symbols, adjusted', awkwardStudy, {
    by: 'Dose',
    parameters: { tukey: true, adjust: 'Age' },
  }),
  ...Object.entries({ ...DESIGNS, ...LARGE_DESIGNS }).map(([name, study]) =>
    caseOf(name, study, { by: 'Group', designed: true, parameters: { tukey: true } }),
  ),
  caseOf('planned: Dunnett', doses, { by: 'Treatment', designed: true, parameters: { dunnett: true } }),
  caseOf('planned: small groups of unequal size', () => sheetOf(unequal), {
    by: 'Treatment',
    parameters: { dunnett: true },
  }),
  caseOf('planned: a later control', awkwardStudy, { by: 'Dose', parameters: { control: 'Dose B' } }),
  caseOf('planned: chosen pairs', doses, {
    by: 'Treatment',
    parameters: { pairs: 'Vehicle vs 3 mg/kg; 10 mg/kg vs 1 mg/kg', pairCorrection: 'holm' },
  }),
  caseOf('planned: repeated measures', DESIGNS['missed visits'], {
    by: 'Group',
    designed: true,
    parameters: { control: 'Day 2' },
  }),
  caseOf('planned: switched off', LARGE_DESIGNS['symbols that are switched off'], {
    by: 'Group',
    designed: true,
    parameters: { control: 'Low', pairCorrection: 'sidak' },
  }),
  caseOf('planned: means and SEMs', summaries, { by: 'Treatment', parameters: { dunnett: true } }),
];
