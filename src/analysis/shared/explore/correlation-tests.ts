/** What the tables of `correlate` and `correlation-matrix` share: their columns, words and explanations. */
import type { Cell } from '../../base/analysis.ts';
import { sharedFloat64 } from '../../../study/dataset.ts';
import { numbersOf, textsOf, type Explanation, type Step } from '../../results/result.ts';
import { countTested, describeCorrection } from '../../results/significance.ts';
import type { Correction } from '../../stats/adjust-p.ts';
import type { CorrelationMethod } from '../../stats/correlation-blocks.ts';
import {
  correlationT,
  correlationTester,
  MOST_PAIRS_FOR_EXACT,
  type CorrelationTest,
} from '../../stats/correlation-test.ts';
import { NORMAL_95 } from '../../stats/distributions.ts';
import { describeTesting, testReferences } from '../two-groups/wording.ts';
import { formatNumber, pEquals, plural } from '../../../common/wording.ts';
import { CORRELATIONS } from './correlation-wording.ts';

export interface Testing {
  method: CorrelationMethod;
  correct: Correction;
}

/** One of two things that are correlated, with a value per sample in play. */
export interface Side {
  name: string;
  values: Float64Array;
}

export const TEST_COLUMNS = [
  { key: 'n', label: 'n', kind: 'integer', help: 'The samples that have both values.' },
  {
    key: 'r',
    label: 'Correlation',
    kind: 'number',
    help: 'From −1, when one falls as the other rises, to 1.',
  },
  { key: 'p', label: 'p', kind: 'p' },
  { key: 'p_adj', label: 'Adjusted p', kind: 'p' },
  { key: 'reason', label: 'Remark', kind: 'text', help: 'Why there is no correlation.' },
] as const;

export type Tests = Record<'n' | 'r' | 'p', Float64Array>;

export function createTests(count: number): Tests {
  return { n: sharedFloat64(count), r: sharedFloat64(count), p: sharedFloat64(count) };
}

export function writeTest(tests: Tests, index: number, { n, r, p }: CorrelationTest): void {
  tests.n[index] = n;
  tests.r[index] = r;
  tests.p[index] = p;
}

export function reasonFor({ n, r }: Tests, index: number, lostDf = 0): string {
  if (!Number.isNaN(r[index])) return '';
  if (lostDf > 0 && n[index] - lostDf < 3) return 'Too few samples have both values for the model';
  return n[index] < 3
    ? 'Fewer than three samples have both values'
    : 'One of the two is the same in every sample that has both';
}

export function describeTests(
  { method, correct }: Testing,
  tested: number,
  fromModel?: string,
): { methods: string; references: string[] } {
  const source =
    method === 'pearson'
      ? 'P-values came from the t distribution with n − 2 degrees of freedom.'
      : `P-values were exact for up to ${MOST_PAIRS_FOR_EXACT} pairs without ties, and otherwise came from the t approximation.`;
  const counts = { testCounts: new Map(), tested };
  return {
    methods: `${fromModel ?? source} ${describeTesting(counts, correct)}`,
    references: [CORRELATIONS[method].reference, ...testReferences(counts, false, correct)],
  };
}

function testSteps(test: CorrelationTest, method: CorrelationMethod): Step[] {
  const { n, r, p, exact } = test;
  const { name, letter } = CORRELATIONS[method];
  const limit = (side: number): string =>
    formatNumber(Math.tanh(Math.atanh(r) + (side * NORMAL_95) / Math.sqrt(n - 3)), 3);
  const interval =
    method === 'pearson' && n > 3
      ? ` Its 95% interval, by Fisher’s z, runs from ${limit(-1)} to ${limit(1)}.`
      : '';
  const ranks =
    method === 'spearman' ? 'Each side was replaced by its ranks, with ties sharing their average. ' : '';
  const basis = exact
    ? `With at most ${MOST_PAIRS_FOR_EXACT} pairs and no ties, every ordering of the ranks was counted`
    : `That gives t = ${formatNumber(correlationT(r, n))} on ${plural(n - 2, 'degree')} of freedom`;
  return [
    { title: name, text: `${ranks}Over ${plural(n, 'pair')}, ${letter} = ${formatNumber(r)}.${interval}` },
    { title: 'Test of no correlation', text: `${basis}: ${pEquals(p, 'two-sided p')}.` },
  ];
}

/** The steps of a correlation from which `terms` were taken out. */
export function partialSteps({ table, row }: Cell, terms: { df: number; names: string }): Step[] {
  const [n, r, p] = ['n', 'r', 'p'].map((key) => numbersOf(table, key)[row]);
  return [
    {
      title: 'Partial correlation',
      text: `Over ${plural(n, 'pair')}, with ${terms.names} taken out of both sides, it is ${formatNumber(r)}.`,
    },
    {
      title: 'Test of no correlation',
      text: `That gives t = ${formatNumber(correlationT(r, n - terms.df))} on ${plural(n - 2 - terms.df, 'degree')} of freedom: ${pEquals(p, 'two-sided p')}.`,
    },
  ];
}

function correctionStep({ table, row }: Cell, correct: Correction): Step {
  const p = numbersOf(table, 'p');
  const rank = p.filter((value) => value <= p[row]).length;
  const text =
    correct === 'none'
      ? 'None was chosen. About 1 in 20 unrelated pairs has p < 0.05 by chance.'
      : `${describeCorrection(correct, countTested(p), rank)} ${pEquals(numbersOf(table, 'p_adj')[row], 'Adjusted p')}.`;
  return { title: 'Correction for many tests', text };
}

export function explainCorrelation(
  sides: [Side, Side],
  ids: string[],
  cell: Cell,
  { method, correct }: Testing,
  preparation: string,
  modelSteps?: Step[],
): Explanation {
  const lacking = ids.map((_, sample) => sides.find(({ values }) => Number.isNaN(values[sample])));
  const isWhole = (_: unknown, sample: number): boolean => !lacking[sample];
  const reason = textsOf(cell.table, 'reason')[cell.row];
  return {
    title: `${sides[1].name} against ${sides[0].name}`,
    values: sides.map(({ name, values }) => ({
      name,
      samples: ids.filter(isWhole),
      values: [...values.filter(isWhole)],
    })),
    leftOut: lacking.flatMap((side, sample) =>
      side ? [{ sample: ids[sample], reason: `no value for ${side.name}` }] : [],
    ),
    steps: [
      ...(preparation ? [{ title: 'Preparation', text: preparation }] : []),
      ...(reason
        ? [{ title: 'Not tested', text: `${reason}. It does not count towards the number of tests.` }]
        : [
            ...(modelSteps ?? testSteps(correlationTester(sides[0].values, method)(sides[1].values), method)),
            correctionStep(cell, correct),
          ]),
    ],
  };
}
