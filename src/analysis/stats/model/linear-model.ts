/** A model with an intercept for each block (one block, or one per subject) and further columns. */
export interface Design {
  /** Per sample, from 0. */
  blockOf: Int32Array;
  /** Where missing values make some redundant, the later ones are dropped. */
  columns: Float64Array[];
  /** The blocks share one intercept, and the samples of a block are correlated: a random effect. */
  random?: boolean;
}

/** A column with less than this share of its length left by the earlier ones depends on them. */
export const DEPENDENT = 1e-7;

export function dot(first: Float64Array, second: Float64Array): number {
  let sum = 0;
  for (let index = 0; index < first.length; index++) sum += first[index] * second[index];
  return sum;
}

/** Takes the part along a unit vector out of `vector`, and returns its size. */
export function removeAlong(unit: Float64Array, vector: Float64Array): number {
  const size = dot(unit, vector);
  for (let index = 0; index < unit.length; index++) vector[index] -= size * unit[index];
  return size;
}

export function divide(vector: Float64Array, by: number): void {
  for (let index = 0; index < vector.length; index++) vector[index] /= by;
}

/**
 * Weighted least squares by modified Gram-Schmidt (Björck 1967). Blocks are taken out as means, so 500
 * subjects cost no more than one. A column that depends on the earlier ones is dropped, as R's lm does.
 */
export class LinearModel {
  /** Residual degrees of freedom. */
  df = 0;
  /** How many columns were kept. */
  rank = 0;
  /** Of the last fit, times the root of each weight. */
  readonly residuals: Float64Array;
  /** Orthonormal; the first `rank` span what the intercepts leave of the columns. */
  readonly basis: Float64Array[];
  /** The last fit's values along each basis vector. */
  readonly effects: Float64Array;
  /** Per column: its parts along the basis vectors before it. */
  readonly parts: Float64Array[];
  /** Per column: the length that those leave, or 0 if it was dropped. */
  readonly pivots: Float64Array;
  /** Per column: its whole weighted length. */
  readonly lengths: Float64Array;
  readonly weights: Float64Array;
  readonly roots: Float64Array;
  readonly blockWeights: Float64Array;

  private readonly design: Design;
  private readonly blockSizes: Float64Array;
  private readonly blockSums: Float64Array;
  /** With random blocks: the intercept as a unit vector. */
  private readonly intercept: Float64Array;
  /** Within random blocks, as last weighed. */
  correlation = 0;

  constructor(design: Design) {
    const samples = design.blockOf.length;
    const { length } = design.columns;
    this.design = design;
    this.residuals = new Float64Array(samples);
    this.weights = new Float64Array(samples);
    this.roots = new Float64Array(samples);
    this.intercept = new Float64Array(samples);
    this.blockWeights = new Float64Array(design.blockOf.reduce((most, block) => Math.max(most, block)) + 1);
    this.blockSizes = this.blockWeights.slice();
    this.blockSums = this.blockWeights.slice();
    this.basis = design.columns.map(() => new Float64Array(samples));
    this.parts = design.columns.map(() => new Float64Array(length));
    this.effects = new Float64Array(length);
    this.pivots = new Float64Array(length);
    this.lengths = new Float64Array(length);
    this.weigh(new Float64Array(samples).fill(1));
  }

  /** Prepares for fits with these weights, of which 0 leaves a sample out. `correlation` is within random blocks. */
  weigh(weights: Float64Array, correlation = 0): this {
    const { roots, blockWeights, blockSizes, basis } = this;
    const { blockOf, columns, random } = this.design;
    this.weights.set(weights);
    this.correlation = correlation;
    blockWeights.fill(0);
    blockSizes.fill(0);
    let present = 0;
    let blocks = 0;
    for (let sample = 0; sample < weights.length; sample++) {
      roots[sample] = Math.sqrt(weights[sample]);
      if (weights[sample] === 0) continue;
      present++;
      if (blockSizes[blockOf[sample]]++ === 0) blocks++;
      blockWeights[blockOf[sample]] += weights[sample];
    }
    if (random) {
      this.intercept.set(roots);
      this.whiten(this.intercept);
      divide(this.intercept, Math.sqrt(dot(this.intercept, this.intercept)));
    }
    this.rank = 0;
    for (let index = 0; index < columns.length; index++) {
      const column = columns[index];
      const vector = basis[this.rank];
      let whole = 0;
      for (let sample = 0; sample < column.length; sample++)
        whole += weights[sample] * column[sample] * column[sample];
      this.removeIntercepts(column, vector);
      for (let earlier = 0; earlier < this.rank; earlier++)
        this.parts[index][earlier] = removeAlong(basis[earlier], vector);
      const left = Math.sqrt(dot(vector, vector));
      this.lengths[index] = Math.sqrt(whole);
      this.pivots[index] = left > DEPENDENT * this.lengths[index] ? left : 0;
      if (this.pivots[index] === 0) continue;
      divide(vector, left);
      this.rank++;
    }
    this.df = present - (random ? 1 : blocks) - this.rank;
    return this;
  }

