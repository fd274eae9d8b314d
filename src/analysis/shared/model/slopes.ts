/** Each symbol's slope along a number, and the correlation that goes with it. */
import type { AnyKernel, Compute } from '../../../common/compute.ts';
import { sharedFloat64 } from '../../../study/dataset.ts';
import { countPresent, countPresentKernel } from './count-present.ts';
import { fitModel, MODEL_KERNELS, priorOf, type ModelFit } from './fit.ts';
import { hasOwnSlopes, ownSlopesKernel } from './own-slopes.ts';
import type { Model } from './resolve.ts';
import { weightsOfUnits } from './spread.ts';
import { testContrast, type ContrastTests } from './tests.ts';

export const SLOPE_KERNELS: readonly AnyKernel[] = [...MODEL_KERNELS, countPresentKernel, ownSlopesKernel];

export interface Slopes extends ContrastTests {
  fit: ModelFit;
  n: Float64Array;
  /** Given the rest of the model, and with the symbol's own variance. */
  r: Float64Array;
  /** Why a symbol has no test; '' if it has one. */
  reasons: string[];
}

/** The same model along other numbers, one per unit. */
export function withPredictor(model: Model, predictor: Float64Array): Model {
  const design = { ...model.design, columns: model.design.columns.with(0, predictor) };
  return { ...model, predictor, design };
}

function reasonFor({ df, estimates, variance }: ModelFit, row: number): string {
  if (!Number.isNaN(df[row]) && Number.isNaN(estimates[0][row]))
    return 'In the values present, the slope is confounded with the subjects or another column';
  return variance[row] === 0
    ? 'The model leaves no variation to test against'
    : 'Too few values for the model';
}

/** The fit of the tested slope, or difference between slopes, with the error that the subjects' own give it. */
export async function withOwnSlopes(model: Model, fit: ModelFit, compute: Compute): Promise<ModelFit> {
  if (!hasOwnSlopes(model)) return fit;
  const { source, units } = model;
  const all = model.design.columns;
  const tested = model.tested[0].indexOf(1);
  const design = { ...model.design, columns: [all[tested], ...all.toSpliced(tested, 1)] };
  const [variance, df] = [0, 1].map(() => sharedFloat64(fit.df.length).fill(NaN));
  const columns = Int32Array.from(units.columns);
  const input = { source, design, columns, groupOf: new Int32Array(columns.length), voom: fit.voom };
  await compute.run(
    ownSlopesKernel,
    {
      ...input,
      groupWeights: weightsOfUnits(model, fit.groupVariances),
      correlation: fit.correlation,
      target: { variance, df },
    },
    { count: df.length, label: 'Comparing the subjects’ slopes' },
  );
  return { ...fit, variance, df, prior: priorOf(model, { ...fit, variance, df }) };
}

export async function testSlopes(model: Model, compute: Compute): Promise<Slopes> {
  const common = await fitModel(model, model.tested, compute);
  const fit = await withOwnSlopes(model, common, compute);
  const tests = await testContrast(fit, 0, compute);
  const r = tests.estimate.map((slope, row) => {
    const left = fit.unscaledVariances[0][row] * common.variance[row] * common.df[row];
    return Number.isNaN(tests.p[row]) ? NaN : slope / Math.sqrt(slope * slope + left);
  });
  const reasons = Array.from(tests.p, (p, row) =>
    Number.isNaN(p) ? model.preparation.filterReason(row) || reasonFor(fit, row) : '',
  );
  const estimate = tests.estimate.map((slope, row) => (reasons[row] ? NaN : slope));
  return { ...tests, estimate, fit, r, reasons, n: await countPresent(model, compute) };
}
