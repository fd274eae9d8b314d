import { defineKernel } from '../../../common/compute.ts';
import { rowReader, type RowSource } from '../../prepare/read-rows.ts';
import { hedgesGOfDifferences, meanOfDifferences } from '../../stats/effect-sizes.ts';
import { Differences, Observations } from '../../stats/observations.ts';
import { testDifferences, type TestChoice } from '../../stats/two-groups.ts';
import type { NumberKey } from '../../shared/two-groups/columns.ts';
import { EstimateColumns, writeOutcome, type Outcomes } from '../../shared/two-groups/outcomes.ts';
import type { COLUMNS } from './definition.ts';

interface OneSample {
  source: RowSource;
  columns: Int32Array;
  reference: number;
  test: TestChoice;
  outcomes: Outcomes<NumberKey<typeof COLUMNS>>;
}

export const oneSampleKernel = defineKernel(
  'one-sample',
  ({ source, columns, reference, test, outcomes }: OneSample) => {
    const { numbers } = outcomes;
    const read = rowReader(source);
    const values = new Observations(columns.length);
    const differences = new Differences(columns.length);
    const difference = new EstimateColumns(numbers, 'difference');
    const hedgesG = new EstimateColumns(numbers, 'hedges_g');
    return (start, end) => {
      for (let row = start; row < end; row++) {
        differences.fromReference(values.gather(read(row), columns), reference);
        numbers.n[row] = values.n;
        numbers.mean[row] = values.mean;
        numbers.sd[row] = Math.sqrt(values.variance);
        difference.write(row, meanOfDifferences(differences.exact));
        hedgesG.write(row, hedgesGOfDifferences(differences.exact));
        const outcome = testDifferences(differences, test);
        writeOutcome(
          outcomes,
          row,
          outcome.test === 'paired-t' ? { ...outcome, test: 'one-sample-t' } : outcome,
        );
      }
    };
  },
);
