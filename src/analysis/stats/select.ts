import { quantile } from './descriptives.ts';

/** Moves the value of this rank to its sorted place, with none larger before it (Hoare's selection). No NaN. */
function select(values: Float64Array, rank: number): void {
  let low = 0;
  let high = values.length - 1;
  while (low < high) {
    const pivot = values[rank];
    let left = low;
    let right = high;
    while (left <= right) {
      while (values[left] < pivot) left++;
      while (values[right] > pivot) right--;
      if (left > right) break;
      const held = values[left];
      values[left++] = values[right];
      values[right--] = held;
    }
    if (right < rank) low = left;
    if (rank < left) high = right;
  }
}

function middleTwo(values: Float64Array): [lower: number, upper: number] {
  const upper = values.length >> 1;
  select(values, upper);
  if (values.length % 2 === 1) return [values[upper], values[upper]];
  let lower = values[0];
  for (let at = 1; at < upper; at++) if (values[at] > lower) lower = values[at];
  return [lower, values[upper]];
}

/** Without sorting, for long columns. It reorders the values, which have no NaN. NaN if there are none. */
export function medianInPlace(values: Float64Array): number {
  if (values.length === 0) return NaN;
  const [lower, upper] = middleTwo(values);
  return values.length % 2 === 1 ? upper : (lower + upper) / 2;
}

/** With the digits of `median`, and without sorting. The values stay as they are, and are finite. */
export function medianOfMany(values: Float64Array): number {
  return values.length === 0 ? NaN : quantile(middleTwo(values.slice()), 0.5);
}
