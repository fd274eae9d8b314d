import type { Checkpoint } from '../../common/compute.ts';
import { mean, median } from './descriptives.ts';
import { borrowParts, positionOf, type Simd } from './linalg/simd.ts';
import { sortedPresent } from './sort.ts';

// Cleveland (1979), Robust locally weighted regression and smoothing scatterplots, Journal of the American
// Statistical Association 74, 829–836, with the shortcuts of his LOWESS program (1981), which R shares.
const ROBUST_PASSES = 3;
/** Points nearer than this share of the range to a fitted one are interpolated. */
const SKIP = 0.01;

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

/** The weighted straight line through the `size` points nearest to one, evaluated there. */
function fitAt({ simd, x, y, robustness, sums }: Points, point: number, size: number): number {
  const at = x[point];
  const left = firstFailing(
    Math.max(0, point - size),
    x.length - size,
    (from) => at - x[from] > x[from + size] - at,
  );
  const reach = Math.max(at - x[left], x[left + size - 1] - at);
  const end = firstFailing(left, x.length, (index) => x[index] - at <= reach);
  const [xAt, yAt, robustnessAt] = [x, y, robustness].map((part) => positionOf(part) + left);
  simd.addTaperedMoments(xAt, yAt, robustnessAt, end - left, at, reach, positionOf(sums));
  const [total, sumX, sumY, sumXX, sumXY] = sums;
  if (total <= 0) return y[point];
  const [meanX, meanY] = [sumX / total, sumY / total];
  const spread = sumXX / total - meanX * meanX;
  const hasSlope = Math.sqrt(spread) > 0.001 * (x[x.length - 1] - x[0]);
  return hasSlope ? meanY - (meanX * (sumXY / total - meanX * meanY)) / spread : meanY;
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
  const { simd, parts } = borrowParts([length + 1, length + 1, length + 1, 5]);
  // The sums take two points at a time, so one of no weight follows the last.
  const [x, y, robustness] = parts.map((part) => part.fill(0).subarray(0, length));
  const points = { simd, x, y, robustness: robustness.fill(1), sums: parts[3] };
  x.set(sorted);
  y.set(sorted.map((_, index) => unsortedY[order[index]]));
  const size = Math.min(length, Math.max(2, Math.floor(span * length + 1e-7)));
  const knots = knotsOf(x);
  for (let pass = 0; ; pass++) {
    checkpoint();
    const curve = indexedCurve({
      x: Float64Array.from(knots, (point) => x[point]),
      y: Float64Array.from(knots, (point) => fitAt(points, point, size)),
    });
    if (pass === ROBUST_PASSES) return curve;
    const misses = y.map((value, index) => Math.abs(value - curveAt(curve, x[index])));
    const reach = 6 * median(misses);
    if (reach <= 1e-7 * mean(misses)) return curve;
    robustness.set(misses.map((miss) => biweight(miss, reach)));
  }
}
