// Operations on runs of consecutive doubles.

function total(pair: v128): f64 {
  return f64x2.extract_lane(pair, 0) + f64x2.extract_lane(pair, 1);
}

export function dot(x: usize, y: usize, length: i32): f64 {
  x <<= 3;
  y <<= 3;
  let even = f64x2.splat(0);
  let odd = even;
  for (; length >= 4; length -= 4, x += 32, y += 32) {
    even = f64x2.add(even, f64x2.mul(v128.load(x), v128.load(y)));
    odd = f64x2.add(odd, f64x2.mul(v128.load(x, 16), v128.load(y, 16)));
  }
  let sum = total(f64x2.add(even, odd));
  for (; length > 0; length--, x += 8, y += 8) sum += load<f64>(x) * load<f64>(y);
  return sum;
}

/** target += factor · x */
export function addScaled(target: usize, x: usize, factor: f64, length: i32): void {
  target <<= 3;
  x <<= 3;
  const factors = f64x2.splat(factor);
  for (; length >= 4; length -= 4, target += 32, x += 32) {
    v128.store(target, f64x2.add(v128.load(target), f64x2.mul(factors, v128.load(x))));
    v128.store(target, f64x2.add(v128.load(target, 16), f64x2.mul(factors, v128.load(x, 16))), 16);
  }
  for (; length > 0; length--, target += 8, x += 8)
    store<f64>(target, load<f64>(target) + factor * load<f64>(x));
}

/**
 * One row of a symmetric matrix in a step of its reduction, read and written once. First the last step's
 * update, row −= uFactor · u + wFactor · w. Then its part in the next product: sums += factor · row, and
 * row · next is returned.
 */
export function updateAndMultiply(
  row: usize,
  u: usize,
  uFactor: f64,
  w: usize,
  wFactor: f64,
  next: usize,
  sums: usize,
  factor: f64,
  length: i32,
): f64 {
  const uFactors = f64x2.splat(uFactor);
  const wFactors = f64x2.splat(wFactor);
  const factors = f64x2.splat(factor);
  row <<= 3;
  u <<= 3;
  w <<= 3;
  next <<= 3;
  sums <<= 3;
  let products = f64x2.splat(0);
  let at: usize = 0;
  for (const end = ((<usize>length) >> 1) << 4; at < end; at += 16) {
    const both = f64x2.add(f64x2.mul(uFactors, v128.load(u + at)), f64x2.mul(wFactors, v128.load(w + at)));
    const pair = f64x2.sub(v128.load(row + at), both);
    v128.store(row + at, pair);
    v128.store(sums + at, f64x2.add(v128.load(sums + at), f64x2.mul(factors, pair)));
    products = f64x2.add(products, f64x2.mul(pair, v128.load(next + at)));
  }
  if (length % 2 === 0) return total(products);
  const last = load<f64>(row + at) - (uFactor * load<f64>(u + at) + wFactor * load<f64>(w + at));
  store<f64>(row + at, last);
  store<f64>(sums + at, load<f64>(sums + at) + factor * last);
  return total(products) + last * load<f64>(next + at);
}

/** Applies the reflection I − u·uᵀ to eight vectors that are interleaved. */
export function reflectEight(vectors: usize, u: usize, length: i32): void {
  vectors <<= 3;
  u <<= 3;
  const end = u + ((<usize>length) << 3);
  let first = f64x2.splat(0);
  let second = first;
  let third = first;
  let fourth = first;
  for (let from = u, at = vectors; from < end; from += 8, at += 64) {
    const value = v128.load64_splat(from);
    first = f64x2.add(first, f64x2.mul(value, v128.load(at)));
    second = f64x2.add(second, f64x2.mul(value, v128.load(at, 16)));
    third = f64x2.add(third, f64x2.mul(value, v128.load(at, 32)));
    fourth = f64x2.add(fourth, f64x2.mul(value, v128.load(at, 48)));
  }
  for (let from = u, at = vectors; from < end; from += 8, at += 64) {
    const value = v128.load64_splat(from);
    v128.store(at, f64x2.sub(v128.load(at), f64x2.mul(value, first)));
    v128.store(at, f64x2.sub(v128.load(at, 16), f64x2.mul(value, second)), 16);
    v128.store(at, f64x2.sub(v128.load(at, 32), f64x2.mul(value, third)), 32);
    v128.store(at, f64x2.sub(v128.load(at, 48), f64x2.mul(value, fourth)), 48);
  }
}
