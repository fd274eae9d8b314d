import { defineKernel } from '../../common/compute.ts';
import type { Matrix } from '../../study/dataset.ts';
import { quantile } from '../stats/descriptives.ts';
import { sortValues } from '../stats/sort.ts';
import { trimmedMeanOfM, type Library } from '../stats/tmm.ts';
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

/** Writes each row's status, and returns the column sums of the range's kept rows. */
export const filterCountsKernel = defineKernel(
  'filter-counts',
  ({ matrix, columns, status, filter }: Counts & { filter?: CountFilter }) =>
    (start, end): Float64Array => {
      const { values } = matrix;
      const sums = new Float64Array(columns.length);
      for (let row = start; row < end; row++) {
        const offset = row * matrix.columns;
        let total = 0;
        let expressed = 0;
        let negative = false;
        for (let index = 0; index < columns.length; index++) {
          const count = values[offset + columns[index]];
          total += count;
          if (count < 0) negative = true;
          if (filter && count * filter.perMillion[index] >= filter.leastPerMillion) expressed++;
        }
        if (negative) status[row] = NEGATIVE;
        else if (Number.isNaN(total)) status[row] = INCOMPLETE;
        else if (filter && (expressed < filter.leastSamples || total < filter.leastTotal))
          status[row] = TOO_LOW;
        else
          for (let index = 0; index < columns.length; index++) sums[index] += values[offset + columns[index]];
      }
      return sums;
    },
);

function keptCounts({ matrix, columns, status }: Counts, index: number): Float64Array {
  const counts = new Float64Array(matrix.rows);
  let kept = 0;
  for (let row = 0; row < matrix.rows; row++)
    if (status[row] === KEPT) counts[kept++] = matrix.values[row * matrix.columns + columns[index]];
  return counts.subarray(0, kept);
}

/** What the reference library is chosen by, for each column. */
export const describeLibrariesKernel = defineKernel(
  'describe-libraries',
  (input: Counts, checkpoint) => (start, end) =>
    Array.from({ length: end - start }, (_, index) => {
      checkpoint();
      const counts = keptCounts(input, start + index);
      let rootSum = 0;
      for (let row = 0; row < counts.length; row++) rootSum += Math.sqrt(counts[row]);
      sortValues(counts);
      return { upperQuartile: quantile(counts, 0.75), rootSum };
    }),
);

/** The log2 scaling factor of each column. */
export const trimmedMeansKernel = defineKernel(
  'trimmed-means',
  (input: Counts & { sizes: Float64Array; reference: number }, checkpoint) => {
    const libraryAt = (index: number): Library => ({
      counts: keptCounts(input, index),
      size: input.sizes[index],
    });
    const reference = libraryAt(input.reference);
    return (start, end) =>
      Array.from({ length: end - start }, (_, index) => {
        checkpoint();
        return trimmedMeanOfM(libraryAt(start + index), reference);
      });
  },
);

export const COUNT_KERNELS = [
  filterCountsKernel,
  describeLibrariesKernel,
  trimmedMeansKernel,
  ...MEDIAN_RATIO_KERNELS,
];
