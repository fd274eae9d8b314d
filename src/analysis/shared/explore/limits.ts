import { StarsError } from '../../../common/errors.ts';
import { formatCount, formatNumber } from '../../../common/wording.ts';

/** The side of the largest square matrix that an analysis makes: it takes 200 MB. */
export const LONGEST_SIDE = 5_000;

/** A heat map's values travel to the window whole. */
export const MOST_CELLS_DRAWN = 2_500_000;

/** The automatic chart is a heat map above this many symbols. */
export const MOST_WITHOUT_HEAT_MAP = 4;

/** Refuses a job that needs a number for every pair of more than `most` items. */
export function requirePairsFit(
  count: number,
  items: 'symbols' | 'samples',
  most: number,
  remedy: string,
  settings?: readonly string[],
): void {
  if (count <= most) return;
  const gigabytes = formatNumber((count * count * Float64Array.BYTES_PER_ELEMENT) / 1e9, 2);
  throw new StarsError(
    'too-large',
    `All pairs of ${formatCount(count)} ${items} come to ${gigabytes} GB, more than this analysis can hold in memory. Up to ${formatCount(most)} ${items} would fit: ${remedy}.`,
    { count, most, settings },
  );
}

/** For methods that work on all pairs of either the symbols or the samples, whichever are fewer. */
export function requireShorterSideFits(symbols: number, samples: number): void {
  if (samples > LONGEST_SIDE)
    requirePairsFit(symbols, 'symbols', LONGEST_SIDE, 'choose fewer symbols, or as few samples');
}
