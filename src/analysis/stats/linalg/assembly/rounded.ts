// Panels rounded to 16-bit numbers, whose products come four times as fast as those of doubles.

/** 1.5 × 2⁵²: adding it to a small number leaves that, rounded and in two's complement, in the lowest bits. */
const ROUNDER: f64 = 6755399441055744;

function roundedBits(at: usize, scales: v128): v128 {
  const shifted = f64x2.add(f64x2.mul(v128.load(at), scales), f64x2.splat(ROUNDER));
  return v128.and(shifted, i64x2.splat(0xffff));
}

/**
 * Scales each vector of a panel of 4 × `depth` elements to `length` and rounds it into `target`, four
 * elements to a double's place. Their own lengths go to `norms`.
 */
export function roundPanel(target: usize, panel: usize, depth: usize, length: f64, norms: usize): void {
  for (let half: usize = 0; half < 32; half += 16) {
    const start = (panel << 3) + half;
    const end = start + (depth << 7);
    let even = f64x2.splat(0);
    let odd = even;
    for (let at = start; at < end; at += 64) {
      even = f64x2.add(even, f64x2.mul(v128.load(at), v128.load(at)));
      odd = f64x2.add(odd, f64x2.mul(v128.load(at, 32), v128.load(at, 32)));
    }
    const own = f64x2.sqrt(f64x2.add(even, odd));
    v128.store((norms << 3) + half, own);
    const scales = v128.and(f64x2.div(f64x2.splat(length), own), f64x2.gt(own, f64x2.splat(0)));
    for (let at = start, to = (target << 3) + half; at < end; at += 128, to += 32) {
      const low = v128.or(roundedBits(at, scales), i64x2.shl(roundedBits(at + 32, scales), 16));
      const high = v128.or(roundedBits(at + 64, scales), i64x2.shl(roundedBits(at + 96, scales), 16));
      v128.store(to, v128.or(low, i64x2.shl(high, 32)));
    }
  }
}

/** The highest of (|sum| + slack) × norm among an even `count` of sums, each held as two 32-bit halves. */
export function highestCeiling(sums: usize, norms: usize, count: i32, slack: f64): f64 {
  sums <<= 3;
  norms <<= 3;
  let highest = f64x2.splat(0);
  for (; count > 0; count -= 2, sums += 16, norms += 16) {
    const halves = v128.load(sums);
    const whole = i32x4.add(
      i32x4.shuffle(halves, halves, 0, 2, 0, 2),
      i32x4.shuffle(halves, halves, 1, 3, 1, 3),
    );
    const ceilings = f64x2.add(f64x2.convert_low_i32x4_s(i32x4.abs(whole)), f64x2.splat(slack));
    highest = f64x2.pmax(highest, f64x2.mul(ceilings, v128.load(norms)));
  }
  return max(f64x2.extract_lane(highest, 0), f64x2.extract_lane(highest, 1));
}
