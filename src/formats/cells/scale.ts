import { formatNumber } from '../../analysis/wording.ts';
import type { DatasetSummary } from '../receipt.ts';
import type { Gathered } from './gather.ts';

/** No logarithm of an expression value reaches this. */
const LARGEST_LOGARITHM = 25;

export function scaleOf({
  sparse,
  least,
  most,
  isWhole,
}: Gathered): Pick<DatasetSummary, 'scale' | 'scaleReason'> {
  if (least < 0)
    return { scale: 'log2', scaleReason: 'some values are negative, so they are already scaled' };
  if (isWhole) return { scale: 'counts', scaleReason: 'single-cell values that are all whole numbers' };
  const fractions = `the values have fractions and reach ${formatNumber(most)}`;
  if (most < LARGEST_LOGARITHM)
    return { scale: 'log2', scaleReason: `${fractions}, so they are already logarithms, of whatever base` };
  const whole = sparse.values.reduce((count, value) => count + Number(Number.isInteger(value)), 0);
  return 2 * whole > sparse.values.length
    ? {
        scale: 'counts',
        scaleReason: 'single-cell values that are mostly whole numbers, like estimated counts',
      }
    : { scale: 'linear', scaleReason: fractions };
}
