import { KEPT } from '../../prepare/count-kernels.ts';
import { stretchOf, type RowSource } from '../../prepare/read-rows.ts';
import { borrowScratch, positionOf, type Simd } from '../../stats/linalg/simd.ts';
import type { IndexedCurve } from '../../stats/lowess.ts';
import { Contrasts, type Contrast } from '../../stats/model/contrasts.ts';
import { LaneModel, LaneRoom, LANES, roomFor } from '../../stats/model/lane-model.ts';
import { LinearModel, type Design } from '../../stats/model/linear-model.ts';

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

/** What is asked of each symbol, and how its values are weighted: as `weighValues` does, times each unit's own. */
export interface Asked extends Values {
  contrasts?: readonly Contrast[];
  /** How many of them, from the first, are tested jointly. */
  tested?: number;
  voom?: Voom;
  groupWeights?: Float64Array;
}

/** The lanes hold 32 copies of a design: 16 MB of one this large. */
const MOST_ENTRIES = 2 ** 16;
/** Enough for a trend, which has up to 200 points and 1,025 knots. */
const TREND_ELEMENTS = 512;
/** Nothing smaller has a logarithm in `takeLogarithms`. */
const LEAST_NORMAL = 2 ** -1022;

/** In the form that assembly/lane-voom.ts reads. */
function stretchesOf({ x, y }: IndexedCurve): Float64Array {
  const stretches = new Float64Array(4 * x.length + 1).fill(Infinity);
  x.forEach((start, at) => {
    const isLast = at === x.length - 1;
    stretches.set([start, isLast ? 1 : x[at + 1] - start, y[at], isLast ? 0 : y[at + 1] - y[at]], 4 * at);
  });
  return stretches;
}

/** The arguments of `weighLanesByTrend` that follow the residuals. */
type Trend = [offsets: number, factors: number, trend: number, most: number, cells: number, perUnit: number];

/** Collects symbols that have every value, and fits them eight at a time. */
export class LaneRows {
  /** Per lane, its symbol. The first `count` are in use. */
  readonly rows = new Int32Array(LANES);
  count = 0;
  readonly model: LaneModel;
  private readonly simd: Simd;
  private readonly given: Float64Array;
  private readonly width: number;
  private readonly status?: Int32Array;
  private readonly isLogged: boolean;
  private readonly units: number;
  private readonly columnsAt: number;
  private readonly stretchesAt: number;
  /** A whole row of the source. */
  private readonly row: Float64Array;
  private readonly values: Float64Array;
  private readonly spares: [number, number];
  private readonly means: Float64Array;
  /** Voom's weights follow from an unweighted fit. */
  private readonly voom?: { plain: LaneModel; trend: Trend };

  /** None where the design is one that only a `LinearModel` fits. */
  static of(input: Asked): LaneRows | undefined {
    const { design, contrasts = [], voom, groupWeights } = input;
    const { blockOf, columns, random } = design;
    if (random || blockOf.length * (columns.length + 4) > MOST_ENTRIES) return undefined;
    const blocks = new Set(blockOf);
    if (blockOf.some((block) => block >= blocks.size)) return undefined;
    const weighed = (own: Design): LinearModel => {
      const model = new LinearModel(own);
      return groupWeights && !voom ? model.weigh(groupWeights) : model;
    };
    const whole = weighed(design);
    if (new Contrasts(whole, contrasts).estimable.includes(0)) return undefined;
    // A column that the others imply, as donors do their sex, is dropped under any weights.
    const kept = [...columns.keys()].filter((at) => whole.pivots[at] > 0);
    const least = { blockOf, columns: kept.map((at) => columns[at]) };
    return new LaneRows(
      {
        ...input,
        design: least,
        contrasts: contrasts.map((contrast) => kept.map((at) => contrast[at] ?? 0)),
      },
      kept.length < columns.length ? weighed(least) : whole,
    );
  }

  private constructor(input: Asked, alike: LinearModel) {
    const { source, columns, design, contrasts = [], tested, voom, groupWeights } = input;
    const { matrix, transform } = source;
    const units = columns.length;
    const rowElements = Math.ceil(matrix.columns / LANES);
    const elements = 2 * roomFor(design, contrasts.length) + 4 * units + rowElements + TREND_ELEMENTS;
    const room = new LaneRoom(borrowScratch(LANES * elements));
    const stretch = transform && stretchOf(transform, matrix.columns);
    this.simd = room.simd;
    this.given = matrix.values;
    this.width = matrix.columns;
    this.status = transform?.status;
    this.isLogged = transform !== undefined;
    this.units = units;
    this.columnsAt = room.place(columns);
    this.stretchesAt = room.place(
      Float64Array.from(
        // To add −0 changes no value, not even a −0.
        [...columns].flatMap((at) => (stretch ? [stretch.slopes[at], stretch.offsets[at]] : [1, -0])),
      ),
    );
    this.row = room.take(rowElements);
    this.values = room.take(units).fill(1);
    this.means = room.take(1);
    this.model = new LaneModel(design, contrasts, room, voom ? undefined : alike, tested);
    // The residuals are written only after the logarithms are taken.
    this.spares = [positionOf(this.model.residuals), positionOf(room.take(units))];
    if (!voom) return;
    const { trend, logMillions } = voom;
    this.voom = {
      plain: new LaneModel(design, [], room, alike),
      trend: [
        room.place(logMillions),
        room.place(groupWeights ?? new Float64Array(units).fill(1)),
        room.place(stretchesOf(trend)),
        trend.x[trend.x.length - 1],
        room.place(trend.knots),
        trend.x.length > 1 ? trend.cellsPerUnit : 0,
      ],
    };
  }

  get isFull(): boolean {
    return this.count === LANES;
  }

  /** Returns false, and adds nothing, where the symbol lacks a value. */
  add(row: number): boolean {
    const { simd, status, width, units } = this;
    if (status && status[row] !== KEPT) return false;
    this.row.set(this.given.subarray(row * width, (row + 1) * width));
    const lane = this.values.byteOffset + this.count * Float64Array.BYTES_PER_ELEMENT;
    const least = this.isLogged ? LEAST_NORMAL : -Number.MAX_VALUE;
    if (!simd.fillLane(lane, this.row.byteOffset, this.columnsAt, this.stretchesAt, units, least))
      return false;
    this.rows[this.count++] = row;
    return true;
  }

  /** Fits `model`, empties the lanes, and returns how many there were. */
  fit(): number {
    const { simd, values, model, voom, count } = this;
    if (this.isLogged) simd.takeLogarithms(positionOf(values), values.length, ...this.spares);
    if (voom) {
      voom.plain.fit(values);
      simd.weighLanesByTrend(model.layout, values.byteOffset, voom.plain.residuals.byteOffset, ...voom.trend);
    }
    model.fit(values);
    this.count = 0;
    return count;
  }

  /** Per lane of the last fit, as `mean` gives it. */
  meansOfValues(): Float64Array {
    this.simd.averageLanes(this.means.byteOffset, this.values.byteOffset, this.units);
    return this.means;
  }
}
