import { defineKernel, type Compute } from '../../../common/compute.ts';

const DOUBLES_PER_PAGE = 512;
/** 4 MB: two of the system's page tables, so that threads seldom want the same one. */
const RANGE = 2 ** 19;

function touchPages(values: Float64Array, start: number, end: number): void {
  for (let at = start; at < end; at += DOUBLES_PER_PAGE) values[at] = 0;
}

export const claimMemoryKernel = defineKernel<Float64Array>(
  'claim-memory',
  (values) => (start, end) => touchPages(values, start, end),
);

/**
 * Makes the system provide the pages of a new array. Threads that fill it block by block would ask for
 * neighbouring pages at the same time, and wait for each other.
 */
export async function claimMemory(values: Float64Array, compute: Compute, label: string): Promise<void> {
  if (values.length > RANGE)
    await compute.run(claimMemoryKernel, values, {
      count: values.length,
      rangeSize: RANGE,
      label,
      quiet: true,
    });
}
