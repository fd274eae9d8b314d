/** A file that holds a table in some other way than as text. The app, the command and the website share these readers. */
import type { Checkpoint } from '../common/compute.ts';
import type { Meaning } from '../study/meaning.ts';

export interface Row {
  /** Counted from 1, as a spreadsheet does. Empty rows may be left out. */
  row: number;
  /** May have holes. */
  cells: string[];
}

/** What a statistics program's file says of one column. */
export interface Variable extends Pick<Meaning, 'type' | 'label' | 'levels'> {
  /** By row, the missing codes that it held. Those cells are blank, so that no reader can take one for a value. */
  missingAt: Map<number, string>;
}

export interface Table {
  rows: Iterable<Row> | AsyncIterable<Row>;
  /** Where it is known before the rows are read. */
  width?: number;
  variables?: Variable[];
  /** What the file asks for, and Stars does not do. */
  caution?: string;
}

export interface Source {
  file: string;
  bytes: Uint8Array;
  /** With none, the first. */
  worksheet?: string;
  /** For an old file that does not name its own. */
  encoding?: string;
  checkpoint: Checkpoint;
}

/** Either may throw anything at a damaged file. */
export interface Reader {
  read(source: Source): Table | Promise<Table>;
  /** The visible ones, in order. */
  worksheets?(source: Source): string[];
}
