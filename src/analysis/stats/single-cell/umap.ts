/** UMAP (McInnes, Healy and Melville 2018), started from the first two components. */
import { defineKernel, type Compute } from '../../../common/compute.ts';
import { sharedFloat64, type Matrix } from '../../../study/dataset.ts';
import { seededUniform } from '../random.ts';
import { buildGraph, placesOf, type Graph } from './graph.ts';
import type { Neighbours } from './neighbours.ts';

export const MINIMUM_DISTANCE = 0.3;
/** 1 / (1 + a d^2b), fitted by least squares to that minimum distance and a spread of 1. */
const [A, B] = [0.9922, 1.1122];
const NEGATIVE_SAMPLES = 5;
const LONGEST_STEP = 4;
const START_WIDTH = 10;
/** The layout is one thread's work, cut into about this many edge visits at a time to show progress. */
const VISITS_PER_JOB = 5e6;
const LABEL = 'Laying out the UMAP';
/** Of the progress bar. */
const GRAPH_SHARE = 0.1;

/** Each cell's memberships fall off from its nearest neighbour, and sum to log2 k. */
const membershipKernel = defineKernel<Neighbours & { memberships: Float64Array }>(
  'umap-memberships',
  ({ k, distances, memberships }) =>
    (start, end) => {
      const target = Math.log2(k);
      for (let first = start * k; first < end * k; first += k) {
        const nearest = distances.subarray(first, first + k).find((distance) => distance > 0) ?? 0;
        for (let round = 0, low = 0, high = Infinity, width = 1; round < 64; round++) {
          let sum = 0;
          for (let at = first + 1; at < first + k; at++)
            sum += memberships[at] = Math.exp(-Math.max(0, distances[at] - nearest) / width);
          if (Math.abs(sum - target) < 1e-5) break;
          if (sum > target) high = width;
          else low = width;
          width = high === Infinity ? 2 * width : (low + high) / 2;
        }
      }
    },
);

const fuzzyGraphKernel = defineKernel<Neighbours & { memberships: Float64Array }, Graph>(
  'umap-graph',
  ({ k, cells, memberships }, checkpoint) =>
    () => {
      const { starts, places } = placesOf(cells, cells.length / k);
      return buildGraph(cells.length / k, (cell, tally) => {
        checkpoint();
        // The fuzzy union of the two directions, a + b − ab.
        const unite = (other: number, membership: number): void => {
          if (membership > 0) tally.add(other, membership * (1 - tally.weights[other]));
        };
        for (let at = cell * k; at < (cell + 1) * k; at++) unite(cells[at], memberships[at]);
        for (let at = starts[cell]; at < starts[cell + 1]; at++)
          unite(Math.floor(places[at] / k), memberships[places[at]]);
      });
    },
);

const asFloat = new Float32Array(1);
const asBits = new Int32Array(asFloat.buffer);
let forces: { pull: Float32Array; push: Float32Array } | undefined;

/** The forces by the first 16 bits of a squared distance: within 1%, and far quicker than a power. */
function tabulateForces(): NonNullable<typeof forces> {
  const [pull, push] = [new Float32Array(1 << 15), new Float32Array(1 << 15)];
  for (let index = 0; index < pull.length; index++) {
    asBits[0] = (index << 16) | 0x8000;
    const squared = asFloat[0];
    const power = A * squared ** B;
    pull[index] = (-2 * B * power) / (squared * (1 + power));
    push[index] = (2 * B) / ((0.001 + squared) * (1 + power));
  }
  return { pull, push };
}

function clipped(step: number): number {
  return step > LONGEST_STEP ? LONGEST_STEP : step < -LONGEST_STEP ? -LONGEST_STEP : step;
}

interface Layout {
  graph: Graph;
  /** x and y of each cell in turn. */
  positions: Float64Array;
  epochs: number;
  seed: number;
}

/** Lists the far ends of a cell's edges that are visited in this epoch: one of weight w in every 1 / w. */
function listDue({ starts, indexes, values }: Graph, cell: number, epoch: number, due: Int32Array): number {
  let count = 0;
  // Which are due cannot be predicted, so they are counted with no branch. No weight is above 1.
  for (let at = starts[cell], end = starts[cell + 1]; at < end; at++) {
    due[count] = indexes[at];
    count += (((epoch + 1) * values[at]) | 0) - ((epoch * values[at]) | 0);
  }
  return count;
}

