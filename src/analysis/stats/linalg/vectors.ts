import { sharedFloat64, sharedInt32, type Matrix } from '../../../study/dataset.ts';

/** Some rows or columns of a matrix, each read as (value − centre) × factor. */
export interface Axis {
  offsets: Int32Array;
  centres: Float64Array;
  factors: Float64Array;
}

/**
 * Vectors of equal length, seen in a matrix without copying it: element k of vector v lies at
 * `values[vectors.offsets[v] + elements.offsets[k]]`. At most one of the two axes is centred.
 */
export interface Vectors {
  values: Float64Array;
  vectors: Axis;
  elements: Axis;
}

/** Vectors `start` to `end` − 1. */
export interface Span {
  view: Vectors;
  start: number;
  end: number;
}

function axisOf(chosen: ArrayLike<number> | undefined, all: number, stride: number): Axis {
  const count = chosen?.length ?? all;
  const offsets = sharedInt32(count);
  for (let index = 0; index < count; index++) offsets[index] = (chosen ? chosen[index] : index) * stride;
  return { offsets, centres: sharedFloat64(count), factors: sharedFloat64(count).fill(1) };
}

/** The rows of a matrix as vectors: all of it, or the rows and columns given. */
export function rowVectors(matrix: Matrix, rows?: ArrayLike<number>, columns?: ArrayLike<number>): Vectors {
  return {
    values: matrix.values,
    vectors: axisOf(rows, matrix.rows, matrix.columns),
    elements: axisOf(columns, matrix.columns, 1),
  };
}

export function transposed({ values, vectors, elements }: Vectors): Vectors {
  return { values, vectors: elements, elements: vectors };
}

export function countOf(view: Vectors): number {
  return view.vectors.offsets.length;
}

export function lengthOf(view: Vectors): number {
  return view.elements.offsets.length;
}

/** The chosen vectors, with their centres and factors. */
export function subsetOf(view: Vectors, chosen: ArrayLike<number>): Vectors {
  const vectors = axisOf(chosen, chosen.length, 0);
  for (let index = 0; index < chosen.length; index++) {
    vectors.offsets[index] = view.vectors.offsets[chosen[index]];
    vectors.centres[index] = view.vectors.centres[chosen[index]];
    vectors.factors[index] = view.vectors.factors[chosen[index]];
  }
  return { ...view, vectors };
}

export function readVector(
  { values, vectors, elements }: Vectors,
  index: number,
  into: Float64Array,
): Float64Array {
  const { offsets, centres, factors } = elements;
  const start = vectors.offsets[index];
  const centre = vectors.centres[index];
  const factor = vectors.factors[index];
  for (let at = 0; at < offsets.length; at++)
    into[at] = (values[start + offsets[at]] - (centre + centres[at])) * (factor * factors[at]);
  return into;
}

/** A range size that gives each range of a kernel about a millisecond of reading. */
export function vectorsPerRange(view: Vectors): number {
  return Math.max(8, Math.ceil(200_000 / Math.max(1, lengthOf(view))));
}
