import type { ParameterValues } from '../../src/analysis/base/parameters.ts';
import { requestFor, simulate, type Plot } from '../analysis/model/studies.ts';
import type { Case } from './case.ts';

export function designedCase(name: string, plot: Plot, parameters?: ParameterValues): Case {
  return {
    name,
    prepare(analysis) {
      const study = simulate({ symbols: 120, ...plot });
      return Promise.resolve({ study, request: requestFor(study, plot, parameters, analysis) });
    },
  };
}
