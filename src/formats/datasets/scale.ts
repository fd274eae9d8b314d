import { linearRegression, mean, sampleStandardDeviation } from 'simple-statistics';
import { rowOf, type Matrix, type Scale } from '../../study/dataset.ts';
import { formatNumber } from '../../common/wording.ts';
import type { Summary } from './summary.ts';
import { hasCountingNoise } from './counting-noise.ts';

export interface DetectedScale {
  scale: Scale;
  reason: string;
  /** What else the values could be, where the evidence is thin. */
  doubt?: string;
}

/** 2 to this power is beyond any instrument's range. */
const HIGHEST_LOG2 = 40;
/** No logarithm of a cell's expression value reaches this. */
const HIGHEST_CELL_LOGARITHM = 25;
/** Fewer symbols than this make a panel or a questionnaire, and no sequencing run. */
const MANY_SYMBOLS = 100;
const FEW_SYMBOLS = 10;
const SAMPLED = { rows: 200, columns: 40 };

/** Sequencing sees the rarest transcripts a few times and the commonest very often. Scores and intensities do not. */
function looksSequenced({ rows }: Matrix, { present, zeros, min, max, leastPositive }: Summary): boolean {
  const isShallow = rows >= 10 * MANY_SYMBOLS && max > 10 && zeros > present / 5;
  return rows >= MANY_SYMBOLS && min >= 0 && leastPositive <= 10 && (max > 100 || isShallow);
}

/** Raw measurements scatter in proportion to their size, and their logarithms do not. */
function spreadGrowsWithLevel(matrix: Matrix): boolean {
  const points: number[][] = [];
  for (let row = 0; row < matrix.rows; row += Math.ceil(matrix.rows / SAMPLED.rows)) {
    const values = [...rowOf(matrix, row).subarray(0, SAMPLED.columns)].filter(
      (value) => !Number.isNaN(value),
    );
    const spread = values.length >= 3 && !values.includes(0) ? sampleStandardDeviation(values) : 0;
    if (spread > 0) points.push([Math.log2(mean(values)), Math.log2(spread)]);
  }
  const levels = points.map(([level]) => level);
  return (
    points.length >= 3 && Math.max(...levels) - Math.min(...levels) >= 2 && linearRegression(points).m > 0.7
  );
}

export function detectScale(matrix: Matrix, summary: Summary): DetectedScale {
  const { present, zeros, whole, min, max } = summary;
  const range = `from ${formatNumber(min)} to ${formatNumber(max)}`;
  const isMany = matrix.rows >= MANY_SYMBOLS;
  if (whole === present) {
    if (looksSequenced(matrix, summary))
      return {
        scale: 'counts',
        reason: `whole numbers ${range} for many symbols, with the small counts that sequencing gives`,
      };
    const doubt =
      min >= 0 && max > 100 && matrix.rows >= 2 * FEW_SYMBOLS
        ? 'If they are sequencing counts, choose that scale, so that depth is corrected for'
        : undefined;
    return {
      scale: 'linear',
      reason: `whole numbers ${range}, without the pattern of sequencing counts`,
      doubt,
    };
  }
  if (whole - zeros > (present - zeros) / 2 && looksSequenced(matrix, summary)) {
    const doubt = 'If they are not estimated counts, as from RSEM or Salmon, choose linear';
    return {
      scale: 'counts',
      reason: `mostly whole numbers ${range}, like estimated sequencing counts`,
      doubt,
    };
  }
  // Blanks among small values are an instrument's; sequencing writes 0.
  const isFull = present >= 0.99 * matrix.values.length || zeros > 0;
  if (isFull && looksSequenced(matrix, summary) && hasCountingNoise(matrix))
    return {
      scale: 'counts',
      reason: `values ${range} with fractions, whose small ones scatter as counted reads do: estimated counts`,
    };
  if (Math.max(max, -min) > HIGHEST_LOG2)
    return { scale: 'linear', reason: `values run ${range}, too wide for logarithms` };
  const ifNotLogged = isMany ? undefined : 'If they are not log2 values, choose linear';
  const ifLogged = 'If they are log2 values, choose that scale';
  if (min < 0)
    return {
      scale: 'log2',
      reason: `values run ${range}, small and partly negative as logarithms are`,
      doubt: ifNotLogged,
    };
  if (max <= 1) return { scale: 'linear', reason: `values run ${range}, like proportions` };
  if (spreadGrowsWithLevel(matrix))
    return {
      scale: 'linear',
      reason: `values run ${range}, and larger ones scatter more, unlike logarithms`,
      doubt: isMany ? undefined : ifLogged,
    };
  if (matrix.rows < FEW_SYMBOLS)
    return { scale: 'linear', reason: `values run ${range}, with too few symbols to tell`, doubt: ifLogged };
  return {
    scale: 'log2',
    reason: `values run ${range}, and larger ones scatter no more, as with logarithms`,
    doubt: ifNotLogged,
  };
}

export function cellScale(
  { least, most, isWhole }: { least: number; most: number; isWhole: boolean },
  isMostlyWhole: () => boolean,
): DetectedScale {
  if (least < 0) return { scale: 'log2', reason: 'some values are negative, so they are already scaled' };
  if (isWhole) return { scale: 'counts', reason: 'single-cell values that are all whole numbers' };
  const fractions = `the values have fractions and reach ${formatNumber(most)}`;
  if (most < HIGHEST_CELL_LOGARITHM)
    return { scale: 'log2', reason: `${fractions}, so they are already logarithms, of whatever base` };
  return isMostlyWhole()
    ? { scale: 'counts', reason: 'single-cell values that are mostly whole numbers, like estimated counts' }
    : { scale: 'linear', reason: fractions };
}

/** For cells that had to be read into a dense matrix. */
export function denseCellScale({ present, zeros, whole, min, max }: Summary): DetectedScale {
  return cellScale(
    { least: min, most: max, isWhole: whole === present },
    () => 2 * (whole - zeros) > present - zeros,
  );
}
