import type { Checkpoint } from '../../../common/compute.ts';
import { DEPTH, pack, PANEL } from './pack.ts';
import { borrowScratch, positionOf, type Scratch } from './simd.ts';
import { lengthOf, type Span, type Vectors } from './vectors.ts';

/** What stands for a value in a sum. All but the first put 0 for a missing one. */
const FORMS = ['value', 'zeroed', 'square', 'present'] as const;
type Form = (typeof FORMS)[number];

/** A sum over the elements of each pair of vectors. */
export interface Term {
  sum: 'addProducts' | 'addFusedProducts' | 'addSquaredGaps' | 'addPresentSquaredGaps';
  a: Form;
  b: Form;
}

export const PRODUCTS: Term = { sum: 'addProducts', a: 'value', b: 'value' };
export const FUSED_PRODUCTS: Term = { ...PRODUCTS, sum: 'addFusedProducts' };

/** Two tiles of BLOCK vectors by DEPTH elements, with their sums, are about the size of a core's own cache. */
export const BLOCK = 336;
/** The sum for vector i of one span and j of the other is at `i * STRIDE + j`. */
export const STRIDE = BLOCK;
const TILE = BLOCK * DEPTH;
const SUMS = BLOCK * STRIDE;

/** The scratch that holds the sums of `blockSums`. Its tiles, at the start, are free again. */
export function blockScratch(): Scratch {
  return borrowScratch(0);
}

/** Fills the tiles that follow a tile of values with its other forms. */
function deriveForms(heap: Float64Array, tile: number, length: number): void {
  for (let at = tile; at < tile + length; at++) {
    const missing = Number.isNaN(heap[at]);
    const zeroed = missing ? 0 : heap[at];
    heap[at + TILE] = zeroed;
    heap[at + 2 * TILE] = zeroed * zeroed;
    heap[at + 3 * TILE] = missing ? 0 : 1;
  }
}

/**
 * For each term, its sums for every pair of a vector of `a` and one of `b`, in the thread's scratch.
 * Neither span may be longer than BLOCK.
 * When the two are the same object, only the pairs with i ≤ j are sure to be filled.
 */
export function blockSums(a: Span, b: Span, terms: readonly Term[], checkpoint: Checkpoint): Float64Array[] {
  const firstSums = 2 * FORMS.length * TILE;
  const { simd, heap } = borrowScratch(firstSums + terms.length * SUMS);
  const panelsA = Math.ceil((a.end - a.start) / PANEL);
  const panelsB = Math.ceil((b.end - b.start) / PANEL);
  const tilesB = a === b ? 0 : FORMS.length * TILE;
  const needsForms = terms.some((term) => term.a !== 'value' || term.b !== 'value');
  const sums = terms.map((_, index) => {
    const start = firstSums + index * SUMS;
    return heap.subarray(start, start + panelsA * PANEL * STRIDE).fill(0);
  });

  const length = lengthOf(a.view);
  for (let from = 0; from < length; from += DEPTH) {
    checkpoint();
    const depth = Math.min(DEPTH, length - from);
    const panelLength = PANEL * depth;
    pack(a, from, depth, heap, 0);
    if (needsForms) deriveForms(heap, 0, panelsA * panelLength);
    if (a !== b) pack(b, from, depth, heap, tilesB);
    if (a !== b && needsForms) deriveForms(heap, tilesB, panelsB * panelLength);
    for (const [index, term] of terms.entries()) {
      const addSums = simd[term.sum];
      const tileA = FORMS.indexOf(term.a) * TILE;
      const tileB = tilesB + FORMS.indexOf(term.b) * TILE;
      for (let panel = 0; panel < panelsA; panel++) {
        const skipped = a === b ? panel : 0;
        const target = firstSums + index * SUMS + PANEL * (panel * STRIDE + skipped);
        addSums(
          tileA + panel * panelLength,
          tileB + skipped * panelLength,
          panelsB - skipped,
          depth,
          target,
          STRIDE,
        );
      }
    }
  }
  return sums;
}

/** Cuts vectors into even spans: at least `wanted` where that leaves them long enough to repay their packing. */
export function spansOf(view: Vectors, wanted = 1): Span[] {
  const count = view.vectors.offsets.length;
  const spans = Math.max(Math.ceil(count / BLOCK), Math.min(wanted, Math.floor(count / 48)), 1);
  const size = Math.ceil(count / spans / PANEL) * PANEL;
  const all: Span[] = [];
  for (let start = 0; start < count; start += size)
    all.push({ view, start, end: Math.min(count, start + size) });
  return all;
}

/** Every pair of spans once. A span against itself is half the work: those come last, to even out the threads. */
export function spanPairsOf(view: Vectors): [Span, Span][] {
  const spans = spansOf(view, 4);
  const across = spans.flatMap((a, index) => spans.slice(index + 1).map((b): [Span, Span] => [a, b]));
  return [...across, ...spans.map((span): [Span, Span] => [span, span])];
}

/** A loop would be as fast only once V8 had optimised it, which takes several jobs. */
export function copyRun(
  source: Float64Array,
  from: number,
  target: Float64Array,
  to: number,
  length: number,
): void {
  if (length > 0) target.set(source.subarray(from, from + length), to);
}

/** Writes a block of `blockSums`, and its mirror image, into a symmetric matrix of side `side`. */
export function storeSymmetric(
  block: Float64Array,
  a: Span,
  b: Span,
  matrix: Float64Array,
  side: number,
): void {
  const [height, width] = [a.end - a.start, b.end - b.start];
  for (let i = 0; i < height; i++) copyRun(block, i * STRIDE, matrix, (a.start + i) * side + b.start, width);
  const { simd, heap } = blockScratch();
  simd.transpose(0, positionOf(block), height, width, STRIDE);
  for (let j = 0; j < width; j++)
    copyRun(heap, j * STRIDE, matrix, (b.start + j) * side + a.start, a === b ? j : height);
}
