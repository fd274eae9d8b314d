import { totalmem } from 'node:os';
import { sharedInt32 } from '../../study/dataset.ts';
import { sharedFloat32 } from '../../study/sparse.ts';
import { formatCount } from '../../common/wording.ts';
import { tooLarge } from '../limits.ts';
import type { RawAttribute } from '../samples/attributes.ts';

const CELL_LIMITS = { cells: 500_000, genes: 200_000, entries: 500e6 } as const;
/** An entry as read, and again in the matrix. */
const BYTES_PER_ENTRY = 20;

/** The values that are not zero, in the order of their file. Genes and cells count from 0. */
export interface Entries {
  genes: Int32Array;
  cells: Int32Array;
  values: Float32Array;
}

/** One sample as its files have it. */
export interface CellFile {
  geneIds: string[];
  geneNames: string[];
  /** Such as "Gene Expression" or "Antibody Capture", where the file says. */
  featureTypes?: string[];
  barcodes: string[];
  attributes: RawAttribute[];
  entries: Entries;
}

/** What the samples before this one hold. */
export interface Load {
  cells: number;
  entries: number;
}

/** Refuses from the header alone, before anything is read. */
export function checkSize(file: string, size: Load & { genes: number }, before: Load): void {
  const [cells, entries] = [before.cells + size.cells, before.entries + size.entries];
  const has = before.cells > 0 ? 'brings the samples to' : 'has';
  if (cells > CELL_LIMITS.cells)
    tooLarge(
      file,
      `${has} ${formatCount(cells)} cells`,
      `The limit is ${formatCount(CELL_LIMITS.cells)}. Use Cell Ranger’s filtered matrix, not the raw one, or fewer samples.`,
    );
  if (size.genes > CELL_LIMITS.genes)
    tooLarge(file, `has ${formatCount(size.genes)} genes`, `The limit is ${formatCount(CELL_LIMITS.genes)}.`);
  const most = Math.min(CELL_LIMITS.entries, Math.floor(totalmem() / 2 / BYTES_PER_ENTRY));
  if (entries > most)
    tooLarge(
      file,
      `${has} ${formatCount(entries)} values that are not zero`,
      `On this computer ${formatCount(most)} fit. Keep fewer cells.`,
    );
}

export function allocateEntries(file: string, size: Load & { genes: number }, before: Load): Entries {
  checkSize(file, size, before);
  return {
    genes: sharedInt32(size.entries),
    cells: sharedInt32(size.entries),
    values: sharedFloat32(size.entries),
  };
}
