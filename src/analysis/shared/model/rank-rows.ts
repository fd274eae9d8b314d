/** A model of ranks in place of values. */
import { defineKernel, type Compute } from '../../../common/compute.ts';
import { createMatrix, rowOf, type Matrix } from '../../../study/dataset.ts';
import { rowReader, type RowSource } from '../../prepare/read-rows.ts';
import { averageRanks } from '../../stats/ranks.ts';

function rankWithin(values: Float64Array, strata: readonly number[][], target: Float64Array): void {
  target.fill(NaN);
  for (const stratum of strata) {
    const present = stratum.filter((column) => !Number.isNaN(values[column]));
    const ranks = Float64Array.from(present, (column) => values[column]);
    averageRanks(ranks, ranks);
    present.forEach((column, at) => (target[column] = ranks[at]));
  }
}

export const rankRowsKernel = defineKernel(
  'rank-rows',
  ({ source, strata, target }: { source: RowSource; strata: number[][]; target: Matrix }) => {
    const read = rowReader(source);
    return (start, end) => {
      for (let row = start; row < end; row++) rankWithin(read(row), strata, rowOf(target, row));
    };
  },
);

/** `strata` are the sets of columns within which each symbol is ranked. */
export async function rankedRows(
  source: RowSource,
  strata: number[][],
  compute: Compute,
): Promise<RowSource> {
  const target = createMatrix(source.matrix.rows, source.matrix.columns);
  await compute.run(rankRowsKernel, { source, strata, target }, { count: target.rows, label: 'Ranking' });
  return { matrix: target };
}
