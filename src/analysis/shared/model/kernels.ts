import { defineKernel, type Checkpoint } from '../../../common/compute.ts';
import { RowCursor } from '../../prepare/read-rows.ts';
import { mean } from '../../stats/descriptives.ts';
import { curveAt, lowess, type Curve } from '../../stats/lowess.ts';
import { Contrasts, type Contrast } from '../../stats/model/contrasts.ts';
import { LANES, type LaneModel } from '../../stats/model/lane-model.ts';
import { indicatorColumns, LinearModel } from '../../stats/model/linear-model.ts';
import { LaneRows, type Values, type Voom } from './lane-rows.ts';

export type { Voom };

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
  /** Only where subjects are random: of two values of one subject. */
  correlation?: Float64Array;
}

function gather(rows: RowCursor, row: number, columns: Int32Array, target: Float64Array): Float64Array {
  const start = rows.seek(row);
  for (let unit = 0; unit < columns.length; unit++) target[unit] = rows.values[start + columns[unit]];
  return target;
}

type Measuring = Values & { points: Curve; meanLogMillions: number };

class VoomPoints {
  private readonly input: Measuring;
  private readonly rows: RowCursor;
  private readonly values: Float64Array;
  private readonly model: LinearModel;
  private readonly lanes?: LaneRows;

  constructor(input: Measuring) {
    this.input = input;
    this.rows = new RowCursor(input.source);
    this.values = new Float64Array(input.columns.length);
    this.model = new LinearModel(input.design);
    this.lanes = LaneRows.of(input);
  }

  write(start: number, end: number): void {
    const { values, lanes } = this;
    const { columns, points, meanLogMillions } = this.input;
    for (let row = start; row < end; row++) {
      if (lanes?.add(row)) {
        if (lanes.isFull) this.writeLanes(lanes);
        continue;
      }
      points.x[row] = mean(gather(this.rows, row, columns, values)) + meanLogMillions;
      if (!Number.isNaN(values[0])) points.y[row] = this.model.fit(values) ** 0.25;
    }
    if (lanes?.count) this.writeLanes(lanes);
  }

  private writeLanes(lanes: LaneRows): void {
    const { points, meanLogMillions } = this.input;
    const count = lanes.fit();
    const means = lanes.meansOfValues();
    for (let lane = 0; lane < count; lane++) {
      points.x[lanes.rows[lane]] = means[lane] + meanLogMillions;
      points.y[lanes.rows[lane]] = lanes.model.variances[lane] ** 0.25;
    }
  }
}

/** Writes each symbol's point of the mean-variance trend. */
export const voomPointsKernel = defineKernel('voom-points', (input: Measuring) => {
  const points = new VoomPoints(input);
  return (start, end) => points.write(start, end);
});

const VOOM_SPAN = 0.5;

