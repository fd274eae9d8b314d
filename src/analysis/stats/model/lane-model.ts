import { borrowScratch, positionOf, type Simd } from '../linalg/simd.ts';
import { DEPENDENT, type Design, type LinearModel } from './linear-model.ts';

export const LANES = 8;

/** Hands out parts of one scratch, each of so many elements in every lane. */
export interface LaneRoom {
  simd: Simd;
  take: (elements: number) => Float64Array;
  /** Copies plain values in, and returns their position. */
  place: (values: Float64Array | Int32Array) => number;
}

/** For `models` models of a design, and `spare` elements of the caller's own. */
export function borrowLanes({ blockOf, columns }: Design, models: number, spare: number): LaneRoom {
  const each = (2 * columns.length + 8) * blockOf.length + (columns.length + 2) ** 2;
  const { simd, heap } = borrowScratch(LANES * (models * each + spare));
  let free = 0;
  const take = (elements: number): Float64Array => heap.subarray(free, (free += LANES * elements));
  function place(values: Float64Array | Int32Array): number {
    const room = take(Math.ceil(values.length / LANES));
    (values instanceof Int32Array ? new Int32Array(room.buffer, room.byteOffset) : room).set(values);
    return positionOf(room);
  }
  return { simd, take, place };
}

/**
 * `LinearModel` for eight symbols at once, with its very digits, in the usual case: the blocks are not
 * random, and every weight is above 0. In a vector, a sample's eight values lie side by side.
 */
export class LaneModel {
  /** To be filled before `weigh`. */
  readonly weights: Float64Array;
  /** Of the last fit, times the root of each weight. */
  readonly residuals: Float64Array;
  /** Per lane, of the last fit. */
  readonly variances = new Float64Array(LANES);
  /** Per lane: 0 where a column comes near to depending on the others. That takes a `LinearModel`. */
  readonly isFullRank = new Uint8Array(LANES);
  readonly df: number;

  private readonly simd: Simd;
  private readonly samples: number;
  private readonly blocks: number;
  private readonly blockOf: number;
  /** Each measured from its first value. */
  private readonly columns: Float64Array[];
  /** Per column, the greatest size of a value. */
  private readonly reaches: number[];
  private readonly basis: Float64Array[];
  private readonly parts: Float64Array[][];
  private readonly pivots: Float64Array[];
  private readonly effects: Float64Array[];
  private readonly ones: Float64Array;
  private readonly roots: Float64Array;
  private readonly blockWeights: Float64Array;
  private readonly blockMeans: Float64Array;
  private readonly before: Float64Array;
  private readonly left: Float64Array;

  constructor({ blockOf, columns }: Design, { simd, take, place }: LaneRoom) {
    const samples = blockOf.length;
    this.simd = simd;
    this.samples = samples;
    this.blocks = blockOf.reduce((most, block) => Math.max(most, block)) + 1;
    this.df = samples - this.blocks - columns.length;
    this.blockOf = place(blockOf);
    this.columns = columns.map((column) => {
      const lanes = take(samples);
      column.forEach((value, sample) => lanes.fill(value - column[0], sample * LANES, (sample + 1) * LANES));
      return lanes;
    });
    this.reaches = columns.map((column) =>
      column.reduce((most, value) => Math.max(most, Math.abs(value)), 0),
    );
    this.basis = columns.map(() => take(samples));
    this.parts = columns.map((_, index) => Array.from({ length: index }, () => take(1)));
    this.pivots = columns.map(() => take(1));
    this.effects = columns.map(() => take(1));
    this.ones = take(samples).fill(1);
    this.weights = take(samples).fill(1);
    this.roots = take(samples);
    this.residuals = take(samples);
    this.blockWeights = take(this.blocks);
    this.blockMeans = take(this.blocks);
    this.before = take(1);
    this.left = take(1);
    this.weigh();
  }

