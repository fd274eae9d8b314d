/** The t-tests between pairs of groups, from the one fit of them all. */
import { defineKernel, type Compute } from '../../../common/compute.ts';
import { sharedFloat64 } from '../../../study/dataset.ts';
import { rowReader } from '../../prepare/read-rows.ts';
import { student95, studentTwoSided } from '../../stats/distributions.ts';
import type { Pair } from '../../stats/pairs.ts';
import { testingOf, testNamed, type Testing } from './kernel.ts';
import type { GroupsPlan } from './plan.ts';
import { reasonOf, withFilterReasons } from './reasons.ts';

const KEYS = ['difference', 'margin', 'log2_fc', 'statistic', 'df', 'p'] as const;

/** One per symbol; NaN where the pair cannot be tested. The 95% interval is `difference` ± `margin`. */
export type PairTests = Record<(typeof KEYS)[number], Float64Array>;

interface Task extends Testing {
  pairs: readonly Pair[];
  logged: boolean;
  tests: PairTests[];
}

/** The ratio of the two means that a difference implies, where the mean of both groups together stays as it is. */
function logRatio(difference: number, sizes: number[], means: number[]): number {
  const inA = means[0] + (sizes[1] / (sizes[0] + sizes[1])) * (means[1] - means[0] - difference);
  return inA > 0 && inA + difference > 0 ? Math.log2(1 + difference / inA) : NaN;
}

export const differencesKernel = defineKernel<Task, string[]>('group-differences', (task, checkpoint) => {
  const { setup, pairs, tests, logged } = task;
  const read = rowReader(task.source);
  const test = testNamed(task.test);
  const places = new Map(pairs.map(({ a, b }, index) => [`${Math.min(a, b)} ${Math.max(a, b)}`, index]));
  const testRow = (row: number): string => {
    checkpoint();
    const values = read(row);
    const result = test.test(values, setup, row);
    const reason = reasonOf(result);
    if (reason) return reason;
    const means = test.centresOf(result, values, setup.members);
    for (const found of test.differences?.(result) ?? []) {
      const index = places.get(`${Math.min(found.a, found.b)} ${Math.max(found.a, found.b)}`);
      if (index === undefined) continue;
      const [{ a, b }, own] = [pairs[index], tests[index]];
      const difference = found.a === a ? found.diff : -found.diff;
      own.difference[row] = difference;
      own.margin[row] = student95(found.df) * found.error;
      own.log2_fc[row] = logged
        ? difference
        : logRatio(difference, [result.groups[a].n, result.groups[b].n], [means[a], means[b]]);
      own.statistic[row] = difference / found.error;
      own.df[row] = found.df;
      own.p[row] = studentTwoSided(own.statistic[row], found.df);
    }
    for (const { a, b, diff, p } of setup.fitted?.absences?.get(row) ?? []) {
      const index = places.get(`${a} ${b}`);
      if (index === undefined) continue;
      tests[index].difference[row] = tests[index].log2_fc[row] = pairs[index].a === a ? diff : -diff;
      tests[index].p[row] = p;
    }
    return '';
  };
  return (start, end) => Array.from({ length: end - start }, (_, index) => testRow(start + index));
});

/** `pairs` must be those that the plan was made for. `reasons` say why a symbol has no test at all. */
export async function testDifferences(
  plan: GroupsPlan,
  pairs: readonly Pair[],
  compute: Compute,
): Promise<{ tests: PairTests[]; reasons: string[] }> {
  const { source, logged, preparation } = plan.model;
  const count = source.matrix.rows;
  const tests = pairs.map(
    () => Object.fromEntries(KEYS.map((key) => [key, sharedFloat64(count).fill(NaN)])) as PairTests,
  );
  const task = { ...testingOf(plan), pairs, logged, tests };
  const ranges = await compute.run(differencesKernel, task, { count, label: 'Testing contrasts' });
  return { tests, reasons: withFilterReasons(ranges.flat(), preparation) };
}
