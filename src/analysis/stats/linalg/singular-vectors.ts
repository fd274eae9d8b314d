import { defineKernel, type Compute } from '../../../common/compute.ts';
import { createMatrix, rowOf, type Matrix } from '../../../study/dataset.ts';
import { CROSS_PRODUCT_KERNELS, crossProduct } from './cross-product.ts';
import { borrowScratch } from './simd.ts';
import { EIGEN_KERNELS, leadingEigenvectors, spectrumOf } from './symmetric-eigen.ts';
import { countOf, lengthOf, readVector, rowVectors, transposed, type Vectors } from './vectors.ts';

export interface SingularVectors {
  /** The squares of the singular values, largest first: one per row of `vectors`. */
  squares: number[];
  /** The sum of all of them, found or not. */
  total: number;
  /** Rows of unit length, with a weight for each vector of the view. */
  vectors: Matrix;
}

/** How many to find, given every squared singular value and their total. */
export type Wanted = (squares: readonly number[], total: number) => number;

/** Eigenvectors of a cross-product lose as many digits as their value lies below the largest. */
const TRUSTED_SHARE = 1e-5;
/** Squares below this share of the largest are rounding error. */
const NOISE_SHARE = 1e-23;

const deflateKernel = defineKernel<{ view: Vectors; found: Matrix; rest: Matrix }>(
  'remove-components',
  ({ view, found, rest }, checkpoint) => {
    const side = found.columns;
    const x = found.values.length;
    const { simd, heap } = borrowScratch(x + side);
    heap.set(found.values);
    const vector = heap.subarray(x, x + side);
    return (start, end) => {
      for (let index = start; index < end; index++) {
        checkpoint();
        readVector(view, index, vector);
        // The second round removes the rounding error of the first, which can outweigh what is left.
        for (let round = 0; round < 2; round++)
          for (let at = 0; at < x; at += side) simd.addScaled(x, at, -simd.dot(x, at, side), side);
        rowOf(rest, index).set(vector);
      }
    };
  },
);

export const SINGULAR_VECTOR_KERNELS = [...CROSS_PRODUCT_KERNELS, ...EIGEN_KERNELS, deflateKernel];

function stacked(top: Matrix, bottom: Matrix): Matrix {
  if (top.rows === 0) return bottom;
  const both = createMatrix(top.rows + bottom.rows, top.columns);
  both.values.set(top.values);
  both.values.set(bottom.values, top.values.length);
  return both;
}

/**
 * The leading singular vectors on the side of the view's vectors, which should be the shorter side; fewer
 * than wanted where the rank is lower. They come from the cross-product, which is many times faster than a
 * full decomposition. Where a few directions dwarf the others, those are removed from the data and the
 * rest is decomposed afresh, which keeps the accuracy of a full decomposition.
 */
export async function singularVectors(
  view: Vectors,
  wanted: Wanted,
  compute: Compute,
): Promise<SingularVectors> {
  const found: SingularVectors = { squares: [], total: 0, vectors: createMatrix(0, countOf(view)) };
  let rest: Matrix | undefined;
  for (;;) {
    const left = rest ? transposed(rowVectors(rest)) : view;
    const spectrum = await spectrumOf(await crossProduct(left, compute, 'Comparing samples'), compute);
    const values = [...spectrum.values.subarray(0, countOf(view) - found.squares.length)];
    if (!rest) found.total = values.reduce((sum, value) => sum + value, 0);
    const all = [...found.squares, ...values];
    const noise = NOISE_SHARE * all[0];
    if (!(values[0] > noise)) return found;

    const missing = Math.min(wanted(all, found.total), all.length) - found.squares.length;
    const trusted = values
      .slice(0, Math.max(0, missing))
      .filter((value) => value > Math.max(noise, TRUSTED_SHARE * values[0]));
    found.vectors = stacked(found.vectors, await leadingEigenvectors(spectrum, trusted.length, compute));
    found.squares.push(...trusted);
    if (trusted.length >= missing) return found;

    rest ??= createMatrix(lengthOf(view), countOf(view));
    const job = { count: rest.rows, label: 'Finding smaller components' };
    await compute.run(deflateKernel, { view: transposed(view), found: found.vectors, rest }, job);
  }
}
