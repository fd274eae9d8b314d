import { SIMD_BASE64 } from './simd.generated.ts';

type PanelSums = (a: number, b: number, panels: number, depth: number, sums: number, stride: number) => void;

/** The functions of assembly/index.ts. Positions are indexes into the heap, but bytes for the lanes. */
export interface Simd {
  addProducts: PanelSums;
  addFusedProducts: PanelSums;
  addIntegerProducts: PanelSums;
  addSquaredGaps: PanelSums;
  addPresentSquaredGaps: PanelSums;
  roundPanel(target: number, panel: number, depth: number, length: number, norms: number): void;
  highestCeiling(sums: number, norms: number, count: number, slack: number): number;
  takeRoots(at: number, length: number): void;
  snapToOne(at: number, length: number, limit: number): void;
  transpose(target: number, source: number, height: number, width: number, stride: number): void;
  placeOfLowest(at: number, length: number): number;
  weighTogether(x: number, y: number, xWeight: number, yWeight: number, length: number): void;
  forgetBoth(at: number, length: number, first: number, second: number): void;
  placeBelow(x: number, y: number, from: number, length: number): number;
  dot(x: number, y: number, length: number): number;
  addScaled(target: number, x: number, factor: number, length: number): void;
  reflectEight(vectors: number, u: number, length: number): void;
  fillLane(
    target: number,
    row: number,
    columns: number,
    stretches: number,
    length: number,
    least: number,
  ): number;
  averageLanes(means: number, values: number, length: number): void;
  fitLanesAlike(layout: number, values: number): void;
  fitLanesWeighted(layout: number, values: number): void;
  estimateLanes(layout: number, dependent: number): void;
  weighLanesByTrend(
    layout: number,
    values: number,
    residuals: number,
    offsets: number,
    factors: number,
    trend: number,
    most: number,
    cells: number,
    cellsPerUnit: number,
  ): void;
  stretchEach(values: number, slopes: number, offsets: number, length: number): void;
  takeLogarithms(values: number, length: number, spare: number, otherSpare: number): void;
  sortDistinct(target: number, values: number, length: number, spare: number): number;
  rankDistinct(target: number, values: number, length: number, spare: number): number;
  sumPositiveRanks(values: number, length: number, spare: number): number;
  countIntoBins(numbers: number, length: number, binOf: number, starts: number, bins: number): void;
  keepBins(
    binOf: number,
    length: number,
    first: number,
    last: number,
    ends: number,
    isKept: number,
    found: number,
  ): number;
  compareLibraries(
    counts: number,
    size: number,
    referenceShares: number,
    length: number,
    rows: number,
    ratios: number,
    abundances: number,
  ): number;
  weighRatios(
    counts: number,
    size: number,
    referenceVariances: number,
    length: number,
    rows: number,
    ratios: number,
    isKept: number,
    spare: number,
  ): number;
  addTaperedMoments(
    x: number,
    y: number,
    robustness: number,
    start: number,
    end: number,
    fits: number,
    sums: number,
  ): void;
  summariseValues(values: number, length: number, summary: number): void;
  readDecimals(
    cursor: number,
    end: number,
    column: number,
    columns: number,
    targets: number,
    values: number,
    divisors: number,
    delimiter: number,
    mark: number,
  ): number;
  placeUnder(at: number, from: number, length: number, limit: number): number;
  scoreRows(
    starts: number,
    rows: number,
    indexes: number,
    values: number,
    weights: number,
    centre: number,
    scores: number,
  ): void;
  addRows(starts: number, rows: number, indexes: number, values: number, scores: number, sums: number): void;
  layOutEpoch(
    positions: number,
    points: number,
    starts: number,
    indexes: number,
    weights: number,
    forces: number,
    due: number,
    epoch: number,
    rate: number,
    random: number,
  ): void;
  updateAndMultiply(size: number, u: number, w: number, next: number, sums: number): void;
}

/** A WebAssembly.Module, a type that Node's own declarations lack. */
export type SimdModule = object;

export interface Scratch {
  simd: Simd;
  /** Holds whatever its last user left. */
  heap: Float64Array;
}

const DOUBLES_PER_PAGE = 8192;
/** 24 MB, of which only the pages in use cost memory. */
const KEPT_LENGTH = 3 * 2 ** 20;

let compiled: SimdModule | undefined;
let kept: Scratch | undefined;
let keptForRows: Scratch | undefined;

export function simdBytes(): Uint8Array<ArrayBuffer> {
  const text = atob(SIMD_BASE64);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = text.charCodeAt(at);
  return bytes;
}

export function compileSimd(bytes = simdBytes()): SimdModule {
  return new WebAssembly.Module(bytes);
}

export function instantiate(module: SimdModule, length: number): Scratch {
  const memory = new WebAssembly.Memory({ initial: Math.ceil(length / DOUBLES_PER_PAGE) });
  const { exports } = new WebAssembly.Instance(module, { env: { memory } });
  return { simd: exports as unknown as Simd, heap: new Float64Array(memory.buffer) };
}

/** Where a part of a scratch begins in it. */
export function positionOf(part: Float64Array | Int32Array): number {
  return part.byteOffset / Float64Array.BYTES_PER_ELEMENT;
}

/** Gives this thread a module that was compiled elsewhere. Without one, it compiles its own on first use. */
export function useSimdModule(module: SimdModule): void {
  compiled = module;
}

/**
 * At least `length` doubles that the SIMD functions can reach; they cannot read shared arrays. It is the
 * caller's until the next call on this thread. WASM memory never shrinks, so a large one is not kept.
 */
export function borrowScratch(length: number): Scratch {
  compiled ??= compileSimd();
  return length > KEPT_LENGTH ? instantiate(compiled, length) : (kept ??= instantiate(compiled, KEPT_LENGTH));
}

/** As `borrowScratch`, in parts of these lengths. After each is room for the rest of a last four. */
export function borrowParts(lengths: readonly number[]): { simd: Simd; parts: Float64Array[] } {
  const rooms = lengths.map((length) => length + 4 - (length % 4));
  const { simd, heap } = borrowScratch(rooms.reduce((total, room) => total + room));
  let free = 0;
  return {
    simd,
    parts: rooms.map((room, at) => heap.subarray(free, (free += room)).subarray(0, lengths[at])),
  };
}

/** A second scratch, for work on one row while the first is in use. */
export function borrowRowScratch(length: number): Scratch {
  compiled ??= compileSimd();
  if (!keptForRows || keptForRows.heap.length < length) keptForRows = instantiate(compiled, length);
  return keptForRows;
}
