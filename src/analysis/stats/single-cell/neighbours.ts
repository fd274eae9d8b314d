/** Nearest neighbours. Many cells are first dealt into districts by k-means, and only the near ones are searched. */
import { defineKernel, type Compute } from '../../../common/compute.ts';
import { createMatrix, rowOf, sharedFloat64, sharedInt32, type Matrix } from '../../../study/dataset.ts';
import { PANEL } from '../linalg/pack.ts';
import { borrowScratch } from '../linalg/simd.ts';
import { sortedPresent } from '../sort.ts';

/** Each cell is compared with at least this many others, so up to here the search is exact. */
export const CANDIDATES = 5000;
const DISTRICT_SIZE = 250;
const ROUNDS = 3;
const LABEL = 'Finding neighbours';
/** Of the progress bar. */
const DISTRICTS_SHARE = 0.2;

/** Per cell, its `k` nearest cells, nearest first and beginning with itself. */
export interface Neighbours {
  k: number;
  cells: Int32Array;
  distances: Float64Array;
}

/** The points that are compared at a time: their panels stay in the processor's nearest caches. */
const TILE = 256;
const QUERIES_PER_RANGE = 512;

/** Interleaves `count` rows, whose numbers `rowAt` gives, repeating the last to fill its panel. */
function packRows(
  { columns, values }: Matrix,
  count: number,
  rowAt: (index: number) => number,
  heap: Float64Array,
  at: number,
): void {
  for (let index = 0; index < Math.ceil(count / PANEL) * PANEL; index++) {
    const from = rowAt(Math.min(index, count - 1)) * columns;
    const to = at + (index - (index % PANEL)) * columns + (index % PANEL);
    for (let column = 0; column < columns; column++) heap[to + PANEL * column] = values[from + column];
  }
}

/** Hands `take` the squared distances from each of the rows `queries` to the targets `from` up to `to`, a tile at a time. */
function measure(
  points: Matrix,
  queries: readonly number[],
  [targets, from, to]: readonly [Matrix, number, number],
  take: (query: number, first: number, squares: Float64Array) => void,
): void {
  const { columns } = points;
  const [own, sums] = [TILE * columns, (TILE + PANEL) * columns];
  const { simd, heap } = borrowScratch(sums + PANEL * TILE);
  for (let first = from; first < to; first += TILE) {
    const count = Math.min(TILE, to - first);
    packRows(targets, count, (index) => first + index, heap, 0);
    const lanes = Array.from({ length: PANEL }, (_, lane) =>
      heap.subarray(sums + lane * TILE, sums + lane * TILE + count),
    );
    for (let next = 0; next < queries.length; next += PANEL) {
      const size = Math.min(PANEL, queries.length - next);
      packRows(points, size, (index) => queries[next + index], heap, own);
      heap.fill(0, sums, sums + PANEL * TILE);
      simd.addSquaredGaps(own, 0, Math.ceil(count / PANEL), columns, sums, TILE);
      for (let lane = 0; lane < size; lane++) take(queries[next + lane], first, lanes[lane]);
    }
  }
}

/** A row for each of the points `start` up to `end`, with its squared distance to every centre. */
function toCentres(points: Matrix, start: number, end: number, centres: Matrix): Float64Array[] {
  const queries = Array.from({ length: end - start }, (_, index) => start + index);
  const rows = queries.map(() => new Float64Array(centres.rows));
  measure(points, queries, [centres, 0, centres.rows], (query, first, squares) =>
    rows[query - start].set(squares, first),
  );
  return rows;
}

const assignKernel = defineKernel<{ points: Matrix; centres: Matrix; districtOf: Int32Array }>(
  'nearest-district',
  ({ points, centres, districtOf }) =>
    (start, end) =>
      toCentres(points, start, end, centres).forEach((squares, index) => {
        let nearest = 0;
        for (let centre = 1; centre < squares.length; centre++)
          if (squares[centre] < squares[nearest]) nearest = centre;
        districtOf[start + index] = nearest;
      }),
);

interface Districts {
  centres: Matrix;
  /** District after district. */
  points: Matrix;
  cellAt: Int32Array;
  starts: Int32Array;
}

