import { borrowRowScratch } from './linalg/simd.ts';

/** Per value: what it is multiplied by, and what is then added. */
export interface Stretch {
  slopes: Float64Array;
  offsets: Float64Array;
}

/**
 * log2(value × slope + offset) of each, or NaN where there is none: over twice as fast as `Math.log2`.
 * They last until the next call on this thread.
 */
export function logarithmsOf(values: Float64Array, { slopes, offsets }: Stretch): Float64Array {
  const { length } = values;
  const room = length + 3;
  const { simd, heap } = borrowRowScratch(3 * room);
  heap.set(values);
  heap.set(slopes, room);
  heap.set(offsets, 2 * room);
  simd.stretchEach(0, room, 2 * room, length);
  simd.takeLogarithms(0, length, room, 2 * room);
  return heap.subarray(0, length);
}
