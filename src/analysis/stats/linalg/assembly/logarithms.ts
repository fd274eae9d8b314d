// The method and constants are those of fdlibm (Sun Microsystems 1993), as in V8's Math.log2, whose digits it gives.
// A value is 2^k × (1 + f) with f small, and ln(1 + f) is a series in f / (2 + f).
import { storeFour } from './pairs';

/** Added to a double, this carries into the exponent from about the root of two on. */
const CARRY: i64 = 0x00095f6400000000;
/** The bits of 2^52, whose last ones count in units. */
const UNITS: i64 = 0x4330000000000000;
const LEADING_HALF: i64 = -0x100000000;

// V8 builds a constant vector anew at each use, but keeps one that depends on an argument.
function kept(one: f64, value: f64): v128 {
  return f64x2.splat(one * value);
}

function keptBits(one: f64, bits: i64): v128 {
  return i64x2.splat(<i64>one * bits);
}

function line(x: v128, start: v128, slope: v128): v128 {
  return f64x2.add(start, f64x2.mul(slope, x));
}

/** Makes each value its f, and writes its k, or NaN where it has no logarithm, and f / (2 + f). */
function splitValues(at: usize, end: usize, exponents: usize, quotients: usize, unit: f64): void {
  const one = kept(unit, 1), two = kept(unit, 2), leastNormal = kept(unit, f64.MIN_NORMAL_VALUE); // prettier-ignore
  const carry = keptBits(unit, CARRY), units = keptBits(unit, UNITS); // prettier-ignore
  const bias = kept(unit, 2 ** 52 + 1023);
  for (; at < end; at += 32, exponents += 32, quotients += 32) {
    const x1 = v128.load(at), x2 = v128.load(at, 16); // prettier-ignore
    const e1 = i64x2.shr_u(i64x2.add(x1, carry), 52), e2 = i64x2.shr_u(i64x2.add(x2, carry), 52); // prettier-ignore
    const f1 = f64x2.sub(i64x2.add(i64x2.sub(x1, i64x2.shl(e1, 52)), one), one);
    const f2 = f64x2.sub(i64x2.add(i64x2.sub(x2, i64x2.shl(e2, 52)), one), one);
    // All ones is a NaN, and so is infinity less itself.
    const lacking1 = v128.or(f64x2.lt(x1, leastNormal), f64x2.sub(x1, x1));
    const lacking2 = v128.or(f64x2.lt(x2, leastNormal), f64x2.sub(x2, x2));
    storeFour(at, f1, f2);
    storeFour(
      exponents,
      v128.or(f64x2.sub(v128.or(e1, units), bias), lacking1),
      v128.or(f64x2.sub(v128.or(e2, units), bias), lacking2),
    );
    storeFour(quotients, f64x2.div(f1, f64x2.add(two, f1)), f64x2.div(f2, f64x2.add(two, f2)));
  }
}

function seriesOf(
  f: v128,
  s: v128,
  half: v128,
  c1: v128,
  c2: v128,
  c3: v128,
  c4: v128,
  c5: v128,
  c6: v128,
  c7: v128,
): v128 {
  const s2 = f64x2.mul(s, s);
  const s4 = f64x2.mul(s2, s2);
  const even = f64x2.mul(s4, line(s4, c2, line(s4, c4, c6)));
  const series = line(s2, even, line(s4, c1, line(s4, c3, line(s4, c5, c7))));
  return f64x2.mul(line(f64x2.mul(half, f), series, f), s);
}

/** Makes each quotient into what ln(1 + f) has beyond f − f² / 2. */
function sumSeries(at: usize, end: usize, quotients: usize, one: f64): void {
  const half = kept(one, 0.5);
  const c1 = kept(one, 0.6666666666666735), c2 = kept(one, 0.3999999999940942); // prettier-ignore
  const c3 = kept(one, 0.2857142874366239), c4 = kept(one, 0.22222198432149784); // prettier-ignore
  const c5 = kept(one, 0.1818357216161805), c6 = kept(one, 0.15313837699209373); // prettier-ignore
  const c7 = kept(one, 0.14798198605116586);
  for (; at < end; at += 32, quotients += 32) {
    storeFour(
      quotients,
      inline.always(seriesOf(v128.load(at), v128.load(quotients), half, c1, c2, c3, c4, c5, c6, c7)),
      inline.always(seriesOf(v128.load(at, 16), v128.load(quotients, 16), half, c1, c2, c3, c4, c5, c6, c7)),
    );
  }
}

function joined(
  f: v128,
  k: v128,
  beyond: v128,
  half: v128,
  leadingHalf: v128,
  toBaseTwo: v128,
  toBaseTwoRest: v128,
): v128 {
  const halfSquare = f64x2.mul(f64x2.mul(half, f), f);
  // The natural logarithm in two parts, of which the first is short enough to be multiplied exactly.
  const head = v128.and(f64x2.sub(f, halfSquare), leadingHalf);
  const tail = f64x2.add(f64x2.sub(f64x2.sub(f, head), halfSquare), beyond);
  const exact = f64x2.mul(head, toBaseTwo);
  const rest = line(tail, f64x2.mul(f64x2.add(tail, head), toBaseTwoRest), toBaseTwo);
  const rough = f64x2.add(k, exact);
  return f64x2.add(rough, f64x2.add(rest, f64x2.add(f64x2.sub(k, rough), exact)));
}

function joinParts(at: usize, end: usize, exponents: usize, beyond: usize, one: f64): void {
  const half = kept(one, 0.5);
  const leadingHalf = keptBits(one, LEADING_HALF);
  // 1 / ln 2, in two parts.
  const toBaseTwo = kept(one, 1.4426950407214463), toBaseTwoRest = kept(one, 1.6751713164886512e-10); // prettier-ignore
  for (; at < end; at += 32, exponents += 32, beyond += 32) {
    storeFour(
      at,
      inline.always(
        joined(
          v128.load(at),
          v128.load(exponents),
          v128.load(beyond),
          half,
          leadingHalf,
          toBaseTwo,
          toBaseTwoRest,
        ),
      ),
      inline.always(
        joined(
          v128.load(at, 16),
          v128.load(exponents, 16),
          v128.load(beyond, 16),
          half,
          leadingHalf,
          toBaseTwo,
          toBaseTwoRest,
        ),
      ),
    );
  }
}

/**
 * Puts its log2 in the place of each value, or NaN where it is infinite or below 2^−1022. The length is rounded up
 * to a four, and each spare has as much room. In one loop, each step would wait for the last and take twice as long.
 */
export function takeLogarithms(values: usize, length: usize, spare: usize, otherSpare: usize): void {
  const one = <f64>min<usize>(length, 1);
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
