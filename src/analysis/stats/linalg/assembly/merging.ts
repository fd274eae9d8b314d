// The passes of a clustering's merge that need no distance matrix. Runs of doubles may be written one past their end.

/** The first place of the lowest of some doubles, none of them NaN. */
export function placeOfLowest(at: usize, length: usize): usize {
  const start = at << 3;
  const end = start + (length << 3);
  let even = f64x2.splat(Infinity);
  let odd = even;
  for (at = start; at + 32 <= end; at += 32) {
    even = f64x2.pmin(even, v128.load(at));
    odd = f64x2.pmin(odd, v128.load(at, 16));
  }
  even = f64x2.pmin(even, odd);
  let lowest = min(f64x2.extract_lane(even, 0), f64x2.extract_lane(even, 1));
  for (; at < end; at += 8) lowest = min(lowest, load<f64>(at));
  for (at = start; at + 8 < end && load<f64>(at) !== lowest;) at += 8;
  return (at - start) >> 3;
}

/** x becomes the mean of x and y, with these weights. */
export function weighTogether(x: usize, y: usize, xWeight: f64, yWeight: f64, length: usize): void {
  const xWeights = f64x2.splat(xWeight);
  const yWeights = f64x2.splat(yWeight);
  const totals = f64x2.splat(xWeight + yWeight);
  x <<= 3;
  y <<= 3;
  for (const end = x + (length << 3); x < end; x += 16, y += 16) {
    const sums = f64x2.add(f64x2.mul(xWeights, v128.load(x)), f64x2.mul(yWeights, v128.load(y)));
    v128.store(x, f64x2.div(sums, totals));
  }
}

/** Makes −1 of every 32-bit integer that is `first` or `second`. It works on whole fours. */
export function forgetBoth(at: usize, length: usize, first: i32, second: i32): void {
  const firsts = i32x4.splat(first);
  const seconds = i32x4.splat(second);
  at <<= 3;
  for (const end = at + (length << 2); at < end; at += 16) {
    const values = v128.load(at);
    v128.store(at, v128.or(values, v128.or(i32x4.eq(values, firsts), i32x4.eq(values, seconds))));
  }
}

/** The first place from `from` on where x is below y, or else `length`. */
export function placeBelow(x: usize, y: usize, from: usize, length: usize): usize {
  while (from < length && !(load<f64>((x + from) << 3) < load<f64>((y + from) << 3))) from++;
  return from;
}
