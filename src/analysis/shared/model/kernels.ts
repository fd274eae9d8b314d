import { defineKernel } from '../../../common/compute.ts';
import { RowCursor, type RowSource } from '../../prepare/read-rows.ts';
import { mean } from '../../stats/descriptives.ts';
import { curveAt, lowess, type Curve } from '../../stats/lowess.ts';
import { Contrasts, type Contrast } from '../../stats/model/contrasts.ts';
import { indicatorColumns, LinearModel, type Design } from '../../stats/model/linear-model.ts';
import { VarianceComponents } from '../../stats/model/random-blocks.ts';

/** Law et al. (2014): the root of the residual SD against the log2 count. */
export interface Voom {
  trend: Curve;
  /** Per unit: what to add to a log-CPM to make it a log2 count. */
  logMillions: Float64Array;
}

/** Shared, a row for each symbol. The df is NaN where there were too few values to fit. */
export interface Fits {
  variance: Float64Array;
  df: Float64Array;
  /** 1 where missing values leave a contrast confounded. */
  confounded: Int32Array;
  /** Per contrast. NaN where it cannot be estimated. */
  estimates: Float64Array[];
  unscaledVariances: Float64Array[];
  /** What the contrasts explain together, and its degrees of freedom. */
  jointSquares: Float64Array;
  jointDf: Int32Array;
}

interface Values {
  source: RowSource;
  /** Per unit, its column of the source. */
  columns: Int32Array;
  design: Design;
}

function gather(rows: RowCursor, row: number, columns: Int32Array, target: Float64Array): Float64Array {
  const start = rows.seek(row);
  for (let unit = 0; unit < columns.length; unit++) target[unit] = rows.values[start + columns[unit]];
  return target;
}

/** Writes each symbol's point of the mean-variance trend. */
export const voomPointsKernel = defineKernel(
  'voom-points',
  (input: Values & { points: Curve; meanLogMillions: number }) => {
    const rows = new RowCursor(input.source);
    const model = new LinearModel(input.design);
    const values = new Float64Array(input.columns.length);
    return (start, end) => {
      for (let row = start; row < end; row++) {
        gather(rows, row, input.columns, values);
        input.points.x[row] = mean(values) + input.meanLogMillions;
        if (!Number.isNaN(values[0])) input.points.y[row] = model.fit(values) ** 0.25;
      }
    };
  },
);

const VOOM_SPAN = 0.5;

export const voomTrendKernel = defineKernel(
  'voom-trend',
  ({ x, y }: Curve) =>
    () =>
      lowess(x, y, VOOM_SPAN),
);

/** Fills `weights` with 0 for a missing value, and otherwise with voom's weight or 1. `plain` is unweighted. */
export function weighValues(
  values: Float64Array,
  weights: Float64Array,
  plain: LinearModel,
  voom?: Voom,
): void {
  if (!voom) {
    for (let unit = 0; unit < values.length; unit++) weights[unit] = Number.isNaN(values[unit]) ? 0 : 1;
    return;
  }
  plain.fit(values);
  for (let unit = 0; unit < values.length; unit++) {
    const root = curveAt(voom.trend, values[unit] - plain.residuals[unit] + voom.logMillions[unit]);
    weights[unit] = 1 / (root * root * root * root);
  }
}

export interface Fitting extends Values {
  contrasts: readonly Contrast[];
  /** A symbol needs two values in each of two of these groups; with one group, three values. */
  groupOf: Int32Array;
  voom?: Voom;
  /** Per unit, the inverse of its group's variance. */
  groupWeights?: Float64Array;
  /** Within random blocks: one for all symbols, or each symbol's own. */
  correlation: number | 'own';
  /** Gives a confounded contrast the estimate that limma gives, by dropping the later terms. */
  keepsConfounded: boolean;
  fits: Fits;
}

class Fitter {
  private readonly input: Fitting;
  private readonly rows: RowCursor;
  private readonly values: Float64Array;
  private readonly weights: Float64Array;
  private readonly sizes: Int32Array;
  private readonly correlation: number;
  private readonly plain: LinearModel;
  /** Weighed once, for the symbols that have every value. */
  private readonly complete: Contrasts;
  private readonly weighted: Contrasts;
  private readonly components?: VarianceComponents;
  private unblocked?: Contrasts;
  private ownDf = NaN;