export const voomTrendKernel = defineKernel(
  'voom-trend',
  ({ x, y }: Curve, checkpoint) =>
    () =>
      lowess(x, y, VOOM_SPAN, checkpoint),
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

export interface Reading extends Values {
  /** A symbol needs two values in each of two of these groups; with one group, three values. */
  groupOf: Int32Array;
  voom?: Voom;
  /** Per unit, the inverse of its group's variance. */
  groupWeights?: Float64Array;
}

/** One symbol's values and their weights. It is refilled for each symbol. */
export class WeighedRow {
  readonly values: Float64Array;
  readonly weights: Float64Array;
  private readonly input: Reading;
  private readonly rows: RowCursor;
  private readonly sizes: Int32Array;
  private readonly plain: LinearModel;

  constructor(input: Reading) {
    this.input = input;
    this.rows = new RowCursor(input.source);
    this.values = new Float64Array(input.columns.length);
    this.weights = new Float64Array(input.columns.length);
    this.sizes = new Int32Array(input.groupOf.reduce((most, group) => Math.max(most, group)) + 1);
    this.plain = new LinearModel(input.design);
  }

  /** Returns how many values there are, or 0 where they are too few. */
  read(row: number): number {
    const { values, sizes } = this;
    const { groupOf, columns } = this.input;
    gather(this.rows, row, columns, values);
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

  weigh(): Float64Array {
    const { weights } = this;
    const { voom, groupWeights } = this.input;
    weighValues(this.values, weights, this.plain, voom);
    if (groupWeights) for (let unit = 0; unit < weights.length; unit++) weights[unit] *= groupWeights[unit];
    return weights;
  }
}

/** Writes what the contrasts' model last fitted; with none, that the symbol has too few values. */
export function writeContrasts(
  fits: Fits,
  row: number,
  contrasts?: Contrasts,
  keepsConfounded = false,
): void {
  for (let index = 0; index < fits.estimates.length; index++) {
    const isEstimable = contrasts?.estimable[index] === 1;
    const isGiven = contrasts !== undefined && (isEstimable || keepsConfounded);
    if (contrasts && !isEstimable && index < contrasts.tested) fits.confounded[row] = 1;
    fits.estimates[index][row] = isGiven ? contrasts.estimate(index) : NaN;
    fits.unscaledVariances[index][row] = isGiven ? contrasts.unscaledVariances[index] : NaN;
  }
  if (!contrasts) {
    fits.variance[row] = fits.df[row] = NaN;
    return;
  }
  fits.jointSquares[row] = contrasts.jointSquares();
  fits.jointDf[row] = contrasts.jointDf;
}

function writeLane(fits: Fits, row: number, model: LaneModel, lane: number): void {
  for (let index = 0; index < fits.estimates.length; index++) {
    fits.estimates[index][row] = model.estimates[index * LANES + lane];
    fits.unscaledVariances[index][row] = model.unscaledVariances[index * LANES + lane];
  }
  fits.variance[row] = model.variances[lane];
  fits.df[row] = model.df;
  fits.jointSquares[row] = model.jointSquares[lane];
  fits.jointDf[row] = model.jointDf[lane];
}

interface Fitting extends Reading {
  contrasts: readonly Contrast[];
  tested: number;
  /** Gives a confounded contrast the estimate that limma gives, by dropping the later terms. */
  keepsConfounded: boolean;
  fits: Fits;
}

class Fitter {
  private readonly input: Fitting;
  private readonly row: WeighedRow;
  /** Weighed once, for the symbols that have every value. */
  private readonly complete: Contrasts;
  private readonly weighted: Contrasts;
  private unblocked?: Contrasts;
  private readonly lanes?: LaneRows;

  constructor(input: Fitting) {
    const { design, contrasts, tested, groupWeights } = input;
    const complete = new LinearModel(design);
    this.input = input;
    this.row = new WeighedRow(input);
    this.complete = new Contrasts(
      groupWeights ? complete.weigh(groupWeights) : complete,
      contrasts,
      tested,
    ).span();
    this.weighted = new Contrasts(new LinearModel(design), contrasts, tested);
    this.lanes = LaneRows.of(input);
  }

  fitRows(start: number, end: number, checkpoint: Checkpoint): void {
    const { lanes } = this;
    for (let row = start; row < end; row++) {
      checkpoint();
      if (!lanes?.add(row)) this.fitRow(row);
      else if (lanes.isFull) this.fitLanes(lanes);
    }
    if (lanes?.count) this.fitLanes(lanes);
  }

  private fitLanes(lanes: LaneRows): void {
    const { fits } = this.input;
    const { model, rows } = lanes;
    for (let lane = 0, count = lanes.fit(); lane < count; lane++) {
      if (model.isFullRank[lane]) writeLane(fits, rows[lane], model, lane);
      else this.fitRow(rows[lane]);
    }
  }

  private fitRow(row: number): void {
    const { fits, voom, columns, keepsConfounded } = this.input;
    const present = this.row.read(row);
    if (present === 0) return writeContrasts(fits, row);
    const contrasts = present === columns.length && !voom ? this.complete : this.weigh();
    fits.variance[row] = contrasts.model.fit(this.row.values);
    fits.df[row] = contrasts.model.df;
    writeContrasts(fits, row, contrasts, keepsConfounded);
  }

  private weigh(): Contrasts {
    const { weighted } = this;
    const { design, keepsConfounded } = this.input;
    const weights = this.row.weigh();
    weighted.model.weigh(weights);
    weighted.update().span();
    const isSwallowed = keepsConfounded && !weighted.estimable[0] && weighted.model.df === 0;
    return isSwallowed && design.blockOf.some((block) => block > 0) ? this.weighUnblocked(weights) : weighted;
  }

  /** With no whole pair, the subjects would swallow the group. limma keeps the group and drops subjects. */
  private weighUnblocked(weights: Float64Array): Contrasts {
    const { design, contrasts } = this.input;
    const asked = Math.max(...contrasts.map(({ length }) => length));
    const columns = design.columns.toSpliced(asked, 0, ...indicatorColumns(design.blockOf));
    this.unblocked ??= new Contrasts(
      new LinearModel({ blockOf: new Int32Array(weights.length), columns }),
      contrasts,
    );
    this.unblocked.model.weigh(weights);
    return this.unblocked.update().span();
  }
}

export const fitSymbolsKernel = defineKernel('fit-symbols', (input: Fitting, checkpoint) => {
  const fitter = new Fitter(input);
  return (start, end) => fitter.fitRows(start, end, checkpoint);
});
