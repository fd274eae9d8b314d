// Eight vectors side by side: the eight values of one element, then those of the next. Each lane is
// worked through in order, so it gets the very digits of a plain loop. Lengths count elements.

/** The bytes of one element. */
const STEP: usize = 64;

export function dotLanes(sums: usize, x: usize, y: usize, length: usize): void {
  let first = f64x2.splat(0);
  let second = first;
  let third = first;
  let fourth = first;
  for (let a = x << 3, b = y << 3, end = a + length * STEP; a < end; a += STEP, b += STEP) {
    first = f64x2.add(first, f64x2.mul(v128.load(a), v128.load(b)));
    second = f64x2.add(second, f64x2.mul(v128.load(a, 16), v128.load(b, 16)));
    third = f64x2.add(third, f64x2.mul(v128.load(a, 32), v128.load(b, 32)));
    fourth = f64x2.add(fourth, f64x2.mul(v128.load(a, 48), v128.load(b, 48)));
  }
  v128.store(sums << 3, first);
  v128.store(sums << 3, second, 16);
  v128.store(sums << 3, third, 32);
  v128.store(sums << 3, fourth, 48);
}

/** Takes `x`, times each lane's factor, from `target`. Then as `dotLanes`, of `next` and what is left. */
export function subtractLanes(
  target: usize,
  x: usize,
  factors: usize,
  next: usize,
  sums: usize,
  length: usize,
): void {
  const by1 = v128.load(factors << 3), by2 = v128.load(factors << 3, 16); // prettier-ignore
  const by3 = v128.load(factors << 3, 32), by4 = v128.load(factors << 3, 48); // prettier-ignore
  let sum1 = f64x2.splat(0), sum2 = sum1, sum3 = sum1, sum4 = sum1; // prettier-ignore
  for (let at: usize = 0; at < length * STEP; at += STEP) {
    const to = (target << 3) + at, from = (x << 3) + at, other = (next << 3) + at; // prettier-ignore
    const left1 = f64x2.sub(v128.load(to), f64x2.mul(by1, v128.load(from)));
    const left2 = f64x2.sub(v128.load(to, 16), f64x2.mul(by2, v128.load(from, 16)));
    const left3 = f64x2.sub(v128.load(to, 32), f64x2.mul(by3, v128.load(from, 32)));
    const left4 = f64x2.sub(v128.load(to, 48), f64x2.mul(by4, v128.load(from, 48)));
    v128.store(to, left1);
    v128.store(to, left2, 16);
    v128.store(to, left3, 32);
    v128.store(to, left4, 48);
    sum1 = f64x2.add(sum1, f64x2.mul(v128.load(other), left1));
    sum2 = f64x2.add(sum2, f64x2.mul(v128.load(other, 16), left2));
    sum3 = f64x2.add(sum3, f64x2.mul(v128.load(other, 32), left3));
    sum4 = f64x2.add(sum4, f64x2.mul(v128.load(other, 48), left4));
  }
  v128.store(sums << 3, sum1);
  v128.store(sums << 3, sum2, 16);
  v128.store(sums << 3, sum3, 32);
  v128.store(sums << 3, sum4, 48);
}

export function divideLanes(target: usize, divisors: usize, length: usize): void {
  const by1 = v128.load(divisors << 3), by2 = v128.load(divisors << 3, 16); // prettier-ignore
  const by3 = v128.load(divisors << 3, 32), by4 = v128.load(divisors << 3, 48); // prettier-ignore
  for (let to = target << 3, end = to + length * STEP; to < end; to += STEP) {
    const first = v128.load(to), second = v128.load(to, 16); // prettier-ignore
    const third = v128.load(to, 32), fourth = v128.load(to, 48); // prettier-ignore
    v128.store(to, f64x2.div(first, by1));
    v128.store(to, f64x2.div(second, by2), 16);
    v128.store(to, f64x2.div(third, by3), 32);
    v128.store(to, f64x2.div(fourth, by4), 48);
  }
}

/** Adds `weights` × `x` of each element to its block's sums. `blockOf` has a 32-bit integer for each element. */
export function addToBlocks(sums: usize, weights: usize, x: usize, blockOf: usize, length: usize): void {
  for (
    let index: usize = 0, w = weights << 3, from = x << 3;
    index < length;
    index++, w += STEP, from += STEP
  ) {
    const to = (sums << 3) + load<u32>((blockOf << 3) + 4 * index) * STEP;
    v128.store(to, f64x2.add(v128.load(to), f64x2.mul(v128.load(w), v128.load(from))));
    v128.store(to, f64x2.add(v128.load(to, 16), f64x2.mul(v128.load(w, 16), v128.load(from, 16))), 16);
    v128.store(to, f64x2.add(v128.load(to, 32), f64x2.mul(v128.load(w, 32), v128.load(from, 32))), 32);
    v128.store(to, f64x2.add(v128.load(to, 48), f64x2.mul(v128.load(w, 48), v128.load(from, 48))), 48);
  }
}

