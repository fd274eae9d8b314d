import { borrowScratch } from '../../analysis/stats/linalg/simd.ts';
import { defineKernel, type Compute } from '../../common/compute.ts';
import type { Matrix } from '../../study/dataset.ts';

export interface Summary {
  present: number;
  zeros: number;
  whole: number;
  min: number;
  max: number;
  leastPositive: number;
}

/** A quarter of a megabyte, which stays in a core's own cache. */
const VALUES_PER_RANGE = 1 << 15;

function summaryOf(values: Float64Array): Summary {
  const { length } = values;
  const { simd, heap } = borrowScratch(length + 6);
  heap.set(values);
  heap[length] = NaN;
  simd.summariseValues(0, length, 0);
  const [present, zeros, whole, min, max, leastPositive] = heap.subarray(0, 6);
  return { present, zeros, whole, min, max, leastPositive };
}

export const summaryKernel = defineKernel<Float64Array, Summary>(
  'formats.summary',
  (values) => (start, end) => summaryOf(values.subarray(start, end)),
);

export async function summarise({ values }: Matrix, compute: Compute): Promise<Summary> {
  const job = { count: values.length, rangeSize: VALUES_PER_RANGE, label: 'Checking the values' };
  return (await compute.run(summaryKernel, values, job)).reduce((a, b) => ({
    present: a.present + b.present,
    zeros: a.zeros + b.zeros,
    whole: a.whole + b.whole,
    min: Math.min(a.min, b.min),
    max: Math.max(a.max, b.max),
    leastPositive: Math.min(a.leastPositive, b.leastPositive),
  }));
}
