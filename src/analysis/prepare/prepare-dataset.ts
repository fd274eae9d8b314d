import { checkParameters } from '../base/check-parameters.ts';
import type { AnyKernel, Compute } from '../../common/compute.ts';
import { isLogarithmic, type Dataset, type Matrix, type Samples, type Scale } from '../../study/dataset.ts';
import { refuse, StarsError } from '../../common/errors.ts';
import type { Exclusion } from '../../study/groups/group.ts';
import type { ParameterValues } from '../base/parameters.ts';
import { refuseCells } from '../../study/sparse.ts';
import { listOf } from '../../common/wording.ts';
import { ANALYSED_VALUES_KERNELS, analysedValues, type AnalysedValues } from './analysed-values.ts';
import { negateCt, subtractReferenceGenes } from './ct.ts';
import { FILTER_KERNELS, filterValid, filterVariance } from './filter.ts';
import { impute, IMPUTE_KERNELS } from './impute.ts';
import { normalise, NORMALISE_KERNELS, normalisesBeforeLog } from './normalise.ts';
import { removeBatch, removeBatchKernel } from './remove-batch.ts';
import type { CountsInput } from './scale-counts.ts';
import { isOn, keepsCounts, spellOutSteps, STEP_PARAMETERS, type StepId, type Steps } from '../base/steps.ts';
import { changeCells, changeCellsKernel, roundOff, takeLog2, zerosToMissing } from './transform.ts';
import { keepRows, type Work } from './work.ts';
import type { Prepared, Report, Stage } from '../base/prepared.ts';

export const PREPARATION_KERNELS: readonly AnyKernel[] = [
  ...ANALYSED_VALUES_KERNELS,
  changeCellsKernel,
  ...FILTER_KERNELS,
  ...NORMALISE_KERNELS,
  ...IMPUTE_KERNELS,
  removeBatchKernel,
];

export interface PreparationOrder {
  raw: Dataset;
  samples: Samples;
  exclusions: readonly Exclusion[];
  steps: ParameterValues;
  /** Whether the values are only to be drawn, so that a batch effect may be removed. */
  forDisplay: boolean;
}

const RUNNERS: Record<Stage, (work: Work) => Promise<Report>> = {
  negateCt,
  referenceGenes: subtractReferenceGenes,
  zerosMissing: zerosToMissing,
  minValid: filterValid,
  log2: takeLog2,
  normalise,
  mostVariable: filterVariance,
  impute,
  removeBatch,
};

/** The steps that tests see, in the one order that makes sense. */
function orderOf(steps: Steps, scale: Scale): Stage[] {
  const scaling: StepId[] = normalisesBeforeLog(steps) ? ['normalise', 'log2'] : ['log2', 'normalise'];
  const order: StepId[] = [
    'zerosMissing',
    'referenceGenes',
    'minValid',
    ...scaling,
    'mostVariable',
    'impute',
  ];
  const staysCounts = scale === 'counts' && keepsCounts(steps);
  const chosen = order.filter((id) => isOn(id, steps) && !(id === 'log2' && staysCounts));
  return scale === 'ct' ? ['negateCt', ...chosen] : chosen;
}

function refuseMisfits(steps: Steps, scale: Scale): void {
  if (scale !== 'ct' && steps.referenceGenes)
    refuse(
      'Reference genes are for Ct values. Empty “Reference genes”, or change the scale if these are Ct.',
    );
  if (isLogarithmic(scale) && steps.log2)
    refuse(
      'The values are log2 already, and a second logarithm would distort every fold change. Turn off “Take log2”, or change the scale if they are not logged.',
    );
  if (scale === 'counts' && steps.zerosMissing)
    refuse(
      'A count of 0 is a measurement, not a missing value. Turn off “Treat zeros as missing”, or change the scale if these are not sequencing counts.',
    );
  const needDepth = (['log2', 'mostVariable', 'impute'] as const)
    .filter((id) => isOn(id, steps))
    .map((id) => `“${STEP_PARAMETERS[id].label}”`);
  if (scale === 'counts' && steps.normalise === 'none' && needDepth.length > 0)
    refuse(
      `With ${listOf(needDepth)} on raw counts, sequencing depth would pass for biology. Counts need no steps: every analysis scales them itself. Turn that off, or normalise them too.`,
    );
  if (steps.impute === 'down-shift' && !isLogarithmic(scale) && !steps.log2)
    refuse('Down-shift draws from the distribution of log2 values. Turn on “Take log2” too.', ['log2']);
}

export function checkSteps(given: ParameterValues, dataset: Dataset, samples: Samples): Steps {
  return checkParameters(STEP_PARAMETERS, given, { samples, dataset, groups: [] }) as Steps;
}

