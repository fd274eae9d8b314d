import { defineKernel, type Compute } from '../../../common/compute.ts';
import { createMatrix, rowOf, sharedFloat64, type Matrix } from '../../../study/dataset.ts';
import { refuse } from '../../../common/errors.ts';
import { indexesOfLargest } from '../../shared/explore/largest.ts';
import { product } from '../../stats/linalg/products.ts';
import { rowVectors, transposed, type Vectors } from '../../stats/linalg/vectors.ts';
import { meanOf } from '../../stats/group-moments.ts';
import { oneWayAnova } from '../../stats/one-way-anova.ts';
import { SHRINKAGE_KERNELS, solveShrunken } from './shrinkage.ts';

/** What every fit of one analysis shares. */
export interface Problem {
  matrix: Matrix;
  /** The rows that may enter a model: those with no missing value. */
  candidates: Int32Array;
  /** Each group's share of all samples. It is not refitted in a fold, where it would count against the held-out samples. */
  priors: number[];
  top: number;
  shrinkage: number | null;
  /** Room for any fit's residuals. */
  room: Float64Array;
}

export interface Model {
  /** Per candidate, the ANOVA's F among the training samples; NaN if it does not vary within groups. */
  f: Float64Array;
  /** Indexes into the candidates. */
  chosen: number[];
  /** Per group and chosen symbol, in within-group SDs from the overall mean. */
  means: Matrix;
  /** Per group, the direction that its discriminant function measures. */
  weights: Matrix;
  shrinkage: number;
  /** Per group and sample, the product of its weights and the standardised values. */
  project(columns: number[]): Promise<Matrix>;
}

interface Training {
  matrix: Matrix;
  rows: Int32Array;
  /** Per group, its training columns. */
  members: Int32Array[];
}

const scoreKernel = defineKernel<Training & { f: Float64Array }>(
  'lda-score',
  ({ matrix, rows, members, f }) =>
    (start, end) => {
      for (let index = start; index < end; index++)
        f[index] = oneWayAnova(rowOf(matrix, rows[index]), members).f;
    },
);

const standardiseKernel = defineKernel<
  Training & { priors: number[]; axis: Vectors['vectors']; means: Matrix; residuals: Matrix }
>('lda-standardise', ({ matrix, rows, members, priors, axis, means, residuals }) => (start, end) => {
  for (let index = start; index < end; index++) {
    const row = rowOf(matrix, rows[index]);
    const { groups, squaresWithin, dfWithin } = oneWayAnova(row, members);
    const factor = (axis.factors[index] = Math.sqrt(dfWithin / squaresWithin));
    const centre = (axis.centres[index] = groups.reduce(
      (sum, moments, group) => sum + priors[group] * meanOf(moments),
      0,
    ));
    for (let group = 0, at = index * residuals.columns; group < groups.length; group++) {
      const mean = meanOf(groups[group]);
      means.values[group * means.columns + index] = (mean - centre) * factor;
      for (const column of members[group]) residuals.values[at++] = (row[column] - mean) * factor;
    }
  }
});

export const MODEL_KERNELS = [scoreKernel, standardiseKernel, ...SHRINKAGE_KERNELS];

/** Everything, the choice of symbols included, is learnt from the columns in `members` alone. */
export async function fitModel(
  problem: Problem,
  members: Int32Array[],
  label: string,
  compute: Compute,
): Promise<Model> {
  const { matrix, candidates, priors, top } = problem;
  const f = sharedFloat64(candidates.length);
  await compute.run(scoreKernel, { matrix, rows: candidates, members, f }, { count: f.length, label });
  // One is added so that a symbol whose groups have equal means can still be chosen.
  const chosen = indexesOfLargest(
    f.map((value) => value + 1),
    top,
  );
  if (chosen.length === 0)
    refuse('No symbol varies within the groups, so no model can be fitted. Choose other symbols or groups.');

  const rows = Int32Array.from(chosen, (index) => candidates[index]);
  const samples = members.reduce((count, columns) => count + columns.length, 0);
  const residuals = {
    rows: rows.length,
    columns: samples,
    values: problem.room.subarray(0, rows.length * samples),
  };
  const means = createMatrix(members.length, rows.length);
  const axis = rowVectors(matrix, rows).vectors;
  await compute.run(
    standardiseKernel,
    { matrix, rows, members, priors, axis, means, residuals },
    { count: rows.length, label },
  );
  const { weights, shrinkage } = await solveShrunken(
    residuals,
    samples - members.length,
    means,
    problem.shrinkage,
    compute,
  );
  return {
    f,
    chosen,
    means,
    weights,
    shrinkage,
    project: (columns) =>
      product(
        rowVectors(weights),
        transposed({ ...rowVectors(matrix, [], columns), vectors: axis }),
        compute,
        label,
      ),
  };
}

/** Per sample of `projected`, the probability of each group. */
export function classify(model: Model, priors: number[], projected: Matrix): number[][] {
  const offsets = priors.map((prior, group) => {
    const means = rowOf(model.means, group);
    return (
      Math.log(prior) -
      rowOf(model.weights, group).reduce((sum, weight, at) => sum + weight * means[at], 0) / 2
    );
  });
  return Array.from({ length: projected.columns }, (_, sample) => {
    const scores = offsets.map(
      (offset, group) => offset + projected.values[group * projected.columns + sample],
    );
    const highest = Math.max(...scores);
    const odds = scores.map((score) => Math.exp(score - highest));
    const total = odds.reduce((sum, value) => sum + value);
    return odds.map((value) => value / total);
  });
}
