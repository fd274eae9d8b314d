import type { Checkpoint } from '../../common/compute.ts';
import { mean } from './descriptives.ts';
import { borrowParts, positionOf, type Simd } from './linalg/simd.ts';
import { medianOfMany } from './select.ts';
import { sortedPresent } from './sort.ts';

// Cleveland (1979), Robust locally weighted regression and smoothing scatterplots, Journal of the American
// Statistical Association 74, 829–836, with the shortcuts of his LOWESS program (1981), which R shares.
const ROBUST_PASSES = 3;
/** Points nearer than this share of the range to a fitted one are interpolated. */
const SKIP = 0.01;
const AT_ONCE = 4;

/** Straight lines between knots, and level beyond the ends. */
export interface Curve {
  x: Float64Array;
  y: Float64Array;
}

const CELLS = 1024;

/** A curve that is read millions of times: `knots` has the last knot before each of its equal cells. */
export interface IndexedCurve extends Curve {
  knots: Int32Array;
  cellsPerUnit: number;
}

export function indexedCurve({ x, y }: Curve): IndexedCurve {
  const cellsPerUnit = CELLS / (x[x.length - 1] - x[0]);
  const knots = new Int32Array(CELLS + 1);
  for (let cell = 0, knot = 0; cell <= CELLS; cell++) {
    while ((x[knot + 1] - x[0]) * cellsPerUnit < cell) knot++;
    knots[cell] = knot;
  }
  return { x, y, knots, cellsPerUnit };
}

export function curveAt({ x, y, knots, cellsPerUnit }: IndexedCurve, at: number): number {
  if (at <= x[0]) return y[0];
  if (at >= x[x.length - 1]) return y[x.length - 1];
  let low = knots[((at - x[0]) * cellsPerUnit) | 0];
  while (x[low + 1] <= at) low++;
  return y[low] + ((y[low + 1] - y[low]) * (at - x[low])) / (x[low + 1] - x[low]);
}

/** (1 − u²)², taken as 1 or 0 within a thousandth of either end. */
function biweight(distance: number, reach: number): number {
  if (distance <= 0.001 * reach) return 1;
  if (distance > 0.999 * reach) return 0;
  return (1 - (distance / reach) ** 2) ** 2;
}

function knotsOf(x: Float64Array): number[] {
  const skip = SKIP * (x[x.length - 1] - x[0]);
  const knots = [0];
  for (let point = 1; point < x.length; point++) {
    const last = x[knots[knots.length - 1]];
    if (x[point] > last && !(x[point + 1] <= last + skip)) knots.push(point);
  }
  return knots;
}

/** In the thread's scratch, and in the order of x. */
interface Points extends Curve {
  simd: Simd;
  robustness: Float64Array;
  /** What `addTaperedMoments` reads and writes. */
  fits: Float64Array;
  sums: Float64Array;
}

/** The first index from `low` on, and short of `high`, at which a test that has once failed always fails. */
function firstFailing(low: number, high: number, holds: (index: number) => boolean): number {
  while (low < high) {
    const middle = (low + high) >> 1;
    if (holds(middle)) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The `size` points nearest to one: the first, the one after the last, and the distance of the furthest. */
function nearestTo(
  x: Float64Array,
  point: number,
  size: number,
): { left: number; end: number; reach: number } {
  const at = x[point];
  const left = firstFailing(
    Math.max(0, point - size),
    x.length - size,
    (from) => at - x[from] > x[from + size] - at,
  );
  const reach = Math.max(at - x[left], x[left + size - 1] - at);
  return { left, reach, end: firstFailing(left, x.length, (index) => x[index] - at <= reach) };
}

/** For up to four knots: the weighted straight line through the points nearest to each, evaluated there. */
function fitAt({ simd, x, y, robustness, fits, sums }: Points, knots: number[], size: number): number[] {
  let [start, stop] = [x.length, 0];
  knots.forEach((point, lane) => {
    const { left, end, reach } = nearestTo(x, point, size);
    [start, stop] = [Math.min(start, left), Math.max(stop, end)];
    [x[point], reach, 0.001 * reach, 0.999 * reach, left].forEach((value, row) => {
      fits[row * AT_ONCE + lane] = value;
    });
  });
  const [xAt, yAt, robustnessAt, fitsAt, sumsAt] = [x, y, robustness, fits, sums].map(positionOf);
  simd.addTaperedMoments(xAt, yAt, robustnessAt, start, stop, fitsAt, sumsAt);
  return knots.map((point, lane) => {
    const [total, sumX, sumY, sumXX, sumXY] = [0, 1, 2, 3, 4].map((row) => sums[row * AT_ONCE + lane]);
    if (total <= 0) return y[point];
    const [meanX, meanY] = [sumX / total, sumY / total];
    const spread = sumXX / total - meanX * meanX;
    const hasSlope = Math.sqrt(spread) > 0.001 * (x[x.length - 1] - x[0]);
    return hasSlope ? meanY - (meanX * (sumXY / total - meanX * meanY)) / spread : meanY;
  });
}

function copyInOrder(values: Float64Array, order: Int32Array, target: Float64Array): void {
  for (let at = 0; at < order.length; at++) target[at] = values[order[at]];
}

/** The points lie in order, between the curve's first knot and its last. */
function measureMisses(
  x: Float64Array,
  y: Float64Array,
  knots: Float64Array,
  heights: Float64Array,
): Float64Array {
  const misses = new Float64Array(x.length);
  const last = knots.length - 1;
  for (let point = 0, low = 0; point < x.length; point++) {
    while (low < last && knots[low + 1] <= x[point]) low++;
    let height = heights[low];
    if (low < last)
      height += ((heights[low + 1] - height) * (x[point] - knots[low])) / (knots[low + 1] - knots[low]);
    misses[point] = Math.abs(y[point] - height);
  }
  return misses;
}

function weighMisses(misses: Float64Array, reach: number, weights: Float64Array): void {
  for (let at = 0; at < misses.length; at++) weights[at] = biweight(misses[at], reach);
}

/** Smooths y against x, each fit using the share `span` of the points. Points whose x is NaN are left out. */
export function lowess(
  unsortedX: Float64Array,
  unsortedY: Float64Array,
  span: number,
  checkpoint: Checkpoint = () => {},
): IndexedCurve {
  const { sorted, order } = sortedPresent(unsortedX);
  const { length } = sorted;
  const { simd, parts } = borrowParts([length, length, length, 5 * AT_ONCE, 5 * AT_ONCE]);
  const [x, y, robustness, fits, sums] = parts;
  const points = { simd, x, y, robustness: robustness.fill(1), fits: fits.fill(0), sums };
  x.set(sorted);
  copyInOrder(unsortedY, order, y);
  const size = Math.min(length, Math.max(2, Math.floor(span * length + 1e-7)));
  const knots = knotsOf(x);
  const places = Float64Array.from(knots, (point) => x[point]);
  for (let pass = 0; ; pass++) {
    checkpoint();
    const heights = new Float64Array(knots.length);
    for (let first = 0; first < knots.length; first += AT_ONCE)
      heights.set(fitAt(points, knots.slice(first, first + AT_ONCE), size), first);
    if (pass === ROBUST_PASSES) return indexedCurve({ x: places, y: heights });
    const misses = measureMisses(x, y, places, heights);
    const reach = 6 * medianOfMany(misses);
    if (reach <= 1e-7 * mean(misses)) return indexedCurve({ x: places, y: heights });
    weighMisses(misses, reach, robustness);
  }
}
