import { maximise, type ModelFit } from './likelihood.ts';
import { crossProducts, dot, inverse, times, zeros, zeroSquare } from './small-matrices.ts';

function withIntercept(columns: readonly Float64Array[], n: number): Float64Array[] {
  return [new Float64Array(n).fill(1), ...columns];
}

export interface LeastSquares extends ModelFit {
  fitted: Float64Array;
  residualSquares: number;
  df: number;
}

/** The first coefficient is the intercept. The columns should be standardised. */
export function leastSquares(y: Float64Array, columns: readonly Float64Array[]): LeastSquares {
  const design = withIntercept(columns, y.length);
  const unscaled = inverse(crossProducts(design));
  // Measured from one of its values, an outcome with a large offset keeps its digits.
  const shifted = y.map((value) => value - y[0]);
  const coefficients = times(
    unscaled,
    design.map((column) => dot(column, shifted)),
  );
  const residuals = shifted.map(
    (value, row) =>
      value -
      dot(
        coefficients,
        design.map((column) => column[row]),
      ),
  );
  coefficients[0] += y[0];
  const [residualSquares, df] = [dot(residuals, residuals), y.length - design.length];
  return {
    coefficients,
    covariance: unscaled.map((row) => row.map((value) => (value * residualSquares) / df)),
    fitted: y.map((value, row) => value - residuals[row]),
    residualSquares,
    df,
    logLikelihood: NaN,
    nullLogLikelihood: NaN,
    converged: true,
  };
}

/** Of an outcome of 0s and 1s. The first coefficient is the intercept. */
export function logisticFit(y: Float64Array, columns: readonly Float64Array[]): ModelFit {
  const design = withIntercept(columns, y.length);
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
