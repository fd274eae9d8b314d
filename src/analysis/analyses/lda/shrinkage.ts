import { defineKernel, type AnyKernel, type Compute } from '../../../common/compute.ts';
import { createMatrix, type Matrix } from '../../../study/dataset.ts';
import { refuse } from '../../../common/errors.ts';
import { solveSymmetric } from '../../stats/linalg/cholesky.ts';
import { CROSS_PRODUCT_KERNELS, crossProduct } from '../../stats/linalg/cross-product.ts';
import { product, productKernel } from '../../stats/linalg/products.ts';
import { rowVectors, transposed } from '../../stats/linalg/vectors.ts';

const LABEL = 'Fitting the model';

interface System {
  /** Of the residuals, on either side: both have the same sum of squares. */
  cross: Matrix;
  sides: Matrix;
  symbols: number;
  df: number;
  given: number | null;
}

/** The oracle approximating shrinkage of Chen et al. (2010, equation 23), for a correlation matrix. */
function estimateShrinkage({ cross: { values }, symbols, df }: System): number {
  let squares = 0;
  for (let at = 0; at < values.length; at++) squares += values[at] * values[at];
  squares /= df * df;
  const share = 1 - 2 / symbols;
  const [above, below] = [share * squares + symbols * symbols, (df + share) * (squares - symbols)];
  return symbols > 1 && above < below ? above / below : 1;
}

function refuseSingular(): never {
  return refuse(
    'With so little shrinkage the model cannot be fitted: there are too many symbols for the samples, or some repeat others. Leave the shrinkage empty, or use fewer symbols.',
  );
}

const solveKernel = defineKernel<System, number>('lda-solve', (system, checkpoint) => () => {
  const { cross, sides, df, given } = system;
  const shrinkage = given ?? estimateShrinkage(system);
  for (let at = 0; at < cross.values.length; at++) cross.values[at] *= (1 - shrinkage) / df;
  for (let at = 0; at < cross.values.length; at += cross.rows + 1) cross.values[at] += shrinkage;
  return solveSymmetric(cross, sides, checkpoint) ? shrinkage : refuseSingular();
});

export const SHRINKAGE_KERNELS: readonly AnyKernel[] = [...CROSS_PRODUCT_KERNELS, productKernel, solveKernel];

/**
 * Multiplies each row of `means` by the inverse of (1 − s)·R + s·I, where R is the correlation of the
 * standardised `residuals` (symbols × samples) and s the shrinkage.
 */
export async function solveShrunken(
  residuals: Matrix,
  df: number,
  means: Matrix,
  given: number | null,
  compute: Compute,
): Promise<{ weights: Matrix; shrinkage: number }> {
  const symbols = rowVectors(residuals);
  const samples = transposed(symbols);
  const solve = async (cross: Matrix, sides: Matrix): Promise<number> =>
    (
      await compute.run(
        solveKernel,
        { cross, sides, symbols: residuals.rows, df, given },
        { count: 1, label: LABEL },
      )
    )[0];
  if (given === 0 && residuals.rows > df) refuseSingular();

  if (residuals.rows <= residuals.columns) {
    const weights = createMatrix(means.rows, means.columns);
    weights.values.set(means.values);
    return { weights, shrinkage: await solve(await crossProduct(symbols, compute, LABEL), weights) };
  }
  // Woodbury's identity turns the system into one with a row per sample.
  const sides = await product(rowVectors(means), samples, compute, LABEL);
  const shrinkage = await solve(await crossProduct(samples, compute, LABEL), sides);
  const weights = await product(rowVectors(sides), symbols, compute, LABEL);
  for (let at = 0; at < weights.values.length; at++)
    weights.values[at] = (means.values[at] - ((1 - shrinkage) / df) * weights.values[at]) / shrinkage;
  return { weights, shrinkage };
}
