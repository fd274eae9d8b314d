import type { Reading } from '../reading.ts';
import type { RawAttribute } from '../samples/attributes.ts';
import type { Sheet } from '../text/sheet.ts';

/** Where a program's own table of samples keeps what. */
export interface SampleTablePlan {
  headerRecord: number;
  /** One for each sample. */
  records: number[];
  idColumn?: string;
  columns(asWritten: RawAttribute[]): RawAttribute[];
}

/** Undefined for a table that is not of its kind. */
export type SampleTableFormat = (sheet: Sheet, reading: Reading) => SampleTablePlan | undefined;
