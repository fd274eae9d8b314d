import { noisyCell, doses } from '../../analysis/bench/studies.ts';
import { DESIGNS, LARGE_DESIGNS } from '../../analysis/anova/designs.ts';
import { awkwardStudy, countsStudy, linearStudy } from '../../analysis/anova/studies.ts';
import { sheetOf } from '../../analysis/assays/studies.ts';
import { armsInBatches, noisyMales, crossover, withGaps } from '../../analysis/model/diverging.ts';
import { noisyControls, noisyMice } from '../../analysis/model/noisy-few.ts';
import { caseOf } from '../case.ts';

export const CASES = [
  caseOf('own errors: in batches', () => noisyControls([8, 12, 16], 4, 13), {
    by: 'Arm',
    designed: true,
    parameters: { factor: 'Sex' },
  }),
  caseOf('own errors: repeated', () => noisyMice(4, 19), {
    by: 'Arm',
    designed: true,
    parameters: { factor: 'Day' },
  }),
  caseOf('own errors: repeated, the other way round', () => noisyMice(3), {
    by: 'Day',
    designed: true,
    parameters: { factor: 'Arm' },
  }),
  caseOf('a small and noisy combination', () => sheetOf(noisyCell(3, ['Chow', 'Sugar', 'Fat'])), {
    by: 'Genotype',
    designed: true,
    parameters: { factor: 'Diet' },
  }),
  caseOf('sphericity: in batches', () => withGaps(armsInBatches(8), 29), {
    by: 'Arm',
    designed: true,
    parameters: { factor: 'Day' },
  }),
  ...['auto', 'random'].map((subjects) =>
    caseOf(`sphericity: a crossover, subjects ${subjects}`, () => withGaps(crossover(8), 29), {
      by: 'Arm',
      designed: true,
      parameters: { factor: 'Day', subjects },
    }),
  ),
  caseOf('spread: a noisy combination', () => noisyMales(60), {
    by: 'Arm',
    designed: true,
    parameters: { factor: 'Sex' },
  }),
  caseOf('awkward symbols', awkwardStudy, { by: 'Dose', parameters: { factor: 'Sex' } }),
  caseOf('linear values, more levels than groups', linearStudy, {
    by: 'Sex',
    parameters: { factor: 'Dose' },
  }),
  caseOf('counts, with a blank in the factor', countsStudy, { by: 'Dose', parameters: { factor: 'Site' } }),
  caseOf('arms over visits', DESIGNS['missed visits'], {
    by: 'Arm',
    designed: true,
    parameters: { factor: 'Day' },
  }),
  caseOf('visits by arm, in lanes of counts', LARGE_DESIGNS['lanes of counts over visits'], {
    by: 'Group',
    designed: true,
    parameters: { factor: 'Arm' },
  }),
  caseOf('planned: within each sex', doses, {
    by: 'Treatment',
    parameters: { factor: 'Sex', control: 'Vehicle' },
  }),
  caseOf('planned: visits within arms', DESIGNS['missed visits'], {
    by: 'Arm',
    designed: true,
    parameters: { factor: 'Day', compare: 'levels' },
  }),
  caseOf('planned: arms within visits', DESIGNS['missed visits'], {
    by: 'Arm',
    designed: true,
    parameters: { factor: 'Day', compare: 'groups' },
  }),
];
