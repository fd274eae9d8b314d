/** Fits a resolved model to every symbol. */
import type { AnyKernel, Compute } from '../../../common/compute.ts';
import { refuse } from '../../../common/errors.ts';
import { sharedFloat64, sharedInt32 } from '../../../study/dataset.ts';
import { ANALYSED_VALUES_KERNELS } from '../../prepare/analysed-values.ts';
import { KEPT } from '../../prepare/count-kernels.ts';
import type { LogTransform } from '../../prepare/read-rows.ts';
import { refuseAsCounts } from '../../prepare/scale-counts.ts';
import { mean } from '../../stats/descriptives.ts';
import type { Contrast } from '../../stats/model/contrasts.ts';
import { fitVariancePrior, NO_PRIOR, type VariancePrior } from '../../stats/model/empirical-bayes.ts';
import { fitGroupVariances, variancesDiffer } from '../../stats/model/group-variances.ts';
import { LinearModel, type Design } from '../../stats/model/linear-model.ts';
import {
  fitSymbolsKernel,
  voomPointsKernel,
  voomTrendKernel,
  weighValues,
  type Fits,
  type Voom,
} from './kernels.ts';
import { measureOwnErrors, ownErrorsKernel, type OwnErrors } from './own-errors.ts';
import { fitRandomSubjects, RANDOM_SUBJECT_KERNELS } from './random-subjects.ts';
import { remembered } from './remembered.ts';
import type { Model } from './resolve.ts';
import { sampledRows } from './sampled-rows.ts';
import { hasLoosePairs, subjectClassesOf, varianceClassesOf, weightsOfUnits } from './spread.ts';
import { TEST_KERNELS } from './tests.ts';
import { poolReplicatesKernel } from './units.ts';

export const MODEL_KERNELS: readonly AnyKernel[] = [
  ...ANALYSED_VALUES_KERNELS,
  poolReplicatesKernel,
  voomPointsKernel,
  voomTrendKernel,
  fitSymbolsKernel,
  ownErrorsKernel,
  ...RANDOM_SUBJECT_KERNELS,
  ...TEST_KERNELS,
];

export interface ModelFit extends Fits {
  /** It has no weight where subjects are random: their variances are moderated already. */
  prior: VariancePrior;
  /** Where each of the model's variance classes has its own: as a multiple of the first's. */
  groupVariances?: number[];
  ownErrors?: OwnErrors;
  voom?: Voom;
  /** Of the contrasts that were only to be estimated. */
  further?: Float64Array[];
}

/** Other work of the caller's. It keeps the threads busy while one of them draws voom's trend. */
type SideJob = () => Promise<unknown>;

export function logMillionsOf({ slopes }: LogTransform): Float64Array {
  return slopes.map((slope) => -Math.log2(slope));
}

export async function fitVoom(
  { source, design, units, method }: Model,
  compute: Compute,
  meanwhile?: SideJob,
): Promise<Voom | undefined> {
  const { matrix, transform } = source;
  if (method !== 'moderated' || !transform?.status) return void (await meanwhile?.());
  if (transform.status.indexOf(KEPT) === transform.status.lastIndexOf(KEPT))
    refuseAsCounts('Only one symbol has enough reads, and the moderated test needs several to learn from.');
  const logMillions = logMillionsOf(transform);
  const values = { source, design, columns: Int32Array.from(units.columns) };
  let sideJob: Promise<unknown> | undefined;
  const trend = await remembered({ step: 'trend', ...values }, [], compute, async () => {
    const points = { x: sharedFloat64(matrix.rows), y: sharedFloat64(matrix.rows) };
    const input = { ...values, points, meanLogMillions: mean(logMillions) };
    await compute.run(voomPointsKernel, input, { count: matrix.rows, label: 'Measuring variances' });
    const drawn = compute.run(voomTrendKernel, points, { count: 1, label: 'Weighting counts' });
    const [[curve]] = await Promise.all([drawn, (sideJob = meanwhile?.())]);
    return curve;
  });
  await (sideJob ?? meanwhile?.());
  return { trend, logMillions };
}

function withoutSubjects({ blockOf, columns }: Design): Design {
  return { blockOf: new Int32Array(blockOf.length), columns };
}

