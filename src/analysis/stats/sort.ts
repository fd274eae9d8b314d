// A distribution sort: values are dealt into as many buckets as there are values, which leaves them
// nearly in order for an insertion sort. On rows of 100 to 1,000 values it is several times faster than
// Float64Array's own sort, and it can carry indexes along without a comparator.

import { quickselect } from 'simple-statistics';
import { sortDistinct } from './distinct-values.ts';

const SMALL = 24;

let spareValues = new Float64Array(0);
let spareOrder = new Int32Array(0);
let bucketOf = new Int32Array(0);
let starts = new Int32Array(0);
let unusedOrder = new Int32Array(0);

function reserve(count: number): void {
  if (count <= spareValues.length) return;
  spareValues = new Float64Array(count);
  spareOrder = new Int32Array(count);
  bucketOf = new Int32Array(count);
  starts = new Int32Array(count + 1);
  unusedOrder = new Int32Array(count);
}

/** Deals one range into buckets, and adds to `crowded` the ranges of those that need dealing again. */
function deal(values: Float64Array, order: Int32Array, from: number, to: number, crowded: number[]): void {
  const count = to - from;
  const copy = spareValues;
  const copyOrder = spareOrder;
  const buckets = bucketOf;
  const next = starts;
  let least = values[from];
  let most = least;
  for (let index = 0; index < count; index++) {
    const value = values[from + index];
    if (value < least) least = value;
    if (value > most) most = value;
    copy[index] = value;
    copyOrder[index] = order[from + index];
    next[index] = 0;
  }
  const scale = (count - 1) / (most - least);
  if (!(scale > 0 && scale < Infinity)) return;
  for (let index = 0; index < count; index++) {
    const bucket = ((copy[index] - least) * scale) | 0;
    buckets[index] = bucket;
    next[bucket]++;
  }
  for (let bucket = 0, start = from; bucket < count; bucket++) {
    const size = next[bucket];
    if (size > SMALL) crowded.push(start, start + size);
    next[bucket] = start;
    start += size;
  }
  for (let index = 0; index < count; index++) {
    const place = next[buckets[index]]++;
    values[place] = copy[index];
    order[place] = copyOrder[index];
  }
}

/** Sorts the first `count` values ascending, in place and stably, moving `order` with them. No NaN. */
export function sortWithOrder(values: Float64Array, order: Int32Array, count = values.length): void {
  if (count > SMALL) {
    reserve(count);
    const crowded = [0, count];
    for (let at = 0; at < crowded.length; at += 2) deal(values, order, crowded[at], crowded[at + 1], crowded);
  }
  for (let index = 1; index < count; index++) {
    const value = values[index];
    if (values[index - 1] <= value) continue;
    const carried = order[index];
    let place = index;
    for (; place > 0 && values[place - 1] > value; place--) {
      values[place] = values[place - 1];
      order[place] = order[place - 1];
    }
    values[place] = value;
    order[place] = carried;
  }
}

/** Sorts the first `count` values ascending, in place. No NaN. */
export function sortValues(values: Float64Array, count = values.length): void {
  if (sortDistinct(values, count)) return;
  reserve(count);
  sortWithOrder(values, unusedOrder, count);
}

/** The value that sorting would put at `rank`, from 0. It is left there, with none greater before it. No NaN. */
export function valueOfRank(values: Float64Array, rank: number): number {
  quickselect(values as unknown as number[], rank);
  return values[rank];
}

function copyPresent(values: Float64Array, copy: Float64Array, order: Int32Array): number {
  let count = 0;
  for (let index = 0; index < values.length; index++) {
    if (Number.isNaN(values[index])) continue;
    copy[count] = values[index];
    order[count++] = index;
  }
  return count;
}

/** The values that are not NaN, ascending, with the index of each; equal values keep their order. */
export function sortedPresent(values: Float64Array): { sorted: Float64Array; order: Int32Array } {
  const sorted = new Float64Array(values.length);
  const order = new Int32Array(values.length);
  const count = copyPresent(values, sorted, order);
  sortWithOrder(sorted, order, count);
  return { sorted: sorted.subarray(0, count), order: order.subarray(0, count) };
}
