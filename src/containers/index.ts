import { badFile } from '../common/bad-file.ts';
import { StarsError } from '../common/errors.ts';
import type { Reader, Row, Source, Table } from './container.ts';
import { formatBytes, LIMITS, tooLarge } from './limits.ts';

export interface Container {
  name: string;
  /** Of the file's first bytes, each taken as one character. */
  signature: RegExp;
  mostBytes: number;
  /** For a damaged file. */
  remedy: string;
  load(): Promise<Reader>;
}

export const HEAD_BYTES = 128;

const WORKBOOK = {
  mostBytes: LIMITS.workbookPartBytes,
  remedy: 'Save it again as .xlsx or “CSV UTF-8”, with no password.',
};
const EXPORT = { mostBytes: LIMITS.unpackedBytes, remedy: 'Copy or export it again.' };

/* eslint-disable no-control-regex */
const CONTAINERS: readonly Container[] = [
  {
    name: 'OpenDocument spreadsheet',
    signature: /^PK\x03\x04.{26}(mimetype|META-INF\/|content\.xml|manifest\.rdf)/s,
    ...WORKBOOK,
    load: () => import('./xls-ods.ts'),
  },
  { name: 'Excel workbook', signature: /^PK\x03\x04/, ...WORKBOOK, load: () => import('./xlsx.ts') },
  {
    name: 'Excel 97–2003 workbook',
    signature: /^\xd0\xcf\x11\xe0/,
    ...WORKBOOK,
    load: () => import('./xls-ods.ts'),
  },
  // A table of text may begin with the gene PAR1.
  { name: 'Parquet file', signature: /^PAR1[\x00\x15]/, ...EXPORT, load: () => import('./parquet.ts') },
  { name: 'SPSS file', signature: /^\$FL[23]/, ...EXPORT, load: () => import('./spss.ts') },
  {
    name: 'Stata file',
    signature: /^(<stata_dta>|[\x66-\x73][\x01\x02]\x01)/,
    ...EXPORT,
    load: () => import('./stata.ts'),
  },
];
/* eslint-enable no-control-regex */

/** By its first bytes, since many an ".xls" from an instrument is text. Undefined for text. */
export function containerOf(file: string, head: Uint8Array, size = head.length): Container | undefined {
  const start = String.fromCharCode(...head.subarray(0, HEAD_BYTES));
  const container = CONTAINERS.find(({ signature }) => signature.test(start));
  if (container && size > container.mostBytes)
    tooLarge(file, `has ${formatBytes(size)}`, 'Save it as “CSV UTF-8”.');
  return container;
}

function refuseDamaged({ name, remedy }: Container, { file }: Source, error: unknown): never {
  if (error instanceof StarsError) throw error;
  return badFile({ file }, `The ${name} is cut off, damaged or protected. ${remedy}`);
}

/** None where the container holds one table, or is damaged: that is refused if it comes to be read. */
export async function worksheetsIn(container: Container, source: Source): Promise<string[]> {
  const reader = await container.load();
  try {
    return reader.worksheets?.(source) ?? [];
  } catch {
    return [];
  }
}

export async function tableIn(container: Container, source: Source): Promise<Table> {
  const reader = await container.load();
  async function* checked(rows: Table['rows']): AsyncGenerator<Row> {
    try {
      for await (const row of rows) {
        source.checkpoint();
        yield row;
      }
    } catch (error) {
      refuseDamaged(container, source, error);
    }
  }
  try {
    const table = await reader.read(source);
    return { ...table, rows: checked(table.rows) };
  } catch (error) {
    return refuseDamaged(container, source, error);
  }
}
