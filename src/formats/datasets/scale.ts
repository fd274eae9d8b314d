import type { Matrix, Scale } from '../../study/dataset.ts';
import { formatCount, formatNumber, quoted } from '../../common/wording.ts';
import { areZScores } from '../../study/z-scores.ts';
import type { Summary } from './summary.ts';
import { hasCountingNoise } from './counting-noise.ts';
import { areLikeGenes, namedScale, type NamedScale, type ScaleClues } from './scale-names.ts';
import {
  areRatios,
  areReferencesLow,
  commonTotal,
  scatterSlope,
  shareOf,
  someRows,
} from './value-patterns.ts';

export interface DetectedScale {
  scale: Scale;
  reason: string;
  /** What else the values could well be. The user is then asked. */
  rivals?: Scale[];
}

interface Evidence extends Summary {
  matrix: Matrix;
  symbols: readonly string[];
  /** Some of the matrix's rows. */
  rows: number[][];
  named?: NamedScale;
  hasUndetermined: boolean;
  /** Such as "from 2 to 14". */
  range: string;
}

/** 2 to this power is beyond any instrument's range. */
export const HIGHEST_LOG2 = 40;
/** No logarithm of a cell's expression value reaches this. */
const HIGHEST_CELL_LOGARITHM = 25;
/** Fewer symbols than this make a panel or a questionnaire, and no sequencing run. */
const MANY_SYMBOLS = 100;
const FEW_SYMBOLS = 10;
export const HIGHEST_CT = 50;
const CT = { usualLeast: 12, lastCycles: [35, 40, 45, 50], mostTargets: 1000 };
const SLOPE = { ofLogarithms: 0.35, ofAmounts: 0.7 };

const saying = ({ source, isHeading }: NamedScale): string =>
  isHeading ? `they are headed ${quoted(source)}` : `${quoted(source)} says so`;

/** Sequencing sees the rarest transcripts a few times and the commonest very often. Scores and intensities do not. */
function looksSequenced({ matrix: { rows }, present, zeros, min, max, leastPositive }: Evidence): boolean {
  const isShallow = rows >= 10 * MANY_SYMBOLS && max > 10 && zeros > present / 5;
  return rows >= MANY_SYMBOLS && min >= 0 && leastPositive <= 10 && (max > 100 || isShallow);
}

function liesAmongCycles({ rows, min, max }: Evidence): boolean {
  return (
    min >= 0 && max > 20 && max <= HIGHEST_CT && shareOf(rows, (ct) => ct > 0 && ct < CT.usualLeast) < 0.15
  );
}

function asCt(evidence: Evidence): DetectedScale | undefined {
  const { matrix, symbols, rows, named, hasUndetermined, max, range, whole, present } = evidence;
  if (named && named.scale !== 'ct') return undefined;
  if (named?.isHeading && shareOf(rows, (ct) => ct <= HIGHEST_CT) > 0.5)
    return { scale: 'ct', reason: saying(named) };
  if (max > HIGHEST_CT || matrix.rows > CT.mostTargets) return undefined;
  // Differences of Ct lie anywhere.
  if (named && /(delta[ _]?|[dΔ])c[tq]/i.test(named.source))
    return { scale: 'ct', reason: saying(named), rivals: ['log2', 'linear'] };
  if (!liesAmongCycles(evidence)) return undefined;
  if (hasUndetermined)
    return { scale: 'ct', reason: `values run ${range}, and some wells are undetermined, as in qPCR` };
  const referencesLow = areReferencesLow(matrix, symbols, rows);
  // Scores and tallies lie in this range too, so rounded Ct values need a sign of their own.
  if (whole === present)
    return referencesLow || named
      ? { scale: 'ct', reason: `values run ${range}, like rounded Ct values`, rivals: ['linear'] }
      : undefined;
  if (named) {
    // “CT” is also a control, and a scan.
    const isSure =
      referencesLow ?? (matrix.rows < MANY_SYMBOLS && !/CT|ct[ _-]?vs|vs[ _-]?ct/.test(named.source));
    return {
      scale: 'ct',
      reason: `values run ${range}, and ${saying(named)}`,
      ...(!isSure && { rivals: ['log2', 'linear'] }),
    };
  }
  const stopsAtLastCycle = CT.lastCycles.includes(max) && shareOf(rows, (ct) => ct === max) > 0.02;
  const isPanel = matrix.rows < MANY_SYMBOLS && areLikeGenes(symbols);
  const sign =
    (referencesLow && 'the reference genes are among the lowest') ||
    (stopsAtLastCycle && `stop at ${max}, as cycles do`) ||
    (isPanel && 'the symbols look like a panel of genes');
  if (!sign) return undefined;
  return { scale: 'ct', reason: `values run ${range}, and ${sign}`, rivals: ['log2', 'linear'] };
}

function ofWholeNumbers(evidence: Evidence): DetectedScale {
  const { matrix, rows, named, min, max, leastPositive, present, zeros, range } = evidence;
  const numbers = `whole numbers ${range}`;
  if (looksSequenced(evidence))
    return {
      scale: 'counts',
      reason: `${numbers} for many symbols, with the small counts that sequencing gives`,
    };
  if (min >= 0 && max > 100 && matrix.rows >= 2 * FEW_SYMBOLS) {
    if (named?.scale === 'counts')
      return {
        scale: 'counts',
        reason: `they are ${numbers}, and ${saying(named)}`,
        // Cells and colonies are counted too.
        ...(matrix.rows < MANY_SYMBOLS && { rivals: ['linear'] }),
      };
    const isFull = zeros === 0 && present === matrix.values.length;
    // An array's intensities are often raised to a floor.
    const hasFloor = shareOf(rows, (value) => value === min) > 0.02;
    if (!named && isFull && !hasFloor && matrix.rows >= 10 * MANY_SYMBOLS && leastPositive <= 100)
      return {
        scale: 'counts',
        reason: `${numbers}, like counts whose low ones were filtered out`,
        rivals: ['linear'],
      };
  }
  return { scale: 'linear', reason: `${numbers}, without the pattern of sequencing counts` };
}

