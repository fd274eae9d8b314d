import { positionOf } from './linalg/simd.ts';
import { integersIn, MagnitudeBins } from './magnitude-bins.ts';

// Robinson and Oshlack (2010), A scaling normalization method for differential expression analysis of
// RNA-seq data, Genome Biology 11, R25.
const RATIO_TRIM = 0.3;
const ABUNDANCE_TRIM = 0.05;

export interface Library {
  counts: Float64Array;
  size: number;
}

/**
 * Unsets the bins' `isKept` at both ends of some logarithms. Equal ones stay or go together, by their average rank.
 * `numbers` are what they are the logarithms of, up to rounding, so only those near a cut have to be taken.
 */
function trim(
  numbers: Float64Array,
  logarithmAt: (index: number) => number,
  share: number,
  bins: MagnitudeBins,
): void {
  const { length } = numbers;
  const cut = Math.floor(length * share);
  bins.count(numbers);
  const [low, high] = [bins.binOfRank(cut), bins.binOfRank(length - 1 - cut)];
  const near = bins.keepWithin(low - 1, high + 1, 3);
  for (const [bin, sign, beyond] of [
    [low, 1, bins.countBefore(low - 1)],
    [high, -1, length - bins.countBefore(high + 2)],
  ]) {
    const places = near.filter((place) => Math.abs(bins.binOf[place] - bin) <= 1);
    const values = new Float64Array(places.length);
    for (let at = 0; at < places.length; at++) values[at] = sign * logarithmAt(places[at]);
    const sorted = values.toSorted();
    const edge = sorted[cut - beyond];
    const dropsEdge = beyond + (sorted.indexOf(edge) + sorted.lastIndexOf(edge)) / 2 < cut;
    values.forEach((value, at) => {
      if (value < edge || (dropsEdge && value === edge)) bins.isKept[places[at]] = 0;
    });
  }
}

/** The weighted trimmed mean of M values: the log2 of a library's scaling factor against the reference. */
export class TrimmedMeans {
  private readonly bins: MagnitudeBins;
  private readonly referenceShares: Float64Array;
  private readonly referenceVariances: Float64Array;

  constructor({ counts, size }: Library) {
    this.bins = new MagnitudeBins(counts.length, 6);
    [this.referenceShares, this.referenceVariances] = this.bins.lists;
    for (let row = 0; row < counts.length; row++) {
      this.referenceShares[row] = counts[row] / size;
      this.referenceVariances[row] = (1 - counts[row] / size) / counts[row];
    }
  }

  of({ counts, size }: Library): number {
    const { bins, referenceShares } = this;
    const [, , copy, places, ratios, abundances] = bins.lists;
    const [sharesAt, variancesAt, countsAt, rowsAt, ratiosAt, abundancesAt] = bins.lists.map(positionOf);
    /** The symbols that both libraries have. */
    const rows = integersIn(places);
    copy.set(counts);
    const n = bins.simd.compareLibraries(
      countsAt,
      size,
      sharesAt,
      rows.length,
      rowsAt,
      ratiosAt,
      abundancesAt,
    );
    const ratioAt = (index: number): number => Math.log2(ratios[index]);
    const abundanceAt = (index: number): number =>
      (Math.log2(counts[rows[index]] / size) + Math.log2(referenceShares[rows[index]])) / 2;
    if (!ratios.subarray(0, n).some((ratio) => Math.abs(Math.log2(ratio)) >= 1e-6)) return 0;
    bins.isKept.fill(1);
    trim(ratios.subarray(0, n), ratioAt, RATIO_TRIM, bins);
    trim(abundances.subarray(0, n), abundanceAt, ABUNDANCE_TRIM, bins);
    const keptAt = positionOf(bins.isKept);
    return bins.simd.weighRatios(countsAt, size, variancesAt, n, rowsAt, ratiosAt, keptAt, abundancesAt);
  }
}
