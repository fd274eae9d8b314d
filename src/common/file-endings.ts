const WORKBOOK_ENDINGS = ['xlsx', 'xlsm', 'xls', 'ods'];

/** The one list of what a table's file may end in. Its reader is chosen by its first bytes. */
export const TABLE_ENDINGS = [
  ...['csv', 'tsv', 'txt', 'tab', 'gct', 'cls', 'count', 'counts', 'htseq'],
  ...['htseq.out', 'counts.out', 'cnt', 'sf', 'results', 'tabular'],
  ...WORKBOOK_ENDINGS,
  ...['parquet', 'sav', 'zsav', 'dta'],
];
/** With those of single cells. */
export const DATA_ENDINGS = [...TABLE_ENDINGS, 'mtx', 'h5', 'h5ad', 'pzfx'];

const endingIn = (endings: readonly string[]): RegExp =>
  new RegExp(`\\.(${endings.join('|')})(\\.gz)?$`, 'i');

export const WORKBOOK_ENDING = endingIn(WORKBOOK_ENDINGS);
export const TABLE_ENDING = endingIn(TABLE_ENDINGS);
export const DATA_ENDING = endingIn(DATA_ENDINGS);
