/** An unmoderated model's tests, where each symbol has its own variance in each class of subjects. */
import { defineKernel, type Compute } from '../../../common/compute.ts';
import { sharedFloat64 } from '../../../study/dataset.ts';
import { Contrasts, type Contrast } from '../../stats/model/contrasts.ts';
import { LinearModel } from '../../stats/model/linear-model.ts';
import { ownError, type Clusters, type OwnError } from '../../stats/model/own-errors.ts';
import { WeighedRow, type Fits, type Reading } from './kernels.ts';

export const OWN_ERRORS_REFERENCES = [
  'MacKinnon JG, White H (1985). Some heteroskedasticity-consistent covariance matrix estimators with improved finite sample properties. Journal of Econometrics 29, 305–325.',
  'Huynh H (1978). Some approximate tests for repeated measurement designs. Psychometrika 43, 161–175.',
];

/** Per symbol, on shared memory; NaN where the pooled variance is used. */
type Errors = Record<keyof OwnError, Float64Array>;

export interface OwnErrors {
  /** Per contrast. */
  each: Errors[];
  joint: Errors;
}

type Measuring = Reading & { contrasts: readonly Contrast[]; clusters: Clusters; fits: Fits };

export const ownErrorsKernel = defineKernel('own-errors', (input: Measuring & OwnErrors, checkpoint) => {
  const { fits, clusters, each, joint } = input;
  const [row, contrasts] = [
    new WeighedRow(input),
    new Contrasts(new LinearModel(input.design), input.contrasts),
  ];
  const { model } = contrasts;
  function write(errors: Errors, at: number, directions: Float64Array[]): void {
    const found = ownError(model, directions, clusters);
    if (found) for (const key of ['variance', 'df1', 'df2'] as const) errors[key][at] = found[key];
  }
  return (start, end) => {
    for (let at = start; at < end; at++) {
      checkpoint();
      if (!(fits.variance[at] > 0)) continue;
      row.read(at);
      model.weigh(row.weigh(), fits.correlation?.[at]);
      contrasts.update().span();
      model.fit(row.values);
      for (const [index, errors] of each.entries())
        if (contrasts.estimable[index]) write(errors, at, [contrasts.directionOf(index)]);
      if (contrasts.jointDf > 0) write(joint, at, contrasts.jointDirections());
    }
  };
});

export async function measureOwnErrors(input: Measuring, compute: Compute): Promise<OwnErrors> {
  const count = input.fits.df.length;
  const create = (): Errors => {
    const [variance, df1, df2] = [0, 1, 2].map(() => sharedFloat64(count).fill(NaN));
    return { variance, df1, df2 };
  };
  const errors = { each: input.contrasts.map(create), joint: create() };
  await compute.run(
    ownErrorsKernel,
    { ...input, ...errors },
    { count, label: 'Measuring each group’s spread' },
  );
  return errors;
}

/** Undefined where the pooled variance is used. */
export function ownErrorAt(errors: Errors | undefined, row: number): OwnError | undefined {
  if (!errors || Number.isNaN(errors.variance[row])) return undefined;
  return { variance: errors.variance[row], df1: errors.df1[row], df2: errors.df2[row] };
}
