/** Which sheet and column of a file hold the ids, and which row heads them. The website and the command share it. */
import { columnLetters } from '../../../common/bad-file.ts';
import { refuse } from '../../../common/errors.ts';
import { quoted } from '../../../common/wording.ts';
import { standsForNoNumber } from '../../../study/cells/missing-words.ts';
import { isNumber } from '../../../study/cells/numbers.ts';
import { nameKey } from '../../../study/cells/spellings.ts';
import { tidy } from '../../../study/cells/tidy.ts';
import { convertIds, type Conversion } from './convert.ts';
import { commonKind, parseId, sampleOf } from './id-kinds.ts';
import { SAMPLE_CODE, TOP_ROWS, type IdTable } from './id-tables.ts';
import { identify, matchOf } from './identify.ts';
import type { Library, Species } from './pack.ts';

export interface IdPlace {
  table: number;
  /** Absent where no column looks like ids. */
  column?: number;
  /** The ids begin below it; −1 where there is none. */
  headerRow: number;
}

/** Some of these words are genes' aliases too. */
const ID_HEADING =
  /^(genes?|symbols?|ids?|identifiers?|names?|list|proteins?|groups?|majority|accessions?|probe(set)?s?|transcripts?|features?|entrez|ensembl|uniprot|refseq|hgnc|mgi|ncbi|official|external|stable|ref|version)+$/;
const UNNAMED_IN_R = 'x';
const ENTREZ_HEADING = /entrez|ncbi|^geneids?$/;
const MOST_COLUMNS = 200;
/** Any whole number may be an Entrez id, so other evidence comes first. */
const WEIGHT_OF_NUMBERS = 0.2;

const isIdHeading = (cell: string): boolean =>
  cell === UNNAMED_IN_R || (cell.length < 40 && ID_HEADING.test(nameKey(cell)));
const cellsIn = (rows: readonly string[][], column: number): string[] =>
  rows.map((cells) => tidy(cells[column]));

function holdsNumbers(cells: readonly string[]): boolean {
  const filled = cells.filter((cell) => cell !== '' && !standsForNoNumber(cell));
  return isNumber(filled.at(-1) ?? '') && 2 * filled.filter(isNumber).length >= filled.length - 1;
}

function isNumbering(cells: readonly string[]): boolean {
  const numbers = cells.filter(isNumber).map(Number);
  return (numbers.length > 1 || numbers[0] <= 1) && numbers.every((number, at) => number === numbers[0] + at);
}

/** How far a column of numbers can be believed to hold Entrez ids, and not ranks or counts. */
function weightOfNumbers(cells: readonly string[], isLeading: boolean, isAlone: boolean): number {
  const heading = nameKey(cells[cells.findIndex((cell) => /^[-\d.,;]+$/.test(cell)) - 1] ?? '');
  if (ENTREZ_HEADING.test(heading)) return 1;
  if (isNumbering(cells)) return isAlone && !heading ? WEIGHT_OF_NUMBERS : 0;
  return isIdHeading(heading) || isAlone || (!heading && isLeading) ? WEIGHT_OF_NUMBERS : 0;
}

interface Candidate {
  column: number;
  fit: number;
  /** About how many different genes it names. */
  genes: number;
}

/** In order, the columns that could hold ids, whether or not those are known. */
function candidatesIn({ rows }: IdTable, library: Library): Candidate[] {
  const width = rows[0].length;
  const candidates: Candidate[] = [];
  let isLeading = true;
  for (let column = 0; column < Math.min(width, MOST_COLUMNS); column++) {
    const top = cellsIn(rows.slice(0, 5 * TOP_ROWS), column);
    const areNumbers = holdsNumbers(top);
    // Lists such as "1;0,48" are numbers too.
    const weight =
      areNumbers || commonKind(top) === 'entrez' ? weightOfNumbers(top, isLeading, width === 1) : 1;
    isLeading &&= !top.some(Boolean) || (areNumbers && isNumbering(top));
    if (weight === 0) continue;
    const ids = [...new Set(cellsIn(rows, column))].filter(
      (id) => id !== '' && !isIdHeading(id) && (!areNumbers || isNumber(id)),
    );
    if (ids.length === 0) continue;
    const words = ids.filter((id) => !SAMPLE_CODE.test(id) && !/^[^;/]*\s[^;/]*$/.test(id));
    const { fit } = identify(areNumbers ? ids : sampleOf(words), library);
    candidates.push({ column, fit: (fit * words.length) / ids.length, genes: weight * fit * words.length });
  }
  return candidates;
}

