import { quoted } from '../common/wording.ts';
import { changedMeaning, type Meaning, type MeaningChange } from './meaning.ts';

/** One cell of the table of samples. With a data type, one value of that matrix, and `column` is its symbol. */
export interface Place {
  /** The sample's id. */
  row: string;
  column: string;
  dataType?: string;
}

interface CellEdit extends Place {
  /** What the file had there. Once the file has something else, the edit no longer applies. */
  was: string;
}

export interface TypedCell extends CellEdit {
  /** '' empties the cell. */
  text: string;
}

export interface ExcludedValue extends CellEdit {
  reason: string;
}

/** A column that no file has. */
export interface MadeColumn {
  name: string;
  /** Tells it apart through changes of name. Without one, its name does. */
  id?: string;
}

export interface DerivedColumn extends MadeColumn {
  /** In the language of derived/formula.ts. */
  formula: string;
}

/**
 * What the user laid over the values as read. Lists, since a column may be called "constructor".
 * Columns and levels go by their present names everywhere, but for `from`, which is the file's.
 */
export interface Edits {
  meanings: { column: string; meaning: Meaning }[];
  renamedColumns: { from: string; to: string }[];
  /** Several with the same `to` are merged. */
  renamedLevels: { column: string; from: string; to: string }[];
  /** Their ids. */
  addedRows: string[];
  addedColumns: MadeColumn[];
  cells: TypedCell[];
  excluded: ExcludedValue[];
  derived: DerivedColumn[];
}

export const NO_EDITS: Edits = {
  meanings: [],
  renamedColumns: [],
  renamedLevels: [],
  addedRows: [],
  addedColumns: [],
  cells: [],
  excluded: [],
  derived: [],
};

export interface ColumnChange {
  column: string;
  meaning: MeaningChange;
}

export function withMeanings(edits: Edits, changes: readonly ColumnChange[]): Edits {
  const stated = new Map(edits.meanings.map(({ column, meaning }) => [column, meaning]));
  for (const { column, meaning } of changes)
    stated.set(column, changedMeaning(stated.get(column) ?? {}, meaning));
  const meanings = Array.from(stated, ([column, meaning]) => ({ column, meaning }));
  return { ...edits, meanings: meanings.filter(({ meaning }) => Object.keys(meaning).length > 0) };
}

/** The same edits, for when the rows have other ids. */
export function withRowIds(edits: Edits, idOf: (id: string) => string): Edits {
  const moved = <Edit extends Place>(edit: Edit): Edit => ({ ...edit, row: idOf(edit.row) });
  return {
    ...edits,
    addedRows: edits.addedRows.map((id) => idOf(id)),
    cells: edits.cells.map(moved),
    excluded: edits.excluded.map(moved),
  };
}

export function keyOfPlace({ row, column, dataType }: Place): string {
  return JSON.stringify([row, column, dataType]);
}

export function describePlace({ row, column }: Place): string {
  return `${quoted(column)} of ${quoted(row)}`;
}
