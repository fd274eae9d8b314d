import { defineKernel, type AnyKernel, type Compute } from '../../common/compute.ts';
import type { Matrix } from '../../study/dataset.ts';
import { StarsError } from '../../common/errors.ts';
import type { Tree } from './tree.ts';
import { countOf, rowVectors, transposed, type Vectors } from './linalg/vectors.ts';
import { formatCount } from '../../common/wording.ts';
import { DISTANCE_KERNELS, distancesOf, type Distance, type Distances } from './distances.ts';
import { linkTree, type Linkage } from './linkage.ts';

export interface Clustering {
  linkage: Linkage;
  distance: Distance;
}

/** Their distances take 400 MB. */
export const MOST_CLUSTERED = 10_000;

const linkKernel = defineKernel<{ distances: Distances; linkage: Linkage }, Tree>(
  'link-tree',
  ({ distances, linkage }, checkpoint) =>
    () =>
      linkTree(distances, linkage, checkpoint),
);

export const CLUSTER_KERNELS: readonly AnyKernel[] = [...DISTANCE_KERNELS, linkKernel];

/** Overwrites the distances. */
export async function clusterDistances(
  distances: Distances,
  linkage: Linkage,
  compute: Compute,
): Promise<Tree> {
  const [tree] = await compute.run(linkKernel, { distances, linkage }, { count: 1, label: 'Clustering' });
  return tree;
}

async function clusterVectors(
  view: Vectors,
  { linkage, distance }: Clustering,
  compute: Compute,
): Promise<Tree> {
  if (countOf(view) > MOST_CLUSTERED)
    throw new StarsError(
      'too-large',
      `Clustering ${formatCount(countOf(view))} items would not fit in memory. Choose at most ${formatCount(MOST_CLUSTERED)}.`,
    );
  return clusterDistances(await distancesOf(view, distance, compute), linkage, compute);
}

/**
 * As R's `hclust` on `dist`, or on 1 − pairwise `cor`. Where R would stop, because two rows share no values
 * or one has no correlation, that pair counts as the most distant. The matrix must be on shared memory.
 */
export function clusterRows(matrix: Matrix, clustering: Clustering, compute: Compute): Promise<Tree> {
  return clusterVectors(rowVectors(matrix), clustering, compute);
}

export function clusterColumns(matrix: Matrix, clustering: Clustering, compute: Compute): Promise<Tree> {
  return clusterVectors(transposed(rowVectors(matrix)), clustering, compute);
}