function asShares({ matrix, min }: Evidence): DetectedScale | undefined {
  const common = min >= 0 && commonTotal(matrix);
  if (!common) return undefined;
  const like = common.total === 1e6 ? 'TPM and CPM' : common.total === 100 ? 'percentages' : 'proportions';
  return {
    scale: 'linear',
    reason: `the values of each ${common.of} add up to ${formatCount(common.total)}, as ${like} do`,
  };
}

function asEstimatedCounts(evidence: Evidence): DetectedScale | undefined {
  const { matrix, named, present, zeros, whole, range } = evidence;
  if (!looksSequenced(evidence)) return undefined;
  if (named?.scale === 'linear' && !/count/i.test(named.source)) return undefined;
  if (whole - zeros > (present - zeros) / 2)
    return { scale: 'counts', reason: `mostly whole numbers ${range}, like estimated sequencing counts` };
  // Blanks among small values are an instrument's; sequencing writes 0.
  if (present < 0.99 * matrix.values.length && zeros === 0) return undefined;
  if (hasCountingNoise(matrix))
    return {
      scale: 'counts',
      reason: `values ${range} with fractions, whose small ones scatter as counted reads do: estimated counts`,
    };
  return named?.scale === 'counts'
    ? { scale: 'counts', reason: `values run ${range}, and ${saying(named)}: estimated counts` }
    : undefined;
}

function ofPartlyNegative({ matrix, rows, min, max, range }: Evidence): DetectedScale {
  if (areZScores(matrix))
    return {
      scale: 'log2',
      reason:
        'each symbol has a mean of 0 and an SD of 1: z-scores, which are compared by their differences, as logarithms are',
    };
  const isFew = matrix.rows < FEW_SYMBOLS;
  const dipsBelowZero = -min < max / 10 && shareOf(rows, (value) => value < 0) < 0.25;
  if (dipsBelowZero && (isFew || max < 4 || (scatterSlope(rows) ?? 0) > SLOPE.ofLogarithms))
    return {
      scale: 'linear',
      reason: `values run ${range}, with a few just below 0, as after subtracting a blank`,
    };
  return {
    scale: 'log2',
    reason: `values run ${range}, small and partly negative as logarithms are`,
    // So are changes from a baseline, and scores.
    ...(isFew && { rivals: ['linear'] }),
  };
}

function ofSmallPositive(evidence: Evidence): DetectedScale {
  const { matrix, symbols, rows, min, max, range } = evidence;
  if (max <= 1) return { scale: 'linear', reason: `values run ${range}, like proportions` };
  if (min > 0 && areRatios(rows))
    return { scale: 'linear', reason: `values run ${range} around 1, like ratios` };
  const slope = scatterSlope(rows);
  if (slope !== undefined && slope > SLOPE.ofAmounts)
    return {
      scale: 'linear',
      reason: `values run ${range}, and larger ones scatter more, unlike logarithms`,
    };
  if (matrix.rows < FEW_SYMBOLS)
    return { scale: 'linear', reason: `values run ${range}, like plain measurements of a few symbols` };
  const mayBeCt = liesAmongCycles(evidence) && areReferencesLow(matrix, symbols, rows) === undefined;
  const isSure =
    matrix.rows >= MANY_SYMBOLS || (slope !== undefined && slope < SLOPE.ofLogarithms && !mayBeCt);
  return {
    scale: 'log2',
    reason: `values run ${range}, and larger ones scatter no more, as with logarithms`,
    ...(!isSure && { rivals: mayBeCt ? ['ct', 'linear'] : ['linear'] }),
  };
}

/** Values that are small enough to be logarithms. A name settles what they leave open. */
function ofSmallValues(evidence: Evidence): DetectedScale {
  const { matrix, named, min } = evidence;
  const found = min < 0 ? ofPartlyNegative(evidence) : ofSmallPositive(evidence);
  if (named?.scale === 'log2') return { scale: 'log2', reason: saying(named) };
  const isOpen = found.rivals !== undefined || (named?.isHeading === true && matrix.rows < MANY_SYMBOLS);
  const isLogRatio = min < 0 && found.scale === 'log2';
  return named?.scale === 'linear' && isOpen && !isLogRatio
    ? { scale: 'linear', reason: saying(named) }
    : found;
}

export function detectScale(
  matrix: Matrix,
  summary: Summary,
  symbols: readonly string[] = [],
  clues: ScaleClues = { headings: [], titles: [], hasUndetermined: false },
): DetectedScale {
  if (clues.hasPercentSigns) return { scale: 'linear', reason: 'they are written as percentages' };
  const { present, whole, min, max } = summary;
  const range = `from ${formatNumber(min)} to ${formatNumber(max)}`;
  const rows = someRows(matrix);
  const named = namedScale(clues);
  const evidence = {
    ...summary,
    ...clues,
    matrix,
    symbols,
    named,
    range,
    rows: rows.length > 0 ? rows : [[min, max]],
  };
  const isSmall = Math.max(max, -min) <= HIGHEST_LOG2;
  if (whole === present && !(isSmall && named?.isHeading && named.scale === 'log2'))
    return asCt(evidence) ?? ofWholeNumbers(evidence);
  return (
    asShares(evidence) ??
    asCt(evidence) ??
    asEstimatedCounts(evidence) ??
    (isSmall
      ? ofSmallValues(evidence)
      : { scale: 'linear', reason: `values run ${range}, too wide for logarithms` })
  );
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
