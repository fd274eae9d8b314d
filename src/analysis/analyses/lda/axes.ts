import type { Compute } from '../../../common/compute.ts';
import { rowOf, type Matrix } from '../../../study/dataset.ts';
import { refuse } from '../../../common/errors.ts';
import { product } from '../../stats/linalg/products.ts';
import { leadingEigenvectors, spectrumOf } from '../../stats/linalg/symmetric-eigen.ts';
import { rowVectors, transposed } from '../../stats/linalg/vectors.ts';
import type { Model } from './model.ts';

/** One of Fisher's discriminants, scaled to a within-group variance of 1 under the model. */
export interface Discriminant {
  name: string;
  /** Per chosen symbol, on values in within-group SDs. */
  weights: Float64Array;
  /** By the model of all samples, which flatters it. */
  scores: Float64Array;
  /** The same contrast of the groups, each sample by the model that had not seen it. */
  heldOut: Float64Array;
}

const LEAST_SEPARATION = 1e-8;
const LABEL = 'Finding discriminants';

/** They span the groups' weights, so the eigenproblem has one row per group. The first group lies on the negative side. */
export async function discriminantsOf(
  model: Model,
  priors: number[],
  columns: number[],
  heldOut: Matrix,
  compute: Compute,
): Promise<Discriminant[]> {
  const roots = priors.map(Math.sqrt);
  const [weights, means] = [model.weights, model.means].map((matrix) => rowVectors(matrix));
  for (const { vectors } of [weights, means]) vectors.factors.set(roots);
  const spectrum = await spectrumOf(await product(weights, means, compute, LABEL), compute);
  const least = LEAST_SEPARATION * Math.max(spectrum.values[0], LEAST_SEPARATION);
  const separations = [...spectrum.values].slice(0, priors.length - 1).filter((value) => value > least);
  if (separations.length === 0)
    refuse(
      'The groups have the same mean in every symbol, so nothing separates them. Choose other symbols or groups.',
    );

  const mixes = await leadingEigenvectors(spectrum, separations.length, compute);
  for (const [axis, separation] of separations.entries()) {
    const mix = rowOf(mixes, axis);
    const factor = (mix[0] > 0 ? -1 : 1) / Math.sqrt(separation);
    for (const [group, root] of roots.entries()) mix[group] *= root * factor;
  }
  const mixed = await product(rowVectors(mixes), transposed(rowVectors(model.weights)), compute, LABEL);
  const scoresOf = (projected: Matrix): Promise<Matrix> =>
    product(rowVectors(mixes), transposed(rowVectors(projected)), compute, LABEL);
  const scores = await scoresOf(await model.project(columns));
  const unseen = await scoresOf(heldOut);
  return separations.map((_, axis) => ({
    name: `LD${axis + 1}`,
    weights: rowOf(mixed, axis),
    scores: rowOf(scores, axis),
    heldOut: rowOf(unseen, axis),
  }));
}
