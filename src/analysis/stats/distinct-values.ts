/**
 * Orders a row of 100 values several times faster than a sort can. Each function takes the first `count` values, with
 * no NaN, and gives up where they are too few or too many, or where two agree to about 7 digits.
 */
import { borrowRowScratch, type Scratch } from './linalg/simd.ts';

/** Below, an insertion sort is as quick. Above, the pairs are too many, and some two are likely to be close. */
const [FEWEST, MOST] = [16, 400];
const [TARGET, SPARE] = [MOST, 2 * MOST];

function scratchWith(values: Float64Array, count: number): Scratch | undefined {
  if (count < FEWEST || count > MOST) return undefined;
  const scratch = borrowRowScratch(SPARE + MOST + 16);
  scratch.heap.set(count === values.length ? values : values.subarray(0, count));
  return scratch;
}

/** In place. */
export function sortDistinct(values: Float64Array, count: number): boolean {
  const scratch = scratchWith(values, count);
  if (!scratch?.simd.sortDistinct(TARGET, 0, count, SPARE)) return false;
  values.set(scratch.heap.subarray(TARGET, TARGET + count));
  return true;
}

export function rankDistinct(values: Float64Array, ranks: Float64Array, count: number): boolean {
  const scratch = scratchWith(values, count);
  if (!scratch?.simd.rankDistinct(TARGET, 0, count, SPARE)) return false;
  ranks.set(scratch.heap.subarray(TARGET, TARGET + count));
  return true;
}

/** The signed-rank statistic, or −1. It is their sizes that must be distinct, and none 0. */
export function sumPositiveRanks(values: Float64Array, count: number): number {
  return scratchWith(values, count)?.simd.sumPositiveRanks(0, count, SPARE) ?? -1;
}