  weigh(): void {
    const { simd, samples, weights, roots, basis, isFullRank, left: totalWeights } = this;
    roots.set(weights);
    simd.takeRoots(positionOf(roots), roots.length);
    this.sumByBlock(this.blockWeights, this.ones);
    this.dot(totalWeights, weights, this.ones);
    isFullRank.fill(1);
    for (let index = 0; index < basis.length; index++) {
      const pivots = this.pivots[index];
      this.removeIntercepts(this.columns[index], basis[index]);
      this.removeAlongBasis(basis[index], this.parts[index], pivots);
      simd.takeRoots(positionOf(pivots), LANES);
      simd.divideLanes(positionOf(basis[index]), positionOf(pivots), samples);
      for (let lane = 0; lane < LANES; lane++) {
        const longest = this.reaches[index] * Math.sqrt(totalWeights[lane]);
        if (!(pivots[lane] > 2 * DEPENDENT * longest)) isFullRank[lane] = 0;
      }
    }
  }

  /** `values` lie in the same scratch. */
  fit(values: Float64Array): void {
    const { residuals, before, left, df } = this;
    residuals.set(values);
    this.subtract(residuals, this.ones, values, this.ones, left);
    this.removeIntercepts(residuals, residuals);
    this.dot(before, residuals, residuals);
    this.removeAlongBasis(residuals, this.effects, left);
    for (let lane = 0; lane < LANES; lane++)
      this.variances[lane] = df > 0 ? (left[lane] > 1e-26 * before[lane] ? left[lane] / df : 0) : NaN;
  }

  /** Per lane, as `mean` gives it. It takes the place of the residuals, and lasts until the next fit. */
  meansOf(values: Float64Array): Float64Array {
    const { residuals, ones, before: means, left: excess, samples } = this;
    this.dot(means, values, ones);
    for (let lane = 0; lane < LANES; lane++) means[lane] /= samples;
    residuals.set(values);
    this.subtract(residuals, ones, means, ones, excess);
    for (let lane = 0; lane < LANES; lane++) means[lane] += excess[lane] / samples;
    return means;
  }

  /** Gives `model` all that contrasts need of one lane's fit. */
  copyLane(lane: number, model: LinearModel): void {
    for (let index = 0; index < this.pivots.length; index++) {
      model.pivots[index] = this.pivots[index][lane];
      model.effects[index] = this.effects[index][lane];
      for (let earlier = 0; earlier < index; earlier++)
        model.parts[index][earlier] = this.parts[index][earlier][lane];
    }
  }

  private dot(sums: Float64Array, first: Float64Array, second: Float64Array): void {
    this.simd.dotLanes(positionOf(sums), positionOf(first), positionOf(second), this.samples);
  }

  private subtract(
    target: Float64Array,
    x: Float64Array,
    factors: Float64Array,
    next: Float64Array,
    sums: Float64Array,
  ): void {
    this.simd.subtractLanes(
      positionOf(target),
      positionOf(x),
      positionOf(factors),
      positionOf(next),
      positionOf(sums),
      this.samples,
    );
  }

  /** Along as many of the basis as there are `sizes`, which it writes, and then the `squares` of what is left. */
  private removeAlongBasis(vector: Float64Array, sizes: Float64Array[], squares: Float64Array): void {
    const { basis } = this;
    const last = sizes.length - 1;
    if (last < 0) return this.dot(squares, vector, vector);
    this.dot(sizes[0], basis[0], vector);
    for (let index = 0; index < last; index++)
      this.subtract(vector, basis[index], sizes[index], basis[index + 1], sizes[index + 1]);
    this.subtract(vector, basis[last], sizes[last], vector, squares);
  }

  private sumByBlock(sums: Float64Array, values: Float64Array): void {
    const { simd, weights, blockOf, samples } = this;
    simd.addToBlocks(positionOf(sums.fill(0)), positionOf(weights), positionOf(values), blockOf, samples);
  }

  private removeIntercepts(values: Float64Array, target: Float64Array): void {
    const { simd, roots, blockOf, samples } = this;
    const means = positionOf(this.blockMeans);
    this.sumByBlock(this.blockMeans, values);
    simd.divideEach(means, positionOf(this.blockWeights), this.blocks);
    simd.centreLanes(positionOf(target), positionOf(roots), positionOf(values), means, blockOf, samples);
  }
}
