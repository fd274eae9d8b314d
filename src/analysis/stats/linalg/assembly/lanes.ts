// Eight vectors side by side: the eight values of one element, then those of the next. Each lane is worked
// through in order, so it gets the very digits of a plain loop. A `shared` vector is a plain one, the same for
// every lane. Here and in the other lane files, places are in bytes, and lengths count elements.
import { plusProduct, storeFour } from './pairs';

/** The bytes of one element. */
export const STEP: usize = 64;

export function stepOf(shared: bool): usize {
  return shared ? 8 : STEP;
}

/** The first two lanes of an element. */
export function leading(at: usize, shared: bool): v128 {
  return shared ? v128.load_splat<f64>(at) : v128.load(at);
}

/** Two later ones. V8 joins two uses of a shared value only if it is loaded once. */
export function later(at: usize, leading: v128, shared: bool): v128 {
  return shared ? leading : v128.load(at);
}

export function storeLanes(at: usize, first: v128, second: v128, third: v128, fourth: v128): void {
  storeFour(at, first, second);
  storeFour(at + 32, third, fourth);
}

export function dotLanes(sums: usize, x: usize, shared: bool, y: usize, length: usize): void {
  let sum1 = f64x2.splat(0), sum2 = sum1, sum3 = sum1, sum4 = sum1; // prettier-ignore
  for (const end = y + length * STEP; y < end; x += stepOf(shared), y += STEP) {
    const x1 = leading(x, shared);
    sum1 = plusProduct(sum1, x1, v128.load(y));
    sum2 = plusProduct(sum2, later(x + 16, x1, shared), v128.load(y, 16));
    sum3 = plusProduct(sum3, later(x + 32, x1, shared), v128.load(y, 32));
    sum4 = plusProduct(sum4, later(x + 48, x1, shared), v128.load(y, 48));
  }
  storeLanes(sums, sum1, sum2, sum3, sum4);
}

/** Takes `x`, times each lane's factor, from `target`. Then as `dotLanes`, of `next` and what is left. */
export function subtractLanes(
  target: usize,
  x: usize,
  shared: bool,
  factors: usize,
  next: usize,
  nextShared: bool,
  sums: usize,
  length: usize,
): void {
  const by1 = v128.load(factors), by2 = v128.load(factors, 16); // prettier-ignore
  const by3 = v128.load(factors, 32), by4 = v128.load(factors, 48); // prettier-ignore
  let sum1 = f64x2.splat(0), sum2 = sum1, sum3 = sum1, sum4 = sum1; // prettier-ignore
  for (const end = target + length * STEP; target < end; target += STEP) {
    const x1 = leading(x, shared);
    const left1 = f64x2.sub(v128.load(target), f64x2.mul(by1, x1));
    const left2 = f64x2.sub(v128.load(target, 16), f64x2.mul(by2, later(x + 16, x1, shared)));
    const left3 = f64x2.sub(v128.load(target, 32), f64x2.mul(by3, later(x + 32, x1, shared)));
    const left4 = f64x2.sub(v128.load(target, 48), f64x2.mul(by4, later(x + 48, x1, shared)));
    storeLanes(target, left1, left2, left3, left4);
    const next1 = leading(next, nextShared);
    sum1 = plusProduct(sum1, next1, left1);
    sum2 = plusProduct(sum2, later(next + 16, next1, nextShared), left2);
    sum3 = plusProduct(sum3, later(next + 32, next1, nextShared), left3);
    sum4 = plusProduct(sum4, later(next + 48, next1, nextShared), left4);
    x += stepOf(shared);
    next += stepOf(nextShared);
  }
  storeLanes(sums, sum1, sum2, sum3, sum4);
}

export function divideLanes(target: usize, divisors: usize, length: usize): void {
  const by1 = v128.load(divisors), by2 = v128.load(divisors, 16); // prettier-ignore
  const by3 = v128.load(divisors, 32), by4 = v128.load(divisors, 48); // prettier-ignore
  for (const end = target + length * STEP; target < end; target += STEP)
    storeLanes(
      target,
      f64x2.div(v128.load(target), by1),
      f64x2.div(v128.load(target, 16), by2),
      f64x2.div(v128.load(target, 32), by3),
      f64x2.div(v128.load(target, 48), by4),
    );
}

/** Per lane, as `mean` of descriptives.ts gives it: a second pass adds what the first lost to rounding. */
export function averageLanes(means: usize, values: usize, length: usize): void {
  const count = f64x2.splat(<f64>length);
  const zero = f64x2.splat(0);
  storeLanes(means, zero, zero, zero, zero);
  for (let pass = 0; pass < 2; pass++) {
    const mean1 = v128.load(means), mean2 = v128.load(means, 16); // prettier-ignore
    const mean3 = v128.load(means, 32), mean4 = v128.load(means, 48); // prettier-ignore
    let sum1 = zero, sum2 = zero, sum3 = zero, sum4 = zero; // prettier-ignore
    for (let at = values, end = values + length * STEP; at < end; at += STEP) {
      sum1 = f64x2.add(sum1, f64x2.sub(v128.load(at), mean1));
      sum2 = f64x2.add(sum2, f64x2.sub(v128.load(at, 16), mean2));
      sum3 = f64x2.add(sum3, f64x2.sub(v128.load(at, 32), mean3));
      sum4 = f64x2.add(sum4, f64x2.sub(v128.load(at, 48), mean4));
    }
    storeLanes(
      means,
      f64x2.add(mean1, f64x2.div(sum1, count)),
      f64x2.add(mean2, f64x2.div(sum2, count)),
      f64x2.add(mean3, f64x2.div(sum3, count)),
      f64x2.add(mean4, f64x2.div(sum4, count)),
    );
  }
}

/**
 * Fills one lane with a row's values at some 32-bit columns, each × its slope + its offset, which lie in pairs.
 * Returns 0 if one is missing, infinite or below `least`.
 */
export function fillLane(
  target: usize,
  row: usize,
  columns: usize,
  stretches: usize,
  length: usize,
  least: f64,
): bool {
  for (const end = columns + 4 * length; columns < end; columns += 4, stretches += 16, target += STEP) {
    const value = load<f64>(row + 8 * load<u32>(columns)) * load<f64>(stretches) + load<f64>(stretches, 8);
    if (!(value >= least && value <= f64.MAX_VALUE)) return false;
    store<f64>(target, value);
  }
  return true;
}
