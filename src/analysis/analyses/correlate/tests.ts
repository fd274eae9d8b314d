import { defineKernel, type AnyKernel, type Compute } from '../../../common/compute.ts';
import { rowReader, type RowSource } from '../../prepare/read-rows.ts';
import { symbolColumn } from '../../results/columns.ts';
import type { Column, Table } from '../../results/result.ts';
import { fillColumns, tableOf } from '../../results/table.ts';
import {
  createTests,
  reasonFor,
  TEST_COLUMNS,
  writeTest,
  type Tests,
} from '../../shared/explore/correlation-tests.ts';
import type { ModelFit } from '../../shared/model/fit.ts';
import { rankedRows, rankRowsKernel } from '../../shared/model/rank-rows.ts';
import type { Model } from '../../shared/model/resolve.ts';
import { SLOPE_KERNELS, testSlopes, withPredictor } from '../../shared/model/slopes.ts';
import { adjustP } from '../../stats/adjust-p.ts';
import type { CorrelationMethod } from '../../stats/correlation-blocks.ts';
import { correlationTester } from '../../stats/correlation-test.ts';
import { averageRanks } from '../../stats/ranks.ts';
import type { Plan } from './plan.ts';

interface Task {
  source: RowSource;
  columns: number[];
  target: Float64Array;
  method: CorrelationMethod;
  tests: Tests;
}

/** One per symbol, the target included. */
type Tested = Tests & { reasons: string[]; slope?: Float64Array; df?: Float64Array; fit?: ModelFit };

const MODEL_COLUMNS = [
  {
    key: 'slope',
    label: 'Slope',
    kind: 'number',
    help: 'The change in the symbol for each unit of the other; for Spearman, in ranks.',
  },
  { key: 'df', label: 'Degrees of freedom', kind: 'number', hidden: true },
] as const;

const testKernel = defineKernel<Task>('correlate', ({ source, columns, target, method, tests }) => {
  const read = rowReader(source);
  const test = correlationTester(target, method);
  const values = new Float64Array(columns.length);
  return (start, end) => {
    for (let index = start; index < end; index++) {
      const row = read(index);
      for (let at = 0; at < columns.length; at++) values[at] = row[columns[at]];
      writeTest(tests, index, test(values));
    }
  };
});

export const CORRELATE_KERNELS: readonly AnyKernel[] = [...SLOPE_KERNELS, rankRowsKernel, testKernel];

async function testPlainly({ input, reader, target }: Plan, compute: Compute): Promise<Tested> {
  const { dataset, columns, parameters } = input;
  const tests = createTests(dataset.symbols.length);
  const task = { source: reader.source, columns, target: target.values, method: parameters.method, tests };
  await compute.run(testKernel, task, { count: dataset.symbols.length, label: 'Correlating' });
  return {
    ...tests,
    reasons: dataset.symbols.map((_, row) => reader.filterReason(row) || reasonFor(tests, row)),
  };
}

async function testInModel({ input, target }: Plan, model: Model, compute: Compute): Promise<Tested> {
  if (input.parameters.method === 'spearman') {
    const ranks = target.values.slice();
    averageRanks(ranks, ranks);
    model = {
      ...withPredictor(model, ranks),
      source: await rankedRows(model.source, [input.columns], compute),
    };
  }
  const { n, r, p, estimate, df, reasons, fit } = await testSlopes(model, compute);
  return { n, r, p, df, reasons, fit, slope: estimate };
}

/** The table skips the target's own row. */
export async function testAll(plan: Plan, compute: Compute): Promise<{ table: Table; fit?: ModelFit }> {
  const { input, target, model } = plan;
  const { symbols } = input.dataset;
  const { n, r, p, slope, df, reasons, fit } = await (model && model.method !== 'plain'
    ? testInModel(plan, model, compute)
    : testPlainly(plan, compute));
  const own = symbols.indexOf(input.parameters.symbol);
  const isOther = (_: unknown, row: number): boolean => row !== own;
  const others = (values: Float64Array): Float64Array =>
    own < 0
      ? values
      : values
          .slice()
          .copyWithin(own, own + 1)
          .slice(0, -1);
  const tests = fillColumns(TEST_COLUMNS, {
    n: others(n),
    r: others(r),
    p: others(p),
    p_adj: adjustP(others(p), input.parameters.correct),
    reason: reasons.filter(isOther),
  });
  const more: Column[] =
    slope && df ? fillColumns(MODEL_COLUMNS, { slope: others(slope), df: others(df) }) : [];
  const columns = [symbolColumn(symbols.filter(isOther)), ...tests, ...more];
  return {
    table: { ...tableOf('correlations', `Correlation with ${target.name}`, columns), sorting: { key: 'p' } },
    fit,
  };
}
