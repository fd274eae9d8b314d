import { defineKernel, type Compute } from '../../../common/compute.ts';
import type { ChosenSymbols } from '../../shared/explore/choose-symbols.ts';
import {
  createTests,
  reasonFor,
  TEST_COLUMNS,
  writeTest,
  type Testing,
  type Tests,
} from '../../shared/explore/correlation-tests.ts';
import { countOf, lengthOf, readVector, type Vectors } from '../../stats/linalg/vectors.ts';
import type { Table } from '../../results/result.ts';
import { adjustP } from '../../stats/adjust-p.ts';
import type { CorrelationMethod } from '../../stats/correlation-blocks.ts';
import { correlationTester } from '../../stats/correlation-test.ts';
import { tableOf } from '../../results/table.ts';
import { rowStart } from '../../stats/distances.ts';

const COLUMNS = [
  { key: 'symbol_a', label: 'Symbol', kind: 'symbol' },
  { key: 'symbol_b', label: 'With', kind: 'symbol' },
  ...TEST_COLUMNS,
] as const;

export const pairsKernel = defineKernel<{
  view: Vectors;
  method: CorrelationMethod;
  lostDf: number;
  tests: Tests;
}>('test-pairs', ({ view, method, lostDf, tests }, checkpoint) => {
  const count = countOf(view);
  const [first, second] = [new Float64Array(lengthOf(view)), new Float64Array(lengthOf(view))];
  return (i) => {
    const test = correlationTester(readVector(view, i, first), method, lostDf);
    for (let j = i + 1; j < count; j++) {
      checkpoint();
      writeTest(tests, rowStart(count, i) + j, test(readVector(view, j, second)));
    }
  };
});

export async function pairsTable(
  { view, names }: ChosenSymbols,
  { method, correct }: Testing,
  lostDf: number,
  compute: Compute,
): Promise<Table> {
  const firsts = names.flatMap((name, index) => names.slice(index + 1).fill(name));
  const tests = createTests(firsts.length);
  await compute.run(
    pairsKernel,
    { view, method, lostDf, tests },
    { count: names.length - 1, rangeSize: 1, label: 'Testing pairs' },
  );
  return {
    ...tableOf('pairs', 'Each pair', COLUMNS, {
      symbol_a: firsts,
      symbol_b: names.flatMap((_, index) => names.slice(index + 1)),
      ...tests,
      p_adj: adjustP(tests.p, correct),
      reason: firsts.map((_, pair) => reasonFor(tests, pair, lostDf)),
    }),
    sorting: { key: 'p' },
  };
}
