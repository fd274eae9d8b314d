import { withoutEmpty } from '../../shared/clinical/counts.ts';
import {
  exactMcNemar,
  fisherExact,
  pearsonChiSquared,
  suitsChiSquared,
  symmetryTest,
} from '../../stats/contingency.ts';
import { NORMAL_95 } from '../../stats/distributions.ts';

export type TestRow = { test: string; statistic?: number; df?: number; p?: number; reason?: string };
export type OddsRatio = { odds_ratio?: number; lower?: number; upper?: number; reason?: string };

const PEARSON = 'Pearson’s chi-square test';
const FEW_CHANGES = 10;

/** The first test with a p-value is the one to report. */
export function independenceTests(all: number[][]): TestRow[] {
  const counts = withoutEmpty(all);
  if (!counts) return [{ test: PEARSON, reason: 'A test needs two rows and two columns that occur' }];
  const approximate = (test: string, yates: boolean): TestRow =>
    suitsChiSquared(counts)
      ? { test, ...pearsonChiSquared(counts, yates) }
      : { test, reason: 'Expected counts are too small for the chi-square test' };
  const p = fisherExact(counts);
  return [
    approximate(PEARSON, false),
    ...(counts.flat().length === 4 ? [approximate('Chi-square test with Yates’ correction', true)] : []),
    {
      test: 'Fisher’s exact test',
      p,
      reason: Number.isNaN(p) ? 'The table is too large for the exact test' : '',
    },
  ];
}

export function pairedTests(counts: number[][]): TestRow[] {
  const test = counts.length > 2 ? 'McNemar-Bowker test' : 'McNemar’s test with continuity correction';
  const result = symmetryTest(counts);
  if (result.df === 0) return [{ test, reason: 'Nobody changed their answer' }];
  const changes = counts
    .flatMap((row, a) => row.filter((_, b) => a !== b))
    .reduce((sum, count) => sum + count);
  const approximate =
    changes < FEW_CHANGES * result.df
      ? { test, reason: 'Too few changed their answer for the chi-square approximation' }
      : { test, ...result };
  return counts.length > 2
    ? [approximate]
    : [approximate, { test: 'McNemar’s exact test', p: exactMcNemar(counts[0][1], counts[1][0]) }];
}

/** Of the second row in the second column against the first, with Woolf's (1955) interval. */
export function oddsRatioOf([[a, b], [c, d]]: number[][], paired: boolean): OddsRatio {
  const cells = paired ? [b, c] : [a, b, c, d];
  if (cells.includes(0))
    return { reason: 'A count of 0 leaves the odds ratio without a finite estimate and interval' };
  const ratio = paired ? b / c : (a * d) / (b * c);
  const factor = Math.exp(NORMAL_95 * Math.sqrt(cells.reduce((sum, count) => sum + 1 / count, 0)));
  return { odds_ratio: ratio, lower: ratio / factor, upper: ratio * factor };
}
