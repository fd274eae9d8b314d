/** One matrix as read + its typed and excluded values → the matrix that analyses see. */
import { createMatrix, rowOf, type Dataset } from './dataset.ts';
import type { Edits, ExcludedValue, TypedCell } from './edits.ts';
import { fitting, misfitOf, type CellEdit, type Misfit, type Placed } from './fitting-edits.ts';
import { placesIn } from './remembered.ts';

export interface EditedMatrix {
  dataset: Dataset;
  typed: Placed<TypedCell>[];
  excluded: Placed<ExcludedValue>[];
  misfits: Misfit[];
}

/** A value as an edit records it: '' where it is missing, or the sample was added. */
export function valueText({ matrix }: Dataset, row: number, sample: number): string {
  const value = rowOf(matrix, row)[sample] ?? NaN;
  return Number.isNaN(value) ? '' : String(value);
}

/** The matrix is copied only where it has edits, or needs room for added samples. */
export function editedMatrix(
  source: Dataset,
  edits: Pick<Edits, 'cells' | 'excluded'>,
  ids: readonly string[],
): EditedMatrix {
  const misfits: Misfit[] = [];
  const rowFor = (symbol: string): number =>
    source.sparse ? -1 : (placesIn(source.symbols).get(symbol) ?? -1);
  const placed = <Edit extends CellEdit>(all: readonly Edit[]): Placed<Edit>[] =>
    all.flatMap((edit) => {
      const row = rowFor(edit.column);
      if (row >= 0) return fitting([edit], ids, (sample) => [valueText(source, row, sample)], misfits);
      misfits.push(misfitOf(edit, 'the data has no such symbol'));
      return [];
    });
  const [typed, excluded] = [placed(edits.cells), placed(edits.excluded)];
  if (typed.length + excluded.length === 0 && ids.length === source.measured.length)
    return { dataset: source, typed, excluded, misfits };

  const matrix = createMatrix(source.matrix.rows, ids.length);
  for (let row = 0; row < matrix.rows; row++)
    rowOf(matrix, row).fill(NaN, source.matrix.columns).set(rowOf(source.matrix, row));
  const measured = ids.map((_, sample) => source.measured[sample] ?? false);
  for (const { column, sample, text } of typed) {
    rowOf(matrix, rowFor(column))[sample] = text === '' ? NaN : Number(text);
    measured[sample] ||= text !== '';
  }
  for (const { column, sample } of excluded) rowOf(matrix, rowFor(column))[sample] = NaN;
  return { dataset: { ...source, matrix, measured }, typed, excluded, misfits };
}
