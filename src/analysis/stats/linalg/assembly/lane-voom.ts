// Voom's weights in lanes, with the digits of `weighValues` in shared/model/kernels.ts.
import { Layout } from './lane-layout';
import { STEP, storeLanes } from './lanes';

/** The bytes of a stretch of the trend: where it starts, its width, its height there and its rise. */
const STRETCH: usize = 32;

/** Writes each fitted log2 count, within the ends of the trend. */
function fitCounts(
  target: usize,
  values: usize,
  residuals: usize,
  offsets: usize,
  length: usize,
  from: f64,
  to: f64,
): void {
  const least = f64x2.splat(from), most = f64x2.splat(to); // prettier-ignore
  for (let at: usize = 0; at < length * STEP; at += STEP, offsets += 8) {
    const offset = v128.load_splat<f64>(offsets);
    const value = values + at, residual = residuals + at; // prettier-ignore
    storeLanes(
      target + at,
      within(least, most, f64x2.add(f64x2.sub(v128.load(value), v128.load(residual)), offset)),
      within(least, most, f64x2.add(f64x2.sub(v128.load(value, 16), v128.load(residual, 16)), offset)),
      within(least, most, f64x2.add(f64x2.sub(v128.load(value, 32), v128.load(residual, 32)), offset)),
      within(least, most, f64x2.add(f64x2.sub(v128.load(value, 48), v128.load(residual, 48)), offset)),
    );
  }
}

/** What an unused lane holds, even NaN, also comes out within them. */
function within(least: v128, most: v128, x: v128): v128 {
  return f64x2.pmin(most, f64x2.pmax(least, x));
}

/** Writes, as 32 bits in the place of each cell, where the stretch that holds each value lies. */
function findStretches(at: usize, end: usize, places: usize, trend: usize, cells: usize, perUnit: f64): void {
  const least = load<f64>(trend);
  for (; at < end; at += 8, places += 4) {
    const x = load<f64>(at);
    // The last bits of 2^52 count in units.
    const cell = <u32>reinterpret<u64>(floor((x - least) * perUnit) + 2 ** 52);
    let stretch = trend + STRETCH * load<u32>(cells + 4 * cell);
    // Few cells hold a second point, and a first one costs no branch.
    stretch += STRETCH * <usize>(load<f64>(stretch, STRETCH) <= x);
    while (load<f64>(stretch, STRETCH) <= x) stretch += STRETCH;
    store<u32>(places, stretch);
  }
}

/** Puts the trend's height in the place of each value. */
function readTrend(at: usize, end: usize, places: usize): void {
  for (; at < end; at += 16, places += 8) {
    const first = load<u32>(places), second = load<u32>(places, 4); // prettier-ignore
    const span1 = v128.load(first), span2 = v128.load(second); // prettier-ignore
    const climb1 = v128.load(first, 16), climb2 = v128.load(second, 16); // prettier-ignore
    const along = f64x2.sub(v128.load(at), v128.shuffle<f64>(span1, span2, 0, 2));
    const rise = f64x2.mul(v128.shuffle<f64>(climb1, climb2, 1, 3), along);
    const height = v128.shuffle<f64>(climb1, climb2, 0, 2);
    v128.store(at, f64x2.add(height, f64x2.div(rise, v128.shuffle<f64>(span1, span2, 1, 3))));
  }
}

function weightOf(root: v128, factor: v128, one: v128): v128 {
  return f64x2.mul(f64x2.div(one, f64x2.mul(f64x2.mul(f64x2.mul(root, root), root), root)), factor);
}

function invertFourthPowers(weights: usize, roots: usize, factors: usize, length: usize): void {
  const one = f64x2.splat(<f64>min<usize>(length, 1));
  for (const end = factors + 8 * length; factors < end; factors += 8, weights += STEP, roots += STEP) {
    const factor = v128.load_splat<f64>(factors);
    const first = weightOf(v128.load(weights), factor, one);
    const second = weightOf(v128.load(weights, 16), factor, one);
    const third = weightOf(v128.load(weights, 32), factor, one);
    const fourth = weightOf(v128.load(weights, 48), factor, one);
    storeLanes(weights, first, second, third, fourth);
    storeLanes(roots, f64x2.sqrt(first), f64x2.sqrt(second), f64x2.sqrt(third), f64x2.sqrt(fourth));
  }
}

/**
 * Writes the model's weights and their roots, from the `residuals` of an unweighted fit. Each sample has an offset
 * and a factor. The trend's last stretch is level, starts at `most`, and is followed by an endless start.
 */
export function weighLanesByTrend(
  model: Layout,
  values: usize,
  residuals: usize,
  offsets: usize,
  factors: usize,
  trend: usize,
  most: f64,
  cells: usize,
  cellsPerUnit: f64,
): void {
  const weights = model.weights, length = model.samples; // prettier-ignore
  fitCounts(weights, values, residuals, offsets, length, load<f64>(trend), most);
  findStretches(weights, weights + length * STEP, model.roots, trend, cells, cellsPerUnit);
  readTrend(weights, weights + length * STEP, model.roots);
  invertFourthPowers(weights, model.roots, factors, length);
}
