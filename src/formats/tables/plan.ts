import type { Annotation } from '../../study/dataset.ts';
import { plural } from '../../common/wording.ts';
import type { FileChoices, Layout, Role } from '../choices.ts';
import type { Part } from '../datasets/part.ts';
import type { DetectedScale } from '../datasets/scale.ts';
import { readTexts } from '../numbers/read-columns.ts';
import type { Reading } from '../reading.ts';
import type { Metadata } from '../samples/metadata.ts';
import type { Sheet } from '../text/sheet.ts';

/** A data file, and what is known before it is read. */
export interface DataFile {
  sheet: Sheet;
  choices: FileChoices;
  metadata?: Metadata;
  reading: Reading;
}

/** Where a table keeps what. The user's roles are laid over it, and one reader for each layout follows it. */
export interface Plan {
  layout: Layout;
  /** −1 where the file has none. */
  headerRecord: number;
  header: string[];
  /** One for each column. */
  roles: Role[];
  /** The records that hold values. */
  records: number[];
  /** A DataType row, with a cell for each column. */
  typeRow?: string[];
  /** Rows that describe the samples above them, with a cell for each column. */
  sampleRows?: Annotation[];
  sampleName?(written: string): string;
  symbolName?(written: string): string;
  /** The program writes 0 for what it did not detect. */
  zerosAreMissing?: boolean;
  /** Where the format settles it. */
  scale?: DetectedScale;
  holdsTranscripts?: boolean;
  /** In place of the layout's reader. */
  read?(file: DataFile, plan: Plan): Promise<Part>;
}

/** A kind of file that is known by its content. */
export interface Format {
  name: string;
  /** Whether the file says enough about its samples to need no metadata file. */
  describesSamples?: boolean;
  /** Whether a study may have several such files, each with some of its samples or symbols. */
  isOneRun?: boolean;
  /** The name of a format that is read instead, where a folder has both. */
  yieldsTo?: string;
  recognises(sheet: Sheet): boolean;
  /** Where the file holds one sample, so that a study has several: what names the sample. */
  sampleNamedBy?(sheet: Sheet): 'file' | 'header' | undefined;
  /** Where the files of one study were read from different columns. */
  askWhichValues?(file: string): never;
  plan(file: DataFile): Plan | Promise<Plan>;
}

export function columnsWith({ roles }: Pick<Plan, 'roles'>, ...wanted: Role[]): number[] {
  return [...roles.keys()].filter((column) => wanted.includes(roles[column]));
}

/** Leaves out the records whose cell in one column passes a test, and says so. */
export async function withoutRecords(
  { sheet, reading }: DataFile,
  records: number[],
  column: number,
  isUnwanted: (cell: string) => boolean,
  why: string,
): Promise<number[]> {
  if (column < 0) return records;
  const cells = await readTexts(sheet, records, column, reading);
  const kept = records.filter((_, index) => !isUnwanted(cells[index]));
  const count = records.length - kept.length;
  const leftOut = `${plural(count, 'row')} ${why}`;
  if (count > 0) reading.note('skipped', sheet.name, `Left out ${leftOut}.`, { effect: { leftOut, count } });
  return kept;
}
