import { quantile } from './descriptives.ts';
import { borrowParts, positionOf, type Simd } from './linalg/simd.ts';

/** From 2^−64 to 2^32, with 128 for each doubling. */
const BINS = 96 * 128;

export function integersIn({ buffer, byteOffset, length }: Float64Array): Int32Array {
  return new Int32Array(buffer, byteOffset, length);
}

/**
 * Finds ranks among many numbers of 0 or more without ordering them: they are counted into narrow bins, and
 * only those in a bin of interest need comparing. It holds the thread's scratch.
 */
export class MagnitudeBins {
  readonly simd: Simd;
  /** Parts of the same scratch, for the numbers that are to be counted. */
  readonly lists: Float64Array[];
  /** Per number that was last counted. */
  readonly binOf: Int32Array;
  readonly isKept: Int32Array;
  /** Per bin: how many lie in the bins before it. */
  private readonly starts: Int32Array;
  private readonly found: Int32Array;
  private length = 0;

  constructor(room: number, lists = 1) {
    const { simd, parts } = borrowParts([BINS + 1, ...Array<number>(3 + lists).fill(room)]);
    this.simd = simd;
    [this.starts, this.binOf, this.isKept, this.found] = parts.map(integersIn);
    this.lists = parts.slice(4);
  }

  /** Of the start of one of `lists`. */
  count(numbers: Float64Array): void {
    const { simd, binOf, starts } = this;
    this.length = numbers.length;
    simd.countIntoBins(positionOf(numbers), numbers.length, positionOf(binOf), positionOf(starts), BINS);
  }

  countBefore(bin: number): number {
    return this.starts[Math.min(BINS, Math.max(0, bin))];
  }

  /** Ranks count from 0. */
  binOfRank(rank: number): number {
    let low = 0;
    for (let high = BINS; high - low > 1;) {
      const middle = (low + high) >> 1;
      if (this.starts[middle] <= rank) low = middle;
      else high = middle;
    }
    return low;
  }

  /** Unsets `isKept` outside the bins from `first` to `last`, and gives the places in so many at each end, until the next call. */
  keepWithin(first: number, last: number, ends: number): Int32Array {
    const [binOf, isKept, found] = [this.binOf, this.isKept, this.found].map(positionOf);
    return this.found.subarray(0, this.simd.keepBins(binOf, this.length, first, last, ends, isKept, found));
  }

  /** Of one number or more. */
  quantileOf(given: Float64Array, probability: number): number {
    const numbers = this.lists[0].subarray(0, given.length);
    numbers.set(given);
    this.count(numbers);
    const below = Math.floor((numbers.length - 1) * probability);
    const first = this.binOfRank(below);
    const places = this.keepWithin(first, this.binOfRank(below + 1), BINS);
    numbers.set(new Float64Array(places).map((place) => numbers[place]).sort(), this.countBefore(first));
    return quantile(numbers, probability);
  }
}
