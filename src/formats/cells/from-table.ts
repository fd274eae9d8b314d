import { createMatrix, type Dataset } from '../../analysis/dataset.ts';
import type { Part } from '../datasets/part.ts';
import { badFile } from '../problems.ts';
import type { Reading } from '../reading.ts';
import type { DatasetSummary } from '../receipt.ts';
import type { Entries } from './entries.ts';
import { gatherEntries } from './gather.ts';
import { scaleOf } from './scale.ts';

/** The dataset of a table that was read as its values that are not zero, with a column for every cell of the study. */
export async function cellDatasetOf(
  { file, symbols, annotations, samples, scale: stated }: Part,
  blocks: readonly Entries[],
  { dataType, ids }: { dataType: string; ids: readonly string[] },
  reading: Reading,
): Promise<{ dataset: Dataset; summary: DatasetSummary }> {
  const columnOf = new Map(ids.map((id, column) => [id, column]));
  const places = Int32Array.from(samples, (id) => columnOf.get(id) ?? -1);
  for (const { cells } of blocks) for (let at = 0; at < cells.length; at++) cells[at] = places[cells[at]];
  const rowOf = Int32Array.from(symbols.keys());
  const gathered = await gatherEntries(
    blocks.map((entries) => ({ file, entries, rowOf, firstColumn: 0 })),
    { rows: symbols.length, columns: ids.length },
    reading.compute,
  );
  const { sparse } = gathered;
  if (sparse.values.length === 0) badFile({ file }, 'Every value is zero. Export the counts again.');
  const detected = stated ? { scale: stated.scale, scaleReason: stated.reason } : scaleOf(gathered);
  const present = new Set(samples);
  const matrix = createMatrix(symbols.length, 0);
  const zeros = symbols.length * samples.length - sparse.values.length;
  return {
    dataset: {
      dataType,
      symbols,
      annotations,
      scale: detected.scale,
      matrix,
      sparse,
      measured: ids.map((id) => present.has(id)),
    },
    summary: { dataType, symbols: symbols.length, samples: samples.length, missing: 0, zeros, ...detected },
  };
}
