/**
 * For a fit of lowess.ts at the place `at`: the tricube weights of `length` points, each times its robustness,
 * and the weighted sums of x, y, x² and xy, with x measured from `at`. The length is rounded up to even.
 */
export function addTaperedMoments(
  x: usize,
  y: usize,
  robustness: usize,
  length: usize,
  at: f64,
  reach: f64,
  sums: usize,
): void {
  const centre = f64x2.splat(at);
  const reaches = f64x2.splat(reach);
  const near = f64x2.splat(0.001 * reach);
  const far = f64x2.splat(0.999 * reach);
  const one = f64x2.splat(<f64>min<usize>(length, 1));
  let total = 0.0, sumX = 0.0, sumY = 0.0, sumXX = 0.0, sumXY = 0.0; // prettier-ignore
  for (let step: usize = 0; step < length << 3; step += 16) {
    const offset = f64x2.sub(v128.load((x << 3) + step), centre);
    const distance = f64x2.abs(offset);
    const u = f64x2.div(distance, reaches);
    const base = f64x2.sub(one, f64x2.mul(f64x2.mul(u, u), u));
    const tapered = v128.and(f64x2.mul(f64x2.mul(base, base), base), f64x2.le(distance, far));
    const taper = v128.bitselect(one, tapered, f64x2.le(distance, near));
    const weight = f64x2.mul(taper, v128.load((robustness << 3) + step));
    const height = v128.load((y << 3) + step);
    const lever = f64x2.mul(weight, offset);
    total = plusBoth(total, weight);
    sumX = plusBoth(sumX, lever);
    sumY = plusBoth(sumY, f64x2.mul(weight, height));
    sumXX = plusBoth(sumXX, f64x2.mul(lever, offset));
    sumXY = plusBoth(sumXY, f64x2.mul(lever, height));
  }
  store<f64>(sums << 3, total);
  store<f64>(sums << 3, sumX, 8);
  store<f64>(sums << 3, sumY, 16);
  store<f64>(sums << 3, sumXX, 24);
  store<f64>(sums << 3, sumXY, 32);
}

function plusBoth(sum: f64, pair: v128): f64 {
  return sum + f64x2.extract_lane(pair, 0) + f64x2.extract_lane(pair, 1);
}
