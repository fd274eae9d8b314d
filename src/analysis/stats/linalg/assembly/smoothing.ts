import { plusProduct, storeFour } from './pairs';

/** The tricube of a point's distance as a share of the reach: 1 when `near`, and 0 unless it `counts`. */
function taper(distance: v128, reach: v128, near: v128, counts: v128, one: v128): v128 {
  const u = f64x2.div(distance, reach);
  const base = f64x2.sub(one, f64x2.mul(f64x2.mul(u, u), u));
  return v128.and(
    v128.bitselect(one, f64x2.mul(f64x2.mul(base, base), base), f64x2.le(distance, near)),
    counts,
  );
}

/**
 * For four fits of lowess.ts at once, over the points from `start` to `end`. `fits` has four of each: the place, the
 * reach, the distances that are near and far, and the first point. It writes four of each: the sum of the tricube
 * weights, each times its robustness, and the weighted sums of x, y, x² and xy, with x measured from the place.
 */
export function addTaperedMoments(
  x: usize,
  y: usize,
  robustness: usize,
  start: usize,
  end: usize,
  fits: usize,
  sums: usize,
): void {
  const own = fits << 3;
  const one = f64x2.splat(<f64>min<usize>(end, 1));
  const zero = f64x2.splat(0);
  let total1 = zero, x1 = zero, y1 = zero, xx1 = zero, xy1 = zero; // prettier-ignore
  let total2 = zero, x2 = zero, y2 = zero, xx2 = zero, xy2 = zero; // prettier-ignore
  for (let point = start; point < end; point++) {
    const index = f64x2.splat(<f64>(<i32>point));
    const across = v128.load_splat<f64>((x + point) << 3);
    const height = v128.load_splat<f64>((y + point) << 3);
    const robust = v128.load_splat<f64>((robustness + point) << 3);
    const offset1 = f64x2.sub(across, v128.load(own)), offset2 = f64x2.sub(across, v128.load(own, 16)); // prettier-ignore
    const gap1 = f64x2.abs(offset1), gap2 = f64x2.abs(offset2); // prettier-ignore
    const counts1 = v128.and(f64x2.le(gap1, v128.load(own, 96)), f64x2.le(v128.load(own, 128), index));
    const counts2 = v128.and(f64x2.le(gap2, v128.load(own, 112)), f64x2.le(v128.load(own, 144), index));
    const reach1 = v128.load(own, 32), reach2 = v128.load(own, 48), near1 = v128.load(own, 64), near2 = v128.load(own, 80); // prettier-ignore
    const weight1 = f64x2.mul(inline.always(taper(gap1, reach1, near1, counts1, one)), robust);
    const weight2 = f64x2.mul(inline.always(taper(gap2, reach2, near2, counts2, one)), robust);
    const lever1 = f64x2.mul(weight1, offset1), lever2 = f64x2.mul(weight2, offset2); // prettier-ignore
    total1 = f64x2.add(total1, weight1);
    total2 = f64x2.add(total2, weight2);
    x1 = f64x2.add(x1, lever1);
    x2 = f64x2.add(x2, lever2);
    y1 = plusProduct(y1, weight1, height);
    y2 = plusProduct(y2, weight2, height);
    xx1 = plusProduct(xx1, lever1, offset1);
    xx2 = plusProduct(xx2, lever2, offset2);
    xy1 = plusProduct(xy1, lever1, height);
    xy2 = plusProduct(xy2, lever2, height);
  }
  const to = sums << 3;
  storeFour(to, total1, total2);
  storeFour(to + 32, x1, x2);
  storeFour(to + 64, y1, y2);
  storeFour(to + 96, xx1, xx2);
  storeFour(to + 128, xy1, xy2);
}
