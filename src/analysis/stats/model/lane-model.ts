import type { Scratch, Simd } from '../linalg/simd.ts';
import type { Contrast } from './contrasts.ts';
import { DEPENDENT, type Design, type LinearModel } from './linear-model.ts';

export const LANES = 8;

/** Hands out the parts of one scratch. The lanes' functions find a part by its `byteOffset`. */
export class LaneRoom {
  readonly simd: Simd;
  private readonly heap: Float64Array;
  private free = 0;

  constructor({ simd, heap }: Scratch) {
    this.simd = simd;
    this.heap = heap;
  }

  take(elements: number): Float64Array {
    return this.heap.subarray(this.free, (this.free += LANES * elements));
  }

  /** Copies plain vectors in, one after another, and returns where they start. */
  place(...vectors: readonly (Float64Array | Int32Array)[]): number {
    const size = vectors.reduce((total, { byteLength }) => total + byteLength, 0);
    const { buffer, byteOffset } = this.take(Math.ceil(size / (LANES * Float64Array.BYTES_PER_ELEMENT)));
    let at = byteOffset;
    for (const vector of vectors) {
      new (vector instanceof Int32Array ? Int32Array : Float64Array)(buffer as ArrayBuffer, at).set(vector);
      at += vector.byteLength;
    }
    return byteOffset;
  }
}

/** At most how many elements a `LaneModel` takes. */
export function roomFor({ blockOf, columns: { length: terms } }: Design, contrasts: number): number {
  const ofContrasts = contrasts * (2 + Math.ceil(terms / LANES));
  return (2 * terms + 6) * blockOf.length + 2 * (terms + 4) ** 2 + ofContrasts;
}

function inEveryLane(target: Float64Array, values: Float64Array, from = 0): void {
  values.forEach((value, at) => target.fill(value, (from + at) * LANES, (from + at + 1) * LANES));
}

/**
 * `LinearModel` and `Contrasts` for eight symbols at once, with their very digits, in the usual case: the blocks
 * are not random, no column is dropped, and every weight is above 0. An element's eight values lie side by side.
 */
export class LaneModel {
  /** Of the last fit, times the root of each weight. */
  readonly residuals: Float64Array;
  readonly variances: Float64Array;
  /** 0 where a column comes near to depending on the others. That takes a `LinearModel`. */
  readonly isFullRank: Float64Array;
  /** An element for each contrast. */
  readonly estimates: Float64Array;
  readonly unscaledVariances: Float64Array;
  readonly jointSquares: Float64Array;
  readonly jointDf: Float64Array;
  readonly df: number;
  /** Where the `Layout` of assembly/lane-layout.ts lies. */
  readonly layout: number;
  private readonly simd: Simd;
  private readonly isAlike: boolean;

  /** The lanes have the weights of `alike`. Without it, each needs its own before a fit. */
  constructor(
    { blockOf, columns }: Design,
    contrasts: readonly Contrast[],
    room: LaneRoom,
    alike?: LinearModel,
    tested = contrasts.length,
  ) {
    const [samples, terms] = [blockOf.length, columns.length];
    const members = Int32Array.from(blockOf.keys()).sort((a, b) => blockOf[a] - blockOf[b] || a - b);
    const ends = new Int32Array(blockOf[members[samples - 1]] + 1);
    members.forEach((sample, at) => (ends[blockOf[sample]] = at + 1));
    const [parts, pivots] = [room.take(terms * terms), room.take(terms)];
    alike?.parts.forEach((row, term) => inEveryLane(parts, row, term * terms));
    if (alike) inEveryLane(pivots, alike.pivots);
    const own = (elements: number): number => room.take(elements).byteOffset;

    this.simd = room.simd;
    this.isAlike = alike !== undefined;
    this.df = samples - ends.length - terms;
    this.residuals = room.take(samples);
    this.variances = room.take(1);
    this.isFullRank = room.take(1).fill(1);
    this.estimates = room.take(contrasts.length);
    this.unscaledVariances = room.take(contrasts.length);
    this.jointSquares = room.take(1);
    this.jointDf = room.take(1);
    const reaches = columns.map((column) =>
      column.reduce((most, value) => Math.max(most, Math.abs(value)), 0),
    );
    this.layout = room.place(
      Int32Array.of(
        ...[samples, ends.length, terms, this.df, contrasts.length, tested],
        room.place(members),
        room.place(ends),
        room.place(...columns.map((column) => column.map((value) => value - column[0]))),
        room.place(Float64Array.from(reaches, (reach) => 2 * DEPENDENT * reach)),
        room.place(
          ...contrasts.map((contrast) => Float64Array.from(columns, (_, at) => contrast.at(at) ?? 0)),
        ),
        ...(alike
          ? [[alike.weights], [alike.roots], [alike.blockWeights], alike.basis].map((all) =>
              room.place(...all),
            )
          : [samples, samples, ends.length, terms * samples].map(own)),
        ...[this.residuals, parts, pivots, room.take(terms), this.variances, this.isFullRank]
          .concat(this.estimates, this.unscaledVariances, this.jointSquares, this.jointDf)
          .map(({ byteOffset }) => byteOffset),
        own((terms + 1) * terms + 1),
      ),
    );
  }

  /** `values` lie in the same room. */
  fit(values: Float64Array): void {
    const { simd, layout } = this;
    if (this.isAlike) simd.fitLanesAlike(layout, values.byteOffset);
    else simd.fitLanesWeighted(layout, values.byteOffset);
    if (this.estimates.length > 0) simd.estimateLanes(layout, DEPENDENT);
  }
}
