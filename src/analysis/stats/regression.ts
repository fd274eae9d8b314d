import { maximise, type ModelFit } from './likelihood.ts';
import { mean } from './descriptives.ts';
import { Contrasts } from './model/contrasts.ts';
import { LinearModel } from './model/linear-model.ts';
import { dot, zeros, zeroSquare } from './small-matrices.ts';

export interface LeastSquares extends ModelFit {
  fitted: Float64Array;
  residualSquares: number;
  df: number;
}

/** The first coefficient is the intercept. */
export function leastSquares(y: Float64Array, columns: readonly Float64Array[]): LeastSquares {
  const model = new LinearModel({ blockOf: new Int32Array(y.length), columns: [...columns] });
  const variance = model.fit(y);
  // The intercept is the outcome's mean less each slope times its column's mean.
  const wanted = [
    columns.map((column) => -mean(column)),
    ...columns.map((one) => columns.map((other) => Number(one === other))),
  ];
  const contrasts = new Contrasts(model, wanted);
  return {
    coefficients: wanted.map((_, index) => contrasts.estimate(index) + (index === 0 ? mean(y) : 0)),
    covariance: wanted.map((_, j) =>
      wanted.map(
        (_, k) => variance * (contrasts.unscaledCovariance(j, k) + (j + k === 0 ? 1 / y.length : 0)),
      ),
    ),
    fitted: y.map((value, row) => value - model.residuals[row]),
    residualSquares: variance * model.df,
    df: model.df,
    logLikelihood: NaN,
    nullLogLikelihood: NaN,
    converged: true,
  };
}

/** Of an outcome of 0s and 1s. The first coefficient is the intercept. */
export function logisticFit(y: Float64Array, columns: readonly Float64Array[]): ModelFit {
  const design = [new Float64Array(y.length).fill(1), ...columns];
  const rows = Array.from(y, (_, row) => design.map((column) => column[row]));
  return maximise(design.length, (coefficients) => {
    const [score, information] = [zeros(design.length), zeroSquare(design.length)];
    let logLikelihood = 0;
    for (const [index, row] of rows.entries()) {
      const sign = 2 * y[index] - 1;
      const margin = sign * dot(coefficients, row);
      // The chance of the outcome that was not seen, which keeps its digits where the fit is nearly perfect.
      const miss = 1 / (1 + Math.exp(margin));
      logLikelihood -= Math.max(-margin, 0) + Math.log1p(Math.exp(-Math.abs(margin)));
      for (let j = 0; j < row.length; j++) {
        score[j] += sign * miss * row[j];
        for (let k = 0; k < row.length; k++) information[j][k] += miss * (1 - miss) * row[j] * row[k];
      }
    }
    return { logLikelihood, score, information };
  });
}
