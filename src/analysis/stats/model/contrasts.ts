import { DEPENDENT, divide, dot, removeAlong, type LinearModel } from './linear-model.ts';

/** A weight for each of a design's first columns. */
export type Contrast = readonly number[];

/**
 * Contrasts of a model's coefficients, exact whatever the weights. Each is held as its direction in the
 * model's basis and its claim on the columns that were dropped: only one that claims nothing is estimable.
 */
export class Contrasts {
  /** The variance of each estimate, in units of the residual variance. */
  readonly unscaledVariances: Float64Array;
  /** Where 0, the estimate is what is left after dropping columns, and means nothing. */
  readonly estimable: Uint8Array;
  /** How many independent combinations of them are estimable. It is set by `span`. */
  jointDf = 0;

  readonly model: LinearModel;
  /** How many of them, from the first, are tested jointly. The rest are only estimated. */
  readonly tested: number;
  private readonly contrasts: readonly Contrast[];
  private readonly directions: Float64Array[];
  private readonly claims: Float64Array[];
  private readonly spanning: Float64Array[];

  constructor(model: LinearModel, contrasts: readonly Contrast[], tested = contrasts.length) {
    const vectors = (): Float64Array[] => contrasts.map(() => new Float64Array(model.pivots.length));
    this.model = model;
    this.tested = tested;
    this.contrasts = contrasts;
    this.directions = vectors();
    this.claims = vectors();
    this.spanning = vectors();
    this.unscaledVariances = new Float64Array(contrasts.length);
    this.estimable = new Uint8Array(contrasts.length);
    this.update();
  }

  /** To be called whenever the model is weighed anew. */
  update(): this {
    const { parts, pivots, lengths } = this.model;
    for (let index = 0; index < this.contrasts.length; index++) {
      const contrast = this.contrasts[index];
      const direction = this.directions[index].fill(0);
      const claim = this.claims[index].fill(0);
      let rank = 0;
      let squares = 0;
      this.estimable[index] = 1;
      for (let column = 0; column < pivots.length; column++) {
        let rest = column < contrast.length ? contrast[column] : 0;
        for (let earlier = 0; earlier < rank; earlier++) rest -= parts[column][earlier] * direction[earlier];
        if (pivots[column] > 0) {
          direction[rank] = rest / pivots[column];
          squares += direction[rank++] ** 2;
        } else if (Math.abs(rest) > DEPENDENT * lengths[column] * Math.sqrt(squares)) {
          claim[column] = rest;
          this.estimable[index] = 0;
        }
      }
      this.unscaledVariances[index] = squares;
    }
    return this;
  }

  /** In units of the residual variance. */
  unscaledCovariance(first: number, second: number): number {
    return dot(this.directions[first], this.directions[second]);
  }

  /** From the model's last fit. */
  estimate(index: number): number {
    return dot(this.directions[index], this.model.effects);
  }

  /** What one sample's weighted, whitened value is multiplied by in the estimate. */
  pullOf(index: number, sample: number): number {
    const { basis, rank } = this.model;
    let pull = 0;
    for (let at = 0; at < rank; at++) pull += this.directions[index][at] * basis[at][sample];
    return pull;
  }

  /** The same for every sample, scaled to a length of 1. */
  directionOf(index: number): Float64Array {
    const length = Math.sqrt(this.unscaledVariances[index]);
    return this.amongSamples(this.directions[index]).map((pull) => pull / length);
  }

  /** After `span`: orthonormal, and each with an entry for every sample. */
  jointDirections(): Float64Array[] {
    return this.spanning.slice(0, this.jointDf).map((direction) => this.amongSamples(direction));
  }

  private amongSamples(direction: Float64Array): Float64Array {
    const { basis, rank, residuals } = this.model;
    const pulls = new Float64Array(residuals.length);
    for (let at = 0; at < rank; at++)
      for (let sample = 0; sample < pulls.length; sample++)
        pulls[sample] += direction[at] * basis[at][sample];
    return pulls;
  }

  /** After `update`, prepares `jointSquares`. With the first group missing, differences among the others remain. */
  span(): this {
    const { directions, claims, spanning } = this;
    const claiming: { claim: Float64Array; direction: Float64Array }[] = [];
    this.jointDf = 0;
    for (let index = 0; index < this.tested; index++) {
      const direction = spanning[this.jointDf];
      direction.set(directions[index]);
      if (!this.estimable[index]) {
        const claim = claims[index].slice();
        for (const earlier of claiming) {
          const size = removeAlong(earlier.claim, claim);
          for (let at = 0; at < direction.length; at++) direction[at] -= size * earlier.direction[at];
        }
        const left = Math.sqrt(dot(claim, claim));
        if (left > DEPENDENT * Math.sqrt(dot(claims[index], claims[index]))) {
          claiming.push({ claim: claim.map((at) => at / left), direction: direction.map((at) => at / left) });
          continue;
        }
      }
      for (let earlier = 0; earlier < this.jointDf; earlier++) removeAlong(spanning[earlier], direction);
      const left = Math.sqrt(dot(direction, direction));
      if (!(left > DEPENDENT * Math.sqrt(this.unscaledVariances[index]))) continue;
      divide(direction, left);
      this.jointDf++;
    }
    return this;
  }

  /** The sum of squares that the contrasts explain together in the model's last fit. */
  jointSquares(): number {
    let squares = 0;
    for (let index = 0; index < this.jointDf; index++)
      squares += dot(this.spanning[index], this.model.effects) ** 2;
    return squares;
  }
}
