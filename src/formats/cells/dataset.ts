import type { Compute } from '../../common/compute.ts';
import { createMatrix, type Dataset } from '../../study/dataset.ts';
import type { Part } from '../datasets/part.ts';
import { cellScale, type DetectedScale } from '../datasets/scale.ts';
import { badFile } from '../problems.ts';
import type { DatasetSummary } from '../receipt.ts';
import type { Entries } from './entries.ts';
import { gatherEntries, type Placed } from './gather.ts';

interface CellDataset {
  dataset: Dataset;
  summary: DatasetSummary;
}

export async function cellDatasetOf(
  parts: Placed[],
  about: Pick<Dataset, 'dataType' | 'symbols' | 'annotations' | 'measured'>,
  compute: Compute,
  stated?: DetectedScale,
): Promise<CellDataset> {
  const { dataType, measured } = about;
  const symbols = about.symbols.length;
  const gathered = await gatherEntries(parts, { rows: symbols, columns: measured.length }, compute);
  const { sparse } = gathered;
  if (sparse.values.length === 0)
    badFile({ file: parts[0].file }, 'Every value is zero. Export the counts again.');
  const isMostlyWhole = (): boolean =>
    2 * sparse.values.reduce((count, value) => count + Number(Number.isInteger(value)), 0) >
    sparse.values.length;
  const { scale, reason } = stated ?? cellScale(gathered, isMostlyWhole);
  const samples = measured.filter(Boolean).length;
  const zeros = symbols * samples - sparse.values.length;
  return {
    dataset: { ...about, scale, matrix: createMatrix(symbols, 0), sparse },
    summary: { dataType, symbols, samples, missing: 0, zeros, scale, scaleReason: reason },
  };
}

/** For a table that was read as its values that are not zero. It gets a column for every cell of the study. */
export function cellDatasetOfTable(
  { file, symbols, annotations, samples, scale }: Part,
  blocks: readonly Entries[],
  { dataType, ids }: { dataType: string; ids: readonly string[] },
  compute: Compute,
): Promise<CellDataset> {
  const columnOf = new Map(ids.map((id, column) => [id, column]));
  const places = Int32Array.from(samples, (id) => columnOf.get(id) ?? -1);
  for (const { cells } of blocks) for (let at = 0; at < cells.length; at++) cells[at] = places[cells[at]];
  const rowOf = Int32Array.from(symbols.keys());
  const present = new Set(samples);
  return cellDatasetOf(
    blocks.map((entries) => ({ file, entries, rowOf, firstColumn: 0 })),
    { dataType, symbols, annotations, measured: ids.map((id) => present.has(id)) },
    compute,
    scale,
  );
}
