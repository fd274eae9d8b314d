import { doses } from '../../analysis/bench/studies.ts';
import { DESIGNS, LARGE_DESIGNS } from '../../analysis/anova/designs.ts';
import { awkwardStudy, linearStudy } from '../../analysis/anova/studies.ts';
import { sheetOfLogarithms } from '../../study/logarithms.ts';
import { twoStrains, unevenResponses } from '../../analysis/model/diverging.ts';
import { noisyControls } from '../../analysis/model/noisy-few.ts';
import { caseOf } from '../case.ts';

const designed = { by: 'Group', designed: true };

export const CASES = [
  caseOf('own errors', () => noisyControls([4, 8, 12], 4, 13), { by: 'Arm', designed: true }),
  caseOf('sphericity: uneven responses', () => unevenResponses(60), designed),
  caseOf('sphericity: random subjects, in counts', () => twoStrains(60, 'counts'), designed),
  caseOf('columns of logarithms', sheetOfLogarithms, { by: 'Arm' }),
  caseOf('awkward symbols, every pair', awkwardStudy, { by: 'Dose' }),
  caseOf('linear values, a later control', linearStudy, { by: 'Dose', parameters: { control: 'Dose B' } }),
  caseOf('missed visits', DESIGNS['missed visits'], { ...designed, parameters: { control: 'Day 2' } }),
  caseOf('unequal spread', LARGE_DESIGNS['many symbols of unequal spread'], {
    ...designed,
    parameters: { control: 'Control' },
  }),
  caseOf('switched off', LARGE_DESIGNS['symbols that are switched off'], {
    ...designed,
    parameters: { control: 'Low' },
  }),
  caseOf('counts, every pair', LARGE_DESIGNS['lanes of counts over visits'], designed),
  caseOf('planned: a sheet', doses, { by: 'Treatment', parameters: { control: 'Vehicle' } }),
];
