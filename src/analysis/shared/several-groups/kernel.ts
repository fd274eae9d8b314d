import { defineKernel, type Kernel } from '../../../common/compute.ts';
import { readFields } from '../../results/fields.ts';
import { rowReader, type RowSource } from '../../prepare/read-rows.ts';
import type { Omnibus, OneWayTest, PairTest } from './one-way-test.ts';
import { reasonOf } from './reasons.ts';

export interface OneWayJob {
  source: RowSource;
  members: Int32Array[];
  withPairs: boolean;
}

export interface OneWayRange {
  /** Per field, then per symbol. */
  numbers: Float64Array[];
  /** Per group, then per symbol. */
  centres: Float64Array[];
  reasons: string[];
  /** The row, A and B of each pair. A symbol that was not tested has one entry, with A and B of −1. */
  places: Int32Array;
  /** Per field of the post-hoc test, then per entry of `places`. */
  pairs: Float64Array[];
}

export function oneWayKernel(test: OneWayTest): Kernel<OneWayJob, OneWayRange> {
  return defineKernel(test.id, ({ source, members, withPairs }: OneWayJob, checkpoint) => {
    const read = rowReader(source);
    return (start, end) => {
      const results: Omnibus[] = [];
      const centres = members.map(() => new Float64Array(end - start));
      const reasons: string[] = [];
      const places: number[] = [];
      const pairs: (PairTest | undefined)[] = [];
      for (let row = start; row < end; row++) {
        checkpoint();
        const values = read(row);
        const result = test.test(values, members);
        const reason = reasonOf(result);
        results.push(result);
        reasons.push(reason);
        test
          .centresOf(result, values, members)
          .forEach((centre, group) => (centres[group][row - start] = centre));
        if (!withPairs) continue;
        for (const pair of reason ? [undefined] : test.postHoc.compare(result)) {
          places.push(row, pair?.a ?? -1, pair?.b ?? -1);
          pairs.push(pair);
        }
      }
      return {
        numbers: readFields(test.fields, results),
        centres,
        reasons,
        places: Int32Array.from(places),
        pairs: readFields(test.postHoc.fields, pairs),
      };
    };
  });
}
