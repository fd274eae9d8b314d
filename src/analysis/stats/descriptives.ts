import { student95 } from './distributions.ts';

// These take values with none missing; `presentValues` picks them out of a row.

/** The values of `row` in these columns, without the missing ones. */
export function presentValues(row: ArrayLike<number>, columns: ArrayLike<number>): Float64Array {
  const values = new Float64Array(columns.length);
  let count = 0;
  for (let index = 0; index < columns.length; index++) {
    const value = row[columns[index]];
    if (!Number.isNaN(value)) values[count++] = value;
  }
  return count === values.length ? values : values.subarray(0, count);
}

export function sum(values: Iterable<number>): number {
  let total = 0;
  for (const value of values) total += value;
  return total;
}

/** NaN for no values. A second pass takes back the rounding of the first, so equal values give that value. */
export function mean(values: ArrayLike<number>): number {
  const n = values.length;
  let total = 0;
  for (let index = 0; index < n; index++) total += values[index];
  const rough = total / n;
  let excess = 0;
  for (let index = 0; index < n; index++) excess += values[index] - rough;
  return rough + excess / n;
}

/**
 * With n − 1 below the line; NaN for fewer than two values. The corrected two-pass algorithm (Chan, Golub
 * and LeVeque 1983) with Kahan's summation, which stands in for the extended precision that R sums in.
 */
export function variance(values: ArrayLike<number>, centre: number = mean(values)): number {
  const n = values.length;
  if (n < 2) return NaN;
  let excess = 0;
  let squares = 0;
  let lost = 0;
  for (let index = 0; index < n; index++) {
    const deviation = values[index] - centre;
    const term = deviation * deviation - lost;
    const next = squares + term;
    lost = next - squares - term;
    squares = next;
    excess += deviation;
  }
  return Math.max(0, squares - (excess * excess) / n) / (n - 1);
}

export function standardDeviation(values: ArrayLike<number>, centre: number = mean(values)): number {
  return Math.sqrt(variance(values, centre));
}

/** Of ascending values: definition 7 of Hyndman and Fan (1996), as in R and Excel's QUARTILE.INC. */
export function quantile(sorted: ArrayLike<number>, probability: number): number {
  if (sorted.length === 0) return NaN;
  const position = (sorted.length - 1) * probability;
  const below = Math.floor(position);
  const share = position - below;
  return share === 0 ? sorted[below] : sorted[below] + share * (sorted[below + 1] - sorted[below]);
}

export function median(values: ArrayLike<number>): number {
  return quantile(new Float64Array(values).sort(), 0.5);
}

/** Half the width of the 95% confidence interval of a mean of n values; NaN for fewer than two. */
export function intervalHalfWidth(sd: number, n: number): number {
  return n < 2 ? NaN : (student95(n - 1) * sd) / Math.sqrt(n);
}

export interface Summary {
  n: number;
  mean: number;
  sd: number;
  sem: number;
  /** The 95% confidence interval of the mean. */
  lower: number;
  upper: number;
  min: number;
  q1: number;
  median: number;
  q3: number;
  max: number;
}

/** What cannot be computed from so few values is NaN. */
export function summarise(values: ArrayLike<number>): Summary {
  const n = values.length;
  const sorted = new Float64Array(values).sort();
  const centre = mean(values);
  const sd = standardDeviation(values, centre);
  const halfWidth = intervalHalfWidth(sd, n);
  return {
    n,
    mean: centre,
    sd,
    sem: sd / Math.sqrt(n),
    lower: centre - halfWidth,
    upper: centre + halfWidth,
    min: quantile(sorted, 0),
    q1: quantile(sorted, 0.25),
    median: quantile(sorted, 0.5),
    q3: quantile(sorted, 0.75),
    max: quantile(sorted, 1),
  };
}

export function centred(values: Float64Array): Float64Array {
  const centre = mean(values);
  return values.map((value) => value - centre);
}
