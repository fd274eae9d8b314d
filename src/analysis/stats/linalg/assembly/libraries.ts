// The loops of magnitude-bins.ts and tmm.ts. Bins, places and marks are 32-bit integers, taken four at a time.
import { takeLogarithms } from './logarithms';

/** The first 19 bits of a positive double rise with it, by 128 steps for each doubling. */
const UNUSED_BITS = 13;
/** The bins begin at 2^−64, and the outermost take whatever lies beyond. */
const FIRST_STEP = (1023 - 64) * 128;

function integerAt(part: usize, index: i32): usize {
  return (part << 3) + ((<usize>index) << 2);
}

function doubleAt(part: usize, index: i32): usize {
  return (part + <usize>index) << 3;
}

/** Writes each number's bin, and for each of `bins` + 1 how many numbers lie before it. */
export function countIntoBins(numbers: usize, length: i32, binOf: usize, starts: usize, bins: i32): void {
  const firstStep = i32x4.splat(FIRST_STEP), lastBin = i32x4.splat(bins - 1), none = i32x4.splat(bins >> 31); // prettier-ignore
  for (let at = 0; at < length; at += 4) {
    const from = doubleAt(numbers, at);
    const highs = v128.shuffle<i32>(v128.load(from), v128.load(from, 16), 1, 3, 5, 7);
    const steps = i32x4.sub(i32x4.shr_s(highs, UNUSED_BITS), firstStep);
    v128.store(integerAt(binOf, at), i32x4.min_s(lastBin, i32x4.max_s(none, steps)));
  }
  memory.fill(starts << 3, 0, (bins + 1) << 2);
  for (let at = integerAt(binOf, 0), end = integerAt(binOf, length); at < end; at += 4) {
    const before = integerAt(starts, load<i32>(at));
    store<i32>(before, load<i32>(before, 4) + 1, 4);
  }
  for (let at = integerAt(starts, 0), end = integerAt(starts, bins), total = 0; at < end; at += 4)
    store<i32>(at, (total += load<i32>(at, 4)), 4);
}

/** Unmarks `isKept` outside the bins from `first` to `last`. Lists, and counts, the places in `ends` bins at each end. */
export function keepBins(
  binOf: usize,
  length: i32,
  first: i32,
  last: i32,
  ends: i32,
  isKept: usize,
  found: usize,
): i32 {
  const below = i32x4.splat(first - 1), above = i32x4.splat(last + 1); // prettier-ignore
  const innerBelow = i32x4.splat(first + ends - 1), innerAbove = i32x4.splat(last - ends + 1); // prettier-ignore
  let count = 0;
  for (let at = 0; at < length; at += 4) {
    const bins = v128.load(integerAt(binOf, at));
    const isInside = v128.and(i32x4.gt_s(bins, below), i32x4.gt_s(above, bins));
    const isInner = v128.and(i32x4.gt_s(bins, innerBelow), i32x4.gt_s(innerAbove, bins));
    v128.store(integerAt(isKept, at), v128.and(v128.load(integerAt(isKept, at)), isInside));
    for (let marks = i32x4.bitmask(v128.andnot(isInside, isInner)); marks !== 0; marks &= marks - 1)
      if (at + ctz(marks) < length) store<i32>(integerAt(found, count++), at + ctz(marks));
  }
  return count;
}

/** Lists the rows that both libraries have, with the ratio and the product of their shares. Returns how many. */
export function compareLibraries(
  counts: usize,
  size: f64,
  referenceShares: usize,
  length: i32,
  rows: usize,
  ratios: usize,
  abundances: usize,
): i32 {
  let n = 0;
  for (let row = 0; row < length; row++) {
    const share = load<f64>(doubleAt(counts, row)) / size;
    const other = load<f64>(doubleAt(referenceShares, row));
    store<f64>(doubleAt(ratios, n), share / other);
    store<f64>(doubleAt(abundances, n), share * other);
    store<i32>(integerAt(rows, n), row);
    n += (<i32>(share !== 0)) & (<i32>(other !== 0));
  }
  return n;
}

/** The mean log2 of the kept ratios, each weighted by the inverse of its variance; 0 of none. It spoils the lists. */
export function weighRatios(
  counts: usize,
  size: f64,
  referenceVariances: usize,
  length: i32,
  rows: usize,
  ratios: usize,
  isKept: usize,
  spare: usize,
): f64 {
  let n = 0;
  for (let at = 0; at < length; at++) {
    store<i32>(integerAt(rows, n), load<i32>(integerAt(rows, at)));
    store<f64>(doubleAt(ratios, n), load<f64>(doubleAt(ratios, at)));
    n += load<i32>(integerAt(isKept, at));
  }
  takeLogarithms(ratios, n, isKept, spare);
  let sum = 0.0;
  let weights = 0.0;
  for (let at = 0; at < n; at++) {
    const row = load<i32>(integerAt(rows, at));
    const count = load<f64>(doubleAt(counts, row));
    const variance = (1 - count / size) / count + load<f64>(doubleAt(referenceVariances, row));
    sum += load<f64>(doubleAt(ratios, at)) / variance;
    weights += 1 / variance;
  }
  return weights > 0 ? sum / weights : 0;
}
