import { doses } from '../../analysis/bench/studies.ts';
import { DESIGNS, LARGE_DESIGNS } from '../../analysis/anova/designs.ts';
import { awkwardStudy, countsStudy, linearStudy, visitsStudy } from '../../analysis/anova/studies.ts';
import { noisyControls } from '../../analysis/model/noisy-few.ts';
import { ctStudy } from '../../analysis/preparation/studies.ts';
import { caseOf } from '../case.ts';

const AWKWARD =
  'PLAIN, TNF-α, STRONG, OFFSET, NEGATIVE, TIES, GAPS, NO_B, ONE_D, FLAT_A, STEPS, CONSTANT, EMPTY';
const linearVisits = () => visitsStudy('linear');
const designed = { by: 'Group', designed: true };
const BASELINE = { symbols: 'IL6, CRP', values: 'percent', relativeTo: 'baseline' };
const NORMALISED = {
  symbols: 'IL6, CRP',
  values: 'log2-ratio',
  relativeTo: 'symbols',
  referenceSymbols: 'ACTB, GAPDH',
};

export const CASES = [
  ...[
    [5, 15],
    [4, 8, 12],
  ].map((sizes) =>
    caseOf(`own errors of ${sizes.length} groups`, () => noisyControls(sizes, 2), {
      by: 'Arm',
      designed: true,
      parameters: { symbols: 'Y0, Y1' },
    }),
  ),
  caseOf('Ct', ctStudy, { by: 'Arm', levels: ['A', 'B'], parameters: { symbols: 'IL6' } }),
  caseOf('awkward columns', awkwardStudy, { by: 'Dose', parameters: { symbols: AWKWARD, type: 'column' } }),
  caseOf('awkward group means', awkwardStudy, {
    by: 'Dose',
    parameters: { symbols: '*', columns: 'groups' },
  }),
  caseOf('against a metadata column', linearStudy, {
    parameters: { symbols: 'L1, L2', type: 'scatter', against: 'Age' },
  }),
  caseOf('means with a line', linearStudy, {
    by: 'Dose',
    parameters: { symbols: 'L1', type: 'xy', against: 'Age' },
  }),
  caseOf('histograms', linearStudy, { by: 'Dose', parameters: { symbols: 'L1, L2', type: 'histogram' } }),
  caseOf('estimates on the logarithms', linearVisits, {
    by: 'Visit',
    designed: true,
    preparation: { log2: true },
    parameters: { symbols: 'IL6', type: 'estimation' },
  }),
  caseOf('awkward scatter', awkwardStudy, {
    by: 'Dose',
    parameters: { symbols: 'GAPS, FLAT_A', type: 'scatter', fit: 'groups' },
  }),
  caseOf('log2 values as a ratio to a group', awkwardStudy, {
    by: 'Dose',
    parameters: {
      symbols: 'PLAIN, NO_B, GAPS',
      values: 'ratio',
      reference: 'Dose B',
      pairs: 'reference',
      test: 'welch',
    },
  }),
  caseOf('linear values as a log2 ratio to a group', linearStudy, {
    by: 'Dose',
    parameters: { symbols: '*', values: 'log2-ratio', reference: 'Dose A' },
  }),
  caseOf('log2 values against the baseline', visitsStudy, { by: 'Visit', parameters: BASELINE }),
  caseOf('linear values against the baseline', linearVisits, {
    by: 'Visit',
    parameters: { ...BASELINE, paired: true },
  }),
  caseOf('log2 values against reference symbols', visitsStudy, { by: 'Visit', parameters: NORMALISED }),
  caseOf('linear values against reference symbols', linearVisits, {
    by: 'Visit',
    parameters: { ...NORMALISED, paired: true, test: 'mann-whitney' },
  }),
  caseOf('counts', countsStudy, { by: 'Dose', parameters: { symbols: 'G1, G50, G119', values: 'percent' } }),
  caseOf('logged values in their own units', linearVisits, {
    by: 'Visit',
    preparation: { log2: true, logOffset: 1 },
    parameters: { symbols: 'IL6, CRP' },
  }),
  caseOf('pies of counts', countsStudy, { by: 'Dose', parameters: { symbols: 'G?', type: 'pie' } }),
  caseOf('awkward columns, pair by pair', awkwardStudy, {
    by: 'Dose',
    parameters: { symbols: AWKWARD, type: 'column', test: 'auto' },
  }),
  caseOf('the baseline, pair by pair', visitsStudy, {
    by: 'Visit',
    parameters: { ...BASELINE, test: 'auto' },
  }),
  caseOf('replicates, by a named test', DESIGNS['technical replicates'], {
    ...designed,
    parameters: { symbols: 'G1', test: 'welch' },
  }),
  caseOf('lanes of counts, against the first visit', LARGE_DESIGNS['lanes of counts over visits'], {
    ...designed,
    parameters: { symbols: 'G1, G30', pairs: 'reference' },
  }),
  caseOf('two groups with their batch removed', DESIGNS['uneven batches'], {
    ...designed,
    levels: ['Control', 'High'],
    preparation: { removeBatch: 'Batch', keepEffectOf: 'Group' },
    parameters: { symbols: 'G1, G7' },
  }),
  caseOf('a line within subjects', DESIGNS['missed visits'], {
    by: 'Arm',
    designed: true,
    parameters: { symbols: 'G1, G7', type: 'scatter', against: 'Day', fit: 'groups' },
  }),
  caseOf('a line through replicates', DESIGNS['technical replicates'], {
    designed: true,
    parameters: { symbols: 'G1, G2', type: 'scatter' },
  }),
  caseOf('planned: a sheet', doses, {
    by: 'Treatment',
    designed: true,
    parameters: { symbols: 'Glucose*', pairs: 'reference' },
  }),
];
