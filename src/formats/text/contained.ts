/** A container's table as tab-separated text, which is all that the readers of tables then need to know. */
import { defineKernel } from '../../common/compute.ts';
import type { Source, Table } from '../../containers/container.ts';
import { containerOf, HEAD_BYTES, tableIn, worksheetsIn, type Container } from '../../containers/index.ts';
import { formatBytes, LIMITS, tooLarge } from '../limits.ts';
import { changedMeanwhile, readRange, type Bytes } from './bytes.ts';

type Contained = Pick<Table, 'variables' | 'caution'> & { text: Uint8Array[] };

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

export const containerKernel = defineKernel<
  Pick<Source, 'worksheet' | 'encoding'> & { bytes: Bytes },
  Promise<Contained>
>('formats.container', ({ bytes, ...chosen }, checkpoint) => async () => {
  const file = bytes.name;
  const source = { file, bytes: readRange(bytes, 0, bytes.size), ...chosen, checkpoint };
  const table = await tableIn(containerAround(bytes) ?? changedMeanwhile(file), source);
  return { text: await asText(file, table), variables: table.variables, caution: table.caution };
});
