/** What a few rows and columns of a matrix show about its values. None of it passes over the whole matrix. */
import { linearRegression, mean, median, quantile, sampleStandardDeviation, sum } from 'simple-statistics';
import { rowOf, type Matrix } from '../../study/dataset.ts';
import { isReferenceGene } from '../../study/reference-genes.ts';

const SAMPLED = { rows: 200, columns: 40, totals: 6 };

function presentIn(values: Float64Array): number[] {
  const present: number[] = [];
  for (let at = 0; at < values.length; at++) if (!Number.isNaN(values[at])) present.push(values[at]);
  return present;
}

function spacedRows({ rows }: Matrix, most: number): number[] {
  const step = Math.ceil(rows / most);
  return Array.from({ length: Math.ceil(rows / step) }, (_, index) => index * step);
}

export function firstValues(matrix: Matrix, row: number): number[] {
  return presentIn(rowOf(matrix, row).subarray(0, SAMPLED.columns));
}

/** Without missing values, and without rows that have no other. */
export function someRows(matrix: Matrix): number[][] {
  return spacedRows(matrix, SAMPLED.rows)
    .map((row) => firstValues(matrix, row))
    .filter(({ length }) => length > 0);
}

/** The total that every symbol's values, or every sample's, add up to, if it is that of shares. */
export function commonTotal(matrix: Matrix): { of: 'symbol' | 'sample'; total: number } | undefined {
  const { rows, columns, values } = matrix;
  const ofSamples = Array.from({ length: Math.min(columns, SAMPLED.totals) }, (_, column) => {
    let total = 0;
    for (let row = 0; row < rows; row++) total += values[row * columns + column] || 0;
    return total;
  });
  const ofSymbols = spacedRows(matrix, 2 * SAMPLED.totals).map((row) =>
    rowOf(matrix, row).reduce((total, value) => total + (value || 0), 0),
  );
  const allAre = (totals: number[], total: number, shortfall: number): boolean => {
    const filled = totals.filter(Boolean);
    return filled.length >= 3 && filled.every((one) => one > total * (1 - shortfall) && one < total * 1.01);
  };
  // Rare genes are often taken out of a table of TPM.
  if (allAre(ofSamples, 1e6, 0.03)) return { of: 'sample', total: 1e6 };
  for (const total of [100, 1]) {
    if (allAre(ofSymbols, total, 0.01)) return { of: 'symbol', total };
    if (allAre(ofSamples, total, 0.01)) return { of: 'sample', total };
  }
  return undefined;
}

/**
 * Near 1 for raw measurements, which scatter in proportion to their size, and 0 or less for their logarithms.
 * Undefined where the symbols' levels differ too little to tell.
 */
export function scatterSlope(rows: readonly number[][]): number | undefined {
  const points = rows
    .filter((values) => values.length >= 3 && !values.includes(0))
    .map((values) => [Math.log2(mean(values)), Math.log2(sampleStandardDeviation(values))])
    .filter((point) => point.every(Number.isFinite));
  const levels = points.map(([level]) => level);
  return points.length >= 3 && Math.max(...levels) - Math.min(...levels) >= 2
    ? linearRegression(points).m
    : undefined;
}

export function shareOf(rows: readonly number[][], fits: (value: number) => boolean): number {
  return sum(rows.map((values) => values.filter(fits).length)) / sum(rows.map(({ length }) => length));
}

/** Positive values that gather around 1. */
export function areRatios(rows: readonly number[][]): boolean {
  const [lower, middle, upper] = quantile(rows.flat(), [0.25, 0.5, 0.75]);
  return lower > 0.4 && middle > 0.7 && middle < 1.4 && upper < 2.5;
}

/** Reference genes are abundant, so among Ct values they are low, and among amounts high. Undefined with none. */
export function areReferencesLow(
  matrix: Matrix,
  symbols: readonly string[],
  rows: readonly number[][],
): boolean | undefined {
  const levels = symbols.flatMap((symbol, row) => {
    const values = isReferenceGene(symbol) ? firstValues(matrix, row) : [];
    return values.length > 0 ? mean(values) : [];
  });
  if (levels.length === 0) return undefined;
  return median(levels) <= quantile(rows.map(mean), 0.25) && median(levels) < mean(rows.map(mean)) - 1;
}
