import { setFlagsFromString } from 'node:v8';
import { compileSimd, instantiate, simdBytes, type SimdModule } from '../../analysis/stats/linalg/simd.ts';
import { LaneModel, LaneRoom } from '../../analysis/stats/model/lane-model.ts';
import { DEPENDENT, LinearModel } from '../../analysis/stats/model/linear-model.ts';
import { seededUniform } from '../../analysis/stats/random.ts';

/** Each flag as it is set for this one compilation, and as it is by default. */
const FLAGS = [
  // Optimised code from the first call on: V8's quick first translation is up to twenty times slower.
  ['--no-liftoff', '--liftoff'],
  ['--no-wasm-lazy-compilation', '--wasm-lazy-compilation'],
  // V8 14.2 crashes where it joins operations in a function that it has inlined.
  ['--no-wasm-inlining', '--wasm-inlining'],
  // Joins pairs of 128-bit operations where the processor has AVX2: the same arithmetic in half the steps.
  ...(process.arch === 'x64'
    ? [['--experimental-wasm-revectorize', '--no-experimental-wasm-revectorize']]
    : []),
];
/** An empty section named "1". V8 would hand out the same machine code for two modules of equal bytes. */
const MARK = [0, 2, 1, 49];
const PART = 1024;

/** The bytes that every function leaves, for lengths that reach each loop's main body and its remainder. */
export function exercise(module: SimdModule): Buffer {
  const { simd, heap } = instantiate(module, 0x18000);
  const uniform = seededUniform(1);
  const [x, y, gapped, results] = [0, 1, 2, 3].map((part) => part * PART);
  for (let at = x; at < results; at++) heap[at] = at >= gapped && at % 7 === 0 ? NaN : uniform() - 0.5;
  let free = results;
  const room = (): number => {
    heap.copyWithin(free, x, x + 256);
    return (free += 256) - 256;
  };
  for (const length of [1, 2, 3, 5, 8, 23]) {
    simd.addProducts(x, y, 5, length, room(), 20);
    simd.addFusedProducts(x, y, 5, length, room(), 20);
    simd.addSquaredGaps(x, y, 5, length, room(), 20);
    simd.addPresentSquaredGaps(x, gapped, 5, length, room(), 20);
    simd.addIntegerProducts(x, y, 5, length, room(), 20);
    simd.roundPanel(room(), x, length, 32_000, room());
    simd.addScaled(room(), y, 0.3, length);
    simd.reflectEight(room(), y, length);
    simd.snapToOne(room(), length, 0.25);
    simd.transpose(room(), y, 5, length, 8);
    const squares = room();
    for (let at = squares; at < free; at++) heap[at] *= heap[at];
    simd.takeRoots(squares, length);
    simd.weighTogether(room(), y, 3, 5, length);
    simd.forgetBoth(room(), length, new Int32Array(heap.buffer)[2 * x], 0);
    simd.stretchEach(room(), y, y + 32, length);
    simd.takeLogarithms(room(), length, room(), room());
    simd.summariseValues(gapped, length, room());
    simd.addTaperedMoments(x, y, y + 32, 0, length, y + 64 + length, room());
    // Its triangle lies at x, which each room then copies.
    simd.updateAndMultiply(length, y, y + 32, y + 64, room());
    const returned = [
      simd.placeOfLowest(y, length),
      simd.placeBelow(x, y, 0, length),
      simd.placeUnder(x, 0, length, -0.3),
      simd.dot(x, y, length),
      simd.highestCeiling(x, y, 2 * length, 0.5),
    ];
    heap.set(returned, room());
  }
  // Three cells, whose digits are divided by whatever lies at x.
  const [cursor, targets, text] = [room(), room(), 8 * room() + 32];
  const end = text + Buffer.from(heap.buffer).write('7,-12.5,1234567.890123456', text);
  new Int32Array(heap.buffer, 8 * targets).set([2, 0, 1]);
  new Int32Array(heap.buffer, 8 * cursor)[0] = text;
  simd.readDecimals(cursor, end, 0, 3, targets, room(), x, ','.charCodeAt(0), '.'.charCodeAt(0));
  // A ring of 16 points, each with an edge to the next, under a table of forces that are all alike.
  const [starts, indexes, weights, forces] = [room(), room(), room(), 0x10000];
  const [integers, floats] = [new Int32Array(heap.buffer), new Float32Array(heap.buffer)];
  for (let point = 0; point <= 16; point++) {
    integers[2 * starts + point] = point;
    integers[2 * indexes + point] = (point + 1) % 16;
    floats[2 * weights + point] = uniform();
  }
  floats.fill(9, 2 * forces);
  // Read as 16-bit indexes, the ring's name some of the first 16 numbers.
  simd.scoreRows(starts + 1, 4, indexes, weights, x, 0.3, room());
  simd.addRows(starts + 1, 4, indexes, weights, x, room());
  // Six samples in three blocks, under a trend of two points whose one cell begins at the first.
  const lanes = new LaneRoom({ simd, heap: heap.subarray(free, (free += 2 * PART)) });
  const columns = [x, y].map((at) => heap.slice(at, at + 6));
  const design = { blockOf: Int32Array.of(0, 1, 2, 0, 1, 2), columns };
  const plain = new LaneModel(design, [], lanes, new LinearModel(design));
  const { layout } = new LaneModel(design, [[1], [1, -1]], lanes);
  const trend = lanes.place(Float64Array.of(-0.25, 0.5, 1, 2, 0.25, 1, 3, 0, Infinity));
  const [factors, cells] = [lanes.place(columns[0].map(Math.abs)), lanes.place(Int32Array.of(0))];
  simd.fitLanesAlike(plain.layout, 8 * y);
  simd.weighLanesByTrend(layout, 8 * y, plain.residuals.byteOffset, 8 * x, factors, trend, 0.25, cells, 1);
  simd.fitLanesWeighted(layout, 8 * y);
  simd.estimateLanes(layout, DEPENDENT);
  simd.averageLanes(8 * room(), 8 * y, 16);
  const [rows, ratios, abundances, binOf, isKept] = [room(), room(), room(), room(), room()];
  integers.fill(1, 2 * isKept, 2 * isKept + 16);
  simd.countIntoBins(y, 16, binOf, room(), 100);
  const returned = [
    simd.fillLane(8 * room(), 8 * y, 8 * indexes, 8 * x, 16, -1),
    simd.sortDistinct(room(), y, 23, room()),
    simd.rankDistinct(room(), y, 23, room()),
    simd.sumPositiveRanks(y, 23, room()),
    simd.compareLibraries(x, 3, x, 16, rows, ratios, abundances),
    simd.keepBins(binOf, 16, 0, 50, 3, isKept, room()),
    simd.weighRatios(x, 0.1, forces, 16, rows, ratios, isKept, abundances),
  ];
  heap.set(returned, room());
  simd.layOutEpoch(room(), 16, starts, indexes, weights, forces, room(), 3, 0.7, 1);
  return Buffer.from(heap.buffer, 8 * results, 8 * (free - results));
}

function compileWithFlags(): SimdModule {
  for (const [wanted] of FLAGS) setFlagsFromString(wanted);
  try {
    return compileSimd(Buffer.concat([simdBytes(), Uint8Array.from(MARK)]));
  } finally {
    for (const [, usual] of FLAGS) setFlagsFromString(usual);
  }
}

let chosen: SimdModule | undefined;

/**
 * V8 calls the joining experimental, so the result is used only if it
 * gives, on this machine, the very bits of the same kernels compiled the usual way.
 */
export function optimiseSimd(): void {
  const optimised = compileWithFlags();
  const usual = compileSimd();
  chosen = exercise(optimised).equals(exercise(usual)) ? optimised : usual;
}

/** The SIMD kernels for the workers, compiled once. */
export function simdForWorkers(): SimdModule {
  return (chosen ??= compileSimd());
}
