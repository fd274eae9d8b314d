import { RowCursor, type RowSource } from '../../prepare/read-rows.ts';
import { positionOf, type Simd } from '../../stats/linalg/simd.ts';
import type { IndexedCurve } from '../../stats/lowess.ts';
import { borrowLanes, LaneModel, LANES } from '../../stats/model/lane-model.ts';
import type { Design } from '../../stats/model/linear-model.ts';

/** Law et al. (2014): the root of the residual SD against the log2 count. */
export interface Voom {
  trend: IndexedCurve;
  /** Per unit: what to add to a log-CPM to make it a log2 count. */
  logMillions: Float64Array;
}

export interface Values {
  source: RowSource;
  /** Per unit, its column of the source. */
  columns: Int32Array;
  design: Design;
}

/** The lanes hold 32 copies of a design: 16 MB of one this large. */
const MOST_ENTRIES = 2 ** 16;
/** Enough for a trend, which has some hundred points and 1,025 knots. */
const TREND_ELEMENTS = 512;

/** Collects symbols that have every value, to be fitted eight at a time. */
export class LaneRows {
  /** Per lane, its symbol. The first `count` are in use. */
  readonly rows = new Int32Array(LANES);
  count = 0;
  readonly values: Float64Array;
  readonly plain: LaneModel;
  readonly weighted: LaneModel;
  private readonly units: number;
  private readonly columnsAt: number;
  /** A whole row of the source, in the scratch. */
  private readonly row: Float64Array;
  private readonly cursor: RowCursor;
  private readonly simd: Simd;
  private readonly place: (values: Float64Array | Int32Array) => number;

  /** None where the design is one that only a `LinearModel` fits. */
  static of(input: Values): LaneRows | undefined {
    const { blockOf, columns, random } = input.design;
    if (random || blockOf.length * (columns.length + 4) > MOST_ENTRIES) return undefined;
    const blocks = new Set(blockOf);
    if (blockOf.some((block) => block >= blocks.size)) return undefined;
    const lanes = new LaneRows(input);
    return lanes.plain.isFullRank[0] ? lanes : undefined;
  }

  private constructor({ source, columns, design }: Values) {
    const room = borrowLanes(
      design,
      2,
      2 * columns.length + TREND_ELEMENTS + Math.ceil(source.matrix.columns / LANES),
    );
    this.units = columns.length;
    this.columnsAt = room.place(columns);
    this.row = room.take(Math.ceil(source.matrix.columns / LANES));
    this.cursor = new RowCursor(source);
    this.simd = room.simd;
    this.place = room.place;
    this.values = room.take(columns.length).fill(0);
    this.plain = new LaneModel(design, room);
    this.weighted = new LaneModel(design, room);
  }

  get isFull(): boolean {
    return this.count === LANES;
  }

  /** Returns false, and adds nothing, where the symbol lacks a value. */
  add(row: number): boolean {
    const { simd, values, count: lane } = this;
    this.row.set(this.cursor.read(row));
    if (!simd.fillLane(positionOf(values) + lane, positionOf(this.row), this.columnsAt, this.units))
      return false;
    this.rows[this.count++] = row;
    return true;
  }

  /** Gives a function that fits `weighted` with the weights of `weighValues`, times each unit's own. */
  fitter(voom?: Voom, unitWeights?: Float64Array): () => void {
    if (voom) return this.voomFitter(voom, unitWeights);
    const { values, weighted } = this;
    unitWeights?.forEach((weight, unit) => weighted.weights.fill(weight, unit * LANES, (unit + 1) * LANES));
    weighted.weigh();
    return () => weighted.fit(values);
  }

  private voomFitter({ trend, logMillions }: Voom, unitWeights?: Float64Array): () => void {
    const { simd, values, plain, weighted, place } = this;
    const units = logMillions.length;
    const [x, y, knots, offsets] = [trend.x, trend.y, trend.knots, logMillions].map(place);
    const factors = place(unitWeights ?? new Float64Array(units).fill(1));
    const [weights, from, residuals] = [weighted.weights, values, plain.residuals].map(positionOf);
    return () => {
      plain.fit(values);
      simd.shiftLanes(weights, from, residuals, offsets, units);
      simd.readCurve(weights, units, x, y, knots, trend.x.length - 1, trend.cellsPerUnit);
      simd.invertFourthPowers(weights, factors, units);
      weighted.weigh();
      weighted.fit(values);
    };
  }
}
