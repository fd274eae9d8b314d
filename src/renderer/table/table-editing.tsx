import { useEffect, useState, type ReactElement, type ReactNode } from 'react';
import { refuse } from '../../common/errors.ts';
import { plural, quoted } from '../../common/wording.ts';
import type { ShownColumn } from '../../engine/tables/shown-columns.ts';
import { call, desktop } from '../bridge/call.ts';
import { attempt } from '../common/notify.ts';
import { withDecimalPoints } from './block.ts';
import { isNumeric } from './cells.ts';
import { HEADING, type CellChange, type CellMark, type CellRange, type Editing } from './editing.ts';
import type { Arranged, LoadedCell } from './use-pages.ts';

/** Editing by the names of rows and the keys of columns, which sorting and filters leave alone. */
export interface TableEditing {
  onChange(changes: CellChange<string>[]): Promise<unknown>;
  /** The column that names the rows can never be edited. */
  canEdit?(key: string): boolean;
  markOf?(name: string, key: string): CellMark | undefined;
  cellMenu?(cells: { rows: string[]; columns: string[] }): ReactNode;
  headingMenu?(key: string): ReactNode;
}

interface Table {
  arranged: Arranged;
  columns: ShownColumn[];
  /** The column that names the rows. */
  link: number;
  rowCount: number;
  cellAt(row: number, column: number): LoadedCell | undefined;
}

/** A range may hold rows whose page was never fetched. */
function NamedItems(props: { names(): Promise<string[]>; items(rows: string[]): ReactNode }): ReactElement {
  const [names] = useState(props.names);
  const [rows, setRows] = useState<string[]>();
  useEffect(() => attempt(names.then(setRows)), [names]);
  return <>{rows && props.items(rows)}</>;
}

/** The grid knows only positions. */
export function editingByPosition(named: TableEditing, table: Table): Editing {
  const { arranged, columns, link, rowCount, cellAt } = table;
  const canEdit = (column: number): boolean =>
    column !== link && (named.canEdit?.(columns[column].key) ?? true);
  const namesOf = (start: number, end: number): Promise<string[]> =>
    call('table.names', { ...arranged, key: columns[link].key, start, count: end - start + 1 });
  const keysIn = ({ first, last }: CellRange): string[] =>
    columns.slice(first.column, last.column + 1).map(({ key }) => key);

  async function change(changes: CellChange[]): Promise<void> {
    const [start, end] = [changes[0].row, changes[changes.length - 1].row];
    if (end >= rowCount || changes.some(({ column }) => column >= columns.length))
      refuse(
        `What you pasted (${plural(end - start + 1, 'row')}) runs past the edge of the table, so nothing was changed. Start higher up or further left, or copy less.`,
      );
    const fixed = changes.find(({ column }) => !canEdit(column));
    if (fixed)
      refuse(
        `${quoted(columns[fixed.column].label)} cannot be edited, so nothing was changed. Paste without that column.`,
      );
    const names = await namesOf(start, end);
    if (names.length <= end - start) refuse('Some of these rows share a name. Edit them one at a time.');
    const texts = withDecimalPoints(
      changes.map(({ column, text }) => (isNumeric(columns[column]) ? text : '')),
    );
    await named.onChange(
      changes.map(({ row, column, text }, index) => ({
        row: names[row - start],
        column: columns[column].key,
        text: texts[index] || text,
      })),
    );
  }

  return {
    onChange: (changes) => attempt(change(changes)),
    canEdit: ({ column }) => canEdit(column),
    textAt({ row, column }) {
      const value = cellAt(row, column)?.value ?? '';
      const mark = named.markOf?.(String(cellAt(row, link)?.value), columns[column].key);
      return mark?.text ?? (Number.isNaN(value) ? '' : String(value));
    },
    async onCopy(range) {
      const part = { start: range.first.row, count: range.last.row - range.first.row + 1 };
      const { text } = await call('table.copy', { ...arranged, keys: keysIn(range), part });
      await desktop('copyText', { text });
    },
    menu: (range) =>
      range.first.row === HEADING
        ? named.headingMenu?.(columns[range.first.column].key)
        : named.cellMenu && (
            <NamedItems
              names={() => namesOf(range.first.row, range.last.row)}
              items={(rows) => named.cellMenu?.({ rows, columns: keysIn(range) })}
            />
          ),
  };
}
