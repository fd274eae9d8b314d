import { convertAt, type IdPlace } from '../../../analysis/base/genes/find-ids.ts';
import type { IdTable } from '../../../analysis/base/genes/id-tables.ts';
import type { Library, Species } from '../../../analysis/base/genes/pack.ts';
import { textsOf } from '../../../analysis/results/result.ts';

export interface Choices extends IdPlace {
  species?: Species;
}

export interface Converted {
  summary: string;
  /** The file's rows under a row of headings, with the new columns after the ids. */
  rows: string[][];
  /** For the page, by the keys of the conversion's columns. */
  outcomes: Record<string, string>[];
}

export function convertSheet(tables: readonly IdTable[], choices: Choices, library: Library): Converted {
  const { table, summary } = convertAt(tables, choices, library, choices.species);
  const { column = 0, headerRow } = choices;
  const all = tables[choices.table].rows;
  const headings = all[headerRow] ?? all[0].map((_, at) => (at === column ? 'id' : `column_${at + 1}`));
  const rows = all.slice(headerRow + 1);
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
