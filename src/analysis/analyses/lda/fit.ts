import type { AnyKernel, Compute } from '../../../common/compute.ts';
import { sharedFloat64, sharedInt32 } from '../../../study/dataset.ts';
import { refuse } from '../../../common/errors.ts';
import { requireShorterSideFits } from '../../shared/explore/limits.ts';
import { momentsKernel, momentsOf } from '../../stats/linalg/moments.ts';
import { EIGEN_KERNELS } from '../../stats/linalg/symmetric-eigen.ts';
import { rowVectors } from '../../stats/linalg/vectors.ts';
import {
  ANALYSED_VALUES_KERNELS,
  analysedValues,
  type AnalysedValues,
} from '../../prepare/analysed-values.ts';
import { requireSymbols } from '../../../common/search.ts';
import { discriminantsOf, type Discriminant } from './axes.ts';
import { crossValidate, type Validation } from './cross-validate.ts';
import type { LdaInput } from './definition.ts';
import { dealFolds } from './folds.ts';
import { fitModel, MODEL_KERNELS, type Model } from './model.ts';

export interface Fit {
  values: AnalysedValues;
  /** The rows that were asked for, and those of them that have no missing value. */
  rows: number[];
  candidates: Int32Array;
  /** Fitted to every sample. */
  model: Model;
  discriminants: Discriminant[];
  validation: Validation;
}

export const FIT_KERNELS: readonly AnyKernel[] = [
  ...ANALYSED_VALUES_KERNELS,
  momentsKernel,
  ...MODEL_KERNELS,
  ...EIGEN_KERNELS,
];

export async function fitAll(input: LdaInput, compute: Compute): Promise<Fit> {
  const { groups, columns, parameters } = input;
  const dealing = dealFolds(input);
  const { rows } = requireSymbols(input.dataset.symbols, parameters.symbols);
  const top = Math.min(parameters.top, rows.length);
  requireShorterSideFits(top, columns.length);

  const values = await analysedValues(input, compute);
  const { matrix } = values.dataset;
  const { present } = await momentsOf(rowVectors(matrix, rows, columns), compute);
  const complete = rows.filter((_, index) => present[index] === columns.length);
  if (complete.length === 0)
    refuse('Every symbol has a missing value. Exclude the samples that lack most, or choose other symbols.');
  const candidates = sharedInt32(complete.length);
  candidates.set(complete);

  const priors = groups.map(({ members }) => members.length / columns.length);
  const problem = {
    matrix,
    candidates,
    priors,
    top,
    shrinkage: parameters.shrinkage,
    room: sharedFloat64(top * columns.length),
  };
  const model = await fitModel(
    problem,
    groups.map(({ members }) => Int32Array.from(members)),
    'Choosing symbols',
    compute,
  );
  const validation = await crossValidate(input, dealing, problem, compute);
  const discriminants = await discriminantsOf(model, priors, columns, validation.heldOut, compute);
  return { values, rows, candidates, model, discriminants, validation };
}
