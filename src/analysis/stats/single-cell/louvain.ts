/** Louvain clustering (Blondel et al. 2008), refined on the way back down (Rotta and Noack 2011). */
import { defineKernel, type Checkpoint, type Compute } from '../../../common/compute.ts';
import { seededUniform, shuffled } from '../random.ts';
import {
  buildGraph,
  placesOf,
  sharedNeighbourGraph,
  sharedNeighboursKernel,
  Tally,
  type Graph,
} from './graph.ts';
import type { Neighbours } from './neighbours.ts';

export const STARTS = 4;
/** A gain within rounding error could move a node to and fro for ever. */
const LEAST_GAIN = 1e-9;
const LABEL = 'Finding clusters';

interface Search {
  /** The resolution over the sum of all degrees. */
  penalty: number;
  uniform: () => number;
  checkpoint: Checkpoint;
}

function degreesOf({ rows, starts, values }: Graph): Float64Array {
  const degrees = new Float64Array(rows);
  for (let node = 0; node < rows; node++)
    for (let at = starts[node]; at < starts[node + 1]; at++) degrees[node] += values[at];
  return degrees;
}

/** Moves nodes to their best cluster. A node is looked at again only when a neighbour has moved. */
function moveNodes(graph: Graph, clusterOf: Int32Array, { penalty, uniform, checkpoint }: Search): void {
  const { rows, starts, indexes, values } = graph;
  const degrees = degreesOf(graph);
  const totals = new Float64Array(rows);
  degrees.forEach((degree, node) => (totals[clusterOf[node]] += degree));
  const queue = Int32Array.from(shuffled([...degrees.keys()], uniform));
  const isQueued = new Uint8Array(rows).fill(1);
  const tally = new Tally(rows);
  for (let head = 0, tail = rows; head < tail; head++, tally.clear()) {
    if (head % 1024 === 0) checkpoint();
    const node = queue[head % rows];
    const own = clusterOf[node];
    const end = starts[node + 1];
    isQueued[node] = 0;
    for (let at = starts[node]; at < end; at++)
      if (indexes[at] !== node) tally.add(clusterOf[indexes[at]], values[at]);
    totals[own] -= degrees[node];
    const cost = penalty * degrees[node];
    let best = own;
    let most = tally.weights[own] - cost * totals[own] + LEAST_GAIN * degrees[node];
    for (let at = 0; at < tally.size; at++) {
      const gain = tally.weights[tally.nodes[at]] - cost * totals[tally.nodes[at]];
      if (gain <= most) continue;
      best = tally.nodes[at];
      most = gain;
    }
    totals[best] += degrees[node];
    clusterOf[node] = best;
    for (let at = starts[node]; best !== own && at < end; at++) {
      if (isQueued[indexes[at]] || clusterOf[indexes[at]] === best) continue;
      isQueued[indexes[at]] = 1;
      queue[tail++ % rows] = indexes[at];
    }
  }
}

/** Numbers the clusters from 0, largest first, and gives their count. */
function renumber(clusterOf: Int32Array): number {
  const sizes = new Map<number, number>();
  for (const cluster of clusterOf) sizes.set(cluster, (sizes.get(cluster) ?? 0) + 1);
  const numbers = new Int32Array(clusterOf.length);
  [...sizes].sort((a, b) => b[1] - a[1]).forEach(([cluster], number) => (numbers[cluster] = number));
  clusterOf.forEach((cluster, node) => (clusterOf[node] = numbers[cluster]));
  return sizes.size;
}

function louvain(graph: Graph, search: Search): Int32Array {
  const { rows, starts, indexes, values } = graph;
  const clusterOf = new Int32Array(rows).map((_, node) => node);
  moveNodes(graph, clusterOf, search);
  const count = renumber(clusterOf);
  if (count === rows) return clusterOf;
  const members = placesOf(clusterOf, count);
  const merged = buildGraph(count, (cluster, tally) => {
    for (const node of members.places.subarray(members.starts[cluster], members.starts[cluster + 1]))
      for (let at = starts[node]; at < starts[node + 1]; at++) tally.add(clusterOf[indexes[at]], values[at]);
  });
  const above = louvain(merged, search);
  const refined = clusterOf.map((cluster) => above[cluster]);
  moveNodes(graph, refined, search);
  return refined;
}

const louvainKernel = defineKernel<
  { graph: Graph; resolution: number; seed: number },
  { clusterOf: Int32Array; modularity: number }
>('louvain', ({ graph, resolution, seed }, checkpoint) => (start) => {
  const { starts, indexes, values } = graph;
  const degrees = degreesOf(graph);
  const total = degrees.reduce((sum, degree) => sum + degree, 0) || 1;
  const uniform = seededUniform(seed * STARTS + start);
  const clusterOf = louvain(graph, { penalty: resolution / total, uniform, checkpoint });
  const totals = new Float64Array(graph.rows);
  let within = 0;
  for (let node = 0; node < graph.rows; node++) {
    totals[clusterOf[node]] += degrees[node];
    for (let at = starts[node]; at < starts[node + 1]; at++)
      if (clusterOf[indexes[at]] === clusterOf[node]) within += values[at];
  }
  const expected = totals.reduce((sum, degree) => sum + degree * degree, 0) / total;
  return { clusterOf, modularity: (within - resolution * expected) / total };
});

export const CLUSTER_KERNELS = [sharedNeighboursKernel, louvainKernel];

/** The best of several starts. A cell that is left alone joins its nearest neighbour. */
export async function clusterCells(
  neighbours: Neighbours,
  { resolution, seed }: { resolution: number; seed: number },
  compute: Compute,
): Promise<{ clusterOf: Int32Array; clusters: number }> {
  const graph = await sharedNeighbourGraph(neighbours, { label: LABEL, stretch: [0, 0.3] }, compute);
  const runs = await compute.run(
    louvainKernel,
    { graph, resolution, seed },
    { count: STARTS, label: LABEL, stretch: [0.3, 1] },
  );
  const { clusterOf } = runs.reduce((best, run) => (run.modularity > best.modularity ? run : best));
  const sizes = new Int32Array(clusterOf.length);
  for (const cluster of clusterOf) sizes[cluster]++;
  clusterOf.forEach((cluster, cell) => {
    if (sizes[cluster] === 1)
      sizes[(clusterOf[cell] = clusterOf[neighbours.cells[cell * neighbours.k + 1]])]++;
  });
  return { clusterOf, clusters: renumber(clusterOf) };
}
