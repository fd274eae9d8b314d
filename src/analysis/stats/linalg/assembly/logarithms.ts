// The method and constants are those of fdlibm (Sun Microsystems 1993), as in V8's Math.log2, whose digits it gives.
// A value is 2^k × (1 + f) with f small, and ln(1 + f) is a series in f / (2 + f).

/** Added to a double, this carries into the exponent from about the root of two on. */
const CARRY: i64 = 0x00095f6400000000;
/** The bits of 2^52, whose last ones count in units. */
const UNITS: i64 = 0x4330000000000000;
const LEADING_HALF: i64 = -0x100000000;

// V8 builds a constant vector anew at each use, but keeps one that depends on an argument.
function kept(one: v128, value: f64): v128 {
  return f64x2.mul(one, f64x2.splat(value));
}

function line(x: v128, start: v128, slope: v128): v128 {
  return f64x2.add(start, f64x2.mul(slope, x));
}

/** Makes each value its f, and writes its k, or NaN where it has no logarithm, and f / (2 + f). */
function splitValues(at: usize, end: usize, exponents: usize, quotients: usize, one: v128): void {
  const zero = kept(one, 0), two = kept(one, 2), leastNormal = kept(one, f64.MIN_NORMAL_VALUE); // prettier-ignore
  const carry = v128.or(zero, i64x2.splat(CARRY));
  const units = v128.or(zero, i64x2.splat(UNITS));
  const bias = f64x2.add(units, f64x2.splat(1023));
  for (; at < end; at += 16, exponents += 16, quotients += 16) {
    const x = v128.load(at);
    const exponent = i64x2.shr_u(i64x2.add(x, carry), 52);
    const f = f64x2.sub(i64x2.add(i64x2.sub(x, i64x2.shl(exponent, 52)), one), one);
    // All ones is a NaN, and so is infinity less itself.
    const lacking = v128.or(f64x2.lt(x, leastNormal), f64x2.sub(x, x));
    v128.store(at, f);
    v128.store(exponents, v128.or(f64x2.sub(v128.or(exponent, units), bias), lacking));
    v128.store(quotients, f64x2.div(f, f64x2.add(two, f)));
  }
}

/** Makes each quotient into what ln(1 + f) has beyond f − f² / 2. */
function sumSeries(at: usize, end: usize, quotients: usize, one: v128): void {
  const half = kept(one, 0.5);
  const c1 = kept(one, 0.6666666666666735), c2 = kept(one, 0.3999999999940942); // prettier-ignore
  const c3 = kept(one, 0.2857142874366239), c4 = kept(one, 0.22222198432149784); // prettier-ignore
  const c5 = kept(one, 0.1818357216161805), c6 = kept(one, 0.15313837699209373); // prettier-ignore
  const c7 = kept(one, 0.14798198605116586);
  for (; at < end; at += 16, quotients += 16) {
    const f = v128.load(at);
    const s = v128.load(quotients);
    const s2 = f64x2.mul(s, s);
    const s4 = f64x2.mul(s2, s2);
    const even = f64x2.mul(s4, line(s4, c2, line(s4, c4, c6)));
    const series = line(s2, even, line(s4, c1, line(s4, c3, line(s4, c5, c7))));
    v128.store(quotients, f64x2.mul(line(f64x2.mul(half, f), series, f), s));
  }
}

function joinParts(at: usize, end: usize, exponents: usize, beyond: usize, one: v128): void {
  const half = kept(one, 0.5);
  const leadingHalf = v128.or(kept(one, 0), i64x2.splat(LEADING_HALF));
  // 1 / ln 2, in two parts.
  const toBaseTwo = kept(one, 1.4426950407214463), toBaseTwoRest = kept(one, 1.6751713164886512e-10); // prettier-ignore
  for (; at < end; at += 16, exponents += 16, beyond += 16) {
    const f = v128.load(at);
    const k = v128.load(exponents);
    const halfSquare = f64x2.mul(f64x2.mul(half, f), f);
    // The natural logarithm in two parts, of which the first is short enough to be multiplied exactly.
    const head = v128.and(f64x2.sub(f, halfSquare), leadingHalf);
    const tail = f64x2.add(f64x2.sub(f64x2.sub(f, head), halfSquare), v128.load(beyond));
    const exact = f64x2.mul(head, toBaseTwo);
    const rest = line(tail, f64x2.mul(f64x2.add(tail, head), toBaseTwoRest), toBaseTwo);
    const rough = f64x2.add(k, exact);
    v128.store(at, f64x2.add(rough, f64x2.add(rest, f64x2.add(f64x2.sub(k, rough), exact))));
  }
}

/**
 * Puts its log2 in the place of each value, or NaN where it is infinite or below 2^−1022. The length is rounded up
 * to even, and each spare has as much room. In one loop, each step would wait for the last and take twice as long.
 */
export function takeLogarithms(values: usize, length: usize, spare: usize, otherSpare: usize): void {
  const one = f64x2.splat(<f64>min<usize>(length, 1));
  const end = (values + length) << 3;
  splitValues(values << 3, end, spare << 3, otherSpare << 3, one);
  sumSeries(values << 3, end, otherSpare << 3, one);
  joinParts(values << 3, end, spare << 3, otherSpare << 3, one);
}

/** Makes each value into itself × its slope + its offset. The length is rounded up to even. */
export function stretchEach(values: usize, slopes: usize, offsets: usize, length: usize): void {
  for (let at: usize = 0; at < length << 3; at += 16) {
    const place = (values << 3) + at;
    v128.store(place, line(v128.load(place), v128.load((offsets << 3) + at), v128.load((slopes << 3) + at)));
  }
}
