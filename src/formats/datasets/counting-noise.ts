import { mean, median, quantile, sampleVariance, sum } from 'simple-statistics';
import { rowOf, type Matrix } from '../../study/dataset.ts';

const SAMPLED = { rows: 4000, columns: 24 };
const LEAST_ROWS = 10;
/** Below this mean, counting adds more scatter than biology does. */
const LOW_MEAN = 25;
const HIGH_MEAN = 100;

function sampledRows(matrix: Matrix): number[][] {
  const step = Math.ceil(matrix.rows / SAMPLED.rows);
  const rows = Array.from({ length: Math.ceil(matrix.rows / step) }, (_, index) => [
    ...rowOf(matrix, index * step).subarray(0, SAMPLED.columns),
  ]);
  const measured = [...rows[0].keys()].filter((column) => rows.some((row) => row[column] > 0));
  return rows.map((row) => measured.map((column) => row[column])).filter((row) => mean([0, ...row]) > 0);
}

/**
 * Whether values with fractions are still numbers of reads, as RSEM, Salmon and kallisto estimate them. Small
 * counts scatter at least as a Poisson variable does, and more than large ones; intensities and TPM do not.
 */
export function hasCountingNoise(matrix: Matrix): boolean {
  const rows = sampledRows(matrix);
  if (rows.length < LEAST_ROWS || rows[0].length < 3) return false;
  const totals = rows[0].map((_, column) => sum(rows.map((row) => row[column])));
  const depths = totals.map((total) => total / mean(totals));
  const moments = rows.map((row) => {
    const scaled = row.map((value, column) => value / depths[column]);
    const level = mean(scaled);
    return { level, scatter: sampleVariance(scaled) / level ** 2 };
  });
  // Rates per million are far smaller than the counts behind them.
  if (
    quantile(
      moments.map(({ level }) => level),
      0.75,
    ) < HIGH_MEAN
  )
    return false;
  const low = moments.filter(({ level }) => level >= 1 && level < LOW_MEAN);
  if (low.length < LEAST_ROWS) return false;
  const biological = median(moments.filter(({ level }) => level >= HIGH_MEAN).map(({ scatter }) => scatter));
  // In units of what counting alone would add.
  return median(low.map(({ level, scatter }) => (scatter - biological) * level)) > 0.4;
}
