/** The one way to make a result's table. */
import { StarsError } from '../../common/errors.ts';
import { formatCount } from '../../common/wording.ts';
import type { Column, ColumnDefinition, Table, TextColumn } from './result.ts';

/** What a row does not have is an empty cell. */
export type Row = Record<string, string | number | undefined>;

/** The compiler checks that each column without values of its own is given values of its kind. */
type ValuesByKey<Columns extends readonly ColumnDefinition[]> = {
  [C in Exclude<Columns[number], Column> as C['key']]: C['kind'] extends TextColumn['kind']
    ? readonly string[]
    : Float64Array;
};

/** Row by row, or column by column. */
type Cells<Columns extends readonly ColumnDefinition[]> = readonly Row[] | ValuesByKey<Columns>;

function valuesOfRows({ key, kind }: ColumnDefinition, rows: readonly Row[]): Column['values'] {
  return kind === 'integer' || kind === 'number' || kind === 'p'
    ? Float64Array.from(rows, (row) => Number(row[key] ?? NaN))
    : rows.map((row) => String(row[key] ?? ''));
}

/** Part of a table. A column that has values already keeps them, and the others take theirs from `cells`. */
export function fillColumns<const Columns extends readonly (ColumnDefinition | Column)[]>(
  columns: Columns,
  cells: Cells<Columns>,
): Column[] {
  return columns.map((column) => {
    if ('values' in column) return column;
    const { hiddenWhenEmpty, ...heading } = column;
    const values = Array.isArray(cells)
      ? valuesOfRows(column, cells)
      : (cells as Record<string, Column['values']>)[column.key];
    return { ...heading, values, ...(hiddenWhenEmpty && { hidden: !values.some(Boolean) }) } as Column;
  });
}

export function tableOf(id: string, title: string, columns: readonly Column[]): Table;
export function tableOf<const Columns extends readonly (ColumnDefinition | Column)[]>(
  id: string,
  title: string,
  columns: Columns,
  cells: Cells<Columns>,
): Table;
export function tableOf(
  id: string,
  title: string,
  columns: readonly (ColumnDefinition | Column)[],
  cells: Cells<readonly ColumnDefinition[]> = [],
): Table {
  const filled = fillColumns(columns, cells);
  const uneven = filled.find(({ values }) => values.length !== filled[0].values.length);
  if (uneven) throw new Error(`In table ${id}, ${uneven.key} and ${filled[0].key} differ in length.`);
  return { id, title, columns: filled };
}

const MOST_ROWS = 5_000_000;

/** Refuses a table that would exhaust memory. `remedy` is given the most rows that would fit. */
export function checkTableLength(rows: number, remedy: (most: number) => string): void {
  if (rows <= MOST_ROWS) return;
  throw new StarsError(
    'too-large',
    `The table would have ${formatCount(rows)} rows, and ${formatCount(MOST_ROWS)} fit. ${remedy(MOST_ROWS)}`,
  );
}
