/** Whether samples with one label resemble each other, as those of one subject do. */
import { isLogarithmic, rowOf, type Dataset } from './dataset.ts';

export type Likeness = 'alike' | 'unrelated' | 'unknown';

/** The samples to judge by, each with its label and with the cell of conditions whose effect is set aside. */
export interface Labelled {
  samples: number[];
  labels: readonly string[];
  cells: readonly string[];
}

const SAMPLED = { values: 40_000, leastRows: 50, mostRows: 400 };
/** Symbols move together, so any number of them is worth no more than this many independent ones. */
const MOST_INDEPENDENT = 60;
/** The share of the variance that labels must explain to matter, and the share that a real subject is expected to. */
const SHARE = { least: 0.12, expected: 0.4 };
const STANDARD_ERRORS = 3;
const MANY_SYMBOLS = 200;
const SWEEPS = 8;

/** Complete rows, on a log scale where one suits, with differences of loading taken out. */
function sampledRows({ matrix, scale }: Dataset, samples: number[]): number[][] {
  const most = Math.max(SAMPLED.leastRows, Math.min(SAMPLED.mostRows, SAMPLED.values / samples.length));
  const rows: number[][] = [];
  for (let row = 0; row < matrix.rows; row += Math.ceil(matrix.rows / most)) {
    const all = rowOf(matrix, row);
    const values = samples.map((sample) => all[sample]);
    const isPositive = values.every((value) => value > 0);
    if (values.some(Number.isNaN) || (!isPositive && !isLogarithmic(scale) && matrix.rows >= MANY_SYMBOLS))
      continue;
    rows.push(!isLogarithmic(scale) && isPositive ? values.map(Math.log2) : values);
  }
  if (matrix.rows < MANY_SYMBOLS) return rows;
  const loading = samples.map((_, place) => rows.reduce((sum, row) => sum + row[place], 0) / rows.length);
  return rows.map((row) => row.map((value, place) => value - loading[place]));
}

/** Returns the sum of squares that is left. */
function subtractMeans(values: number[], sets: number[][]): number {
  for (const set of sets) {
    const mean = set.reduce((sum, place) => sum + values[place], 0) / set.length;
    for (const place of set) values[place] -= mean;
  }
  return values.reduce((sum, value) => sum + value * value, 0);
}

/** By the share of the variance within cells that the labels explain, over the symbols of the largest dataset. */
export function likenessOf(
  datasets: readonly Dataset[],
  { samples: all, labels, cells }: Labelled,
): Likeness {
  const dataset = datasets.toSorted((a, b) => b.matrix.rows - a.matrix.rows).at(0);
  if (!dataset) return 'unknown';
  const samples = all.filter((sample) => dataset.measured[sample] && labels[sample] !== '');
  const [byLabel, byCell] = [labels, cells].map((keys) => [
    ...Map.groupBy(samples.keys(), (place) => keys[samples[place]]).values(),
  ]);
  const isNested = byLabel.every((set) => set.every((at) => cells[samples[at]] === cells[samples[set[0]]]));
  const before = samples.length - byCell.length;
  const after = isNested ? samples.length - byLabel.length : before - byLabel.length + 1;
  if (after < 1 || after >= before) return 'unknown';

  const ratios = sampledRows(dataset, samples).flatMap((values) => {
    const total = subtractMeans(values, byCell);
    let left = subtractMeans(values, byLabel);
    for (let sweep = 0; sweep < SWEEPS && !isNested; sweep++) {
      subtractMeans(values, byCell);
      left = subtractMeans(values, byLabel);
    }
    return total > 1e-12 ? left / after / (total / before) : [];
  });
  if (ratios.length === 0) return 'unknown';
  const share = 1 - ratios.reduce((sum, ratio) => sum + ratio) / ratios.length;
  // With labels that mean nothing, each ratio is a scaled beta variable with mean 1 and this variance.
  const variance = (2 * (before - after)) / (after * (before + 2));
  const margin = STANDARD_ERRORS * Math.sqrt(variance / Math.min(ratios.length, MOST_INDEPENDENT));
  if (share > Math.max(SHARE.least, margin)) return 'alike';
  return share + margin < SHARE.expected || ratios.length >= MOST_INDEPENDENT ? 'unrelated' : 'unknown';
}
