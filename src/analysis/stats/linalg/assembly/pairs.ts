export function plusProduct(sum: v128, x: v128, y: v128): v128 {
  return f64x2.add(sum, f64x2.mul(x, y));
}

/** In the other order, V8 would store the first pair and then both. */
export function storeFour(at: usize, first: v128, second: v128): void {
  v128.store(at, second, 16);
  v128.store(at, first);
}
