import { rowOf, type Matrix } from '../../../study/dataset.ts';
import { tableOf } from '../../results/table.ts';
import type { Column, Table } from '../../results/result.ts';

/** A symmetric matrix as a table, without a copy: each of its rows serves as a column. */
export function squareTable(
  id: string,
  title: string,
  kind: 'symbol' | 'sample',
  names: readonly string[],
  matrix: Matrix,
): Table {
  // The names are the keys of the other columns, and keys must differ.
  let key: string = kind;
  while (names.includes(key)) key += '_';
  const heading: Column = { key, label: kind === 'symbol' ? 'Symbol' : 'Sample', kind, values: names };
  const columns = names.map((name, row): Column => ({
    key: name,
    label: name,
    kind: 'number',
    values: rowOf(matrix, row),
  }));
  return tableOf(id, title, [heading, ...columns]);
}
