// Each function takes `spare` doubles, 16 more than it has values, and gives up where two values are close.

/** Two values are close within this share, which is more than a float's rounding. */
const CLOSE: f32 = 2.5e-7;
const TINY: f32 = 1e-37;

function total(counts: v128): i32 {
  const halves = i32x4.add(counts, v128.shuffle<i32>(counts, counts, 2, 3, 0, 1));
  return i32x4.extract_lane(halves, 0) + i32x4.extract_lane(halves, 1);
}

function limitsAt(place: usize): v128 {
  const values = v128.load(place);
  const margins = f32x4.add(f32x4.mul(f32x4.abs(values), f32x4.splat(CLOSE)), f32x4.splat(TINY));
  return f32x4.sub(values, margins);
}

/**
 * Counts how many of the floats at `start` lie clearly below each, and returns the address of these 32-bit counts, or
 * 0 where they do not make a whole order. Every pair is compared, so there is no branch to be mispredicted.
 */
function placesOf(start: usize, length: usize): usize {
  const end = start + 4 * length;
  const places = end + 64;
  for (let at = end; at < places; at += 4) store<f32>(at, NaN);
  let sums = i32x4.splat(0);
  for (let at = start, to = places; at < end; at += 64, to += 64) {
    const limits1 = limitsAt(at), limits2 = limitsAt(at + 16); // prettier-ignore
    const limits3 = limitsAt(at + 32), limits4 = limitsAt(at + 48); // prettier-ignore
    let below1 = i32x4.splat(0), below2 = below1, below3 = below1, below4 = below1; // prettier-ignore
    for (let other = start; other < end; other += 4) {
      const value = v128.load32_splat(other);
      // A comparison that holds gives −1.
      below1 = i32x4.sub(below1, f32x4.lt(value, limits1));
      below2 = i32x4.sub(below2, f32x4.lt(value, limits2));
      below3 = i32x4.sub(below3, f32x4.lt(value, limits3));
      below4 = i32x4.sub(below4, f32x4.lt(value, limits4));
    }
    v128.store(to, below1);
    v128.store(to, below2, 16);
    v128.store(to, below3, 32);
    v128.store(to, below4, 48);
    sums = i32x4.add(sums, i32x4.add(i32x4.add(below1, below2), i32x4.add(below3, below4)));
  }
  return <usize>total(sums) * 2 === length * (length - 1) ? places : 0;
}

function placeDoubles(values: usize, length: usize, spare: usize): usize {
  for (let at: usize = 0; at < length; at++)
    store<f32>((spare << 3) + 4 * at, f32(load<f64>((values + at) << 3)));
  return placesOf(spare << 3, length);
}

/** Writes the values to `target` in ascending order. */
export function sortDistinct(target: usize, values: usize, length: usize, spare: usize): bool {
  const places = placeDoubles(values, length, spare);
  for (let at: usize = 0; places && at < length; at++)
    store<f64>((target + load<u32>(places + 4 * at)) << 3, load<f64>((values + at) << 3));
  return places !== 0;
}

/** Writes the rank of each value, from 1, to `target`. */
export function rankDistinct(target: usize, values: usize, length: usize, spare: usize): bool {
  const places = placeDoubles(values, length, spare);
  for (let at: usize = 0; places && at < length; at++)
    store<f64>((target + at) << 3, f64(load<i32>(places + 4 * at) + 1));
  return places !== 0;
}

/** The sum of the ranks that the positive values have by size, or −1. It gives up on a 0 too. */
export function sumPositiveRanks(values: usize, length: usize, spare: usize): i32 {
  for (let at: usize = 0; at < length; at++) {
    const value = load<f64>((values + at) << 3);
    if (value === 0) return -1;
    store<f32>((spare << 3) + 4 * at, <f32>abs(value));
  }
  const places = placesOf(spare << 3, length);
  if (!places) return -1;
  let sum = 0;
  for (let at: usize = 0; at < length; at++)
    sum += i32(load<f64>((values + at) << 3) > 0) * (load<i32>(places + 4 * at) + 1);
  return sum;
}
