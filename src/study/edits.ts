import { changedMeaning, type Meaning, type MeaningChange } from './meaning.ts';

/** What the user laid over the values as read. Lists, since a column may be called "constructor". */
export interface Edits {
  meanings: { column: string; meaning: Meaning }[];
}

export const NO_EDITS: Edits = { meanings: [] };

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
