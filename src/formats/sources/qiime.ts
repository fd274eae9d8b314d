/** QIIME 2's feature table, as `biom convert` writes it, and its metadata file. */
import { byColumns, someCells } from './columns.ts';
import type { SampleTableFormat } from './sample-table.ts';

/** R writes X. for the hash. */
const FEATURE_ID = /^(#|X\.)\s*(OTU|ASV|Feature)[ ._]?ID$/i;
const LINEAGES = ['taxonomy', 'Taxon', 'Consensus Lineage'];
const SAMPLE_ID = /^(#Sample ?ID|sample-id)$/i;
const TYPES = '#q2:types';
const HOLDS: Partial<Record<string, 'amounts' | 'categories'>> = {
  numeric: 'amounts',
  categorical: 'categories',
};
const HEAD_ROWS = 20;

export const qiimeTable = byColumns({
  name: 'QIIME 2 feature table',
  recognises: ({ names }) => names.slice(0, 2).some((name) => FEATURE_ID.test(name)),
  plan(table) {
    const { header } = table;
    const symbol = header.names.findIndex((name) => FEATURE_ID.test(name));
    const roles = header.roles({ skip: [0, 'Confidence'], annotation: LINEAGES, symbol: [symbol] }, 'values');
    // Relative frequencies are exported under the same header.
    const areCounts = roles.every(
      (role, column) =>
        role !== 'values' || someCells(table, column).every((cell) => /^\d*([.,]0)?$/.test(cell)),
    );
    return {
      layout: 'symbols-in-rows',
      roles,
      scale: areCounts ? { scale: 'counts', reason: 'QIIME 2 writes counts of reads' } : undefined,
    };
  },
});

/** Rows that begin with # are comments, but for the header and the row that gives the columns' types. */
export const qiimeMetadata: SampleTableFormat = (sheet) => {
  const head = sheet.range(0, HEAD_ROWS);
  const first = (record: number): string => sheet.cells(record)[0];
  const typeRecord = head.find((record) => first(record).toLowerCase() === TYPES);
  const headerRecord =
    head.find(
      (record) =>
        SAMPLE_ID.test(first(record)) && (typeRecord !== undefined || first(record).startsWith('#')),
    ) ?? head.slice(0, typeRecord ?? 0).findLast((record) => !first(record).startsWith('#'));
  if (headerRecord === undefined) return undefined;
  const [header, types] = [sheet.cells(headerRecord), sheet.cells(typeRecord ?? -1)];
  return {
    headerRecord,
    records: sheet.range(headerRecord + 1).filter((record) => !first(record).startsWith('#')),
    idColumn: header[0],
    columns: (columns) =>
      columns.map((column) => ({
        ...column,
        holds: HOLDS[types[header.indexOf(column.name)]?.toLowerCase()],
      })),
  };
};
