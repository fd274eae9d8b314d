import { defineKernel } from '../../common/compute.ts';
import { sharedFloat64, sharedInt32 } from '../../study/dataset.ts';
import { refuse } from '../../common/errors.ts';
import { mean, quantile, sum } from '../stats/descriptives.ts';
import { averageRanks } from '../stats/ranks.ts';
import { formatNumber, listOf, plural } from '../../common/wording.ts';
import { KEPT } from './count-kernels.ts';
import { effectiveSizes, sumKeptRows, TMM_REFERENCE } from './scale-counts.ts';
import { changeCells } from './transform.ts';
import {
  cellsOf,
  overColumns,
  presentInColumn,
  refuseSamples,
  sortedColumn,
  type Cells,
  type Work,
} from './work.ts';
import type { Report } from '../base/prepared.ts';
import { keepsCounts } from '../base/steps.ts';
import { MEDIAN_RATIO_REFERENCE, medianRatios } from './median-ratio.ts';

const QUANTILE_REFERENCE =
  'Bolstad BM, Irizarry RA, Åstrand M, Speed TP (2003). A comparison of normalization methods for high density oligonucleotide array data based on variance and bias. Bioinformatics 19, 185–193.';

interface ColumnSummary {
  n: number;
  median: number;
  least: number;
  total: number;
}

const summaryKernel = defineKernel(
  'summarise-columns',
  ({ matrix, columns }: Cells, checkpoint) =>
    (start, end): ColumnSummary[] =>
      Array.from(columns.subarray(start, end), (column) => {
        checkpoint();
        const sorted = sortedColumn(matrix, column);
        return { n: sorted.length, median: quantile(sorted, 0.5), least: sorted[0], total: sum(sorted) };
      }),
);

/** Returns the sum of the range's samples, each sorted and stretched to a value for every row. */
const quantileSumsKernel = defineKernel(
  'quantile-sums',
  ({ matrix, columns }: Cells, checkpoint) =>
    (start, end) => {
      const sums = new Float64Array(matrix.rows);
      for (const column of columns.subarray(start, end)) {
        checkpoint();
        const sorted = sortedColumn(matrix, column);
        for (let row = 0; row < sums.length; row++) sums[row] += quantile(sorted, row / (sums.length - 1));
      }
      return sums;
    },
);

const quantileKernel = defineKernel(
  'quantile-normalise',
  ({ matrix, columns, target }: Cells & { target: Float64Array }, checkpoint) =>
    (start, end) => {
      for (const column of columns.subarray(start, end)) {
        checkpoint();
        const ranks = presentInColumn(matrix, column);
        averageRanks(ranks, ranks);
        for (let at = column, next = 0; next < ranks.length; at += matrix.columns)
          if (!Number.isNaN(matrix.values[at]))
            matrix.values[at] = quantile(target, (ranks[next++] - 1) / (ranks.length - 1));
      }
    },
);

export const NORMALISE_KERNELS = [summaryKernel, quantileSumsKernel, quantileKernel];

const LABEL = 'Normalising samples';

async function summarise(work: Work, least: number): Promise<ColumnSummary[]> {
  const summaries = (await work.compute.run(summaryKernel, cellsOf(work), overColumns(work, LABEL))).flat();
  refuseSamples(
    work,
    (index) => summaries[index].n < least,
    (names) => `There are too few values to normalise in ${names}. Exclude such samples, or filter less.`,
  );
  return summaries;
}

function foldRange(sizes: readonly number[]): string {
  return `Samples differed up to ${formatNumber(Math.max(...sizes) / Math.min(...sizes), 3)}-fold`;
}

async function byMedian(work: Work): Promise<Report> {
  const medians = (await summarise(work, 1)).map(({ median }) => median);
  const logged = work.dataset.scale === 'log2';
  if (!logged)
    refuseSamples(
      work,
      (index) => medians[index] <= 0,
      (names) =>
        `The median is 0 or less in ${names}, so it cannot be scaled. Treat zeros as missing, or choose another normalisation.`,
    );
  const logs = logged ? medians : medians.map(Math.log2);
  const centre = mean(logs);
  await changeCells(work, logged ? 'add' : 'multiply', (index) =>
    logged ? centre - logs[index] : 2 ** (centre - logs[index]),
  );
  return {
    outcome: foldRange(logs.map((log) => 2 ** (log - centre))),
    methods: `Samples were ${logged ? 'shifted' : 'scaled'} to the same median.`,
  };
}

