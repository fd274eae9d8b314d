import type { Compute } from '../../common/compute.ts';
import { rowOf, sharedInt32, type Dataset, type Samples } from '../../study/dataset.ts';
import { refuse } from '../../common/errors.ts';
import type { Note } from '../results/result.ts';
import { mean, median } from '../stats/descriptives.ts';
import { formatCount, formatNumber, listOf, plural } from '../../common/wording.ts';
import {
  describeLibrariesKernel,
  filterCountsKernel,
  INCOMPLETE,
  KEPT,
  LIBRARIES_AT_ONCE,
  NEGATIVE,
  trimmedMeansKernel,
  type CountFilter,
  type Counts,
} from './count-kernels.ts';
import { MEDIAN_RATIO_REFERENCE, medianRatios } from './median-ratio.ts';

// The filter of Chen, Lun and Smyth (2016), with the defaults of edgeR's filterByExpr.
const LEAST_COUNT = 10;
const LEAST_TOTAL = 15;
const LARGE_GROUP = 10;
const SHARE_OF_LARGE_GROUP = 0.7;
const ROUNDING = 1e-14;

export function refuseAsCounts(cause: string): never {
  return refuse(`${cause} If these are not sequencing counts, change the scale to linear or log2.`, [
    'scale',
  ]);
}

/** By a row's status. */
export const COUNT_REASONS: readonly string[] = ['', 'Too few reads to analyse', 'A count is missing'];

export const TMM_REFERENCE =
  'Robinson MD, Oshlack A (2010). A scaling normalization method for differential expression analysis of RNA-seq data. Genome Biology 11, R25.';

const FILTER_REFERENCE =
  'Chen Y, Lun ATL, Smyth GK (2016). From reads to genes to pathways: differential expression analysis of RNA-Seq experiments using Rsubread and the edgeR quasi-likelihood pipeline. F1000Research 5, 1438.';

export interface CountsInput {
  dataset: Dataset;
  samples: Samples;
  columns: readonly number[];
  groups: readonly { members: readonly number[] }[];
}

export interface ScaledCounts {
  columns: Int32Array;
  /** Per row: 0 if it is kept, else an index into `COUNT_REASONS`. */
  status: Int32Array;
  /** Per entry of `columns`: the reads of the kept rows, times the TMM factor. */
  librarySizes: Float64Array;
  notes: Note[];
  methods: string;
  references: string[];
}

export async function sumKeptRows(
  counts: Counts,
  compute: Compute,
  filter?: CountFilter,
): Promise<Float64Array> {
  const job = { count: counts.matrix.rows, label: 'Filtering counts' };
  const sums = new Float64Array(counts.columns.length);
  for (const part of await compute.run(filterCountsKernel, { ...counts, filter }, job))
    for (let index = 0; index < sums.length; index++) sums[index] += part[index];
  return sums;
}

function checkCounts({ dataset, samples, columns }: CountsInput, status: Int32Array): void {
  const placeOf = (row: number, isWrong: (count: number) => boolean): string => {
    const column = columns.find((candidate) => isWrong(rowOf(dataset.matrix, row)[candidate])) ?? 0;
    return `${dataset.symbols[row]} in sample ${samples.ids[column]}`;
  };
  const negative = status.indexOf(NEGATIVE);
  if (negative >= 0) refuseAsCounts(`The count of ${placeOf(negative, (count) => count < 0)} is negative.`);
  if (!status.includes(KEPT))
    refuseAsCounts(
      `Every symbol lacks a count, such as ${placeOf(0, Number.isNaN)}. Write 0 where there were no reads, or exclude the sample.`,
    );
}

function checkSizes({ samples, columns }: CountsInput, sizes: Float64Array): void {
  const empty = columns.filter((_, index) => sizes[index] === 0).map((column) => samples.ids[column]);
  if (empty.length > 0)
    refuseAsCounts(
      `There are no reads to analyse in ${listOf(empty)}. Exclude ${empty.length === 1 ? 'this sample' : 'these samples'}.`,
    );
}

function smallestGroup({ groups, columns }: CountsInput): number {
  return Math.min(columns.length, ...groups.map((group) => group.members.length));
}

