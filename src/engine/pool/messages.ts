import type { ErrorReport } from '../../common/errors.ts';

/** Slots of a job's shared control array. */
export const NEXT_RANGE = 0;
export const RANGES_DONE = 1;
export const STOPPED = 2;

export interface JobMessage {
  id: number;
  kernel: string;
  input: unknown;
  count: number;
  rangeSize: number;
  control: Int32Array;
}

export interface JobReply {
  id: number;
  outputs: [range: number, output: unknown][];
  error?: ErrorReport;
}
