import type { Compute, Job } from '../../common/compute.ts';
import type { Dataset, Matrix, Samples } from '../../study/dataset.ts';
import { refuse } from '../../common/errors.ts';
import { sortValues } from '../stats/sort.ts';
import { listOf } from '../../common/wording.ts';
import type { Steps } from '../base/steps.ts';

/** What the steps change, one after another. The matrix is a copy, and its other columns are NaN. */
export interface Work {
  dataset: Dataset;
  readonly samples: Samples;
  readonly columns: Int32Array;
  readonly steps: Steps;
  readonly compute: Compute;
}

/** What kernels take of the work. */
export interface Cells {
  matrix: Matrix;
  columns: Int32Array;
}

export function cellsOf({ dataset: { matrix }, columns }: Pick<Work, 'dataset' | 'columns'>): Cells {
  return { matrix, columns };
}

export function overRows({ dataset }: Pick<Work, 'dataset'>, label: string): Job {
  return { count: dataset.matrix.rows, label };
}

export function overColumns({ columns }: Work, label: string): Job {
  return { count: columns.length, label };
}

/** One sample's values without the missing ones, in the order of the rows. */
export function presentInColumn({ rows, columns, values }: Matrix, column: number): Float64Array {
  const present = new Float64Array(rows);
  let count = 0;
  for (let at = column; at < rows * columns; at += columns)
    if (!Number.isNaN(values[at])) present[count++] = values[at];
  return present.subarray(0, count);
}

export function sortedColumn(matrix: Matrix, column: number): Float64Array {
  const values = presentInColumn(matrix, column);
  sortValues(values);
  return values;
}

function packRows(cells: Float64Array | Uint8Array, width: number, rows: readonly number[]): void {
  rows.forEach(
    (row, place) => row > place && cells.copyWithin(place * width, row * width, (row + 1) * width),
  );
}

/** Moves the kept rows up within the dataset's own memory, so the dataset that was given is spoilt. */
export function keepRows(dataset: Dataset, isKept: (row: number) => boolean): Dataset {
  const { symbols, annotations, matrix, imputed } = dataset;
  const rows = [...symbols.keys()].filter(isKept);
  const pick = (texts: string[]): string[] => rows.map((row) => texts[row]);
  const cells = rows.length * matrix.columns;
  packRows(matrix.values, matrix.columns, rows);
  if (imputed) packRows(imputed, matrix.columns, rows);
  return {
    ...dataset,
    symbols: pick(symbols),
    annotations: annotations.map(({ name, values }) => ({ name, values: pick(values) })),
    matrix: { rows: rows.length, columns: matrix.columns, values: matrix.values.subarray(0, cells) },
    imputed: imputed?.subarray(0, cells),
  };
}

/** Refuses if any sample, by its place in `columns`, has the fault. */
export function refuseSamples(
  { samples, columns }: Work,
  hasFault: (index: number) => boolean,
  message: (names: string) => string,
): void {
  const faulty = [...columns].filter((_, index) => hasFault(index)).map((column) => samples.ids[column]);
  if (faulty.length > 0) refuse(message(listOf(faulty)));
}
