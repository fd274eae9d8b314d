// The last steps from a block of sums to a result. Lengths are rounded up to even.

export function takeRoots(at: usize, length: usize): void {
  for (let end = (at + length) << 3, pair = at << 3; pair < end; pair += 16)
    v128.store(pair, f64x2.sqrt(v128.load(pair)));
}

/** Makes ±1 of whatever lies further than `limit` from 0. */
export function snapToOne(at: usize, length: usize, limit: f64): void {
  const limits = f64x2.splat(limit);
  const ones = f64x2.splat(1);
  const signs = f64x2.splat(-0.0);
  for (let end = (at + length) << 3, pair = at << 3; pair < end; pair += 16) {
    const values = v128.load(pair);
    const beyond = f64x2.gt(f64x2.abs(values), limits);
    v128.store(pair, v128.bitselect(v128.or(v128.and(values, signs), ones), values, beyond));
  }
}

/** The rows of both blocks lie `stride` apart. */
export function transpose(target: usize, source: usize, height: usize, width: usize, stride: usize): void {
  const step = stride << 3;
  for (let column: usize = 0; column < width; column += 2) {
    let from = (source + column) << 3;
    let to = (target + column * stride) << 3;
    for (const end = to + (height << 3); to < end; to += 16, from += 2 * step) {
      const upper = v128.load(from);
      const lower = v128.load(from + step);
      v128.store(to, v128.shuffle<f64>(upper, lower, 0, 2));
      v128.store(to + step, v128.shuffle<f64>(upper, lower, 1, 3));
    }
  }
}
