/** A table's cells as they were written, without its empty rows. Rows may differ in length. */
export interface Grid {
  worksheet?: string;
  /** What its lines were split at, if it was text. */
  delimiter?: string;
  rows: string[][];
}
