import type { Checkpoint } from '../../../common/compute.ts';
import { borrowScratch } from './simd.ts';
import type { Tridiagonal } from './tridiagonal.ts';

function sizeOf({ diagonal, beside }: Tridiagonal): number {
  return diagonal.reduce(
    (largest, value, row) => Math.max(largest, Math.abs(value), Math.abs(beside[row])),
    0,
  );
}

/** Largest first, by implicit QR steps with Wilkinson's shift (Golub and Van Loan, algorithm 8.3.2). */
export function eigenvaluesOf(form: Tridiagonal, checkpoint: Checkpoint): Float64Array {
  const [diagonal, beside] = [form.diagonal.slice(), form.beside.slice()];
  const negligible = Number.EPSILON * sizeOf(form);
  for (let last = diagonal.length - 1; last > 0;) {
    let first = last;
    while (first > 0 && Math.abs(beside[first]) > negligible) first--;
    if (first === last) {
      last--;
      continue;
    }
    checkpoint();
    const half = (diagonal[last - 1] - diagonal[last]) / 2;
    const shift =
      diagonal[last] - beside[last] ** 2 / (half + (half < 0 ? -1 : 1) * Math.hypot(half, beside[last]));
    let x = diagonal[first] - shift;
    let bulge = beside[first + 1];
    for (let row = first; row < last; row++) {
      const length = Math.sqrt(x * x + bulge * bulge);
      const cosine = length > 0 ? x / length : 1;
      const sine = length > 0 ? bulge / length : 0;
      if (row > first) beside[row] = length;
      const turn = sine * (diagonal[row + 1] - diagonal[row]) + 2 * cosine * beside[row + 1];
      diagonal[row] += sine * turn;
      diagonal[row + 1] -= sine * turn;
      x = beside[row + 1] = cosine * turn - beside[row + 1];
      if (row + 1 === last) break;
      bulge = sine * beside[row + 2];
      beside[row + 2] *= cosine;
    }
  }
  return diagonal.sort().reverse();
}

/** Factors the form less `shift` by elimination with row exchanges, and returns its in-place solver. */
function shiftedSolver(
  { diagonal, beside }: Tridiagonal,
  shift: number,
  least: number,
  work: Float64Array,
): (x: Float64Array) => void {
  const side = diagonal.length;
  const [inverse, upper, upperNext, multiple, exchanged] = [0, 1, 2, 3, 4].map((part) =>
    work.subarray(part * side),
  );
  const invert = (pivot: number): number => 1 / (Math.abs(pivot) < least ? least : pivot);
  let pivot = diagonal[0] - shift;
  let right = side > 1 ? beside[1] : 0;
  for (let row = 0; row + 1 < side; row++) {
    const below = beside[row + 1];
    const next = diagonal[row + 1] - shift;
    const beyond = row + 2 < side ? beside[row + 2] : 0;
    const exchange = Math.abs(below) > Math.abs(pivot);
    exchanged[row] = exchange ? 1 : 0;
    inverse[row] = invert(exchange ? below : pivot);
    upper[row] = exchange ? next : right;
    upperNext[row] = exchange ? beyond : 0;
    multiple[row] = (exchange ? pivot : below) * inverse[row];
    pivot = (exchange ? right : next) - multiple[row] * upper[row];
    right = exchange ? -multiple[row] * beyond : beyond;
  }
  inverse[side - 1] = invert(pivot);

  return (x) => {
    let carried = x[0];
    for (let row = 0; row + 1 < side; row++) {
      x[row] = exchanged[row] ? x[row + 1] : carried;
      carried = (exchanged[row] ? carried : x[row + 1]) - multiple[row] * x[row];
    }
    x[side - 1] = carried * inverse[side - 1];
    for (let row = side - 2, beyond = 0; row >= 0; beyond = x[row + 1], row--)
      x[row] = (x[row] - upper[row] * x[row + 1] - upperNext[row] * beyond) * inverse[row];
  };
}

/** Eigenvectors whose values are closer than this share of the largest do not come out orthogonal unaided. */
export const CLOSE = 1e-7;

/**
 * Inverse iteration (Peters and Wilkinson 1971) fills `vectors` with the unit eigenvectors of the values
 * from `start` on. The run must not part close values.
 */
export function findEigenvectors(
  form: Tridiagonal,
  values: Float64Array,
  start: number,
  vectors: Float64Array[],
  checkpoint: Checkpoint,
): void {
  const side = form.diagonal.length;
  const { simd, heap } = borrowScratch(vectors.length * side);
  const least = Number.EPSILON * sizeOf(form);
  const work = new Float64Array(5 * side);
  let firstClose = 0;
  let shift = Infinity;
  for (let index = start; index < start + vectors.length; index++) {
    checkpoint();
    const at = (index - start) * side;
    if (index > start && values[index - 1] - values[index] > CLOSE * values[0]) firstClose = at;
    // Equal shifts would favour the same vector again.
    shift = Math.min(values[index], shift - 4 * least);
    const solve = shiftedSolver(form, shift, least, work);
    const x = heap.subarray(at, at + side);
    for (let row = 0, state = index + 1; row < side; row++) {
      state = (Math.imul(state ^ (state >>> 15), 0x2c1b3c6d) + 0x297a2d39) | 0;
      x[row] = state / 2 ** 31;
    }
    for (let round = 0; round < 3; round++) {
      solve(x);
      for (let other = firstClose; other < at; other += side)
        simd.addScaled(at, other, -simd.dot(at, other, side), side);
      const scale = 1 / Math.sqrt(simd.dot(at, at, side));
      for (let row = 0; row < side; row++) x[row] *= scale;
    }
    vectors[index - start].set(x);
  }
}
