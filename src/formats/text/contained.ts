/** A container's table as tab-separated text, which is all that the readers of tables then need to know. */
import { statSync } from 'node:fs';
import { defineKernel } from '../../common/compute.ts';
import type { Source, Table } from '../../containers/container.ts';
import { containerOf, HEAD_BYTES, tableIn, worksheetsIn, type Container } from '../../containers/index.ts';
import { formatBytes, LIMITS, tooLarge } from '../limits.ts';
import type { Reading } from '../reading.ts';
import { changedMeanwhile, inMemory, readRange, type Bytes } from './bytes.ts';

type Wanted = Pick<Source, 'worksheet' | 'encoding'> & { bytes: Bytes };
type Facts = Pick<Table, 'variables' | 'caution'>;
export type Unpacked = Facts & { bytes: Bytes };

const BLOCK_CELLS = 1 << 20;

export function containerAround(bytes: Bytes): Container | undefined {
  return containerOf(bytes.name, readRange(bytes, 0, Math.min(bytes.size, HEAD_BYTES)), bytes.size);
}

export async function worksheetsOf(bytes: Bytes): Promise<string[]> {
  const container = containerAround(bytes);
  if (!container) return [];
  return worksheetsIn(container, {
    file: bytes.name,
    bytes: readRange(bytes, 0, bytes.size),
    checkpoint() {},
  });
}

function written(cell: string): string {
  return /["\t\r\n\0]/.test(cell) ? `"${cell.replaceAll('\0', '').replaceAll('"', '""')}"` : cell;
}

async function asText(file: string, table: Table): Promise<Uint8Array[]> {
  const blocks: Uint8Array[] = [];
  const lines: { text: string; cells: number }[] = [];
  let [lastRow, count, width, size] = [0, 0, table.width ?? 1, 0];
  const flush = (most: number): void => {
    const padded = lines.splice(0, most).map(({ text, cells }) => `${text}${'\t'.repeat(width - cells)}\n`);
    blocks.push(new TextEncoder().encode(padded.join('')));
  };
  for await (const { row, cells } of table.rows) {
    const filled = cells.findLastIndex(Boolean) + 1;
    if (filled === 0) continue;
    // Empty rows are kept, so that messages name the rows that a spreadsheet shows.
    const text = '\n'.repeat(row - lastRow - 1) + cells.slice(0, filled).map(written).join('\t');
    lines.push({ text, cells: filled });
    [lastRow, width, size] = [row, Math.max(width, filled), size + text.length];
    if (size + width * ++count > LIMITS.unpackedBytes)
      tooLarge(file, `unpacks to over ${formatBytes(LIMITS.unpackedBytes)}`);
    if (table.width && lines.length * width >= BLOCK_CELLS) flush(lines.length);
  }
  while (lines.length > 0) flush(Math.ceil(BLOCK_CELLS / width));
  return blocks;
}

export const containerKernel = defineKernel<Wanted, Promise<Facts & { text: Uint8Array[] }>>(
  'formats.container',
  ({ bytes, ...chosen }, checkpoint) =>
    async () => {
      const file = bytes.name;
      const source = { file, bytes: readRange(bytes, 0, bytes.size), ...chosen, checkpoint };
      const table = await tableIn(containerAround(bytes) ?? changedMeanwhile(file), source);
      return { text: await asText(file, table), variables: table.variables, caution: table.caution };
    },
);

/** A table is opened to be told apart and again to be read, so the last one is kept while its file is unchanged. */
export async function unpackContainer(wanted: Wanted, { compute, lastUnpacked }: Reading): Promise<Unpacked> {
  const { bytes } = wanted;
  const stats = 'path' in bytes ? statSync(bytes.path, { throwIfNoEntry: false }) : undefined;
  const key = stats && JSON.stringify([wanted, stats.mtimeMs]);
  const kept = key && lastUnpacked?.get(key);
  if (kept) return kept;
  lastUnpacked?.clear();
  const [output] = await compute.run(containerKernel, wanted, { count: 1, label: `Unpacking ${bytes.name}` });
  const { text, ...facts } = await output;
  const unpacked = { ...facts, bytes: inMemory(bytes.name, text) };
  if (key) lastUnpacked?.set(key, unpacked);
  return unpacked;
}
