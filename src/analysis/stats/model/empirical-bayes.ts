import digamma from '@stdlib/math-base-special-digamma';
import trigamma from '@stdlib/math-base-special-trigamma';
import { mean, variance } from '../descriptives.ts';
import { medianOfMany } from '../select.ts';

// Smyth (2004), Linear models and empirical Bayes methods for assessing differential expression in
// microarray experiments, Statistical Applications in Genetics and Molecular Biology 3, article 3.

/** What the symbols together say about the variance of any one. */
export interface VariancePrior {
  variance: number;
  /** Infinite when the variances differ no more than chance would make them. */
  df: number;
  /** The residual degrees of freedom of all the symbols, which no moderated test can exceed. */
  pooledDf: number;
  /** Whether most symbols have no variance at all, which leaves little to learn from. */
  mostlyConstant: boolean;
}

/** Leaves every test an ordinary one. */
export const NO_PRIOR: VariancePrior = { pooledDf: Infinity, mostlyConstant: false, variance: 0, df: 0 };

/** Trigamma falls steadily, so halving the range of log x finds it. */
function inverseTrigamma(target: number): number {
  let [low, high] = [-30, 50];
  for (let step = 0; step < 60; step++) {
    const middle = (low + high) / 2;
    if (trigamma(Math.exp(middle)) > target) low = middle;
    else high = middle;
  }
  return Math.exp(low);
}

interface Usable {
  variances: Float64Array;
  dfs: Float64Array;
}

function copyUsable(variances: Float64Array, dfs: Float64Array, copy: Usable): number {
  let count = 0;
  for (let row = 0; row < variances.length; row++) {
    if (!(dfs[row] > 0 && variances[row] < Infinity)) continue;
    copy.variances[count] = variances[row];
    copy.dfs[count++] = dfs[row];
  }
  return count;
}

/** Most symbols have the degrees of freedom of the one before, so they are taken in runs. */
function endOfRun(values: Float64Array, start: number): number {
  let end = start + 1;
  while (end < values.length && values[end] === values[start]) end++;
  return end;
}

function raiseTo(floor: number, values: Float64Array): void {
  for (let at = 0; at < values.length; at++) values[at] = Math.max(values[at], floor);
}

function takeLogs(values: Float64Array, start: number, end: number, bias: number): void {
  for (let at = start; at < end; at++) values[at] = Math.log(values[at]) - bias;
}

function total(values: Float64Array): number {
  let sum = 0;
  for (let at = 0; at < values.length; at++) sum += values[at];
  return sum;
}

/** Matches the moments of the log variances (section 6.2). Symbols whose df is 0 or NaN take no part. */
export function fitVariancePrior(allVariances: Float64Array, allDfs: Float64Array): VariancePrior {
  const usable = { variances: new Float64Array(allDfs.length), dfs: new Float64Array(allDfs.length) };
  const count = copyUsable(allVariances, allDfs, usable);
  const [logs, dfs] = [usable.variances.subarray(0, count), usable.dfs.subarray(0, count)];
  const median = medianOfMany(logs);
  const found = { pooledDf: total(dfs), mostlyConstant: median === 0 };
  if (count < 2) return { ...found, variance: median, df: 0 };

  // A variance of 0 has no logarithm; limma sets the same floor.
  raiseTo(1e-5 * (median || 1), logs);
  const sum = total(logs);
  const byDf = new Map<number, { symbols: number; bias: number }>();
  for (let start = 0, end; start < count; start = end) {
    end = endOfRun(dfs, start);
    const df = dfs[start];
    const alike = byDf.get(df) ?? { symbols: 0, bias: digamma(df / 2) - Math.log(df / 2) };
    alike.symbols += end - start;
    byDf.set(df, alike);
    takeLogs(logs, start, end, alike.bias);
  }
  const byChance = [...byDf].reduce((all, [df, { symbols }]) => all + symbols * trigamma(df / 2), 0) / count;
  const centre = mean(logs);
  const excess = variance(logs, centre) - byChance;
  if (excess <= 0) return { ...found, variance: sum / count, df: Infinity };
  const half = inverseTrigamma(excess);
  return { ...found, variance: Math.exp(centre + digamma(half) - Math.log(half)), df: 2 * half };
}

/** A symbol's own variance, drawn towards the prior. */
export function moderatedVariance(prior: VariancePrior, own: number, df: number): number {
  if (prior.df === Infinity) return prior.variance;
  return (prior.df * prior.variance + (df > 0 ? df * own : 0)) / (prior.df + df);
}

export function moderatedDf(prior: VariancePrior, df: number): number {
  return Math.min(prior.df + df, prior.pooledDf);
}
