import type { AnyKernel } from '../common/compute.ts';
import { GATHER_KERNELS } from './cells/gather.ts';
import { checksumKernel } from './checksum.ts';
import { summaryKernel } from './datasets/summary.ts';
import { readColumnsKernel } from './numbers/columns-kernel.ts';
import { worksheetKernel } from './text/worksheet.ts';

export const FORMAT_KERNELS: readonly AnyKernel[] = [
  checksumKernel,
  readColumnsKernel,
  summaryKernel,
  worksheetKernel,
  ...GATHER_KERNELS,
];