async function byMedianRatio(work: Work): Promise<Report> {
  const isLogged = work.dataset.scale === 'log2';
  const { loadings, symbols, leastSamples } = await medianRatios(cellsOf(work), { isLogged }, work.compute);
  const shifts = loadings.map((loading) => -loading || 0);
  await changeCells(work, isLogged ? 'add' : 'multiply', (index) =>
    isLogged ? shifts[index] : 2 ** shifts[index],
  );
  const where =
    leastSamples === work.columns.length ? 'every sample' : `at least ${plural(leastSamples, 'sample')}`;
  const empty = [...work.columns].filter((_, index) => Number.isNaN(loadings[index]));
  const names = listOf(empty.map((column) => work.samples.ids[column]));
  return {
    outcome: foldRange(shifts.map((shift) => 2 ** shift)),
    methods: `Samples were normalised by the median of their ratios to the geometric means of the ${plural(symbols, 'symbol')} measured in ${where} (Anders and Huber 2010).`,
    references: [MEDIAN_RATIO_REFERENCE],
    warning:
      empty.length > 0
        ? `None of the symbols that the other samples share was measured in ${names}, which could not be normalised. Exclude a sample whose measurement failed.`
        : undefined,
  };
}

async function byQuantiles(work: Work): Promise<Report> {
  await summarise(work, 2);
  const target = sharedFloat64(work.dataset.matrix.rows);
  for (const part of await work.compute.run(quantileSumsKernel, cellsOf(work), overColumns(work, LABEL)))
    for (let row = 0; row < target.length; row++) target[row] += part[row] / work.columns.length;
  await work.compute.run(quantileKernel, { ...cellsOf(work), target }, overColumns(work, LABEL));
  return {
    outcome: 'All samples have one distribution',
    methods: 'Samples were quantile-normalised (Bolstad et al. 2003).',
    references: [QUANTILE_REFERENCE],
  };
}

/** From the symbols that have a value in every sample, and are not 0 in all. */
async function tmmSizes(work: Work): Promise<number[]> {
  const counts = { ...cellsOf(work), status: sharedInt32(work.dataset.matrix.rows) };
  const filter = {
    perMillion: new Float64Array(work.columns.length),
    leastPerMillion: 0,
    leastSamples: 0,
    leastTotal: Number.MIN_VALUE,
  };
  const totals = await sumKeptRows(counts, work.compute, filter);
  if (counts.status.indexOf(KEPT) === counts.status.lastIndexOf(KEPT))
    refuse(
      'TMM needs symbols that have a value in every sample, and there are fewer than two. Choose the median instead.',
    );
  refuseSamples(
    work,
    (index) => totals[index] === 0,
    (names) =>
      `The symbols that every sample has are all 0 in ${names}. Exclude such samples, or choose the median.`,
  );
  return [...(await effectiveSizes(counts, totals, work.compute))];
}

/** Totals are of linear values, so log2 values go there and back. */
async function bySize(work: Work): Promise<Report> {
  const { scale } = work.dataset;
  if (scale === 'log2') await changeCells(work, 'exp2');
  const summaries = await summarise(work, 1);
  refuseSamples(
    work,
    (index) =>
      summaries[index].least < 0 || !(summaries[index].total > 0 && summaries[index].total < Infinity),
    (names) =>
      `The values of ${names} have no meaningful total: some are negative, all are 0, or they are too large to be log2. Check the scale, or choose the median.`,
  );
  const isTmm = work.steps.normalise === 'tmm';
  const sizes = isTmm ? await tmmSizes(work) : summaries.map(({ total }) => total);
  const common = scale === 'counts' ? 1e6 : 2 ** mean(sizes.map(Math.log2));
  await changeCells(work, 'multiply', (index) => common / sizes[index]);
  if (scale === 'log2') await changeCells(work, 'log2');
  const how = isTmm ? 'by the trimmed mean of M values (Robinson and Oshlack 2010)' : 'to the same total';
  return {
    outcome: foldRange(sizes),
    methods: `Samples were scaled ${how}${scale === 'counts' ? ', as counts per million' : ''}.`,
    references: isTmm ? [TMM_REFERENCE] : [],
  };
}

/** A total is of linear values, and a ratio would be bent by what is added before the logarithm. */
export function normalisesBeforeLog({ normalise, logOffset }: Work['steps']): boolean {
  return normalise === 'total' || normalise === 'tmm' || (normalise === 'median-ratio' && logOffset > 0);
}

/** The counts stay as they are, since a test weighs each by its size. The step only says how depth is measured. */
async function ofCounts(work: Work, method: Method): Promise<Report> {
  const depthBy = method === 'tmm' ? undefined : method === 'quantile' ? 'total' : method;
  const report = method === 'quantile' ? await byQuantiles(work) : undefined;
  work.dataset = { ...work.dataset, depthBy };
  return report ?? { outcome: 'Each analysis scales the counts this way', methods: '' };
}

type Method = Exclude<Work['steps']['normalise'], 'none'>;

const METHODS: Record<Method, (work: Work) => Promise<Report>> = {
  'median-ratio': byMedianRatio,
  median: byMedian,
  total: bySize,
  quantile: byQuantiles,
  tmm: bySize,
};

export async function normalise(work: Work): Promise<Report> {
  const method = work.steps.normalise as Method;
  const areCounts = work.dataset.scale === 'counts';
  if (areCounts && keepsCounts(work.steps)) return ofCounts(work, method);
  const report = await METHODS[method](work);
  if (areCounts) work.dataset = { ...work.dataset, scale: 'linear' };
  return report;
}