function filterFor(input: CountsInput, sizes: Float64Array): CountFilter {
  const smallest = smallestGroup(input);
  const samples =
    smallest > LARGE_GROUP ? LARGE_GROUP + (smallest - LARGE_GROUP) * SHARE_OF_LARGE_GROUP : smallest;
  return {
    // Rounding decides a count of exactly 10 in the median library; this order of operations decides as edgeR does.
    perMillion: sizes.map((size) => 1e6 / size),
    leastPerMillion: (LEAST_COUNT / median(sizes)) * 1e6,
    leastSamples: Math.ceil(samples - ROUNDING),
    leastTotal: LEAST_TOTAL - ROUNDING,
  };
}

/** The libraries with the most typical upper quartile, or the fullest where most quartiles are 0. */
async function bestReferences(counts: Counts, sizes: Float64Array, compute: Compute): Promise<number[]> {
  const job = { count: sizes.length, label: 'Comparing libraries', rangeSize: LIBRARIES_AT_ONCE };
  const described = async (by: 'upper-quartile' | 'sum-of-roots'): Promise<number[]> =>
    (await compute.run(describeLibrariesKernel, { ...counts, by }, job)).flat();
  const quartiles = (await described('upper-quartile')).map((quartile, index) => quartile / sizes[index]);
  const typical = mean(quartiles);
  const distances =
    median(quartiles) > 0
      ? quartiles.map((quartile) => Math.abs(quartile - typical))
      : (await described('sum-of-roots')).map((sum) => -sum);
  const least = distances.reduce((best, distance) => Math.min(best, distance));
  return [...distances.keys()].filter((index) => distances[index] === least);
}

/** Per library. `isFree` says that another order of the libraries would give each the same. */
interface Trimmed {
  sizes: Float64Array;
  logFactors: number[];
  isFree: boolean;
}

async function trimLibraries(counts: Counts, sizes: Float64Array, compute: Compute): Promise<Trimmed> {
  const [reference, ...tied] = await bestReferences(counts, sizes, compute);
  const job = { count: sizes.length, label: 'Scaling libraries', rangeSize: LIBRARIES_AT_ONCE };
  const logFactors = (await compute.run(trimmedMeansKernel, { ...counts, sizes, reference }, job)).flat();
  // Two libraries are equally far from their mean, and only rounding chooses between them.
  return { sizes, logFactors, isFree: tied.length === 0 && sizes.length > 2 };
}

function sizesAfter({ sizes, logFactors }: Omit<Trimmed, 'isFree'>): Float64Array {
  const centre = mean(logFactors);
  return sizes.map((size, index) => size * 2 ** (logFactors[index] - centre));
}

/** Each library's size times its TMM factor. */
export async function effectiveSizes(
  counts: Counts,
  sizes: Float64Array,
  compute: Compute,
): Promise<Float64Array> {
  return sizesAfter(await trimLibraries(counts, sizes, compute));
}

const DEPTHS = {
  tmm: { name: 'TMM', how: 'scaled by the trimmed mean of M values (Robinson and Oshlack 2010)' },
  total: { name: 'total reads', how: 'taken as the total of these counts' },
  median: { name: 'median', how: 'scaled by the median count' },
  'median-ratio': { name: 'median ratio', how: 'scaled by the median of ratios (Anders and Huber 2010)' },
};

async function librarySizesBy(
  depthBy: Exclude<keyof typeof DEPTHS, 'tmm'>,
  counts: Counts,
  sizes: Float64Array,
  compute: Compute,
): Promise<Float64Array> {
  if (depthBy === 'total') return sizes;
  const { matrix, columns, status } = counts;
  const options = {
    isLogged: false,
    isPlain: depthBy === 'median',
    isKept: (row: number) => status[row] === KEPT,
  };
  const { loadings } = await medianRatios({ matrix, columns }, options, compute);
  const typical = mean(sizes.map(Math.log2));
  return Float64Array.from(loadings, (loading) => 2 ** (typical + (loading || 0)));
}

type Scaling = ScaledCounts & { trimmed?: Trimmed };

