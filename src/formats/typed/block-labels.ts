/** A group or an animal that is named only in its first row, as a merged cell is when it is copied or saved as text. */
import { quotedList } from '../../common/wording.ts';
import { isNumber } from '../../study/cells/numbers.ts';
import { BATCH, ENCLOSURE, namesIndividuals, TRAIT, wordsOf } from '../../study/design-names.ts';
import { summaryRows } from './summaries.ts';

export interface Labelled {
  rows: string[][];
  note: string;
}

/** Not a status or a diagnosis, whose blanks are often meant. */
const ASSIGNED = /group|(^| )arm( |$)|treat|condition|genotype|dose|diet|drug/;
/** Such labels stand at the left of a table. */
const WITHIN_COLUMNS = 4;

function namesBlocks(heading: string): boolean {
  const words = wordsOf(heading);
  return namesIndividuals(heading) || [ASSIGNED, TRAIT, BATCH, ENCLOSURE].some((names) => names.test(words));
}

export function mayLabelBlocks(headings: readonly string[]): boolean {
  return headings.slice(0, WITHIN_COLUMNS).some(namesBlocks);
}

/** The first row is labelled, and nearly every label has a blank below it. */
function headsBlocks(cells: readonly string[]): boolean {
  const starts = [...cells.keys()].filter((row) => cells[row] !== '');
  const alone = starts.filter((row) => cells[row + 1] !== '');
  return starts[0] === 0 && starts.length > 1 && 4 * alone.length <= starts.length;
}

function withBlanksFilled(headings: readonly string[], rows: readonly string[][]): Labelled | undefined {
  const cellsIn = (column: number, places: readonly number[]): string[] =>
    places.map((row) => rows[row][column] ?? '');
  const measured = [...rows.keys()].filter((row) => rows[row].some(isNumber));
  const gapped = [...headings.slice(0, WITHIN_COLUMNS).keys()].filter(
    (column) => namesBlocks(headings[column]) && cellsIn(column, measured.slice(0, 20)).includes(''),
  );
  if (gapped.length === 0) return undefined;
  const summaries = summaryRows(rows, 'subjects');
  const places = measured.filter((row) => !summaries.has(row));
  const columns = gapped.filter((column) => headsBlocks(cellsIn(column, places)));
  // Labels that all recur, such as Drug, a blank, Drug and a blank, may set the treated apart from the rest.
  const hasOwnLabels = (column: number): boolean => {
    const labels = cellsIn(column, places).filter(Boolean);
    return new Set(labels).size === labels.length;
  };
  if (!columns.some(hasOwnLabels)) return undefined;
  const filled = rows.map((cells) => [...cells]);
  for (const column of columns)
    for (const [at, row] of places.entries()) filled[row][column] ||= filled[places[at - 1]][column];
  const names = quotedList(columns.map((column) => headings[column]));
  return {
    rows: filled,
    note: `A blank in ${names} was read as the cell above it. Where a value is missing, write NA.`,
  };
}

const DITTO = /^(["“”„〃]|''|’’|-["“”]-|ditto)$/i;

function withoutDittos(rows: readonly string[][]): Labelled | undefined {
  if (!rows.some((cells) => cells.some((cell) => DITTO.test(cell)))) return undefined;
  const above: string[] = [];
  const filled = rows.map((cells) =>
    cells.map((cell, column) =>
      cell === '' ? cell : (above[column] = DITTO.test(cell) ? (above[column] ?? cell) : cell),
    ),
  );
  return { rows: filled, note: 'A ditto mark was read as the cell above it.' };
}

/** The table with every such label in its place, and a sentence that says so. Undefined where there are none. */
export function withBlockLabels(
  headings: readonly string[],
  rows: readonly string[][],
): Labelled | undefined {
  return withoutDittos(rows) ?? withBlanksFilled(headings, rows);
}
