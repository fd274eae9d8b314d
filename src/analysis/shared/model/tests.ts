/** The t and F tests of a fitted model: moderated, or ordinary where its prior has no weight. */
import { defineKernel, type Compute, type Job } from '../../../common/compute.ts';
import { sharedFloat64 } from '../../../study/dataset.ts';
import { fUpperTail, student95, studentTwoSided } from '../../stats/distributions.ts';
import { moderatedDf, moderatedVariance, type VariancePrior } from '../../stats/model/empirical-bayes.ts';
import type { Fits } from './kernels.ts';
import { ownErrorAt, type OwnErrors } from './own-errors.ts';
import { sphericityKernel, type Sphericity } from './sphericity.ts';

type Fitted = Fits & { prior: VariancePrior; ownErrors?: OwnErrors };

/** One per symbol, on shared memory; NaN where it cannot be tested. The 95% interval is `estimate` ± `margin`. */
export type ContrastTests = Record<'estimate' | 'error' | 'margin' | 'statistic' | 'df' | 'p', Float64Array>;
export type JointTests = Record<'statistic' | 'df1' | 'df2' | 'p', Float64Array>;

interface Testing<Tests> {
  fit: Fitted;
  tests: Tests;
}

export function standardError(fit: Fitted, index: number, row: number): number {
  const own = ownErrorAt(fit.ownErrors?.each[index], row);
  const variance = own?.variance ?? moderatedVariance(fit.prior, fit.variance[row], fit.df[row]);
  return Math.sqrt(fit.unscaledVariances[index][row] * variance);
}

export function errorDf(fit: Fitted, index: number, row: number): number {
  return ownErrorAt(fit.ownErrors?.each[index], row)?.df2 ?? moderatedDf(fit.prior, fit.df[row]);
}

function testRows({ fit, tests }: Testing<ContrastTests>, index: number, start: number, end: number): void {
  for (let row = start; row < end; row++) {
    const error = standardError(fit, index, row);
    const df = error > 0 ? errorDf(fit, index, row) : NaN;
    const isTested = df > 0;
    tests.error[row] = isTested ? error : NaN;
    tests.df[row] = isTested ? df : NaN;
    tests.margin[row] = isTested ? student95(df) * error : NaN;
    tests.statistic[row] = isTested ? tests.estimate[row] / error : NaN;
    tests.p[row] = isTested ? studentTwoSided(tests.statistic[row], df) : NaN;
  }
}

const contrastKernel = defineKernel(
  'test-contrast',
  (input: Testing<ContrastTests> & { index: number }) => (start, end) =>
    testRows(input, input.index, start, end),
);

type JointTesting = Testing<JointTests> & { sphericity?: Sphericity };

function testRowsJointly({ fit, tests, sphericity }: JointTesting, start: number, end: number): void {
  const { epsilons, error } = sphericity ?? {};
  for (let row = start; row < end; row++) {
    const own = ownErrorAt(fit.ownErrors?.joint, row);
    if (own) {
      tests.df1[row] = own.df1;
      tests.df2[row] = own.df2;
      tests.statistic[row] = fit.jointSquares[row] / fit.jointDf[row] / own.variance;
      tests.p[row] = fUpperTail(tests.statistic[row], own.df1, own.df2);
      continue;
    }
    const pooled = moderatedVariance(fit.prior, fit.variance[row], fit.df[row]);
    const hasOwn = error && error.variances[row] > 0;
    // With random subjects, the squares are in units of the variance within and between them together.
    const variance = hasOwn ? error.variances[row] / (1 - (fit.correlation?.[row] ?? 0)) : pooled;
    const df1 = fit.jointDf[row];
    const df2 = hasOwn ? error.df[row] : moderatedDf(fit.prior, fit.df[row]);
    const isTested = pooled > 0 && df1 > 0 && df2 > 0;
    const epsilon = epsilons?.[row] ?? 1;
    tests.df1[row] = isTested ? df1 : NaN;
    tests.df2[row] = isTested ? df2 : NaN;
    tests.statistic[row] = isTested ? fit.jointSquares[row] / df1 / variance : NaN;
    tests.p[row] = isTested ? fUpperTail(tests.statistic[row], epsilon * df1, epsilon * df2) : NaN;
  }
}

const jointKernel = defineKernel(
  'test-jointly',
  (input: JointTesting) => (start, end) => testRowsJointly(input, start, end),
);

export const TEST_KERNELS = [contrastKernel, jointKernel, sphericityKernel];

function jobOver({ df }: Fitted): Job {
  return { count: df.length, label: 'Testing symbols' };
}

/** `index` is among the contrasts that were fitted. */
export async function testContrast(fit: Fitted, index: number, compute: Compute): Promise<ContrastTests> {
  const [error, margin, statistic, df, p] = Array.from({ length: 5 }, () => sharedFloat64(fit.df.length));
  const tests = { estimate: fit.estimates[index], error, margin, statistic, df, p };
  await compute.run(contrastKernel, { fit, tests, index }, jobOver(fit));
  return tests;
}

/** Whether any of the fitted contrasts differs from 0. */
export async function testJointly(
  fit: Fitted,
  compute: Compute,
  sphericity?: Sphericity,
): Promise<JointTests> {
  const [statistic, df1, df2, p] = Array.from({ length: 4 }, () => sharedFloat64(fit.df.length));
  const tests = { statistic, df1, df2, p };
  await compute.run(jointKernel, { fit, tests, sphericity }, jobOver(fit));
  return tests;
}