  /** Returns the variance of the residuals: NaN with no degrees of freedom. Values with weight 0 may be NaN. */
  fit(values: Float64Array): number {
    const { residuals } = this;
    this.removeIntercepts(values, residuals);
    const before = dot(residuals, residuals);
    for (let index = 0; index < this.rank; index++)
      this.effects[index] = removeAlong(this.basis[index], residuals);
    const left = dot(residuals, residuals);
    // What a perfect fit leaves is rounding, which must not pass for a very small variance.
    return this.df > 0 ? (left > 1e-26 * before ? left / this.df : 0) : NaN;
  }

  /** The share of its own fitted value that a sample decides, where the blocks are not random. */
  leverage(sample: number): number {
    let share = this.weights[sample] / this.blockWeights[this.design.blockOf[sample]];
    for (let index = 0; index < this.rank; index++) share += this.basis[index][sample] ** 2;
    return share;
  }

  /** An entry of the hat matrix: the share of `first`'s fitted value that `second` decides, both weighted and whitened. */
  hat(first: number, second: number): number {
    const { blockOf, random } = this.design;
    let share = 0;
    if (random) share = this.intercept[first] * this.intercept[second];
    else if (blockOf[first] === blockOf[second])
      share = (this.roots[first] * this.roots[second]) / this.blockWeights[blockOf[first]];
    for (let index = 0; index < this.rank; index++)
      share += this.basis[index][first] * this.basis[index][second];
    return share;
  }

  /** Multiplies by the inverse root of the correlation matrix, which takes out part of each block's mean (Fuller and Battese 1973). */
  private whiten(vector: Float64Array): void {
    const { blockSums, blockSizes, weights, correlation } = this;
    const { blockOf } = this.design;
    const within = Math.sqrt(1 - correlation);
    blockSums.fill(0);
    for (let sample = 0; sample < vector.length; sample++) blockSums[blockOf[sample]] += vector[sample];
    for (let block = 0; block < blockSums.length; block++)
      blockSums[block] *=
        (1 - within / Math.sqrt(1 + (blockSizes[block] - 1) * correlation)) / blockSizes[block];
    for (let sample = 0; sample < vector.length; sample++)
      if (weights[sample] > 0) vector[sample] = (vector[sample] - blockSums[blockOf[sample]]) / within;
  }

  private removeIntercepts(values: Float64Array, target: Float64Array): void {
    const { weights, roots, blockSums, blockWeights } = this;
    const { blockOf, random } = this.design;
    let first = 0;
    while (weights[first] === 0) first++;
    // Measuring from one of the values makes constants vanish exactly.
    const origin = values[first];
    blockSums.fill(0);
    for (let sample = 0; sample < target.length; sample++) {
      target[sample] = weights[sample] > 0 ? values[sample] - origin : 0;
      if (!random) blockSums[blockOf[sample]] += weights[sample] * target[sample];
    }
    for (let block = 0; block < blockSums.length; block++) blockSums[block] /= blockWeights[block] || 1;
    for (let sample = 0; sample < target.length; sample++)
      target[sample] = roots[sample] * (target[sample] - blockSums[blockOf[sample]]);
    if (!random) return;
    this.whiten(target);
    removeAlong(this.intercept, target);
  }
}

/** A column of 0 and 1 for each level but the first. */
export function indicatorColumns(levelOf: Int32Array): Float64Array[] {
  const last = levelOf.reduce((most, level) => Math.max(most, level));
  return Array.from({ length: last }, (_, index) =>
    Float64Array.from(levelOf, (level) => Number(level === index + 1)),
  );
}
