/** A row with a missing value is left out, but not most of a group unasked. */
import { parameterChoice } from '../../study/questions.ts';
import type { Parameter } from './parameters.ts';

const LEAST_LOST = 3;

export const DROP_INCOMPLETE = {
  type: 'boolean',
  label: 'Go on when most of a group lacks a value',
  help: 'Rows with a missing value are always left out. Stars asks first if they are most of one outcome or group.',
  default: false,
  advanced: true,
  forOneResult: true,
} as const satisfies Parameter;

export const LEAVE_OUT = parameterChoice('Leave them out', { dropIncomplete: true });

export function areMostLost(lost: number, all: number): boolean {
  return lost >= LEAST_LOST && 2 * lost > all;
}
