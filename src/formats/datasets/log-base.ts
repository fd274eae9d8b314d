/** What logarithms show of their base. Taken for log2, a tenfold change in log10 values would be a twofold one. */
import { median, sampleStandardDeviation } from 'simple-statistics';
import type { Matrix } from '../../study/dataset.ts';
import { LOG_BASES, type LogBase } from '../../study/scale-question.ts';
import type { Summary } from './summary.ts';
import { shareOf, someRows } from './value-patterns.ts';

const MOST_DECIMALS = 6;
/** A value tells nothing unless its rounding leaves its power this close to one whole number. */
const WIDEST_SLACK = 0.1;
const FEWEST_TELLING = 12;
const MOST_MISSES = 0.05;

/** The log2 values of arrays, sequencing and mass spectrometry all go higher. Those to other bases seldom do. */
const USUAL_TOP = 12;
/** No whole transcriptome stays below 1,500 TPM, which is 10.5 in log2. */
const TRANSCRIPTOME = { symbols: 1000, top: 10.5 };
/** As log2, not even the highest value of the table would be 64. */
const LOW_TOP = 6;
/** Samples seldom agree within 13%, which is this SD in log2. */
const LEAST_SCATTER = 0.18;

function decimalsOf(values: readonly number[]): number {
  let [decimals, power] = [0, 1];
  for (const value of values)
    while (decimals < MOST_DECIMALS && Math.round(value * power) / power !== value) power = 10 ** ++decimals;
  return decimals;
}

/** The base whose powers are whole numbers, as logged counts are with or without 1 added. */
export function baseOfWholeNumbers(matrix: Matrix): LogBase | undefined {
  const sampled = new Set<number>();
  for (const row of someRows(matrix))
    for (const value of row) if (value > 0 && !Number.isInteger(value)) sampled.add(value);
  const values = [...sampled];
  const rounding = 0.51 * 10 ** -decimalsOf(values);
  return (['2', '10', 'e'] as const).find((name) => {
    const { base } = LOG_BASES[name];
    let [telling, misses] = [0, 0];
    for (const value of values) {
      const power = base ** value;
      const slack = power * Math.log(base) * rounding;
      if (!(slack < WIDEST_SLACK)) continue;
      telling++;
      if (Math.abs(power - Math.round(power)) > slack && ++misses > MOST_MISSES * values.length) return false;
    }
    return telling >= FEWEST_TELLING && telling - misses >= (1 - MOST_MISSES) * telling;
  });
}

/** Whether they are too low, or too steady, for ordinary log2 values. Ratios, which lie around 0, show nothing. */
export function mayHaveOtherBase(matrix: Matrix, { min, max, present, zeros }: Summary): boolean {
  const rows = someRows(matrix);
  if (max > USUAL_TOP || rows.length === 0 || shareOf(rows, (value) => value < 0) > 0.25) return false;
  if (max <= LOW_TOP) return true;
  if (min === 0 && zeros > present / 100)
    return matrix.rows >= TRANSCRIPTOME.symbols && max < TRANSCRIPTOME.top;
  const scatters = rows.filter(({ length }) => length > 2).map((values) => sampleStandardDeviation(values));
  if (scatters.length === 0) return false;
  // Intensities in log10 have gaps, lie from 3 up, and may come from people who differ twofold.
  const isLikeIntensities = min >= 3 && present < 0.95 * matrix.values.length;
  return median(scatters) < (isLikeIntensities ? Math.log10(2) : LEAST_SCATTER);
}
