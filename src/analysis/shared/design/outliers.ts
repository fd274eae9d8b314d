import type { Input } from '../../base/analysis.ts';
import { isLogarithmic, rowOf, type Matrix } from '../../../study/dataset.ts';
import { copyColumns } from '../model/sampled-rows.ts';
import { groupsOrAll } from '../plot-symbol.ts';
import { spacedRows } from '../../prepare/default-steps.ts';
import { median } from '../../stats/descriptives.ts';
import { sortValues } from '../../stats/sort.ts';

type Data = Omit<Input, 'parameters'>;

/** A sample is outlying when it lies this many times as far from its group as is typical. */
export const OUTLYING = 2;
const LEAST_SYMBOLS = 20;
const LEAST_SAMPLES = 5;
/** The check runs before every test, so it reads a bounded share of the symbols. */
const SAMPLED = { cells: 20_000, leastRows: 100 };
/** Below this mean count, a symbol's scatter is mostly that of counting. */
const LEAST_MEAN_COUNT = 10;

function copySomeRows(matrix: Matrix, columns: readonly number[]): Float64Array[] {
  const width = columns.length;
  const rows = spacedRows(matrix.rows, Math.max(SAMPLED.leastRows, Math.floor(SAMPLED.cells / width)));
  const copies = new Float64Array(rows.length * width);
  return rows.map((row, at) =>
    copyColumns(rowOf(matrix, row), columns, copies.subarray(at * width, (at + 1) * width)),
  );
}

/** Copies, on a log scale where one suits. Counts are corrected for depth, roughly. */
function sampledRows({ dataset: { matrix, scale }, columns }: Data): Float64Array[] {
  let rows = copySomeRows(matrix, columns);
  if (scale === 'log2') return rows;
  if (scale === 'linear')
    return rows.map((values) => (values.some((value) => value <= 0) ? values : values.map(Math.log2)));
  rows = rows
    .filter((counts) => counts.reduce((total, count) => total + count) >= LEAST_MEAN_COUNT * counts.length)
    .map((counts) => counts.map((count) => Math.log2(count + 0.5)));
  const centres = rows.map(median);
  const depths = columns.map((_, index) => median(rows.map((values, row) => values[index] - centres[row])));
  return rows.map((values) => values.map((value, index) => value - depths[index]));
}

/** Turns one group's values into their distances from its median; NaN if it has fewer than 3. */
function measureFromMedian(values: Float64Array, places: Int32Array, scratch: Float64Array): void {
  let count = 0;
  for (let at = 0; at < places.length; at++)
    if (!Number.isNaN(values[places[at]])) scratch[count++] = values[places[at]];
  sortValues(scratch, count);
  const centre = count < 3 ? NaN : (scratch[(count - 1) >> 1] + scratch[count >> 1]) / 2;
  for (let at = 0; at < places.length; at++) values[places[at]] = Math.abs(values[places[at]] - centre);
}

/** Adds each distance to `totals` as a multiple of their mean. */
function addRelative(distances: Float64Array, totals: Float64Array, counts: Float64Array): void {
  let total = 0;
  let present = 0;
  for (let place = 0; place < distances.length; place++) {
    if (Number.isNaN(distances[place])) continue;
    total += distances[place];
    present++;
  }
  if (!(total > 1e-9)) return;
  for (let place = 0; place < distances.length; place++) {
    if (Number.isNaN(distances[place])) continue;
    totals[place] += (distances[place] * present) / total;
    counts[place]++;
  }
}

/** A changed option asks again about the same samples. */
const latest = new WeakMap<Matrix, { asked: string; distances: Float64Array }>();

/**
 * Per sample in play: how far it lies from its group's median, as a multiple of what is typical. Each symbol
 * counts alike, whatever its unit. NaN where there is too little to judge by.
 */
export function outlyingness(data: Data): Float64Array {
  const { columns } = data;
  // A sample in several groups is judged in the last.
  const groupOf = new Map(
    groupsOrAll(data).flatMap(({ members }, group) => members.map((member) => [member, group] as const)),
  );
  const groups = [...Map.groupBy(columns.keys(), (place) => groupOf.get(columns[place])).values()].map(
    (places) => new Int32Array(places),
  );
  const { matrix, scale } = data.dataset;
  const asked = [scale, columns, ...groups].join(';');
  const known = latest.get(matrix);
  const distances = known?.asked === asked ? known.distances : distancesWithin(groups, data);
  latest.set(matrix, { asked, distances });
  return distances.slice();
}

function distancesWithin(groups: Int32Array[], data: Data): Float64Array {
  const [totals, counts, scratch] = [0, 1, 2].map(() => new Float64Array(data.columns.length));
  for (const values of sampledRows(data)) {
    for (const places of groups) measureFromMedian(values, places, scratch);
    addRelative(values, totals, counts);
  }
  const distances = totals.map((total, place) =>
    counts[place] >= LEAST_SYMBOLS ? total / counts[place] : NaN,
  );
  const known = distances.filter((distance) => !Number.isNaN(distance));
  const typical = known.length >= LEAST_SAMPLES ? median(known) : NaN;
  return distances.map((distance) => (typical > 0 ? distance / typical : NaN));
}

function countSeen(values: Float64Array, zeroIsValue: boolean, seen: Float64Array): void {
  for (let place = 0; place < seen.length; place++)
    if (!Number.isNaN(values[place]) && (zeroIsValue || values[place] !== 0)) seen[place]++;
}

/** The samples that have fewer than half as many values as is typical, in the data as read. Unless logged, 0 is no value. */
export function sparseSamples({ dataset, prepared, columns }: Data): number[] {
  const { matrix, scale } = prepared?.raw ?? dataset;
  const seen = new Float64Array(columns.length);
  for (const values of copySomeRows(matrix, columns)) countSeen(values, isLogarithmic(scale), seen);
  const typical = median(seen);
  return typical < LEAST_SYMBOLS ? [] : columns.filter((_, place) => seen[place] < typical / 2);
}
