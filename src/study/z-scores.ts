import { rowOf, type Matrix } from './dataset.ts';

const ROWS = { fewest: 10, most: 40 };
/** Allows for values that were rounded to two decimals. */
const SLACK = 0.02;
const LEAST_SHARE = 0.9;

function isStandardised(values: Float64Array): boolean {
  const n = values.length;
  const mean = values.reduce((total, value) => total + value) / n;
  const squares = values.reduce((total, value) => total + (value - mean) ** 2, 0);
  // R divides by n − 1, and Python by n.
  return Math.abs(mean) < SLACK && [n - 1, n].some((by) => Math.abs(Math.sqrt(squares / by) - 1) < SLACK);
}

/** Whether each symbol was scaled to a mean of 0 and an SD of 1, which leaves no trace of a fold change. */
export function areZScores(matrix: Matrix): boolean {
  const step = Math.ceil(matrix.rows / ROWS.most);
  const varying = Array.from({ length: Math.ceil(matrix.rows / step) }, (_, index) =>
    rowOf(matrix, index * step).filter((value) => !Number.isNaN(value)),
  ).filter((values) => values.length > 2 && values.some((value) => value !== values[0]));
  return (
    varying.length >= ROWS.fewest && varying.filter(isStandardised).length >= LEAST_SHARE * varying.length
  );
}
