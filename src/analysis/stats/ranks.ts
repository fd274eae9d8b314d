import { rankDistinct } from './distinct-values.ts';
import { sortWithOrder } from './sort.ts';

let sorted = new Float64Array(0);
let order = new Int32Array(0);

/**
 * Writes the ranks, from 1, of the first `count` values into `ranks`, which may be `values` itself. Ties
 * share their average rank. Returns the sum of t³ − t over the runs of t ties, so 0 means none. No NaN.
 */
export function averageRanks(values: Float64Array, ranks: Float64Array, count = values.length): number {
  if (rankDistinct(values, ranks, count)) return 0;
  if (count > sorted.length) {
    sorted = new Float64Array(count);
    order = new Int32Array(count);
  }
  for (let index = 0; index < count; index++) {
    sorted[index] = values[index];
    order[index] = index;
  }
  sortWithOrder(sorted, order, count);
  let tieSum = 0;
  for (let start = 0, end = 1; start < count; start = end++) {
    while (end < count && sorted[end] === sorted[start]) end++;
    for (let index = start; index < end; index++) ranks[order[index]] = (start + end + 1) / 2;
    const run = end - start;
    tieSum += run * run * run - run;
  }
  return tieSum;
}
