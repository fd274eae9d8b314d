import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Dataset, Group } from 'h5wasm';
import type { Reading } from '../reading.ts';
import { allocateEntries, checkSize, type Entries, type Load } from './entries.ts';

/** Its message completes “It cannot be read: …”, which the library's own errors do not. */
export class BadContents extends Error {}

/** HDF5 runs in WebAssembly memory, which never shrinks. */
const SLICE = 1 << 21;

export type Hdf5Node = Group | Dataset;

export interface Hdf5Matrix {
  file: string;
  node: Hdf5Node;
  genes: number;
  cells: number;
  /** Whether a sparse matrix is compressed by cell or by gene. A dense one has a row per cell. */
  by: 'cell' | 'gene';
}

export function isGroup(node: Hdf5Node | undefined): node is Group {
  return node?.type === 'Group';
}

export function childOf(node: Hdf5Node | undefined, name: string): Hdf5Node | undefined {
  return isGroup(node) && node.keys().includes(name) ? (node.get(name) as Hdf5Node) : undefined;
}

export function arrayIn(node: Hdf5Node | undefined, name: string): Dataset {
  const child = childOf(node, name);
  if (!child || isGroup(child)) throw new BadContents(`it has no array “${name}”`);
  return child;
}

function numbersOf(values: unknown): ArrayLike<number> {
  if (values instanceof BigInt64Array || values instanceof BigUint64Array)
    return Float64Array.from(values, Number);
  if (!ArrayBuffer.isView(values)) throw new BadContents('its matrix does not hold numbers');
  return values as Float64Array;
}

/** The first values of a matrix, which show what kind they are. */
export function firstValues(node: Hdf5Node): number[] {
  const array = isGroup(node) ? arrayIn(node, 'data') : node;
  const [length = 0, width = 1] = array.shape ?? [];
  if (length === 0) return [];
  return Array.from(numbersOf(array.slice([[0, Math.min(length, Math.ceil(100_000 / width))]])));
}

async function inSlices(
  file: string,
  length: number,
  step: number,
  reading: Reading,
  take: (start: number, end: number) => void,
): Promise<void> {
  for (let start = 0; start < length; start += step) {
    reading.progress(`Reading ${file}`, start / length);
    take(start, Math.min(length, start + step));
    await nextTurn();
  }
}

async function readCompressed(matrix: Hdf5Matrix, before: Load, reading: Reading): Promise<Entries> {
  const { file, node, genes, cells, by } = matrix;
  const [data, indices] = [arrayIn(node, 'data'), arrayIn(node, 'indices')];
  const count = data.shape?.[0] ?? 0;
  const entries = allocateEntries(file, { genes, cells, entries: count }, before);
  const starts = numbersOf(arrayIn(node, 'indptr').value);
  const [outer, inner] = by === 'cell' ? [entries.cells, entries.genes] : [entries.genes, entries.cells];
  const [outerCount, innerCount] = by === 'cell' ? [cells, genes] : [genes, cells];
  const misfit = new BadContents('its matrix does not fit its genes and cells');
  if (starts.length !== outerCount + 1 || starts[0] !== 0 || starts[outerCount] !== count) throw misfit;
  if (indices.shape?.[0] !== count) throw misfit;
  for (let index = 0; index < outerCount; index++) {
    if (starts[index] > starts[index + 1]) throw misfit;
    outer.fill(index, starts[index], starts[index + 1]);
  }
  await inSlices(file, count, SLICE, reading, (start, end) => {
    entries.values.set(numbersOf(data.slice([[start, end]])), start);
    inner.set(numbersOf(indices.slice([[start, end]])), start);
    for (let at = start; at < end; at++) if (inner[at] < 0 || inner[at] >= innerCount) throw misfit;
  });
  return entries;
}

/** Read twice, first to count, so that the whole of it is never in memory. */
async function readDense(
  matrix: Hdf5Matrix,
  array: Dataset,
  before: Load,
  reading: Reading,
): Promise<Entries> {
  const { file, genes, cells } = matrix;
  if (array.shape?.[0] !== cells || array.shape[1] !== genes)
    throw new BadContents('its matrix does not fit its genes and cells');
  const eachEntry = (take: (gene: number, cell: number, value: number) => void): Promise<void> =>
    inSlices(file, cells, Math.ceil(SLICE / genes), reading, (start, end) => {
      const values = numbersOf(array.slice([[start, end]]));
      for (let at = 0; at < values.length; at++)
        if (values[at] !== 0) take(at % genes, start + Math.floor(at / genes), values[at]);
    });
  checkSize(file, { genes, cells, entries: 0 }, before);
  let count = 0;
  await eachEntry(() => count++);
  const entries = allocateEntries(file, { genes, cells, entries: count }, before);
  count = 0;
  await eachEntry((gene, cell, value) => {
    entries.genes[count] = gene;
    entries.cells[count] = cell;
    entries.values[count++] = value;
  });
  return entries;
}

export function readEntries(matrix: Hdf5Matrix, before: Load, reading: Reading): Promise<Entries> {
  const { node } = matrix;
  return isGroup(node) ? readCompressed(matrix, before, reading) : readDense(matrix, node, before, reading);
}
