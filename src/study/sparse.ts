import { rowOf, sharedInt32, type Dataset, type Matrix, type SparseMatrix } from './dataset.ts';
import { refuse } from '../common/errors.ts';

export function sharedFloat32(length: number): Float32Array {
  return new Float32Array(new SharedArrayBuffer(length * Float32Array.BYTES_PER_ELEMENT));
}

export function createSparse(rows: number, columns: number, entries: number): SparseMatrix {
  return {
    rows,
    columns,
    starts: sharedInt32(rows + 1),
    indexes: sharedInt32(entries),
    values: sharedFloat32(entries),
  };
}

export function sparseValueAt(
  { starts, indexes, values }: SparseMatrix,
  row: number,
  column: number,
): number {
  for (let low = starts[row], high = starts[row + 1]; low < high;) {
    const middle = (low + high) >>> 1;
    if (indexes[middle] === column) return values[middle];
    if (indexes[middle] < column) low = middle + 1;
    else high = middle;
  }
  return 0;
}

/** One symbol's values as read, in every column, whichever way the dataset holds them. */
export function symbolValues({ matrix, sparse }: Dataset, row: number): Float64Array {
  if (!sparse) return rowOf(matrix, row);
  const values = new Float64Array(sparse.columns);
  for (let at = sparse.starts[row]; at < sparse.starts[row + 1]; at++)
    values[sparse.indexes[at]] = sparse.values[at];
  return values;
}

/** Columns that were not measured stay empty. */
export function sparseOf({ rows, columns, values }: Matrix, measured: readonly boolean[]): SparseMatrix {
  let entries = 0;
  for (let at = 0; at < values.length; at++) if (values[at] !== 0 && measured[at % columns]) entries++;
  const sparse = createSparse(rows, columns, entries);
  for (let row = 0, next = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      const value = values[row * columns + column];
      if (value === 0 || !measured[column]) continue;
      if (Number.isNaN(value))
        refuse(
          'The table has missing values, which single-cell data cannot have. Write 0 where a gene was not detected.',
        );
      sparse.indexes[next] = column;
      sparse.values[next++] = value;
    }
    sparse.starts[row + 1] = next;
  }
  return sparse;
}

export function refuseCells(dataset: Dataset, what: string): void {
  if (dataset.sparse)
    refuse(
      `${what} is for samples, and this is single-cell data. Cells of one subject are not replicates, so their p-values would be far too small. Use “Cell clusters” (stars cells) to explore the cells, and “Pseudobulk comparison” (stars pseudobulk) to compare conditions.`,
    );
}
