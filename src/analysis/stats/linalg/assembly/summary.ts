function total(counts: v128): f64 {
  return f64(i64x2.extract_lane(counts, 0) + i64x2.extract_lane(counts, 1));
}

/**
 * Writes how many values are present, 0 and whole, and then the least, the greatest and the least above 0. The length
 * is rounded up to even.
 */
export function summariseValues(values: usize, length: usize, summary: usize): void {
  // V8 builds a constant vector anew at each use, but keeps one that depends on an argument.
  const zero = f64x2.splat(f64(length) * 0);
  const endless = f64x2.add(zero, f64x2.splat(Infinity));
  let present = zero, zeros = zero, whole = zero; // prettier-ignore
  let least = endless, most = f64x2.neg(endless), leastPositive = endless; // prettier-ignore
  for (let at = values << 3, end = (values + length) << 3; at < end; at += 16) {
    const x = v128.load(at);
    // A comparison that holds gives −1, and none holds of a NaN.
    present = i64x2.sub(present, f64x2.eq(x, x));
    zeros = i64x2.sub(zeros, f64x2.eq(x, zero));
    whole = i64x2.sub(whole, f64x2.eq(x, f64x2.floor(x)));
    least = f64x2.pmin(least, x);
    most = f64x2.pmax(most, x);
    leastPositive = f64x2.pmin(leastPositive, v128.or(x, f64x2.le(x, zero)));
  }
  const to = summary << 3;
  store<f64>(to, total(present));
  store<f64>(to, total(zeros), 8);
  store<f64>(to, total(whole), 16);
  store<f64>(to, min(f64x2.extract_lane(least, 0), f64x2.extract_lane(least, 1)), 24);
  store<f64>(to, max(f64x2.extract_lane(most, 0), f64x2.extract_lane(most, 1)), 32);
  store<f64>(to, min(f64x2.extract_lane(leastPositive, 0), f64x2.extract_lane(leastPositive, 1)), 40);
}
