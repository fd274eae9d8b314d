import { defineKernel } from '../../common/compute.ts';
import type { Matrix } from '../../study/dataset.ts';
import { MagnitudeBins } from '../stats/magnitude-bins.ts';
import { TrimmedMeans } from '../stats/tmm.ts';
import { MEDIAN_RATIO_KERNELS } from './median-ratio.ts';

/** What became of a row of counts. */
export const KEPT = 0;
const TOO_LOW = 1;
export const INCOMPLETE = 2;
export const NEGATIVE = 3;

export interface Counts {
  matrix: Matrix;
  columns: Int32Array;
  /** Per row, shared. */
  status: Int32Array;
}

export interface CountFilter {
  /** Per column: what turns its counts into counts per million. */
  perMillion: Float64Array;
  leastPerMillion: number;
  leastSamples: number;
  leastTotal: number;
}

type Filtering = Counts & { filter?: CountFilter };

function statusOf({ matrix, columns, filter }: Filtering, row: number): number {
  const { values } = matrix;
  const offset = row * matrix.columns;
  let total = 0;
  for (let index = 0; index < columns.length; index++) {
    const count = values[offset + columns[index]];
    if (count < 0) return NEGATIVE;
    total += count;
  }
  if (Number.isNaN(total)) return INCOMPLETE;
  if (!filter) return KEPT;
  const { perMillion, leastPerMillion, leastSamples, leastTotal } = filter;
  let expressed = 0;
  for (let index = 0; index < columns.length && expressed < leastSamples; index++)
    if (values[offset + columns[index]] * perMillion[index] >= leastPerMillion) expressed++;
  return expressed < leastSamples || total < leastTotal ? TOO_LOW : KEPT;
}

function addRow({ matrix, columns }: Counts, row: number, sums: Float64Array): void {
  const { values } = matrix;
  const offset = row * matrix.columns;
  for (let index = 0; index < columns.length; index++) sums[index] += values[offset + columns[index]];
}

/** Writes each row's status, and returns the column sums of the range's kept rows. */
export const filterCountsKernel = defineKernel(
  'filter-counts',
  (input: Filtering) =>
    (start, end): Float64Array => {
      const sums = new Float64Array(input.columns.length);
      for (let row = start; row < end; row++) {
        const status = statusOf(input, row);
        if (status === KEPT) addRow(input, row, sums);
        else input.status[row] = status;
      }
      return sums;
    },
);

/** So many neighbouring columns share a line of the processor's cache, and cost little more to read than one. */
export const LIBRARIES_AT_ONCE = 8;

/** A tight loop over so many rows has the processor fetch them together, and they stay in its cache. */
const ROWS_AT_ONCE = 128;

function keptOffsets(status: Int32Array, width: number): Int32Array {
  const offsets = new Int32Array(status.length);
  let count = 0;
  for (let row = 0; row < status.length; row++) if (status[row] === KEPT) offsets[count++] = row * width;
  return offsets.subarray(0, count);
}

/** Reads the kept rows of neighbouring columns. */
class KeptCounts {
  readonly length: number;
  private readonly input: Counts;
  /** Where each kept row starts in the matrix. */
  private readonly offsets: Int32Array;
  private readonly room: Float64Array;

  constructor(input: Counts, libraries: number) {
    const { status, matrix } = input;
    this.input = input;
    this.offsets = keptOffsets(status, matrix.columns);
    this.length = this.offsets.length;
    this.room = new Float64Array(this.length * libraries);
  }

  /** Of each column from `start`, short of `end`. They last until the next call. */
  read(start: number, end: number): Float64Array[] {
    const { length, room } = this;
    for (let first = 0; first < length; first += ROWS_AT_ONCE)
      this.copy(first, Math.min(length, first + ROWS_AT_ONCE), start, end);
    return Array.from({ length: end - start }, (_, index) =>
      room.subarray(index * length, (index + 1) * length),
    );
  }

  private copy(first: number, last: number, start: number, end: number): void {
    const { offsets, room, length } = this;
    const {
      matrix: { values },
      columns,
    } = this.input;
    for (let index = start; index < end; index++) {
      const column = columns[index];
      const to = (index - start) * length;
      for (let at = first; at < last; at++) room[to + at] = values[offsets[at] + column];
    }
  }
}

/** What the reference library is chosen by, for each column. */
export const describeLibrariesKernel = defineKernel(
  'describe-libraries',
  (input: Counts & { by: 'upper-quartile' | 'sum-of-roots' }) => {
    const kept = new KeptCounts(input, LIBRARIES_AT_ONCE);
    const bins = new MagnitudeBins(kept.length);
    const describe = (counts: Float64Array): number =>
      input.by === 'upper-quartile'
        ? bins.quantileOf(counts, 0.75)
        : counts.reduce((sum, count) => sum + Math.sqrt(count), 0);
    return (start, end) => kept.read(start, end).map(describe);
  },
);

/** The log2 scaling factor of each column. */
export const trimmedMeansKernel = defineKernel(
  'trimmed-means',
  (input: Counts & { sizes: Float64Array; reference: number }) => {
    const { sizes, reference } = input;
    const kept = new KeptCounts(input, LIBRARIES_AT_ONCE);
    const [counts] = kept.read(reference, reference + 1);
    const means = new TrimmedMeans({ counts, size: sizes[reference] });
    return (start, end) =>
      kept.read(start, end).map((own, index) => means.of({ counts: own, size: sizes[start + index] }));
  },
);

export const COUNT_KERNELS = [
  filterCountsKernel,
  describeLibrariesKernel,
  trimmedMeansKernel,
  ...MEDIAN_RATIO_KERNELS,
];
