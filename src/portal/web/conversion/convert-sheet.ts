import { convertIds } from '../../../analysis/base/genes/convert.ts';
import { commonKind } from '../../../analysis/base/genes/id-kinds.ts';
import { identify } from '../../../analysis/base/genes/identify.ts';
import type { Library, Species } from '../../../analysis/base/genes/pack.ts';
import { textsOf } from '../../../analysis/results/result.ts';
import type { Cell } from './sheet.ts';

export interface Choices {
  column: number;
  hasHeadings: boolean;
  species?: Species;
}

export interface Converted {
  summary: string;
  /** The file's rows under a row of headings, with the new columns after the ids. */
  rows: Cell[][];
  /** For the page, by the keys of the conversion's columns. */
  outcomes: Record<string, string>[];
}

const idsIn = (rows: readonly Cell[][], column: number): string[] =>
  rows.map((row) => String(row[column]).trim());

/** Ids stand at the left of a table. */
const MOST_TRIED = 5;

/** The first column that holds genes, and whether its first cell is one too. */
export function guessChoices(rows: readonly Cell[][], library: Library): Choices {
  const tried = [...rows[0].keys()].slice(0, MOST_TRIED);
  const column = tried.find((at) => identify(idsIn(rows, at).filter(Boolean), library).species) ?? 0;
  const [first, ...rest] = idsIn(rows, column);
  const isGene = commonKind([first]) !== 'symbol' || identify([first], library).fit === 1;
  return { column, hasHeadings: rest.length > 0 && !isGene };
}

export function convertSheet(
  all: readonly Cell[][],
  { column, hasHeadings, species }: Choices,
  library: Library,
): Converted {
  const headings = hasHeadings ? all[0] : all[0].map((_, at) => (at === column ? 'id' : `column_${at + 1}`));
  const rows = all.slice(Number(hasHeadings));
  const { table, summary } = convertIds(idsIn(rows, column), library, species);
  const keys = table.columns.map(({ key }) => key);
  const columns = keys.map((key) => textsOf(table, key));
  const outcomes = rows.map((_, row) => Object.fromEntries(keys.map((key, at) => [key, columns[at][row]])));
  return {
    summary,
    outcomes,
    rows: [
      headings.toSpliced(column + 1, 0, ...keys.slice(1)),
      ...rows.map((row, at) => row.toSpliced(column + 1, 0, ...Object.values(outcomes[at]).slice(1))),
    ],
  };
}