function preparedColumns(
  { measured }: Dataset,
  { ids }: Samples,
  exclusions: readonly Exclusion[],
): number[] {
  const excluded = new Set(exclusions.map(({ sample }) => sample));
  return [...ids.keys()].filter((column) => measured[column] && !excluded.has(ids[column]));
}

/** As `analysedValues`, without the rows that were filtered out. */
export async function analysedDataset(
  input: CountsInput,
  compute: Compute,
): Promise<Omit<AnalysedValues, 'filterReason'>> {
  const { filterReason, ...values } = await analysedValues(input, compute);
  return input.dataset.scale === 'counts'
    ? { ...values, dataset: keepRows(values.dataset, (row) => !filterReason(row)) }
    : values;
}

/** To normalise counts only says how their depth is measured, which needs no copy of them. */
function onlyNamesDepth({ dataset: { scale, matrix }, steps, columns }: Prepared, ids: Stage[]): boolean {
  const isOnlyStep = ids.length === 1 && ids[0] === 'normalise' && steps.normalise !== 'quantile';
  return isOnlyStep && scale === 'counts' && keepsCounts(steps) && columns.length === matrix.columns;
}

async function runSteps(from: Prepared, ids: Stage[], samples: Samples, compute: Compute): Promise<Prepared> {
  const work: Work = {
    dataset: from.dataset,
    samples,
    columns: Int32Array.from(from.columns),
    steps: from.steps,
    compute,
  };
  const reports = [...from.reports];
  const leavesValues = onlyNamesDepth(from, ids);
  if (ids[0] === 'removeBatch' && from.dataset.scale === 'counts') {
    const { dataset, methods, references } = await analysedDataset({ ...from, samples, groups: [] }, compute);
    work.dataset = dataset;
    reports.push({ id: 'removeBatch', outcome: '', methods, references });
  } else if (leavesValues) work.dataset = { ...from.dataset, matrix: { ...from.dataset.matrix } };
  else await changeCells(work, 'copy');
  for (const id of ids) reports.push({ id, ...(await RUNNERS[id](work)) });
  if (ids.some(changesValues) && !leavesValues) await roundOff(work);
  return { ...from, dataset: work.dataset, reports };
}

export function changesValues(id: Stage): boolean {
  return id !== 'zerosMissing' && id !== 'minValid' && id !== 'mostVariable';
}

/** The latest preparation that started from each matrix. It goes when the matrix does. */
const latest = new WeakMap<Matrix, { key: string; made: Promise<Prepared> }>();

async function remembered(matrix: Matrix, key: string, make: () => Promise<Prepared>): Promise<Prepared> {
  const known = latest.get(matrix);
  if (known?.key !== key) {
    const made: Promise<Prepared> = make().catch((error: unknown) => {
      if (latest.get(matrix)?.made === made) latest.delete(matrix);
      throw error;
    });
    latest.set(matrix, { key, made });
    return made;
  }
  try {
    return await known.made;
  } catch (error) {
    // The call that began the work was cancelled, and this one was not.
    if (error instanceof StarsError && error.code === 'cancelled') return remembered(matrix, key, make);
    throw error;
  }
}

/** The raw matrix is never changed, and the prepared one must not be: it is shared by every analysis. */
export async function prepareDataset(
  { raw, samples, exclusions, steps: given, forDisplay }: PreparationOrder,
  compute: Compute,
): Promise<Prepared> {
  refuseCells(raw, 'Preparation');
  const steps = checkSteps(given, raw, samples);
  refuseMisfits(steps, raw.scale);
  const columns = preparedColumns(raw, samples, exclusions);
  if (columns.length === 0) refuse('Every sample is excluded. Include some samples again.');
  // An edit changes the columns that steps name, and leaves the matrix as it is.
  const namedBy = (values: Steps): unknown =>
    samples.attributes.filter(({ name }) => Object.values(values).includes(name));
  const keyOf = (values: Steps): string =>
    JSON.stringify([raw.scale, columns, spellOutSteps(values), namedBy(values)]);
  const ids = orderOf(steps, raw.scale);
  let prepared: Prepared = { raw, dataset: raw, steps, columns, reports: [] };
  if (ids.length > 0) {
    const start = prepared;
    prepared = {
      ...(await remembered(raw.matrix, keyOf({ ...steps, removeBatch: '' }), () =>
        runSteps(start, ids, samples, compute),
      )),
      steps,
    };
  }
  if (!forDisplay || !steps.removeBatch) return prepared;
  const tested = prepared;
  return remembered(tested.dataset.matrix, keyOf(steps), () =>
    runSteps(tested, ['removeBatch'], samples, compute),
  );
}
