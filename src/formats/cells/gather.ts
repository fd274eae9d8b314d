import { defineKernel, type Checkpoint, type Compute } from '../../common/compute.ts';
import type { SparseMatrix } from '../../study/dataset.ts';
import { createSparse } from '../../study/sparse.ts';
import { badFile } from '../problems.ts';
import type { Entries } from './entries.ts';

export interface Placed {
  file: string;
  entries: Entries;
  /** Per gene of the file, its row in the matrix; −1 leaves it out. */
  rowOf: Int32Array;
  firstColumn: number;
}

export interface Gathered {
  sparse: SparseMatrix;
  least: number;
  most: number;
  isWhole: boolean;
}

type Extremes = Omit<Gathered, 'sparse'>;

const LABEL = 'Sorting by gene';
const BLOCK = 1 << 22;
/** Every band of genes reads all entries, but writes to few enough places for the processor's cache. */
const MOST_BANDS = 8;

/** Per row, how many values a block of one sample's entries has. */
const countKernel = defineKernel<{ part: Placed; rows: number }, Int32Array>(
  'formats.count-cell-values',
  ({ part: { entries, rowOf }, rows }) =>
    (start, end) => {
      const { genes, values } = entries;
      const sizes = new Int32Array(rows);
      for (let at = start; at < end; at++) {
        const row = rowOf[genes[at]];
        if (row >= 0 && values[at] !== 0) sizes[row]++;
      }
      return sizes;
    },
);

function place(
  part: Placed,
  sparse: SparseMatrix,
  [start, end]: readonly [number, number],
  next: Int32Array,
  checkpoint: Checkpoint,
): void {
  const { rowOf, firstColumn } = part;
  const { genes, cells, values } = part.entries;
  for (let block = 0; block < genes.length; block += BLOCK) {
    checkpoint();
    for (let at = block, last = Math.min(genes.length, block + BLOCK); at < last; at++) {
      const row = rowOf[genes[at]];
      if (row < start || row >= end || values[at] === 0) continue;
      if (!Number.isFinite(values[at]))
        badFile({ file: part.file }, 'It has missing or infinite values. Export the counts again.');
      sparse.indexes[next[row]] = firstColumn + cells[at];
      sparse.values[next[row]++] = values[at];
    }
  }
}

/** Files in the order of genes or of cells need no sorting. */
function sortRow(indexes: Int32Array, values: Float32Array, parts: readonly Placed[]): void {
  let isAscending = true;
  for (let at = 1; at < indexes.length && isAscending; at++) isAscending = indexes[at - 1] < indexes[at];
  if (isAscending) return;
  const order = [...indexes.keys()].sort((a, b) => indexes[a] - indexes[b]);
  values.set(order.map((at) => values[at]));
  const twice = indexes.sort().find((column, at) => column === indexes[at - 1]);
  const part = parts.findLast(({ firstColumn }) => twice !== undefined && firstColumn <= twice);
  if (part) badFile({ file: part.file }, 'It has two values for one gene in one cell. Export it again.');
}

function extremesOf(values: Float32Array): Extremes {
  let least = 0;
  let most = 0;
  let isWhole = true;
  for (let at = 0; at < values.length; at++) {
    const value = values[at];
    if (value < least) least = value;
    if (value > most) most = value;
    if (value !== Math.floor(value)) isWhole = false;
  }
  return { least, most, isWhole };
}

const placeKernel = defineKernel<{ parts: Placed[]; sparse: SparseMatrix }, Extremes>(
  'formats.gather-cells',
  ({ parts, sparse }, checkpoint) =>
    (start, end) => {
      const { starts, indexes, values } = sparse;
      const next = starts.slice();
      for (const part of parts) place(part, sparse, [start, end], next, checkpoint);
      for (let row = start; row < end; row++) {
        checkpoint();
        const [from, to] = [starts[row], starts[row + 1]];
        sortRow(indexes.subarray(from, to), values.subarray(from, to), parts);
      }
      return extremesOf(values.subarray(starts[start], starts[end]));
    },
);

export const GATHER_KERNELS = [countKernel, placeKernel];

/** Turns the entries of all samples into one symbol-major matrix. */
export async function gatherEntries(
  parts: Placed[],
  { rows, columns }: { rows: number; columns: number },
  compute: Compute,
): Promise<Gathered> {
  const starts = new Int32Array(rows + 1);
  for (const [index, part] of parts.entries()) {
    const stretch = [(0.1 * index) / parts.length, (0.1 * (index + 1)) / parts.length] as const;
    const job = { count: part.entries.values.length, rangeSize: BLOCK, label: LABEL, stretch };
    for (const sizes of await compute.run(countKernel, { part, rows }, job))
      sizes.forEach((size, row) => (starts[row + 1] += size));
  }
  for (let row = 0; row < rows; row++) starts[row + 1] += starts[row];
  const sparse = createSparse(rows, columns, starts[rows]);
  sparse.starts.set(starts);
  const bandCount = Math.min(MOST_BANDS, 2 + Math.floor(starts[rows] / BLOCK));
  const bands = await compute.run(
    placeKernel,
    { parts, sparse },
    { count: rows, rangeSize: Math.ceil(rows / bandCount) || 1, label: LABEL, stretch: [0.1, 1] },
  );
  return {
    sparse,
    least: Math.min(0, ...bands.map(({ least }) => least)),
    most: Math.max(0, ...bands.map(({ most }) => most)),
    isWhole: bands.every(({ isWhole }) => isWhole),
  };
}
