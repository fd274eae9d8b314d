import { expect, test } from 'vitest';
import { runAnalysis } from '../../../src/analysis/analyses/run-analysis.ts';
import type { ParameterValues } from '../../../src/analysis/base/parameters.ts';
import { inlineCompute, type Compute } from '../../../src/common/compute.ts';
import { PLOTS, requestFor, simulate, type Plot } from './studies.ts';

const OPTIONS: ParameterValues[] = [
  {},
  { adjust: 'Age' },
  { ignore: 'Plate' },
  { variances: 'by-group' },
  { test: 'linear-model' },
  { differsBy: 'Run', ignore: 'Plate' },
];
const columns = { ...PLOTS.twoBatches.columns, Run: 'x x x x y y y x x x y y y y' };

function revising(kernels: string[]): Compute {
  return {
    isRevision: true,
    run(kernel, input, job) {
      kernels.push(kernel.name);
      return inlineCompute.run(kernel, input, job);
    },
  };
}

test.each<Partial<Plot>>([{ scale: 'counts' }, { scale: 'linear', limit: 7, off: 15 }])(
  'a return to a model fits nothing again, and no model gets the fit of another: %o',
  async (kind) => {
    const plot = { ...PLOTS.twoBatches, columns, ...kind };
    const study = simulate(plot);
    for (const isReturn of [false, true])
      for (const parameters of OPTIONS) {
        const kernels: string[] = [];
        const request = requestFor(study, plot, parameters);
        const revised = await runAnalysis(study, request, revising(kernels));
        expect(revised).toEqual(await runAnalysis(simulate(plot), request, inlineCompute));
        if (isReturn) expect(kernels).toEqual(['contrast-outcomes']);
        else expect(kernels).toContain('fit-symbols');
      }
  },
);

test('a model that the verdicts tried is not fitted again', async () => {
  const plot = { ...PLOTS.twoBatches, columns, scale: 'counts' as const };
  const study = simulate(plot);
  await runAnalysis(study, requestFor(study, plot, {}, 'robustness'), inlineCompute);
  const kernels: string[] = [];
  const request = requestFor(study, plot, { adjust: 'Age' });
  const revised = await runAnalysis(study, request, revising(kernels));
  expect(kernels).toEqual(['contrast-outcomes']);
  expect(revised).toEqual(await runAnalysis(simulate(plot), request, inlineCompute));
});
