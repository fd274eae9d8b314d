import { neurons } from '../../analysis/bench/studies.ts';
import {
  armsInBatches,
  armsOverHours,
  noisyMales,
  noisyNormals,
  noisyStrain,
  crossover,
  withGaps,
} from '../../analysis/model/diverging.ts';
import { PLOTS } from '../../analysis/model/studies.ts';
import { designedCase } from '../designed-case.ts';
import { sheetOfLogarithms } from '../../study/logarithms.ts';
import { ctStudy, intensityStudy } from '../../analysis/preparation/studies.ts';
import { studyOf } from '../../support/study.ts';
import { fewPairs, noisyControls, noisyMice, wideAndSkewed } from '../../analysis/model/noisy-few.ts';
import { caseOf } from '../case.ts';
import { awkwardCase } from '../two-group-case.ts';

const blots = () =>
  studyOf(
    {
      Skewed: [1, 1, 1, 1, 1.1, 1.11, 1.12, 5],
      Even: [2, 2, 2, 2, 2.5, 4.1, 3.2, 1.9],
      Score: [1, 1, 1, 1, 1, 3, 3, 3],
    },
    { Arm: ['A', 'A', 'A', 'A', 'B', 'B', 'B', 'B'] },
    'linear',
  );

export const CASES = [
  caseOf('own errors: in batches', () => noisyControls([5, 15], 4, 13), { by: 'Arm', designed: true }),
  caseOf('own errors: over days', () => noisyMice(4, 19), {
    by: 'Arm',
    designed: true,
    parameters: { differsBy: 'Day' },
  }),
  caseOf('a fixed control', blots, { by: 'Arm' }),
  caseOf('columns of logarithms', sheetOfLogarithms, { by: 'Arm' }),
  caseOf('Ct', ctStudy, { by: 'Arm', levels: ['A', 'B'], preparation: { referenceGenes: 'GAPDH' } }),
  awkwardCase('automatic', '8-11', { test: 'auto' }),
  awkwardCase('safeguarded', '8-11'),
  designedCase('replicates', { ...PLOTS.replicates, scale: 'linear', limit: 7 }),
  designedCase('replicates in a panel', { ...PLOTS.replicates, scale: 'linear', symbols: 8 }),
  designedCase('faint symbols', { ...PLOTS.switchedOff, symbols: 1000, limit: 9 }),
  designedCase('lanes', { ...PLOTS.replicates, scale: 'counts' }),
  designedCase('incomplete pairs', { ...PLOTS.incompletePairs, limit: 7.5, off: 3 }),
  designedCase(
    'incomplete pairs of counts',
    { ...PLOTS.incompletePairs, scale: 'counts' },
    { test: 'student' },
  ),
  designedCase('a random subject', { ...PLOTS.fewPairs, limit: 7 }),
  designedCase('a random subject, of counts', { ...PLOTS.fewPairs, scale: 'counts' }),
  designedCase('a random subject in a panel', { ...PLOTS.fewPairs, symbols: 30, limit: 7 }),
  designedCase('two batches and a covariate', { ...PLOTS.twoBatches, limit: 7.5 }, { adjust: 'Age' }),
  designedCase('batches in a linear panel', { ...PLOTS.twoBatches, scale: 'linear', symbols: 20 }),
  designedCase('replicates across batches', PLOTS.replicatesAcrossBatches),
  designedCase('cell lines', PLOTS.cellLines),
  designedCase('unequal spread', { ...PLOTS.unequalSpread, limit: 7 }),
  designedCase('unequal spread of counts', { ...PLOTS.unequalSpread, scale: 'counts' }),
  designedCase('switched off', { ...PLOTS.switchedOff, symbols: 300 }),
  designedCase('differs by two levels', { ...PLOTS.twoSexes, scale: 'counts' }, { differsBy: 'Sex' }),
  designedCase('differs by three levels', { ...PLOTS.twoSexes, limit: 7.5 }, { differsBy: 'Diet' }),
  designedCase(
    'differs by a number',
    { ...PLOTS.twoSexes, symbols: 5 },
    { differsBy: 'Age', adjust: 'Sex\nDiet' },
  ),
  designedCase('differs by a repeated time', PLOTS.beforeAndAfter, { differsBy: 'Time' }),
  caseOf('sphericity: differs by day, in counts', () => armsInBatches(60, 'counts'), {
    by: 'Arm',
    designed: true,
    parameters: { differsBy: 'Day' },
  }),
  caseOf('sphericity: differs by day, in a crossover', () => withGaps(crossover(8), 29), {
    by: 'Arm',
    designed: true,
    parameters: { differsBy: 'Day' },
  }),
  caseOf('spread: the slopes of two arms', () => withGaps(armsOverHours(60), 29), {
    by: 'Arm',
    designed: true,
    parameters: { differsBy: 'Hours' },
  }),
  ...(['log2', 'counts'] as const).flatMap((scale) => [
    caseOf(`spread: a noisy strain, ${scale}`, () => noisyStrain(60, scale), {
      by: 'Arm',
      designed: true,
      parameters: { differsBy: 'Day' },
    }),
    caseOf(`spread: partly paired, ${scale}`, () => noisyNormals(60, scale), { by: 'Arm', designed: true }),
  ]),
  caseOf('spread: a noisy strain with gaps', () => withGaps(noisyStrain(60), 23), {
    by: 'Day',
    designed: true,
    parameters: { differsBy: 'Arm' },
  }),
  caseOf('spread: a few pairs', () => fewPairs(6, 2.5, 17), { by: 'Arm', designed: true }),
  caseOf('spread: wide and skewed', () => wideAndSkewed(12, 17), { by: 'Arm', designed: true }),
  caseOf('spread: a noisy combination', () => noisyMales(60), {
    by: 'Arm',
    designed: true,
    parameters: { differsBy: 'Sex' },
  }),
  awkwardCase('linear', '3-3', {}, 'linear'),
  awkwardCase('groups of two', '2-2', { test: 'student', correct: 'none' }),
  awkwardCase('paired', '8-11', { paired: true, correct: 'bonferroni' }, 'linear'),
  awkwardCase('moderated', '8-11', { test: 'moderated' }, 'linear'),
  awkwardCase('covariate with blanks', '8-11', { test: 'moderated', adjust: 'Site' }),
  awkwardCase('paired with a slope', '49-49', {
    test: 'moderated',
    adjust: 'Batch',
    adjustAs: 'slope',
    paired: true,
  }),
  awkwardCase('voom', 'counts-12-13', { paired: true, adjust: 'Age' }),
  awkwardCase('ranks of counts', 'counts-12-13', { test: 'mann-whitney', paired: true }),
  caseOf('prepared with samples outside the groups', () => intensityStudy(), {
    by: 'Dose',
    levels: ['none', 'high'],
    exclusions: [{ sample: 'S2', reason: 'failed' }],
    preparation: {
      zerosMissing: true,
      minValid: 70,
      validBy: 'Dose',
      log2: true,
      normalise: 'median',
      impute: 'down-shift',
      removeBatch: 'Batch',
    },
  }),
  caseOf('planned: a ratio, of neurons within mice', neurons, {
    by: 'Genotype',
    designed: true,
    parameters: { test: 'ratio' },
  }),
];