  constructor(input: Fitting) {
    const { design, contrasts, columns, groupWeights, correlation } = input;
    this.input = input;
    this.rows = new RowCursor(input.source);
    this.values = new Float64Array(columns.length);
    this.weights = new Float64Array(columns.length).fill(1);
    this.sizes = new Int32Array(input.groupOf.reduce((most, group) => Math.max(most, group)) + 1);
    this.correlation = correlation === 'own' ? 0 : correlation;
    this.plain = new LinearModel(design);
    const complete = new LinearModel(design).weigh(groupWeights ?? this.weights, this.correlation);
    this.complete = new Contrasts(complete, contrasts).span();
    this.weighted = new Contrasts(new LinearModel(design), contrasts);
    if (correlation === 'own') this.components = new VarianceComponents(design);
  }

  fitRow(row: number): void {
    const { fits, columns, keepsConfounded } = this.input;
    gather(this.rows, row, columns, this.values);
    const contrasts = this.weigh();
    fits.variance[row] = contrasts ? contrasts.model.fit(this.values) : NaN;
    fits.df[row] = contrasts ? this.ownDf || contrasts.model.df : NaN;
    for (let index = 0; index < fits.estimates.length; index++) {
      const isEstimable = contrasts?.estimable[index] === 1;
      const isGiven = contrasts !== undefined && (isEstimable || keepsConfounded);
      if (contrasts && !isEstimable) fits.confounded[row] = 1;
      fits.estimates[index][row] = isGiven ? contrasts.estimate(index) : NaN;
      fits.unscaledVariances[index][row] = isGiven ? contrasts.unscaledVariances[index] : NaN;
    }
    if (!contrasts) return;
    fits.jointSquares[row] = contrasts.jointSquares();
    fits.jointDf[row] = contrasts.jointDf;
  }

  /** How many values there are, or 0 where they are too few. */
  private countValues(): number {
    const { values, sizes } = this;
    const { groupOf } = this.input;
    let present = 0;
    let filled = 0;
    sizes.fill(0);
    for (let unit = 0; unit < values.length; unit++) {
      if (Number.isNaN(values[unit])) continue;
      present++;
      if (++sizes[groupOf[unit]] === 2) filled++;
    }
    return present === values.length || (sizes.length > 1 ? filled >= 2 : present >= 3) ? present : 0;
  }

  private weigh(): Contrasts | undefined {
    const { values, weights, weighted, components } = this;
    const { design, voom, groupWeights, keepsConfounded } = this.input;
    const present = this.countValues();
    this.ownDf = NaN;
    if (present === 0) return undefined;
    if (present === values.length && !voom && !components) return this.complete;
    weighValues(values, weights, this.plain, voom);
    if (groupWeights) for (let unit = 0; unit < weights.length; unit++) weights[unit] *= groupWeights[unit];
    if (components && components.measure(values) > 0) {
      this.ownDf = components.weigh(weighted, weights);
      return weighted.span();
    }
    weighted.model.weigh(weights, this.correlation);
    weighted.update().span();
    const isSwallowed = keepsConfounded && !weighted.estimable[0] && weighted.model.df === 0;
    return isSwallowed && design.blockOf.some((block) => block > 0) ? this.weighUnblocked() : weighted;
  }

  /** With no whole pair, the subjects would swallow the group. limma keeps the group and drops subjects. */
  private weighUnblocked(): Contrasts {
    const { design, contrasts } = this.input;
    const asked = Math.max(...contrasts.map(({ length }) => length));
    const columns = design.columns.toSpliced(asked, 0, ...indicatorColumns(design.blockOf));
    this.unblocked ??= new Contrasts(
      new LinearModel({ blockOf: new Int32Array(this.weights.length), columns }),
      contrasts,
    );
    this.unblocked.model.weigh(this.weights);
    return this.unblocked.update().span();
  }
}

export const fitSymbolsKernel = defineKernel('fit-symbols', (input: Fitting, checkpoint) => {
  const fitter = new Fitter(input);
  return (start, end) => {
    for (let row = start; row < end; row++) {
      checkpoint();
      fitter.fitRow(row);
    }
  };
});
