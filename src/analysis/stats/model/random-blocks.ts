import type { Contrasts } from './contrasts.ts';
import { LinearModel, type Design } from './linear-model.ts';

const MOST_CORRELATION = 0.999;
/** The relative step by which a variance's dependence on a mean square is measured. */
const STEP = 1.01;

/**
 * The variances between and within blocks, from the mean squares that fitting the blocks explains and
 * leaves: method 3 of Henderson (1953). In a balanced design it equals REML.
 */
export class VarianceComponents {
  private readonly blockOf: Int32Array;
  private readonly blocked: LinearModel;
  private readonly pooled: LinearModel;
  private readonly weights: Float64Array;
  private readonly sums: Float64Array;
  private within = NaN;
  private between = NaN;
  /** How many samples a block has, in effect. */
  private size = NaN;

  constructor({ blockOf, columns }: Design) {
    this.blockOf = blockOf;
    this.blocked = new LinearModel({ blockOf, columns });
    this.pooled = new LinearModel({ blockOf: new Int32Array(blockOf.length), columns });
    this.weights = new Float64Array(blockOf.length);
    this.sums = new Float64Array(blockOf.length);
  }

  /** The correlation within blocks, which may be negative; NaN where the values cannot tell. */
  measure(values: Float64Array): number {
    const { blocked, pooled, weights } = this;
    let present = 0;
    for (let sample = 0; sample < values.length; sample++)
      present += weights[sample] = Number.isNaN(values[sample]) ? 0 : 1;
    if (present === 0) return NaN;
    const betweenDf = pooled.weigh(weights).df - blocked.weigh(weights).df;
    if (blocked.df < 1 || betweenDf < 1) return NaN;
    this.within = blocked.fit(values);
    this.between = (pooled.fit(values) * pooled.df - this.within * blocked.df) / betweenDf;
    let explained = this.squaredSums(weights) / present;
    for (let index = 0; index < pooled.rank; index++) explained += this.squaredSums(pooled.basis[index]);
    this.size = (present - explained) / betweenDf;
    return this.correlationAt(this.between);
  }

  /**
   * After `measure` gave a positive correlation: weighs the contrasts' model by it, and returns the fewest
   * degrees of freedom of any contrast, by Satterthwaite (1946).
   */
  weigh(contrasts: Contrasts, weights: Float64Array): number {
    const { blocked, pooled } = this;
    const [raised, variances] = [STEP * this.between, this.between].map((between) => {
      contrasts.model.weigh(weights, this.correlationAt(between));
      return contrasts.update().unscaledVariances.map((unscaled) => unscaled * this.totalAt(between));
    });
    let fewest = pooled.df;
    variances.forEach((variance, index) => {
      const share = (raised[index] / variance - 1) / (STEP - 1);
      const df = 1 / (share ** 2 / (pooled.df - blocked.df) + (1 - share) ** 2 / blocked.df);
      if (contrasts.estimable[index] && df < fewest) fewest = df;
    });
    return fewest;
  }

  private totalAt(between: number): number {
    return this.within + (between - this.within) / this.size;
  }

  private correlationAt(between: number): number {
    return Math.min(MOST_CORRELATION, 1 - this.within / this.totalAt(between));
  }

  private squaredSums(vector: Float64Array): number {
    const sums = this.sums.fill(0);
    for (let sample = 0; sample < vector.length; sample++) sums[this.blockOf[sample]] += vector[sample];
    return sums.reduce((total, sum) => total + sum * sum, 0);
  }
}
