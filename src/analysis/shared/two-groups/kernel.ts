import { defineKernel } from '../../../common/compute.ts';
import { RowCursor, type RowSource } from '../../prepare/read-rows.ts';
import {
  differenceOfMeans,
  hedgesG,
  hedgesGOfDifferences,
  logRatioOfMeans,
  meanOfDifferences,
} from '../../stats/effect-sizes.ts';
import { Differences, Observations } from '../../stats/observations.ts';
import { isChain, testDifferences, testUnpaired, type TestChoice } from '../../stats/two-groups.ts';
import type { Numbers } from './columns.ts';
import { EstimateColumns, writeOutcome, type Outcomes } from './outcomes.ts';

export interface Sides {
  source: RowSource;
  columnsA: Int32Array;
  columnsB: Int32Array;
  paired: boolean;
  outcomes: Outcomes<keyof Numbers>;
}

/** The columns that are the same whatever the test. */
export const DESCRIBED = [
  ...(['n_a', 'n_b', 'mean_a', 'mean_b', 'sd_a', 'sd_b'] as const),
  ...(['hedges_g', 'hedges_g_lower', 'hedges_g_upper'] as const),
];

/** Writes the `DESCRIBED` columns. */
export class Describer {
  readonly a: Observations;
  readonly b: Observations;
  readonly differences: Differences;
  readonly rows: RowCursor;
  private readonly sides: Sides;
  private readonly keepValues: boolean;
  private readonly hedgesG: EstimateColumns<'hedges_g'>;

  constructor(sides: Sides, keepValues = false) {
    this.a = new Observations(sides.columnsA.length);
    this.b = new Observations(sides.columnsB.length);
    this.differences = new Differences(sides.columnsA.length);
    this.rows = new RowCursor(sides.source);
    this.sides = sides;
    this.keepValues = keepValues;
    this.hedgesG = new EstimateColumns(sides.outcomes.numbers, 'hedges_g');
  }

  /** Also fills `a`, `b` and, if paired, `differences`. Returns where the row starts in `rows.values`. */
  describe(row: number): number {
    const { a, b, differences, rows } = this;
    const { columnsA, columnsB, paired, outcomes } = this.sides;
    const start = rows.seek(row);
    if (paired) differences.measurePairs(rows.values.subarray(start), columnsA, columnsB, a, b);
    else if (this.keepValues) {
      a.gather(rows.values, columnsA, start);
      b.gather(rows.values, columnsB, start);
    } else {
      a.measure(rows.values, columnsA, start);
      b.measure(rows.values, columnsB, start);
    }
    this.hedgesG.write(row, paired ? hedgesGOfDifferences(differences.exact) : hedgesG(a, b));
    const { numbers } = outcomes;
    numbers.n_a[row] = a.n;
    numbers.n_b[row] = b.n;
    numbers.mean_a[row] = a.mean;
    numbers.mean_b[row] = b.mean;
    numbers.sd_a[row] = Math.sqrt(a.variance);
    numbers.sd_b[row] = Math.sqrt(b.variance);
    return start;
  }
}

type Testing = Sides & { test: TestChoice; logged: boolean };

class ClassicalTests {
  private readonly input: Testing;
  private readonly describer: Describer;
  private readonly difference: EstimateColumns<'difference'>;
  private readonly foldChange: EstimateColumns<'log2_fc'>;

  constructor(input: Testing) {
    this.input = input;
    this.describer = new Describer(input, isChain(input.test) || input.test === 'mann-whitney');
    this.difference = new EstimateColumns(input.outcomes.numbers, 'difference');
    this.foldChange = new EstimateColumns(input.outcomes.numbers, 'log2_fc');
  }

  testRow(row: number): void {
    const { paired, test, logged, outcomes } = this.input;
    const { a, b, differences } = this.describer;
    this.describer.describe(row);
    const outcome = paired ? testDifferences(differences, test) : testUnpaired(a, b, test);
    const difference = paired
      ? meanOfDifferences(differences.exact)
      : differenceOfMeans(a, b, outcome.test === 'student');
    writeOutcome(outcomes, row, outcome);
    this.difference.write(row, difference);
    this.foldChange.write(
      row,
      logged ? difference : logRatioOfMeans(a, b, paired ? differences.exact : undefined),
    );
  }

  testRows(start: number, end: number): void {
    for (let row = start; row < end; row++) this.testRow(row);
  }
}

export const classicalTestsKernel = defineKernel('classical-tests', (input: Testing) => {
  const tests = new ClassicalTests(input);
  return (start, end) => tests.testRows(start, end);
});
