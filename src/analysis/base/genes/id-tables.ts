/** Lays a file's cells out as a table in which one column can hold the ids. */
import type { Grid } from '../../../study/cells/grid.ts';
import { isNumber } from '../../../study/cells/numbers.ts';
import { commonest } from '../../../study/cells/spellings.ts';
import { tidy } from '../../../study/cells/tidy.ts';
import { membersOfId } from './id-kinds.ts';
import { identify } from './identify.ts';
import type { Library } from './pack.ts';

/** Its rows are all of one length. */
export type IdTable = Omit<Grid, 'delimiter'>;

/** Titles and headings are looked for within these first rows. */
export const TOP_ROWS = 40;
const HEADING_ROWS = 6;
const LEAST_ACROSS = 3;
const LEAST_SHARE = 0.3;
/** C1 and P2 are genes' names too. */
export const SAMPLE_CODE = /^[a-z]\d{1,3}$/i;
const GEO_NOTE = /^!(series|sample)_/i;

function areGenes(cells: readonly string[], library: Library): boolean {
  const ids = cells.map(tidy).filter(Boolean);
  return identify(ids, library).fit >= 0.5;
}

/** Such as "TP53,EGFR" on one line, or wrapped over a few. */
function isRunOn({ rows, delimiter }: Grid, library: Library): boolean {
  const top = rows.slice(0, TOP_ROWS).map((cells) => cells.filter((cell) => cell.trim() !== ''));
  if (top.every((cells) => cells.length === 1)) return false;
  const numbers = top.flat().filter((cell) => isNumber(cell.trim())).length;
  if (rows.length === 1) return (numbers === 0 || numbers === top[0].length) && areGenes(top[0], library);
  const isRagged = rows.slice(1).some((cells) => cells.length !== rows[0].length);
  const isWrapped = (delimiter === ',' || delimiter === ' ') && isRagged && numbers === 0;
  return isWrapped && top.every((cells) => areGenes(cells, library));
}

/** Where only some lines have them, semicolons join the ids of a protein group. */
function holdsGroups({ rows, delimiter }: Grid, library: Library): boolean {
  if (delimiter !== ';' || rows.every((cells) => cells.length === rows[0].length)) return false;
  const later = rows.slice(0, 1000).flatMap((cells) => membersOfId(cells.slice(1).join(';')));
  const hasColumnNames = rows[0].length > 1 && !areGenes(rows[0], library);
  return !hasColumnNames && !later.some(isNumber) && areGenes(later, library);
}

/** R writes no heading above its row names. */
function withRowNamesHeaded(rows: readonly string[][], library: Library): string[][] {
  const { item: width = 0 } = commonest(rows.slice(1).map((cells) => cells.length));
  const header = rows.findIndex((cells) => cells.length >= width) - 1;
  const isShort =
    rows[header]?.length === width - 1 &&
    rows.slice(header + 1).every((cells) => cells.length === width) &&
    identify([tidy(rows[header][0])], library).fit < 1;
  return isShort ? rows.with(header, ['', ...rows[header]]) : [...rows];
}

/** Where the samples are in rows, the ids are the headings above the numbers. */
function idsAcross({ rows }: Grid, library: Library): string[] | undefined {
  const middle = rows[rows.length >> 1].map(tidy);
  const fitOf = (cells: readonly string[]): number => {
    const ids = cells.map(tidy).filter((id) => id !== '' && !isNumber(id) && !SAMPLE_CODE.test(id));
    return ids.length > 0 ? (identify(ids, library).fit * ids.length) / cells.length : 0;
  };
  const start = middle.findIndex((cell, at) => at > 0 && isNumber(cell));
  if (start < 0 || middle.length - start < LEAST_ACROSS) return undefined;
  const across = rows
    .slice(0, Math.min(HEADING_ROWS, rows.length >> 1))
    .map((cells) => cells.slice(start))
    .find((cells) => fitOf(cells) >= LEAST_SHARE);
  const later = rows.slice(rows.length >> 1).slice(0, TOP_ROWS);
  const hasColumn = (): boolean =>
    middle.some((cell, at) => !isNumber(cell) && fitOf(later.map((cells) => cells[at] ?? '')) >= LEAST_SHARE);
  return across && !hasColumn() ? across : undefined;
}

function rowsOf(grid: Grid, library: Library): string[][] {
  const listed = isRunOn(grid, library) ? grid.rows.flat() : idsAcross(grid, library);
  if (listed) return listed.flatMap((cell) => (cell.trim() ? [[cell.trim()]] : []));
  if (holdsGroups(grid, library)) return grid.rows.map((cells) => [cells.join(';')]);
  return grid.delimiter ? withRowNamesHeaded(grid.rows, library) : grid.rows;
}

export function idTableOf(grid: Grid, library: Library): IdTable {
  const table = grid.rows.filter(([first]) => !GEO_NOTE.test(first));
  const rows = rowsOf(table.length > 0 ? { ...grid, rows: table } : grid, library);
  const width = rows.reduce((most, cells) => Math.max(most, cells.length), 0);
  return {
    worksheet: grid.worksheet,
    rows: rows.map((cells) => Array.from({ length: width }, (_, at) => cells[at] ?? '')),
  };
}
