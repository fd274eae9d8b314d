import { defineKernel, type Compute } from '../../../common/compute.ts';
import type { Matrix } from '../../../study/dataset.ts';
import type { Tree } from '../../stats/tree.ts';
import { correlationDistance } from '../../stats/distances.ts';
import { linkTree } from '../../stats/linkage.ts';

export const correlationTreeKernel = defineKernel<Matrix, Tree>(
  'correlation-tree',
  (matrix, checkpoint) => () => {
    const count = matrix.rows;
    const distances = { count, values: new Float64Array((count * (count - 1)) / 2), unknown: 0 };
    for (let i = 0, at = 0; i < count; i++) {
      checkpoint();
      for (let j = i + 1; j < count; j++, at++) {
        distances.values[at] = correlationDistance(matrix.values[i * count + j]);
        if (Number.isNaN(distances.values[at])) distances.unknown++;
      }
    }
    return linkTree(distances, 'average', checkpoint);
  },
);

export const TREE_LEGEND =
  'Rows and columns are ordered by average-linkage clustering on one minus the correlation.';

/** Orders a heat map of correlations. */
export async function correlationTree(matrix: Matrix, compute: Compute): Promise<Tree> {
  return (await compute.run(correlationTreeKernel, matrix, { count: 1, label: 'Clustering' }))[0];
}