/** A gene that is not known is no heading, so a heading must show that it is one. */
export function headerRowOf({ rows }: IdTable, column: number, library: Library): number {
  const top = rows
    .slice(0, 5 * TOP_ROWS)
    .map((cells) => cells.slice(0, Math.max(MOST_COLUMNS, column + 1)).map(tidy));
  const ids = top.map((cells) => cells[column]);
  const filled = ids.filter((id) => id !== '' && !isIdHeading(id));
  const identity = identify(filled.slice(filled.length >> 1), library);
  const first = ids.findIndex((id) => !isIdHeading(id) && matchOf(identity, id).genes.length > 0);
  const body = top.slice(first < 0 ? top.length >> 1 : first);
  const numeric = [...top[0].keys()].filter((at) => holdsNumbers(body.map((cells) => cells[at])));
  const isSpelt = commonKind(body.map((cells) => cells[column])) !== 'symbol';
  const isWord = (cell: string): boolean =>
    /^[^<>]/.test(cell) && !isNumber(cell) && !standsForNoNumber(cell);
  const namesColumns = (cells: string[]): boolean =>
    cells.some(isIdHeading) ||
    (cells[0] === '' && body.every(([name]) => name !== '')) ||
    2 * numeric.filter((at) => isWord(cells[at])).length > numeric.length;
  const isTitle = ({ [column]: id }: string[]): boolean =>
    id === '' || /^#|\w\s+\w/.test(id) || (isSpelt && parseId(id).kind === 'symbol' && !/\d/.test(id));

  const above = top.slice(0, Math.min(first < 0 ? top.length - 1 : first, TOP_ROWS));
  const widthOf = (cells: string[]): number => (namesColumns(cells) ? cells.filter(Boolean).length : 0);
  const widths = above.map(widthOf);
  const widest = Math.max(0, ...widths);
  if (widest > 0) return widths.lastIndexOf(widest);
  const firstId = above.findIndex((cells) => !isTitle(cells));
  return (firstId < 0 ? above.length : firstId) - 1;
}

export function placeIn(
  tables: readonly IdTable[],
  table: number,
  library: Library,
): IdPlace & { fit: number } {
  const candidates = candidatesIn(tables[table], library);
  const most = Math.max(...candidates.map(({ genes }) => genes));
  // Ids stand at the left, before any other names for them.
  const { column, fit = 0 } = candidates.find(({ genes }) => 2 * genes > most || most === 0) ?? {};
  return { table, column, fit, headerRow: headerRowOf(tables[table], column ?? 0, library) };
}

/** The first sheet whose best column is mostly genes, else the sheet that comes nearest. */
export function findIds(tables: readonly IdTable[], library: Library): IdPlace {
  const places = tables.map((_, table) => placeIn(tables, table, library));
  return places.find(({ fit }) => fit >= 0.5) ?? places.sort((a, b) => b.fit - a.fit)[0];
}

export function convertAt(
  tables: readonly IdTable[],
  { table, column, headerRow }: IdPlace,
  library: Library,
  species?: Species,
): Conversion {
  if (column === undefined)
    refuse(
      'No column holds ids: its numbers look like ranks or amounts. If some are Entrez ids, choose their column.',
      ['column'],
    );
  const { rows, worksheet } = tables[table];
  const conversion = convertIds(cellsIn(rows.slice(headerRow + 1), column), library, species);
  if (rows[0].length === 1 && tables.length === 1) return conversion;
  const heading = rows[headerRow]?.[column];
  const where = `column ${columnLetters(column)}${heading ? ` (${quoted(heading)})` : ''}${tables.length > 1 ? ` of the sheet ${quoted(worksheet ?? '')}` : ''}`;
  return { ...conversion, summary: `The ids are in ${where}. ${conversion.summary}` };
}
