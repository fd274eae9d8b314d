import { readFileSync, statSync } from 'node:fs';
import { basename } from 'node:path';
import { findIds, headerRowOf, placeIn, type IdPlace } from '../../analysis/base/genes/find-ids.ts';
import { idTableOf, TOP_ROWS, type IdTable } from '../../analysis/base/genes/id-tables.ts';
import type { Library } from '../../analysis/base/genes/pack.ts';
import { quoted, quotedList } from '../../common/wording.ts';
import { checkGridSize, readGrids } from '../../containers/grids.ts';
import { badFile, columnLetters, explainAccess } from '../problems.ts';

function bytesOf(path: string): Uint8Array {
  try {
    checkGridSize(basename(path), statSync(path).size);
    return readFileSync(path);
  } catch (error) {
    return explainAccess(path, error);
  }
}

/** By its heading, else its letters. */
function columnNamed({ rows }: IdTable, name: string): number {
  const isNamed = (cell: string): boolean => cell.trim().toLowerCase() === name.toLowerCase();
  const header = rows.slice(0, TOP_ROWS).find((cells) => cells.some(isNamed));
  return (header ?? rows[0].map((_, at) => columnLetters(at))).findIndex(isNamed);
}

/** A file of ids, and where they are in it. What is not chosen is found. */
export async function readIdFile(
  path: string,
  chosen: { sheet?: string; column?: string },
  library: Library,
): Promise<{ tables: IdTable[]; place: IdPlace }> {
  const file = basename(path);
  const tables = (await readGrids(file, bytesOf(path))).map((grid) => idTableOf(grid, library));
  const sheets = tables.flatMap(({ worksheet }) => worksheet ?? []);
  if (chosen.sheet !== undefined && !sheets.includes(chosen.sheet))
    badFile(
      { file },
      `It has no sheet ${quoted(chosen.sheet)}.${sheets.length > 0 ? ` Choose from ${quotedList(sheets)}.` : ''}`,
    );
  const place =
    chosen.sheet === undefined
      ? findIds(tables, library)
      : placeIn(tables, sheets.indexOf(chosen.sheet), library);
  if (chosen.column === undefined) return { tables, place };
  const table = tables[place.table];
  const column = columnNamed(table, chosen.column);
  if (column < 0)
    badFile({ file }, `It has no column ${quoted(chosen.column)}. Give a column’s heading, or its letter.`);
  return { tables, place: { ...place, column, headerRow: headerRowOf(table, column, library) } };
}
