import { defineKernel, type AnyKernel, type Compute } from '../../../common/compute.ts';
import { createMatrix, rowOf, type Matrix } from '../../../study/dataset.ts';
import { refuse } from '../../../common/errors.ts';
import {
  chooseSymbols,
  SYMBOL_CHOICE_KERNELS,
  variancesOf,
  type ChosenSymbols,
} from '../../shared/explore/choose-symbols.ts';
import { requirePairsFit } from '../../shared/explore/limits.ts';
import { sampleIds } from '../../shared/explore/sample-colours.ts';
import type { Tree } from '../../stats/tree.ts';
import {
  readVector,
  rowVectors,
  subsetOf,
  transposed,
  vectorsPerRange,
  type Vectors,
} from '../../stats/linalg/vectors.ts';
import { CLUSTER_KERNELS, clusterDistances, MOST_CLUSTERED } from '../../stats/cluster-rows.ts';
import { distancesOf } from '../../stats/distances.ts';
import { cutTree } from '../../stats/linkage.ts';
import { plural } from '../../../common/wording.ts';
import type { ClusterInput } from './definition.ts';
import { momentsOf } from '../../stats/linalg/moments.ts';

/** The samples or the symbols, clustered. */
export interface Hierarchy {
  are: 'sample' | 'symbol';
  names: string[];
  /** The symbols that it rests on, such as "all 12,625 symbols". */
  phrase: string;
  tree: Tree;
  /** Per leaf, from 1. */
  clusters: Int32Array;
  clusterCount: number;
  /** Pairs that had no distance. */
  unknown: number;
}

export interface Clustered {
  chosen: ChosenSymbols;
  /** Per chosen symbol, why it is left out, or ''. */
  reasons: string[];
  /** The symbols that are in, and their values as clustered. */
  names: string[];
  matrix: Matrix;
  /** As `chosen.phrase`, of those that are in. */
  phrase: string;
  hasGaps: boolean;
  samples?: Hierarchy;
  symbols?: Hierarchy;
}

const copyKernel = defineKernel<{ view: Vectors; matrix: Matrix }>(
  'copy-vectors',
  ({ view, matrix }) =>
    (start, end) => {
      for (let row = start; row < end; row++) readVector(view, row, rowOf(matrix, row));
    },
);

export const CLUSTERED_KERNELS: readonly AnyKernel[] = [
  ...SYMBOL_CHOICE_KERNELS,
  ...CLUSTER_KERNELS,
  copyKernel,
];

function reasonsOf({ parameters }: ClusterInput, { rows, values, moments }: ChosenSymbols): string[] {
  const mustVary =
    parameters.scaling === 'z-score' ||
    (parameters.distance === 'correlation' && parameters.items !== 'samples');
  return rows.map((row, index) => {
    if (moments.present[index] === 0) return values.filterReason(row) || 'Has no values';
    return mustVary && moments.sumsOfSquares[index] === 0 ? 'The same in every sample that has it' : '';
  });
}

async function scaledValues(
  { parameters, columns }: ClusterInput,
  { view: all, moments }: Pick<ChosenSymbols, 'view' | 'moments'>,
  used: number[],
  compute: Compute,
): Promise<Matrix> {
  const view = subsetOf(all, used);
  if (parameters.scaling === 'z-score') {
    for (const [at, index] of used.entries()) {
      view.vectors.centres[at] = moments.means[index];
      view.vectors.factors[at] = Math.sqrt((moments.present[index] - 1) / moments.sumsOfSquares[index]);
    }
  }
  const matrix = createMatrix(used.length, columns.length);
  await compute.run(
    copyKernel,
    { view, matrix },
    { count: used.length, rangeSize: vectorsPerRange(view), label: 'Reading values' },
  );
  return matrix;
}

/** Every symbol that could have been among the most variable. */
async function allValues(input: ClusterInput, { values }: ChosenSymbols, compute: Compute): Promise<Matrix> {
  const view = rowVectors(values.dataset.matrix, undefined, input.columns);
  const moments = await momentsOf(view, compute);
  const variances = variancesOf(moments, input.columns.length);
  const used = [...variances.keys()].filter((row) => variances[row] > 0);
  return scaledValues(input, { view, moments }, used, compute);
}

export async function clusterData(input: ClusterInput, compute: Compute): Promise<Clustered> {
  const { columns, parameters } = input;
  const { items, distance, linkage } = parameters;
  if (columns.length < 2) refuse('Clustering needs at least two samples. Include more samples.');
  if (items !== 'symbols')
    requirePairsFit(
      columns.length,
      'samples',
      MOST_CLUSTERED,
      'choose smaller groups, or cluster only the symbols',
    );
  const chosen = await chooseSymbols(input, items === 'samples' ? Infinity : MOST_CLUSTERED, compute);
  const reasons = reasonsOf(input, chosen);
  const used = [...reasons.keys()].filter((index) => reasons[index] === '');
  if (used.length < 2) refuse('Fewer than two of the symbols have values that vary. Choose other symbols.');
  const names = used.map((index) => chosen.names[index]);
  const matrix = await scaledValues(input, chosen, used, compute);

  const link = async (
    are: Hierarchy['are'],
    leaves: string[],
    view: Vectors,
    wanted: number,
    phrase: string,
  ): Promise<Hierarchy> => {
    const distances = await distancesOf(view, distance, compute);
    if (distances.unknown === distances.values.length)
      refuse(
        `No two ${are}s share values that give a distance. Choose other symbols, or the Euclidean distance.`,
      );
    const tree = await clusterDistances(distances, linkage, compute);
    const clusterCount = Math.min(wanted, leaves.length);
    return {
      are,
      names: leaves,
      phrase,
      tree,
      clusters: cutTree(tree, clusterCount),
      clusterCount,
      unknown: distances.unknown,
    };
  };
  const phrase = used.length < reasons.length ? plural(used.length, 'symbol') : chosen.phrase;
  const isByAll = items !== 'symbols' && parameters.symbols.trim() === '' && parameters.samplesBy === 'all';
  const placing = isByAll ? await allValues(input, chosen, compute) : matrix;
  const placedBy = placing.rows > matrix.rows ? `all ${plural(placing.rows, 'varying symbol')}` : phrase;
  const samples =
    items === 'symbols'
      ? undefined
      : await link(
          'sample',
          sampleIds(input),
          transposed(rowVectors(placing)),
          parameters.sampleClusters,
          placedBy,
        );
  const symbols =
    items === 'samples'
      ? undefined
      : await link('symbol', names, rowVectors(matrix), parameters.symbolClusters, phrase);
  const hasGaps = used.some((index) => chosen.moments.present[index] < columns.length);
  return { chosen, reasons, names, matrix, phrase, hasGaps, samples, symbols };
}
