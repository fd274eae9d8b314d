import { defineKernel } from '../../../common/compute.ts';
import { rowReader } from '../../prepare/read-rows.ts';
import { mean } from '../../stats/descriptives.ts';
import { student95, studentTwoSided } from '../../stats/distributions.ts';
import { moderatedDf, moderatedVariance, type VariancePrior } from '../../stats/model/empirical-bayes.ts';
import { indicatorColumns, LinearModel, type Design } from '../../stats/model/linear-model.ts';
import { Contrasts } from '../../stats/model/contrasts.ts';
import { curveAt, lowess, type Curve } from '../../stats/lowess.ts';
import { pooledVariance } from '../../stats/two-groups.ts';
import { Describer, type Sides } from './kernel.ts';
import { EstimateColumns, writeOutcome } from './outcomes.ts';

/** Shared, a row for each symbol. The df is NaN where there were too few values to fit. */
export interface Fits {
  coefficient: Float64Array;
  unscaledVariance: Float64Array;
  variance: Float64Array;
  df: Float64Array;
  confounded: Int32Array;
}

/** Law et al. (2014): the root of the residual SD against the log2 count. */
export interface Voom {
  trend: Curve;
  /** Per sample: what to add to a log-CPM to make it a log2 count. */
  logMillions: Float64Array;
}

type ModelInput = Sides & { design: Design };

/** Fills `target` with the row's values in A and then in B. */
function gatherSamples(row: Float64Array, { columnsA, columnsB }: Sides, target: Float64Array): void {
  for (let index = 0; index < columnsA.length; index++) target[index] = row[columnsA[index]];
  for (let index = 0; index < columnsB.length; index++)
    target[columnsA.length + index] = row[columnsB[index]];
}

/** Writes each symbol's point of the mean-variance trend. */
export const voomPointsKernel = defineKernel(
  'two-group-voom-points',
  (input: ModelInput & { points: Curve; meanLogMillions: number }) => {
    const read = rowReader(input.source);
    const model = new LinearModel(input.design);
    const values = new Float64Array(input.design.blockOf.length);
    return (start, end) => {
      for (let row = start; row < end; row++) {
        gatherSamples(read(row), input, values);
        input.points.x[row] = mean(values) + input.meanLogMillions;
        if (!Number.isNaN(values[0])) input.points.y[row] = model.fit(values) ** 0.25;
      }
    };
  },
);

const VOOM_SPAN = 0.5;

export const voomTrendKernel = defineKernel(
  'two-group-voom-trend',
  ({ x, y }: Curve) =>
    () =>
      lowess(x, y, VOOM_SPAN),
);

/** Chooses and weighs the model for one symbol's values; there is none with fewer than two in a group. */
function modelChooser(
  design: Design,
  sizeA: number,
  voom?: Voom,
): (values: Float64Array) => LinearModel | undefined {
  const complete = new LinearModel(design);
  const weighted = new LinearModel(design);
  const weights = new Float64Array(design.blockOf.length);
  const effect = new Contrasts(weighted, [[1]]);
  let unblocked: LinearModel | undefined;
  return (values) => {
    let [presentA, present] = [0, 0];
    for (let sample = 0; sample < values.length; sample++) {
      weights[sample] = Number.isNaN(values[sample]) ? 0 : 1;
      present += weights[sample];
      if (sample < sizeA) presentA = present;
    }
    if (presentA < 2 || present - presentA < 2) return undefined;
    if (voom) {
      complete.fit(values);
      for (let sample = 0; sample < values.length; sample++) {
        const root = curveAt(
          voom.trend,
          values[sample] - complete.residuals[sample] + voom.logMillions[sample],
        );
        weights[sample] = 1 / (root * root * root * root);
      }
    } else if (present === values.length) return complete;
    weighted.weigh(weights);
    if (effect.update().estimable[0] || weighted.df > 0 || design.blockOf.every((block) => block === 0))
      return weighted;
    // With no whole pair, the subjects would swallow the group. limma keeps the group and drops subjects.
    unblocked ??= new LinearModel({
      blockOf: new Int32Array(weights.length),
      columns: design.columns.toSpliced(1, 0, ...indicatorColumns(design.blockOf)),
    });
    return unblocked.weigh(weights);
  };
}

export const fitModelsKernel = defineKernel(
  'fit-models',
  (input: ModelInput & { fits: Fits; voom?: Voom }, checkpoint) => {
    const { design, fits, voom } = input;
    const describer = new Describer(input);
    const { a, b, rows } = describer;
    const chooseModel = modelChooser(design, input.columnsA.length, voom);
    const values = new Float64Array(design.blockOf.length);
    const groupsAlone = !input.paired && !voom && design.columns.length === 1;
    return (start, end) => {
      for (let row = start; row < end; row++) {
        const rowStart = describer.describe(row);
        fits.df[row] = NaN;
        if (groupsAlone) {
          // The fit is then the two means, which are at hand.
          if (a.n < 2 || b.n < 2) continue;
          fits.coefficient[row] = b.mean - a.mean;
          fits.unscaledVariance[row] = 1 / a.n + 1 / b.n;
          fits.variance[row] = pooledVariance(a, b);
          fits.df[row] = a.n + b.n - 2;
          continue;
        }
        checkpoint();
        gatherSamples(rows.values.subarray(rowStart), input, values);
        const model = chooseModel(values);
        if (!model) continue;
        const variance = model.fit(values);
        const effect = new Contrasts(model, [[1]]);
        fits.coefficient[row] = effect.estimate(0);
        fits.unscaledVariance[row] = effect.unscaledVariances[0];
        fits.variance[row] = variance;
        fits.df[row] = model.df;
        fits.confounded[row] = 1 - effect.estimable[0];
      }
    };
  },
);

export const moderateKernel = defineKernel(
  'moderate',
  ({ fits, prior, outcomes }: { fits: Fits; prior: VariancePrior; outcomes: Sides['outcomes'] }) => {
    const difference = new EstimateColumns(outcomes.numbers, 'difference');
    const foldChange = new EstimateColumns(outcomes.numbers, 'log2_fc');
    return (start, end) => {
      for (let row = start; row < end; row++) {
        const fitted = !Number.isNaN(fits.df[row]);
        const value = fitted ? fits.coefficient[row] : NaN;
        const error = Math.sqrt(
          fits.unscaledVariance[row] * moderatedVariance(prior, fits.variance[row], fits.df[row]),
        );
        const df = error > 0 ? moderatedDf(prior, fits.df[row]) : NaN;
        const estimate = { value, margin: student95(df) * error };
        difference.write(row, estimate);
        foldChange.write(row, estimate);
        writeOutcome(
          outcomes,
          row,
          df > 0
            ? {
                test: 'moderated',
                statistic: value / error,
                lean: value,
                df,
                p: studentTwoSided(value / error, df),
                obstacle: fits.confounded[row] ? 'confounded' : undefined,
              }
            : {
                test: 'none',
                statistic: NaN,
                lean: NaN,
                df: NaN,
                p: NaN,
                obstacle: fitted ? 'no-spread' : 'too-few',
              },
        );
      }
    };
  },
);
