import { sharedFloat64, sharedInt32 } from '../../../study/dataset.ts';
import type { Preparation } from '../../prepare/analysed-values.ts';
import type { ColumnDefinition } from '../../results/result.ts';
import { adjustP, type Correction } from '../../stats/adjust-p.ts';
import type { Estimate } from '../../stats/effect-sizes.ts';
import type { Obstacle, TestOutcome } from '../../stats/two-groups.ts';
import type { NumberKey } from './columns.ts';

const TESTS = [
  'none',
  'student',
  'welch',
  'mann-whitney',
  'paired-t',
  'wilcoxon',
  'moderated',
  'one-sample-t',
  'linear-model',
  'moderated-f',
  'linear-model-f',
  'absence',
  'fisher',
  'brunner-munzel',
] as const;
const REMARKS = [
  undefined,
  'too-few',
  'constant',
  'no-spread',
  'confounded',
  'inestimable',
  'only-in-a',
  'only-in-b',
] as const;

export type Test = (typeof TESTS)[number];

export function usesRanks(test: Test): boolean {
  return test === 'mann-whitney' || test === 'wilcoxon' || test === 'brunner-munzel';
}

type Remark = NonNullable<(typeof REMARKS)[number]>;

const MODEL_REMARKS = {
  confounded:
    'Do not rely on this test: with its missing values, the groups are confounded with the subjects or the covariate',
  inestimable: 'Its missing values leave the groups confounded with another part of the model',
};

/** An analysis words the remarks that it can make. */
export type Remarks = Record<Obstacle, string> & Partial<Record<Remark, string>>;

/** Shared memory that kernels fill, a row for each symbol. */
export interface Outcomes<Key extends string> {
  numbers: Record<Key | 'statistic' | 'df' | 'p', Float64Array>;
  leans: Float64Array;
  tests: Int32Array;
  remarks: Int32Array;
}

export function createOutcomes<const Columns extends readonly ColumnDefinition[]>(
  columns: Columns,
  rows: number,
): Outcomes<NumberKey<Columns>> {
  const keys = columns
    .filter(({ key, kind }) => key !== 'p_adj' && kind !== 'text' && kind !== 'symbol')
    .map(({ key }) => key);
  const all = sharedFloat64(keys.length * rows);
  const numbers = Object.fromEntries(
    keys.map((key, index) => [key, all.subarray(index * rows, (index + 1) * rows)]),
  );
  return {
    numbers: numbers as Outcomes<NumberKey<Columns>>['numbers'],
    leans: sharedFloat64(rows),
    tests: sharedInt32(rows),
    remarks: sharedInt32(rows),
  };
}

type Outcome = Omit<TestOutcome, 'test' | 'obstacle'> & { test: Test; obstacle: Remark | undefined };

export function writeOutcome(
  { numbers, leans, tests, remarks }: Outcomes<never>,
  row: number,
  outcome: Outcome,
): void {
  numbers.statistic[row] = outcome.statistic;
  numbers.df[row] = outcome.df;
  numbers.p[row] = outcome.p;
  leans[row] = outcome.lean;
  tests[row] = TESTS.indexOf(outcome.test);
  remarks[row] = REMARKS.indexOf(outcome.obstacle);
}

/** The three columns of an estimate and its interval. */
export class EstimateColumns<Key extends string> {
  private readonly values: Float64Array;
  private readonly lower: Float64Array;
  private readonly upper: Float64Array;

  constructor(numbers: Record<Key | `${Key}_lower` | `${Key}_upper`, Float64Array>, key: Key) {
    this.values = numbers[key];
    this.lower = numbers[`${key}_lower`];
    this.upper = numbers[`${key}_upper`];
  }

  write(row: number, { value, margin }: Estimate): void {
    this.values[row] = value;
    this.lower[row] = value - margin;
    this.upper[row] = value + margin;
  }
}

export interface Collected<Key extends string> {
  /** By column key. The numbers are on shared memory, which a figure cannot take to the window: copy them. */
  values: Outcomes<Key>['numbers'] & { p_adj: Float64Array; test: Test[]; reason: string[] };
  /** Per row: above 0 where the test finds B higher. */
  leans: Float64Array;
  /** How many symbols had each test that was used, `none` included. */
  testCounts: Map<Test, number>;
  tested: number;
  /** How many have a test that their missing values confound. */
  confounded: number;
}

function nameTests(tests: Int32Array, names: Test[], counts: Int32Array): void {
  for (let row = 0; row < tests.length; row++) {
    names[row] = TESTS[tests[row]];
    counts[tests[row]]++;
  }
}

function remarkedRows(remarks: Int32Array): number[] {
  const rows: number[] = [];
  for (let row = 0; row < remarks.length; row++) if (remarks[row] > 0) rows.push(row);
  return rows;
}

export function collectOutcomes<Key extends string>(
  { numbers, leans, tests, remarks }: Outcomes<Key>,
  correction: Correction,
  remarksMade: Remarks,
  { filterReason }: Preparation,
): Collected<Key> {
  const test = new Array<Test>(tests.length).fill('none');
  const counts = new Int32Array(TESTS.length);
  nameTests(tests, test, counts);
  const wording: Remarks = { ...MODEL_REMARKS, ...remarksMade };
  const reason = new Array<string>(tests.length).fill('');
  let confounded = 0;
  for (const row of remarkedRows(remarks)) {
    const remark = REMARKS[remarks[row]] as Remark;
    if (remark === 'confounded') confounded++;
    reason[row] = filterReason(row) || (wording[remark] ?? '');
  }
  return {
    values: { ...numbers, p_adj: adjustP(numbers.p, correction), test, reason },
    leans,
    testCounts: new Map(TESTS.flatMap((name, index) => (counts[index] > 0 ? [[name, counts[index]]] : []))),
    tested: tests.length - counts[0],
    confounded,
  };
}
