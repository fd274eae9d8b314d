import { defineKernel, type Compute } from '../../../common/compute.ts';
import { sharedFloat64 } from '../../../study/dataset.ts';
import { RowCursor, type RowSource } from '../../prepare/read-rows.ts';
import type { Model } from './resolve.ts';

export const countPresentKernel = defineKernel(
  'count-present',
  ({ source, columns, counts }: { source: RowSource; columns: number[]; counts: Float64Array }) => {
    const rows = new RowCursor(source);
    return (start, end) => {
      for (let row = start; row < end; row++) {
        const first = rows.seek(row);
        for (const column of columns) if (!Number.isNaN(rows.values[first + column])) counts[row]++;
      }
    };
  },
);

/** Per symbol, how many of the model's units have a value. */
export async function countPresent(
  { source, units: { columns } }: Model,
  compute: Compute,
): Promise<Float64Array> {
  const counts = sharedFloat64(source.matrix.rows);
  await compute.run(
    countPresentKernel,
    { source, columns, counts },
    { count: counts.length, label: 'Counting values' },
  );
  return counts;
}
