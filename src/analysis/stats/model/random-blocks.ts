import type { Contrasts } from './contrasts.ts';
import { LinearModel, type Design } from './linear-model.ts';

const MOST_CORRELATION = 0.999;
/** The relative step by which a variance's dependence on a mean square is measured. */
const STEP = 1.01;

/** NaN with no degrees of freedom. */
export interface MeanSquare {
  variance: number;
  df: number;
}

export interface MeanSquares {
  within: MeanSquare;
  between: MeanSquare;
}

/**
 * The variances between and within blocks, from the mean squares that fitting the blocks explains and
 * leaves: method 3 of Henderson (1953). In a balanced design it equals REML.
 */
export class VarianceComponents {
  private readonly blockOf: Int32Array;
  private readonly blocked: LinearModel;
  private readonly pooled: LinearModel;
  private readonly sums: Float64Array;
  /** How many samples a block has in effect, as last measured. */
  size = NaN;

  constructor({ blockOf, columns }: Design) {
    this.blockOf = blockOf;
    this.blocked = new LinearModel({ blockOf, columns });
    this.pooled = new LinearModel({ blockOf: new Int32Array(blockOf.length), columns });
    this.sums = new Float64Array(blockOf.length);
  }

  /** A weight of 0 leaves a value out. Others scale all of its variance, its block's part too. */
  measure(values: Float64Array, weights: Float64Array): MeanSquares {
    const { blocked, pooled } = this;
    const df = pooled.weigh(weights).df - blocked.weigh(weights).df;
    const within = blocked.fit(values);
    const squares = pooled.fit(values) * pooled.df - (blocked.df > 0 ? within * blocked.df : 0);
    const n = pooled.df + pooled.rank + 1;
    let explained = this.squaredSums(weights.map(Math.sqrt)) / weights.reduce((total, one) => total + one, 0);
    for (let index = 0; index < pooled.rank; index++) explained += this.squaredSums(pooled.basis[index]);
    this.size = (n - explained) / df;
    return {
      within: { variance: within, df: blocked.df },
      between: { variance: df > 0 ? Math.max(0, squares) / df : NaN, df },
    };
  }

  /**
   * After `measure`, whose mean squares may have been moderated since: weighs the contrasts' model by the correlation
   * that they imply. Returns one value's variance, with the fewest degrees of freedom of any contrast (Satterthwaite 1946).
   */
  weigh(contrasts: Contrasts, weights: Float64Array, { within, between }: MeanSquares): MeanSquare {
    if (!(between.variance > within.variance && Number.isFinite(this.size))) {
      contrasts.model.weigh(weights);
      contrasts.update();
      const known = [within, between].filter(({ variance }) => variance >= 0);
      const df = known.reduce((total, part) => total + part.df, 0);
      return { variance: known.reduce((total, part) => total + part.variance * part.df, 0) / df, df };
    }
    const totalAt = (raised: number): number =>
      within.variance + (raised * between.variance - within.variance) / this.size;
    const [raised, variances] = [totalAt(STEP), totalAt(1)].map((total) => {
      contrasts.model.weigh(weights, Math.min(MOST_CORRELATION, 1 - within.variance / total));
      return contrasts.update().unscaledVariances.map((unscaled) => unscaled * total);
    });
    let fewest = within.df + between.df;
    variances.forEach((variance, index) => {
      const share = (raised[index] / variance - 1) / (STEP - 1);
      const df = 1 / (share ** 2 / between.df + (1 - share) ** 2 / within.df);
      if (contrasts.estimable[index] && df < fewest) fewest = df;
    });
    return { variance: totalAt(1), df: fewest };
  }

  /** Of each block's sum. */
  squaredSums(vector: Float64Array): number {
    const sums = this.sums.fill(0);
    for (let sample = 0; sample < vector.length; sample++) sums[this.blockOf[sample]] += vector[sample];
    return sums.reduce((total, sum) => total + sum * sum, 0);
  }
}