export function divideEach(target: usize, divisors: usize, length: usize): void {
  for (let to = target << 3, by = divisors << 3, end = to + length * STEP; to < end; to += 16, by += 16)
    v128.store(to, f64x2.div(v128.load(to), v128.load(by)));
}

/** Writes `roots` × (`x` less its block's mean). */
export function centreLanes(
  target: usize,
  roots: usize,
  x: usize,
  means: usize,
  blockOf: usize,
  length: usize,
): void {
  for (let index: usize = 0; index < length; index++) {
    const mean = (means << 3) + load<u32>((blockOf << 3) + 4 * index) * STEP;
    const to = (target << 3) + index * STEP;
    const root = (roots << 3) + index * STEP;
    const from = (x << 3) + index * STEP;
    v128.store(to, f64x2.mul(v128.load(root), f64x2.sub(v128.load(from), v128.load(mean))));
    v128.store(to, f64x2.mul(v128.load(root, 16), f64x2.sub(v128.load(from, 16), v128.load(mean, 16))), 16);
    v128.store(to, f64x2.mul(v128.load(root, 32), f64x2.sub(v128.load(from, 32), v128.load(mean, 32))), 32);
    v128.store(to, f64x2.mul(v128.load(root, 48), f64x2.sub(v128.load(from, 48), v128.load(mean, 48))), 48);
  }
}

/** Writes each element's offset plus `x` less `y`. */
export function shiftLanes(target: usize, x: usize, y: usize, offsets: usize, length: usize): void {
  for (let at: usize = 0; at < length * STEP; at += 16) {
    const gap = f64x2.sub(v128.load((x << 3) + at), v128.load((y << 3) + at));
    v128.store((target << 3) + at, f64x2.add(gap, v128.load_splat<f64>((offsets + at / STEP) << 3)));
  }
}

/** Puts `curveAt` of lowess.ts in the place of each value. `last` is the index of the curve's last point. */
export function readCurve(
  values: usize,
  length: usize,
  x: usize,
  y: usize,
  knots: usize,
  last: usize,
  cellsPerUnit: f64,
): void {
  const least = load<f64>(x << 3);
  const most = load<f64>((x + last) << 3);
  const toY = (y - x) << 3;
  for (let place = values << 3, end = place + length * STEP; place < end; place += 8) {
    const at = load<f64>(place);
    if (at > least && at < most) {
      let low = (x + load<u32>((knots << 3) + 4 * <usize>(<i32>((at - least) * cellsPerUnit)))) << 3;
      // Few cells hold a second point, and a first one costs no branch.
      low += 8 * <usize>(load<f64>(low, 8) <= at);
      while (load<f64>(low, 8) <= at) low += 8;
      const rise = (load<f64>(low + toY, 8) - load<f64>(low + toY)) * (at - load<f64>(low));
      store<f64>(place, load<f64>(low + toY) + rise / (load<f64>(low, 8) - load<f64>(low)));
    } else if (at <= least) store<f64>(place, load<f64>(y << 3));
    else if (at >= most) store<f64>(place, load<f64>((y + last) << 3));
  }
}

/** Makes each value the inverse of its fourth power, times its element's factor. */
export function invertFourthPowers(values: usize, factors: usize, length: usize): void {
  for (let at: usize = 0; at < length * STEP; at += 16) {
    const root = v128.load((values << 3) + at);
    const inverse = f64x2.div(f64x2.splat(1), f64x2.mul(f64x2.mul(f64x2.mul(root, root), root), root));
    v128.store((values << 3) + at, f64x2.mul(inverse, v128.load_splat<f64>((factors + at / STEP) << 3)));
  }
}

/** Fills the lane that starts at `target` with a row's values at some 32-bit columns. Returns 0 if one is missing. */
export function fillLane(target: usize, row: usize, columns: usize, length: usize): bool {
  let to = target << 3;
  for (let at = columns << 3, end = at + 4 * length; at < end; at += 4, to += STEP) {
    const value = load<f64>((row + load<u32>(at)) << 3);
    if (isNaN(value)) return false;
    store<f64>(to, value);
  }
  return true;
}
