/** How much of each sample was measured, from the median of its ratios to the symbols' geometric means. */
import { defineKernel, type AnyKernel, type Compute } from '../../common/compute.ts';
import { sharedFloat64, sharedInt32 } from '../../study/dataset.ts';
import { mean } from '../stats/descriptives.ts';
import { medianInPlace } from '../stats/select.ts';
import type { Cells } from './work.ts';

export const MEDIAN_RATIO_REFERENCE =
  'Anders S, Huber W (2010). Differential expression analysis for sequence count data. Genome Biology 11, R106.';

/** With fewer complete symbols than this, those that lack the fewest values make up the number. */
const LEAST_SYMBOLS = 100;
/** An incomplete symbol's mean depends on the loadings, so the two are found in turn. */
const ROUNDS = 10;
/** Neighbouring samples share cache lines. */
const SAMPLES_AT_ONCE = 8;
const LABEL = 'Normalising samples';

interface Values extends Cells {
  isLogged: boolean;
  /** Only values above this are measurements. */
  floor: number;
}

interface Chosen extends Values {
  rows: Int32Array;
  /** Per entry of `rows`. */
  centres: Float64Array;
}

const countKernel = defineKernel(
  'count-measured',
  ({ matrix, columns, floor, counts }: Values & { counts: Int32Array }) =>
    (start, end) => {
      for (let row = start; row < end; row++) {
        let count = 0;
        for (let index = 0; index < columns.length; index++)
          if (matrix.values[row * matrix.columns + columns[index]] > floor) count++;
        counts[row] = count;
      }
    },
);

const centreKernel = defineKernel(
  'centre-symbols',
  ({ matrix, columns, isLogged, floor, rows, centres, loadings }: Chosen & { loadings: Float64Array }) =>
    (start, end) => {
      for (let at = start; at < end; at++) {
        let total = 0;
        let count = 0;
        for (let index = 0; index < columns.length; index++) {
          const value = matrix.values[rows[at] * matrix.columns + columns[index]];
          if (!(value > floor)) continue;
          total += (isLogged ? value : Math.log2(value)) - loadings[index];
          count++;
        }
        centres[at] = total / count;
      }
    },
);

const medianKernel = defineKernel(
  'median-ratios',
  ({ matrix, columns, isLogged, floor, rows, centres }: Chosen, checkpoint) => {
    let ratios = new Float64Array(0);
    return (start, end): number[] => {
      if (ratios.length < (end - start) * rows.length) ratios = new Float64Array((end - start) * rows.length);
      const counts = new Int32Array(end - start);
      for (let at = 0; at < rows.length; at++) {
        checkpoint();
        for (let index = 0; index < counts.length; index++) {
          const value = matrix.values[rows[at] * matrix.columns + columns[start + index]];
          if (value > floor)
            ratios[index * rows.length + counts[index]++] =
              (isLogged ? value : Math.log2(value)) - centres[at];
        }
      }
      return Array.from(counts, (count, index) =>
        medianInPlace(ratios.subarray(index * rows.length, index * rows.length + count)),
      );
    };
  },
);

export const MEDIAN_RATIO_KERNELS: readonly AnyKernel[] = [countKernel, centreKernel, medianKernel];

export interface Loadings {
  /** Per sample, in log2 units about a mean of 0. NaN for one that has none of the symbols. */
  loadings: number[];
  /** How many symbols they rest on, and in how many samples each of those was measured at least. */
  symbols: number;
  leastSamples: number;
}

export interface LoadingOptions {
  isLogged: boolean;
  isKept?(row: number): boolean;
  /** Takes the medians of the values themselves, in place of their ratios. */
  isPlain?: boolean;
}

export async function medianRatios(
  cells: Cells,
  { isLogged, isKept = () => true, isPlain }: LoadingOptions,
  compute: Compute,
): Promise<Loadings> {
  const { matrix, columns } = cells;
  // Logarithms that stop at 0 were taken after adding 1, and a 0 among them says nothing of the loading.
  const stopsAtZero = !isLogged || (matrix.values.includes(0) && !matrix.values.some((value) => value < 0));
  const values = { ...cells, isLogged, floor: stopsAtZero ? 0 : -Infinity };
  const counts = sharedInt32(matrix.rows);
  await compute.run(countKernel, { ...values, counts }, { count: matrix.rows, label: LABEL });
  const ranked = counts.filter((_, row) => isKept(row)).sort();
  const leastSamples = Math.max(1, ranked[Math.max(0, ranked.length - LEAST_SYMBOLS)]);
  const isComplete = counts.every((count) => count === columns.length || count < leastSamples);
  const rows = counts.map((_, row) => row).filter((row) => counts[row] >= leastSamples && isKept(row));
  const chosen = { ...values, rows, centres: sharedFloat64(rows.length) };

  let loadings = Array.from(columns, () => 0);
  for (let round = 0; round < (isComplete || isPlain ? 1 : ROUNDS); round++) {
    const known = Float64Array.from(loadings);
    if (!isPlain)
      await compute.run(centreKernel, { ...chosen, loadings: known }, { count: rows.length, label: LABEL });
    const job = { count: columns.length, rangeSize: SAMPLES_AT_ONCE, label: LABEL };
    const medians = (await compute.run(medianKernel, chosen, job)).flat();
    const centre = mean(medians.filter((median) => !Number.isNaN(median)));
    loadings = medians.map((median) => median - centre);
  }
  return { loadings, symbols: rows.length, leastSamples };
}
