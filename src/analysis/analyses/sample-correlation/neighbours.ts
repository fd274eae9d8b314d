import { defineKernel, type Compute } from '../../../common/compute.ts';
import { rowOf, type Matrix } from '../../../study/dataset.ts';
import { sortValues } from '../../stats/sort.ts';

/** How one sample relates to the others. */
export interface Neighbours {
  median: number;
  /** The most similar sample, or −1 if it correlates with none. */
  nearest: number;
  nearestR: number;
}

function middleOf(values: Float64Array, count: number): number {
  sortValues(values, count);
  return count === 0 ? NaN : (values[(count - 1) >> 1] + values[count >> 1]) / 2;
}

export const neighboursKernel = defineKernel<Matrix, Neighbours[]>('sample-neighbours', (matrix) => {
  const others = new Float64Array(matrix.rows);
  return (start, end) =>
    Array.from({ length: end - start }, (_, offset) => {
      const sample = start + offset;
      const row = rowOf(matrix, sample);
      let count = 0;
      for (let other = 0; other < row.length; other++)
        if (other !== sample && !Number.isNaN(row[other])) others[count++] = row[other];
      const median = middleOf(others, count);
      const nearestR = count > 0 ? others[count - 1] : NaN;
      return {
        median,
        nearestR,
        nearest: row.findIndex((r, other) => other !== sample && r >= nearestR - 1e-12),
      };
    });
});

export async function neighboursOf(matrix: Matrix, compute: Compute): Promise<Neighbours[]> {
  return (
    await compute.run(neighboursKernel, matrix, { count: matrix.rows, label: 'Comparing samples' })
  ).flat();
}
