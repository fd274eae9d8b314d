import type { Checkpoint } from '../../../common/compute.ts';
import { rowOf, type Matrix } from '../../../study/dataset.ts';
import { borrowScratch } from './simd.ts';

/** A row that the rows before it explain to within this share of its diagonal makes the matrix singular. */
const LEAST_PIVOT = 1e-8;

/**
 * Overwrites each row of `sides` with the solution x of `matrix` · x = row, by Cholesky's factorisation.
 * False, with nothing changed, if the symmetric matrix is not positive definite.
 */
export function solveSymmetric(matrix: Matrix, sides: Matrix, checkpoint: Checkpoint): boolean {
  const side = matrix.rows;
  const startOf = (row: number): number => (row * (row + 1)) / 2;
  const x = startOf(side);
  const { simd, heap } = borrowScratch(x + side);
  const substitute = (at: number, length: number): void => {
    for (let row = 0; row < length; row++)
      heap[at + row] = (heap[at + row] - simd.dot(at, startOf(row), row)) / heap[startOf(row) + row];
  };

  for (let row = 0; row < side; row++) {
    checkpoint();
    const at = startOf(row);
    heap.set(rowOf(matrix, row).subarray(0, row + 1), at);
    substitute(at, row);
    const pivot = heap[at + row] - simd.dot(at, at, row);
    if (!(pivot > LEAST_PIVOT * heap[at + row])) return false;
    heap[at + row] = Math.sqrt(pivot);
  }
  for (let index = 0; index < sides.rows; index++) {
    checkpoint();
    heap.set(rowOf(sides, index), x);
    substitute(x, side);
    for (let row = side - 1; row >= 0; row--) {
      heap[x + row] /= heap[startOf(row) + row];
      simd.addScaled(x, startOf(row), -heap[x + row], row);
    }
    rowOf(sides, index).set(heap.subarray(x, x + side));
  }
  return true;
}
