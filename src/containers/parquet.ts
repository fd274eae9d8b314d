import { parquetMetadata, parquetRead, parquetSchema, type Compressors, type SchemaTree } from 'hyparquet';
import {
  decompressBrotli,
  decompressGzip,
  decompressLz4,
  decompressLz4Raw,
  decompressZstd,
} from 'hyparquet-compressors';
import type { Row, Source, Table } from './container.ts';
import { textOfFloat32, textOfTime } from './values.ts';

/** Snappy is left to hyparquet itself: the other package's is WebAssembly, which the website's policy forbids. */
const compressors: Compressors = {
  GZIP: decompressGzip,
  BROTLI: decompressBrotli,
  ZSTD: (input) => decompressZstd(input),
  LZ4: decompressLz4,
  LZ4_RAW: decompressLz4Raw,
};

/** pandas writes its row names last, under this name. */
const ROW_NAMES = '__index_level_0__';

function textOf(value: unknown, isFloat32: boolean): string {
  if (typeof value === 'number')
    return Number.isNaN(value) ? '' : isFloat32 ? textOfFloat32(value) : String(value);
  if (typeof value === 'boolean') return value ? 'TRUE' : 'FALSE';
  if (value === null || value === undefined) return '';
  if (typeof value !== 'object') return String(value);
  if (value instanceof Date) return textOfTime(value.getTime());
  return Object.values(value)
    .map((part) => textOf(part, isFloat32))
    .join(';');
}

export function read({ bytes }: Source): Table {
  const file = {
    byteLength: bytes.length,
    slice: (start: number, end?: number): ArrayBuffer => new Uint8Array(bytes.subarray(start, end)).buffer,
  };
  const metadata = parquetMetadata(bytes);
  const isRowNames = ({ element }: SchemaTree): number => Number(element.name === ROW_NAMES);
  const fields = parquetSchema(metadata).children.toSorted((a, b) => isRowNames(b) - isRowNames(a));
  const columns = fields.map(({ element }) => element.name);
  const areFloat32 = fields.map(({ element }) => element.type === 'FLOAT');

  // One group of rows at a time, so that only the text of a large file is ever whole.
  async function* rows(): AsyncGenerator<Row> {
    yield { row: 1, cells: columns.map((name) => (name === ROW_NAMES ? '' : name)) };
    let rowStart = 0;
    for (const { num_rows: count } of metadata.row_groups) {
      const rowEnd = rowStart + Number(count);
      let group: unknown[][] = [];
      const onComplete = (found: unknown[][]): void => void (group = found);
      await parquetRead({ file, metadata, compressors, columns, rowStart, rowEnd, onComplete });
      if (group.length !== Number(count)) throw new RangeError('Too few rows');
      for (const values of group)
        yield { row: ++rowStart + 1, cells: values.map((value, at) => textOf(value, areFloat32[at])) };
    }
  }
  return { rows: rows(), width: columns.length };
}
