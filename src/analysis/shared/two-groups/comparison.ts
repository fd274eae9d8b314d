import type { AnyKernel, Compute } from '../../../common/compute.ts';
import { doublingsOf } from '../../../study/logarithms.ts';
import { isNumberColumn, type Column, type NumberColumn, type Table } from '../../results/result.ts';
import { fillColumns, tableOf } from '../../results/table.ts';
import { MODEL_KERNELS, type ModelFit } from '../model/fit.ts';
import { ownSlopesKernel } from '../model/own-slopes.ts';
import { copyColumns } from '../model/sampled-rows.ts';
import type { Sphericity } from '../model/sphericity.ts';
import { testAbsent } from './absent.ts';
import { COLUMNS, type Numbers } from './columns.ts';
import { describeInteraction, levelColumns, testAllLevels } from './interaction.ts';
import { classicalTestsKernel } from './kernel.ts';
import { contrastOutcomesKernel, describeGroupsKernel, testByModel } from './model-tests.ts';
import { collectOutcomes, createOutcomes, type Collected, type Remarks } from './outcomes.ts';
import type { ComparisonInput } from './parameters.ts';
import { isModelTest, planComparison, type Plan } from './plan.ts';

/** Every symbol, tested once. Group comparison, volcano, most changed and housekeeping are views of it. */
export interface Comparison extends Collected<keyof Numbers> {
  plan: Plan;
  /** Only for a test by a model. */
  fit?: ModelFit;
  sphericity?: Sphericity;
  /** Of an interaction: the effect within each level. */
  levels: NumberColumn[];
}

export const COMPARISON_KERNELS: readonly AnyKernel[] = [
  ...MODEL_KERNELS,
  ownSlopesKernel,
  classicalTestsKernel,
  describeGroupsKernel,
  contrastOutcomesKernel,
];

function remarksFor({ paired, test, dataset, a, b }: Plan): Remarks {
  const only = (name: string): string => `Seen only in ${name}: the fold change is at least this large`;
  const absent = { 'only-in-a': only(a.name), 'only-in-b': only(b.name) };
  if (paired && !isModelTest(test))
    return {
      ...absent,
      'too-few': 'Fewer than 2 whole pairs',
      constant: 'No pair differs',
      'no-spread': 'Every pair differs by the same amount',
    };
  const values = test === 'moderated' && dataset.scale === 'linear' ? 'values above 0' : 'values';
  return {
    ...absent,
    'too-few': `Fewer than 2 ${values} in a group`,
    constant: 'All values are equal',
    'no-spread': 'No variation within the groups',
  };
}

/** Whether the means are given as geometric means: in the data's own units, though their logarithms were tested. */
export function hasGeometricMeans({ logged, dataset }: Plan): boolean {
  return logged && dataset.scale === 'linear';
}

export async function compareGroups(input: ComparisonInput, compute: Compute): Promise<Comparison> {
  const plan = await planComparison(input, compute);
  const { source, paired, test, logged, model } = plan;
  const outcomes = createOutcomes(COLUMNS, source.matrix.rows);
  const sides = {
    source,
    paired,
    outcomes,
    columnsA: Int32Array.from(plan.a.members),
    columnsB: Int32Array.from(plan.b.members),
  };
  let fit: ModelFit | undefined;
  const job = { count: source.matrix.rows, label: 'Testing symbols' };
  if (isModelTest(test)) fit = await testByModel(plan, sides, compute);
  else await compute.run(classicalTestsKernel, { ...sides, test, logged }, job);
  const sphericity =
    fit && model.tested.length > 1 ? await testAllLevels(plan, fit, sides, compute) : undefined;
  if (plan.testsAbsent) testAbsent(plan, sides, test === 'moderated' ? fit?.prior : undefined);
  for (const [row, doublings] of logged ? [] : doublingsOf(plan.dataset, plan.samples))
    for (const end of ['', '_lower', '_upper'] as const)
      outcomes.numbers[`log2_fc${end}`][row] = doublings * outcomes.numbers[`difference${end}`][row];
  const collected = collectOutcomes(outcomes, plan.correction, remarksFor(plan), plan.preparation);
  if (hasGeometricMeans(plan))
    for (const key of ['mean_a', 'mean_b'] as const)
      collected.values[key] = collected.values[key].map((value) => 2 ** value);
  return { ...collected, plan, fit, sphericity, levels: await levelColumns(plan, fit, compute) };
}

/** The size is the interaction's. The groups' means and Hedges' g, which mix the levels, say nothing of it. */
function interactionColumns(columns: Column[], size: string, levels: NumberColumn[]): Column[] {
  return columns.flatMap((column) => {
    if (column.key.startsWith('hedges_g')) return [];
    if (column.key.startsWith('mean')) return { ...column, hidden: true };
    if (column.key === 'log2_fc') return [...levels, { ...column, label: size, help: undefined }];
    return column.key.startsWith('log2_fc')
      ? { ...column, label: column.key.endsWith('_lower') ? '95% low' : '95% high' }
      : column;
  });
}

/** The columns of the comparison, with the groups' names in their labels: for every symbol, or for these rows. */
export function comparisonColumns({ plan, values, levels }: Comparison, rows?: readonly number[]): Column[] {
  const interaction = describeInteraction(plan);
  const filled = fillColumns(COLUMNS, { ...values, symbol: plan.dataset.symbols });
  return (interaction ? interactionColumns(filled, interaction.size, levels) : filled).map((column) => {
    const group = column.key.endsWith('_a') ? plan.a : column.key.endsWith('_b') ? plan.b : undefined;
    const name = column.key.startsWith('mean') && hasGeometricMeans(plan) ? 'Geometric mean' : column.label;
    const label = group ? `${name}, ${group.name}` : name;
    if (!rows) return { ...column, label };
    return isNumberColumn(column)
      ? { ...column, label, values: copyColumns(column.values, rows, new Float64Array(rows.length)) }
      : { ...column, label, values: rows.map((row) => column.values[row]) };
  });
}

export function comparisonTable(comparison: Comparison): Table {
  return { ...tableOf('comparison', 'All symbols', comparisonColumns(comparison)), sorting: { key: 'p' } };
}
