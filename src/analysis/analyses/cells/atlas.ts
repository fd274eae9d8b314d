import type { AnyKernel, Compute } from '../../../common/compute.ts';
import type { SparseMatrix } from '../../../study/dataset.ts';
import { refuse } from '../../../common/errors.ts';
import { CELL_COMPONENT_KERNELS, cellComponents } from '../../stats/single-cell/components.ts';
import { cellMatrixOf } from '../../stats/single-cell/expression.ts';
import { CLUSTER_KERNELS, clusterCells } from '../../stats/single-cell/louvain.ts';
import { findMarkers, markersKernel, type Marker } from '../../stats/single-cell/markers.ts';
import { NEIGHBOUR_KERNELS, nearestNeighbours } from '../../stats/single-cell/neighbours.ts';
import { filterCells, totalsKernel, type Quality } from '../../stats/single-cell/quality.ts';
import { umap, UMAP_KERNELS } from '../../stats/single-cell/umap.ts';
import { VARIABLE_GENE_KERNELS, variableGenes } from '../../stats/single-cell/variable-genes.ts';
import { formatCount } from '../../../common/wording.ts';
import type { CellsInput } from './definition.ts';

/** Everything that takes time. Its arrays have an entry for each cell that passed the filters. */
export interface Atlas {
  quality: Quality;
  variableGenes: number;
  variances: number[];
  neighbours: number;
  x: Float64Array;
  y: Float64Array;
  epochs: number;
  clusterOf: Int32Array;
  sizes: number[];
  markers: Marker[][];
  tested: number;
}

export const ATLAS_KERNELS: readonly AnyKernel[] = [
  totalsKernel,
  ...VARIABLE_GENE_KERNELS,
  ...CELL_COMPONENT_KERNELS,
  ...NEIGHBOUR_KERNELS,
  ...CLUSTER_KERNELS,
  ...UMAP_KERNELS,
  markersKernel,
];

/** A figure's series are indexed by a byte. */
export const MOST_SERIES = 255;

const remembered = new WeakMap<SparseMatrix, Map<string, { key: string; value: unknown }>>();

/** Each step keeps its last outcome, so another colouring repeats nothing, and another resolution little. */
export async function atlasOf(
  { dataset, columns, parameters }: CellsInput,
  compute: Compute,
): Promise<Atlas> {
  const sparse = cellMatrixOf(dataset);
  const steps = remembered.get(sparse) ?? new Map<string, { key: string; value: unknown }>();
  remembered.set(sparse, steps);
  let key = '';
  async function step<Value>(name: string, choices: unknown[], make: () => Promise<Value>): Promise<Value> {
    const own = (key += JSON.stringify(choices));
    const last = steps.get(name);
    if (last?.key === own) return last.value as Value;
    const value = await make();
    steps.set(name, { key: own, value });
    return value;
  }

  const { minGenes, maxGenes, minCounts, maxMitochondrial, components, seed, resolution } = parameters;
  const quality = await step(
    'quality',
    [dataset.scale, columns, minGenes, maxGenes, minCounts, maxMitochondrial],
    () => filterCells({ ...dataset, sparse }, columns, parameters, compute),
  );
  const { expression } = quality;
  const genes = await step('genes', [parameters.variableGenes], () =>
    variableGenes(expression, parameters.variableGenes, compute),
  );
  const { scores, variances } = await step('components', [components], () =>
    cellComponents(expression, genes, components, compute),
  );
  if (variances.length === 0) refuse('No gene varies between these cells. Include other cells.');
  const k = Math.min(parameters.neighbours, expression.cells - 1);
  const neighbours = await step('neighbours', [k], () => nearestNeighbours(scores, k, compute));
  const map = await step('map', [seed], () => umap(scores, neighbours, seed, compute));
  const clustered = await step('clusters', [resolution], async () => {
    const { clusterOf, clusters } = await clusterCells(neighbours, parameters, compute);
    if (clusters > MOST_SERIES)
      refuse(
        `That gives ${formatCount(clusters)} clusters, too many to show. Lower the resolution, or take more neighbours.`,
      );
    const sizes = new Array<number>(clusters).fill(0);
    for (const cluster of clusterOf) sizes[cluster]++;
    return { clusterOf, sizes, ...(await findMarkers({ expression, clusterOf, sizes }, compute)) };
  });
  return { quality, variableGenes: genes.length, variances, neighbours: k, ...map, ...clustered };
}
