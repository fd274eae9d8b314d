import type { AnyKernel, Compute, Job } from '../../../common/compute.ts';
import { sharedFloat64, sharedInt32 } from '../../../study/dataset.ts';
import { refuse } from '../../../common/errors.ts';
import { COUNT_KERNELS, KEPT } from '../../prepare/count-kernels.ts';
import { NOT_COUNTS } from '../../prepare/scale-counts.ts';
import { isNumberColumn, type Column, type Table } from '../../results/result.ts';
import { mean } from '../../stats/descriptives.ts';
import { fitVariancePrior, type VariancePrior } from '../../stats/model/empirical-bayes.ts';
import type { Obstacle } from '../../stats/two-groups.ts';
import { COLUMNS, type Numbers } from './columns.ts';
import { classicalTestsKernel, type Sides } from './kernel.ts';
import {
  fitModelsKernel,
  moderateKernel,
  voomPointsKernel,
  voomTrendKernel,
  type Voom,
} from './model-kernels.ts';
import { collectOutcomes, createOutcomes, type Collected } from './outcomes.ts';
import type { ComparisonInput } from './parameters.ts';
import { fillColumns, tableOf } from '../../results/table.ts';
import { planComparison, type Plan } from './plan.ts';

/** Every symbol, tested once. Group comparison, volcano, most changed and housekeeping are views of it. */
export interface Comparison extends Collected<keyof Numbers> {
  plan: Plan;
  /** Only for the moderated test. */
  prior?: VariancePrior;
}

export const COMPARISON_KERNELS: readonly AnyKernel[] = [
  ...COUNT_KERNELS,
  classicalTestsKernel,
  voomPointsKernel,
  voomTrendKernel,
  fitModelsKernel,
  moderateKernel,
];

function remarksFor({ paired, test, dataset }: Plan): Record<Obstacle, string> {
  if (paired && test !== 'moderated')
    return {
      'too-few': 'Fewer than 2 whole pairs',
      constant: 'No pair differs',
      'no-spread': 'Every pair differs by the same amount',
    };
  const values = test === 'moderated' && dataset.scale === 'linear' ? 'values above 0' : 'values';
  return {
    'too-few': `Fewer than 2 ${values} in a group`,
    constant: 'All values are equal',
    'no-spread': 'No variation within the groups',
  };
}

function jobOver({ dataset }: Plan, label: string): Job {
  return { count: dataset.matrix.rows, label };
}

async function fitVoom(plan: Plan, sides: Sides, compute: Compute): Promise<Voom | undefined> {
  const { matrix, transform } = plan.source;
  if (!transform?.status) return undefined;
  if (transform.status.indexOf(KEPT) === transform.status.lastIndexOf(KEPT))
    refuse(
      `Only one symbol has enough reads, and the moderated test needs several to learn from. ${NOT_COUNTS}`,
    );
  const logMillions = transform.slopes.map((slope) => -Math.log2(slope));
  const points = { x: sharedFloat64(matrix.rows), y: sharedFloat64(matrix.rows) };
  const input = { ...sides, design: plan.design, points, meanLogMillions: mean(logMillions) };
  await compute.run(voomPointsKernel, input, jobOver(plan, 'Measuring variances'));
  const [trend] = await compute.run(voomTrendKernel, points, { count: 1, label: 'Weighting counts' });
  return { trend, logMillions };
}

async function testModerated(plan: Plan, sides: Sides, compute: Compute): Promise<VariancePrior> {
  const { rows } = plan.dataset.matrix;
  const voom = await fitVoom(plan, sides, compute);
  const fits = {
    coefficient: sharedFloat64(rows),
    unscaledVariance: sharedFloat64(rows),
    variance: sharedFloat64(rows),
    df: sharedFloat64(rows),
    confounded: sharedInt32(rows),
  };
  await compute.run(
    fitModelsKernel,
    { ...sides, design: plan.design, fits, voom },
    jobOver(plan, 'Fitting symbols'),
  );
  const prior = fitVariancePrior(fits.variance, fits.df);
  if (prior.pooledDf === 0)
    refuse(
      `No symbol has enough varying values in “${plan.a.name}” and “${plan.b.name}” for the moderated test. Check the scale (linear values of 0 or less have no logarithm), or choose another test.`,
    );
  await compute.run(
    moderateKernel,
    { fits, prior, outcomes: sides.outcomes },
    jobOver(plan, 'Testing symbols'),
  );
  return prior;
}

/** Whether the means are given as geometric means: in the data's own units, though their logarithms were tested. */
export function hasGeometricMeans({ logged, dataset }: Plan): boolean {
  return logged && dataset.scale === 'linear';
}

export async function compareGroups(input: ComparisonInput, compute: Compute): Promise<Comparison> {
  const plan = await planComparison(input, compute);
  const { source, paired, test, logged } = plan;
  const outcomes = createOutcomes(COLUMNS, source.matrix.rows);
  const sides = {
    source,
    paired,
    outcomes,
    columnsA: Int32Array.from(plan.a.members),
    columnsB: Int32Array.from(plan.b.members),
  };
  let prior: VariancePrior | undefined;
  if (test === 'moderated') prior = await testModerated(plan, sides, compute);
  else await compute.run(classicalTestsKernel, { ...sides, test, logged }, jobOver(plan, 'Testing symbols'));
  const collected = collectOutcomes(outcomes, plan.correction, remarksFor(plan), plan.preparation);
  if (hasGeometricMeans(plan))
    for (const key of ['mean_a', 'mean_b'] as const)
      collected.values[key] = collected.values[key].map((value) => 2 ** value);
  return { ...collected, plan, prior };
}

/** The columns of the comparison, with the groups' names in their labels: for every symbol, or for these rows. */
export function comparisonColumns({ plan, values }: Comparison, rows?: readonly number[]): Column[] {
  return fillColumns(COLUMNS, { ...values, symbol: plan.dataset.symbols }).map((column) => {
    const group = column.key.endsWith('_a') ? plan.a : column.key.endsWith('_b') ? plan.b : undefined;
    const name = column.key.startsWith('mean') && hasGeometricMeans(plan) ? 'Geometric mean' : column.label;
    const label = group ? `${name}, ${group.name}` : name;
    if (!rows) return { ...column, label };
    return isNumberColumn(column)
      ? { ...column, label, values: Float64Array.from(rows, (row) => column.values[row]) }
      : { ...column, label, values: rows.map((row) => column.values[row]) };
  });
}

export function comparisonTable(comparison: Comparison): Table {
  return { ...tableOf('comparison', 'All symbols', comparisonColumns(comparison)), sorting: { key: 'p' } };
}
