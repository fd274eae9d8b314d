import type { Matrix } from '../../study/dataset.ts';
import { mean } from '../stats/descriptives.ts';
import { logarithmsOf, type Stretch } from '../stats/logarithms.ts';
import { KEPT } from './count-kernels.ts';
import type { ScaledCounts } from './scale-counts.ts';

/** log2(value × slope + offset) in each of `columns`; where that has no logarithm, the value is missing. */
export interface LogTransform {
  columns: Int32Array;
  slopes: Float64Array;
  offsets: Float64Array;
  /** Per row: any that is not kept is missing throughout. */
  status?: Int32Array;
}

/** A matrix as an analysis sees it, without a second copy in memory. */
export interface RowSource {
  matrix: Matrix;
  transform?: LogTransform;
}

export function plainLog(columns: Int32Array): LogTransform {
  return {
    columns,
    slopes: new Float64Array(columns.length).fill(1),
    offsets: new Float64Array(columns.length),
  };
}

const PRIOR_COUNT = 2;

/**
 * Log2 counts per million, with a prior count in proportion to each library, as in edgeR's cpm. Written
 * with one offset for all, so that zero counts tie exactly and no rank test sees an order in their rounding.
 */
export function logCpm({ columns, status, librarySizes }: ScaledCounts): LogTransform {
  const priorShare = PRIOR_COUNT / mean(librarySizes);
  const million = 1e6 / (1 + 2 * priorShare);
  const slopes = librarySizes.map((size) => million / size);
  return { columns, status, slopes, offsets: slopes.map(() => million * priorShare) };
}

/** Log2 counts per million as Law et al. (2014) define them: half a read is added to each count. */
export function voomLogCpm({ columns, status, librarySizes }: ScaledCounts): LogTransform {
  const slopes = librarySizes.map((size) => 1e6 / (size + 1));
  return { columns, status, slopes, offsets: slopes.map((slope) => slope / 2) };
}

/** For every column of the matrix. One that is not in play has the slope NaN. */
export function stretchOf({ columns, slopes, offsets }: LogTransform, width: number): Stretch {
  const stretch = { slopes: new Float64Array(width).fill(NaN), offsets: new Float64Array(width) };
  columns.forEach((column, index) => {
    stretch.slopes[column] = slopes[index];
    stretch.offsets[column] = offsets[index];
  });
  return stretch;
}

/** Reads a row at a time. It holds no part of its source but arrays, as V8 discards code when a source's shape is new. */
export class RowCursor {
  /** Holds the row that was last sought. It must not be changed. */
  readonly values: Float64Array;
  private readonly given: Float64Array;
  private readonly width: number;
  private readonly status?: Int32Array;
  private readonly stretch?: Stretch;

  constructor({ matrix, transform }: RowSource) {
    this.given = matrix.values;
    this.width = matrix.columns;
    this.status = transform?.status;
    this.stretch = transform && stretchOf(transform, matrix.columns);
    this.values = transform ? new Float64Array(matrix.columns).fill(NaN) : matrix.values;
  }

  /** Returns where the row starts in `values`. */
  seek(row: number): number {
    const { status, stretch, width } = this;
    const start = row * width;
    if (!stretch) return start;
    if (status && status[row] !== KEPT) this.values.fill(NaN);
    else this.values.set(logarithmsOf(this.given.subarray(start, start + width), stretch));
    return 0;
  }

  /** The row has every column of the matrix, must not be changed, and lasts until the next is sought. */
  read(row: number): Float64Array {
    const start = this.seek(row);
    return this.stretch ? this.values : this.values.subarray(start, start + this.width);
  }
}

export function rowReader(source: RowSource): (row: number) => Float64Array {
  const cursor = new RowCursor(source);
  return (row) => cursor.read(row);
}
