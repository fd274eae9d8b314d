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

const VALUES_PER_RANGE = 1 << 17;

function summaryOf(values: Float64Array): Summary {
  let [present, zeros, whole] = [0, 0, 0];
  let [min, max, leastPositive] = [Infinity, -Infinity, Infinity];
  for (let index = 0; index < values.length; index++) {
    const value = values[index];
    if (Number.isNaN(value)) continue;
    present++;
    if (value === Math.floor(value)) whole++;
    if (value > max) max = value;
    if (value >= leastPositive) continue;
    if (value < min) min = value;
    if (value > 0) leastPositive = value;
    else if (value === 0) zeros++;
  }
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