async function districtsOf(points: Matrix, compute: Compute): Promise<Districts> {
  const { rows, columns } = points;
  const centres = createMatrix(rows > CANDIDATES ? Math.ceil(rows / DISTRICT_SIZE) : 1, columns);
  const districtOf = sharedInt32(rows);
  for (let centre = 0; centre < centres.rows; centre++)
    rowOf(centres, centre).set(rowOf(points, Math.floor((centre * rows) / centres.rows)));
  const sizes = new Int32Array(centres.rows).fill(rows);
  for (let round = 0; round < ROUNDS && centres.rows > 1; round++) {
    const stretch = [(round * DISTRICTS_SHARE) / ROUNDS, ((round + 1) * DISTRICTS_SHARE) / ROUNDS] as const;
    await compute.run(assignKernel, { points, centres, districtOf }, { count: rows, label: LABEL, stretch });
    sizes.fill(0);
    for (let cell = 0; cell < rows; cell++) {
      const [to, size] = [districtOf[cell] * columns, ++sizes[districtOf[cell]]];
      for (let at = 0; at < columns; at++)
        centres.values[to + at] += (points.values[cell * columns + at] - centres.values[to + at]) / size;
    }
  }
  const starts = new Int32Array(centres.rows + 1);
  sizes.forEach((size, district) => (starts[district + 1] = starts[district] + size));
  const [next, cellAt, sorted] = [starts.slice(), sharedInt32(rows), createMatrix(rows, columns)];
  for (let cell = 0; cell < rows; cell++) {
    const place = next[districtOf[cell]]++;
    cellAt[place] = cell;
    sorted.values.set(rowOf(points, cell), place * columns);
  }
  return { centres, points: sorted, cellAt, starts };
}

/** Takes those of the points from `first` on that are nearer than the cell's furthest neighbour so far. */
function keepNearest(
  { k, cells, distances }: Neighbours,
  cellAt: Int32Array,
  place: number,
  first: number,
  squares: Float64Array,
): void {
  const last = (cellAt[place] + 1) * k - 1;
  let limit = distances[last];
  for (let index = 0; index < squares.length; index++) {
    const square = squares[index];
    if (square >= limit || first + index === place) continue;
    let at = last;
    // The cell itself, at distance 0, ends this.
    for (; distances[at - 1] > square; at--) {
      distances[at] = distances[at - 1];
      cells[at] = cells[at - 1];
    }
    distances[at] = square;
    cells[at] = cellAt[first + index];
    limit = distances[last];
  }
}

/** The points of a range lie close together, so each district is packed once for all of them that search it. */
function search(districts: Districts, neighbours: Neighbours, start: number, end: number): void {
  const { centres, points, cellAt, starts } = districts;
  const { k, cells, distances } = neighbours;
  const searchers = new Map<number, number[]>();
  toCentres(points, start, end, centres).forEach((squares, index) => {
    const cell = cellAt[start + index];
    cells[cell * k] = cell;
    distances.fill(Infinity, cell * k + 1, (cell + 1) * k);
    let searched = 0;
    for (const district of sortedPresent(squares).order) {
      const own = searchers.get(district) ?? [];
      if (own.push(start + index) === 1) searchers.set(district, own);
      if ((searched += starts[district + 1] - starts[district]) >= CANDIDATES) break;
    }
  });
  for (const [district, places] of searchers)
    measure(points, places, [points, starts[district], starts[district + 1]], (place, first, squares) =>
      keepNearest(neighbours, cellAt, place, first, squares),
    );
  for (const cell of cellAt.subarray(start, end))
    for (let at = cell * k; at < (cell + 1) * k; at++) distances[at] = Math.sqrt(distances[at]);
}

const searchKernel = defineKernel<{ districts: Districts; neighbours: Neighbours }>(
  'nearest-cells',
  ({ districts, neighbours }) =>
    (start, end) =>
      search(districts, neighbours, start, end),
);

export const NEIGHBOUR_KERNELS = [assignKernel, searchKernel];

/** `points` has a row per cell. */
export async function nearestNeighbours(points: Matrix, k: number, compute: Compute): Promise<Neighbours> {
  const neighbours = { k, cells: sharedInt32(points.rows * k), distances: sharedFloat64(points.rows * k) };
  const districts = await districtsOf(points, compute);
  await compute.run(
    searchKernel,
    { districts, neighbours },
    { count: points.rows, rangeSize: QUERIES_PER_RANGE, label: LABEL, stretch: [DISTRICTS_SHARE, 1] },
  );
  return neighbours;
}