async function filterAndScale(input: CountsInput, compute: Compute): Promise<Scaling> {
  const { matrix, symbols, depthBy = 'tmm' } = input.dataset;
  const counts = { matrix, columns: Int32Array.from(input.columns), status: sharedInt32(matrix.rows) };
  const { columns, status } = counts;
  const totals = await sumKeptRows(counts, compute);
  checkCounts(input, status);
  checkSizes(input, totals);

  const filter = filterFor(input, totals);
  const sizes = await sumKeptRows(counts, compute, filter);
  const rule = `at least ${formatNumber(filter.leastPerMillion, 3)} counts per million in ${plural(filter.leastSamples, 'sample')} and ${LEAST_TOTAL} reads in all`;
  const kept = status.filter((value) => value === KEPT).length;
  if (kept === 0) refuseAsCounts(`No symbol has enough reads to analyse (${rule}).`);
  checkSizes(input, sizes);

  const depths =
    depthBy === 'tmm'
      ? await trimLibraries(counts, sizes, compute).then((trimmed) => ({
          trimmed,
          librarySizes: sizesAfter(trimmed),
        }))
      : { librarySizes: await librarySizesBy(depthBy, counts, sizes, compute) };

  const keptOfAll = `${formatCount(kept)} of ${plural(matrix.rows, 'symbol')}`;
  const notes: Note[] = [
    {
      level: 'info',
      text: `The values are sequencing counts, so they were scaled for depth (${DEPTHS[depthBy].name}) and analysed as log2 counts per million. ${keptOfAll} had enough reads.`,
    },
  ];
  let methods = `Counts were filtered to the ${keptOfAll} with ${rule} (Chen et al. 2016), and library sizes were ${DEPTHS[depthBy].how}.`;
  const incomplete = symbols.filter((_, row) => status[row] === INCOMPLETE);
  if (incomplete.length > 0) {
    const text = `${plural(incomplete.length, 'symbol')} with a missing count ${incomplete.length === 1 ? 'was' : 'were'} left out`;
    notes.push({
      level: 'warning',
      text: `${text}: ${listOf(incomplete)}. If a blank means no reads, write 0 there.`,
    });
    methods = `${text}. ${methods}`;
  }
  const references = [
    FILTER_REFERENCE,
    ...(depthBy === 'tmm' ? [TMM_REFERENCE] : depthBy === 'median-ratio' ? [MEDIAN_RATIO_REFERENCE] : []),
  ];
  return { columns, status, ...depths, notes, methods, references };
}

/** A batch of plots, a changed option and a comparison's variants all ask for a scaling that was made before. */
const recent = new WeakMap<Dataset['matrix'], [design: string, scaled: Scaling][]>();
const MOST_RECENT = 4;

/** For the same samples in this order, with the very digits of a new scaling; undefined where that takes one. */
function inOrder({ trimmed, ...scaled }: Scaling, asked: readonly number[]): ScaledCounts | undefined {
  if (asked.every((column, index) => column === scaled.columns[index])) return scaled;
  if (!trimmed?.isFree) return undefined;
  const placeOf = new Map(Array.from(scaled.columns, (column, place) => [column, place]));
  const places = asked.map((column) => placeOf.get(column) ?? -1);
  const librarySizes = sizesAfter({
    sizes: Float64Array.from(places, (place) => trimmed.sizes[place]),
    logFactors: places.map((place) => trimmed.logFactors[place]),
  });
  return { ...scaled, columns: Int32Array.from(asked), librarySizes };
}

/** Leaves out the symbols with few reads, and finds each library's effective size, by TMM unless a step chose otherwise. */
export async function scaleCounts(input: CountsInput, compute: Compute): Promise<ScaledCounts> {
  const { matrix, depthBy } = input.dataset;
  const design = JSON.stringify([input.columns.toSorted(), smallestGroup(input), depthBy]);
  const known = recent.get(matrix)?.find(([other, own]) => other === design && inOrder(own, input.columns));
  const latest = known ?? [design, await filterAndScale(input, compute)];
  const others = (recent.get(matrix) ?? []).filter((other) => other !== latest);
  recent.set(matrix, [latest, ...others.slice(0, MOST_RECENT - 1)]);
  const scaled = inOrder(latest[1], input.columns) ?? latest[1];
  return { ...scaled, notes: [...scaled.notes] };
}
