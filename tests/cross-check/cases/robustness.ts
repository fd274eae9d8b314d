import type { ParameterValues } from '../../../src/analysis/base/parameters.ts';
import { PLOTS } from '../../analysis/model/studies.ts';
import { drawStudy, requestOn, type Scenario } from '../../analysis/robustness/studies.ts';
import type { Case } from '../case.ts';
import { designedCase } from '../designed-case.ts';

function drawnCase(
  name: string,
  scenario: Scenario,
  parameters?: ParameterValues,
  steps?: ParameterValues,
): Case {
  return {
    name,
    prepare(analysis) {
      const study = drawStudy({ symbols: 220, ...scenario });
      return Promise.resolve({ study, request: requestOn(study, analysis, parameters, steps) });
    },
  };
}

export const CASES = [
  drawnCase('pairs of counts', { sizes: [5, 5], scale: 'counts', paired: true }),
  drawnCase('missing intensities', { sizes: [5, 5], scale: 'linear', limit: 7 }),
  drawnCase(
    'filled in',
    { sizes: [3, 3], limit: 7, symbols: 60 },
    {},
    { impute: 'half-minimum', minValid: 50 },
  ),
  drawnCase('ranks of pairs', { sizes: [10, 10], paired: true, symbols: 20 }, { test: 'mann-whitney' }),
  drawnCase('a small panel', { sizes: [8, 7], symbols: 30 }),
  drawnCase('no hit', { sizes: [3, 3], symbols: 20 }, { test: 'mann-whitney' }),
  designedCase('random subjects', { ...PLOTS.fewPairs, symbols: 60 }),
  designedCase('spread: random subjects', { ...PLOTS.fewPairs, symbols: 60, spread: 2.5 }),
  designedCase('batches and an age', { ...PLOTS.twoBatches, symbols: 60 }),
];
