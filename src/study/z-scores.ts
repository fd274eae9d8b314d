import { median } from 'simple-statistics';
import { rowOf, type Matrix } from './dataset.ts';

const ROWS = { fewest: 10, most: 60 };
/** In standard errors. Symbols that only happen to have a mean of 0 and an SD of 1 stray by 0.67 in the middle. */
const MOST_STRAY = 0.3;
/** Three values with an SD of 1 have a root mean square of 0.82. */
const USUAL_SIZE = { least: 0.8, most: 1.05 };

/**
 * Whether each symbol was scaled to a mean of 0 and an SD of 1, which leaves no trace of a fold change. That
 * still shows after a few samples were taken out.
 */
export function areZScores(matrix: Matrix): boolean {
  const step = Math.ceil(matrix.rows / ROWS.most);
  const rows = Array.from({ length: Math.ceil(matrix.rows / step) }, (_, index) =>
    rowOf(matrix, index * step).filter((value) => !Number.isNaN(value)),
  )
    .filter((values) => values.length > 2 && values.some((value) => value !== values[0]))
    .map((values) => ({
      n: values.length,
      mean: values.reduce((total, value) => total + value) / values.length,
      size: Math.sqrt(values.reduce((total, value) => total + value * value, 0) / values.length),
    }));
  if (rows.length < ROWS.fewest) return false;
  const usual = median(rows.map(({ size }) => size));
  return (
    usual >= USUAL_SIZE.least &&
    usual <= USUAL_SIZE.most &&
    median(rows.map(({ n, mean }) => Math.abs(mean) * Math.sqrt(n))) < MOST_STRAY &&
    median(rows.map(({ n, size }) => Math.abs(size - usual) * Math.sqrt(2 * n))) < MOST_STRAY
  );
}