/** Moves one cell along its due edges, and gives the random state that follows. */
function moveCell(
  positions: Float64Array,
  cell: number,
  due: Int32Array,
  count: number,
  rate: number,
  state: number,
): number {
  const { pull, push } = (forces ??= tabulateForces());
  const toCell = positions.length / 2 / 2 ** 31;
  let random = state | 0;
  let x = positions[2 * cell];
  let y = positions[2 * cell + 1];
  for (let edge = 0; edge < count; edge++) {
    const near = 2 * due[edge];
    let dx = x - positions[near];
    let dy = y - positions[near + 1];
    asFloat[0] = dx * dx + dy * dy;
    const force = pull[asBits[0] >>> 16];
    dx = rate * clipped(force * dx);
    dy = rate * clipped(force * dy);
    positions[near] -= dx;
    positions[near + 1] -= dy;
    // The samples all push from where the cell is now, so the processor can work on them at once.
    let pushX = 0;
    let pushY = 0;
    for (let sample = 0; sample < NEGATIVE_SAMPLES; sample++) {
      random = (Math.imul(random, 1664525) + 1013904223) | 0;
      const other = ((random >>> 1) * toCell) | 0;
      if (other === cell) continue;
      const gapX = x - positions[2 * other];
      const gapY = y - positions[2 * other + 1];
      asFloat[0] = gapX * gapX + gapY * gapY;
      const repulsion = push[asBits[0] >>> 16];
      pushX += clipped(repulsion * gapX);
      pushY += clipped(repulsion * gapY);
    }
    x += dx + rate * pushX;
    y += dy + rate * pushY;
  }
  positions[2 * cell] = x;
  positions[2 * cell + 1] = y;
  return random;
}

function runEpoch({ graph, positions, epochs, seed }: Layout, epoch: number, due: Int32Array): void {
  const rate = 1 - epoch / epochs;
  let random = Math.floor(seededUniform(seed * epochs + epoch)() * 2 ** 32) | 0;
  for (let cell = 0; cell < graph.rows; cell++)
    random = moveCell(positions, cell, due, listDue(graph, cell, epoch, due), rate, random);
}

const layoutKernel = defineKernel<Layout & { from: number; to: number }>(
  'umap-layout',
  (layout, checkpoint) => () => {
    const due = new Int32Array(layout.graph.rows);
    for (let epoch = layout.from; epoch < layout.to; epoch++) {
      checkpoint();
      runEpoch(layout, epoch, due);
    }
  },
);

export const UMAP_KERNELS = [membershipKernel, fuzzyGraphKernel, layoutKernel];

function startingPositions({ rows, columns, values }: Matrix, seed: number): Float64Array {
  const positions = sharedFloat64(2 * rows);
  const uniform = seededUniform(seed);
  for (const axis of [0, 1]) {
    const scores = new Float64Array(rows).map((_, cell) =>
      axis < columns ? values[cell * columns + axis] : 0,
    );
    const sorted = scores.toSorted();
    const factor = START_WIDTH / (sorted[rows - 1] - sorted[0] || 1);
    // Cells in the very same place could never be pushed apart.
    scores.forEach((score, cell) => (positions[2 * cell + axis] = score * factor + 1e-4 * uniform()));
  }
  return positions;
}

export async function umap(
  scores: Matrix,
  neighbours: Neighbours,
  seed: number,
  compute: Compute,
): Promise<{ x: Float64Array; y: Float64Array; epochs: number }> {
  const input = { ...neighbours, memberships: sharedFloat64(neighbours.cells.length) };
  const half = GRAPH_SHARE / 2;
  await compute.run(membershipKernel, input, { count: scores.rows, label: LABEL, stretch: [0, half] });
  const [graph] = await compute.run(fuzzyGraphKernel, input, {
    count: 1,
    label: LABEL,
    stretch: [half, GRAPH_SHARE],
  });
  const epochs = scores.rows > 10_000 ? 200 : 500;
  const positions = startingPositions(scores, seed);
  const step = Math.ceil(VISITS_PER_JOB / graph.values.length);
  const shareAt = (epoch: number): number => GRAPH_SHARE + ((1 - GRAPH_SHARE) * epoch) / epochs;
  for (let from = 0; from < epochs; from += step) {
    const to = Math.min(epochs, from + step);
    await compute.run(
      layoutKernel,
      { graph, positions, epochs, seed, from, to },
      { count: 1, label: LABEL, stretch: [shareAt(from), shareAt(to)] },
    );
  }
  const [x, y] = [0, 1].map((axis) =>
    new Float64Array(scores.rows).map((_, cell) => positions[2 * cell + axis]),
  );
  return { x, y, epochs };
}