export function measureGroupVariances(model: Model, voom?: Voom): number[] | undefined {
  const plain = new LinearModel(model.design);
  const whole = new Float64Array(model.groupOf.length).fill(1);
  const rows = sampledRows(model.source, model.units.columns).map((values) => {
    if (!voom && !values.includes(NaN)) return { values, weights: whole };
    const weights = new Float64Array(values.length);
    weighValues(values, weights, plain, voom);
    return { values, weights };
  });
  // A random subject is part of the variance.
  const design = model.design.random ? withoutSubjects(model.design) : model.design;
  const found = fitGroupVariances(design, varianceClassesOf(model).classOf, rows);
  return model.variances === 'by-group' || variancesDiffer(found) ? found.ratios : undefined;
}

/** Undefined where the groups are to share one. */
export async function groupVariancesOf(
  model: Model,
  compute: Compute,
  voom?: Voom,
): Promise<number[] | undefined> {
  const { source, design, units, variances } = model;
  if (variances === 'equal' || variances === 'own') return undefined;
  const given = { source, design, voom, variances, columns: units.columns, ...varianceClassesOf(model) };
  return remembered({ step: 'variances', ...given }, [], compute, async () =>
    measureGroupVariances(model, voom),
  );
}

export function createFits(rows: number, contrasts: number): Fits {
  const perContrast = (): Float64Array[] => Array.from({ length: contrasts }, () => sharedFloat64(rows));
  return {
    variance: sharedFloat64(rows),
    df: sharedFloat64(rows),
    confounded: sharedInt32(rows),
    estimates: perContrast(),
    unscaledVariances: perContrast(),
    jointSquares: sharedFloat64(rows),
    jointDf: sharedInt32(rows),
  };
}

export function priorOf({ method }: Pick<Model, 'method'>, { variance, df }: Fits): VariancePrior {
  if (method !== 'moderated') return NO_PRIOR;
  const prior = fitVariancePrior(variance, df);
  if (prior.pooledDf === 0)
    refuse(
      'No symbol has enough varying values in these samples for the moderated test. Check the scale (linear values of 0 or less have no logarithm), or choose another test.',
    );
  return prior;
}

interface FitOptions {
  keepsConfounded?: boolean;
  meanwhile?: SideJob;
  /** Estimated along the way, where the subjects are not random. They take no part in any test. */
  further?: readonly Contrast[];
}

export async function fitModel(
  model: Model,
  contrasts: readonly Contrast[],
  compute: Compute,
  { keepsConfounded = false, meanwhile, further = [] }: FitOptions = {},
): Promise<ModelFit> {
  const { source, units, method } = model;
  const isLoose = hasLoosePairs(model);
  const design = isLoose ? withoutSubjects(model.design) : model.design;
  const voom = await fitVoom(model, compute, meanwhile);
  const fits = createFits(source.matrix.rows, contrasts.length);
  const groupVariances = await groupVariancesOf(model, compute, voom);
  const given = {
    groupWeights: weightsOfUnits(model, groupVariances),
    ...{ source, design, contrasts, voom },
    columns: Int32Array.from(units.columns),
    groupOf: model.predictor ? new Int32Array(units.columns.length) : model.groupOf,
  };
  const input = { ...given, fits };
  const clusters = model.variances === 'own' && subjectClassesOf(model);
  const ownErrors = async (): Promise<OwnErrors | undefined> =>
    clusters ? measureOwnErrors({ ...input, clusters }, compute) : undefined;
  if (model.subjects === 'random' && !isLoose) {
    fits.correlation = sharedFloat64(source.matrix.rows);
    await fitRandomSubjects(input, method === 'moderated', compute);
    return { ...fits, prior: NO_PRIOR, groupVariances, ownErrors: await ownErrors() };
  }
  const job = { count: source.matrix.rows, label: 'Fitting symbols' };
  const { estimates, unscaledVariances } = createFits(job.count, further.length);
  const all = {
    ...fits,
    estimates: [...fits.estimates, ...estimates],
    unscaledVariances: [...fits.unscaledVariances, ...unscaledVariances],
  };
  const asked = {
    ...given,
    keepsConfounded,
    contrasts: [...contrasts, ...further],
    tested: contrasts.length,
  };
  await remembered({ step: 'fit', ...asked }, Object.values(all).flat(), compute, () =>
    compute.run(fitSymbolsKernel, { ...asked, fits: all }, job),
  );
  return {
    ...{ ...fits, prior: priorOf(model, fits), groupVariances, voom, ownErrors: await ownErrors() },
    further: further.length > 0 ? estimates : undefined,
  };
}
