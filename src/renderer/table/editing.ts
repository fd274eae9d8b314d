import type { ReactNode } from 'react';
import type { Place } from './move.ts';

/** The row of the headings. */
export const HEADING = -1;

export interface CellChange<Name = number> {
  row: Name;
  column: Name;
  text: string;
}

export interface CellMark {
  kind: 'edited' | 'excluded' | 'unreadable' | 'aside';
  /** Why, or what to do. */
  note?: string;
  /** Shown instead of the cell's value. */
  text?: string;
}

/** Both corners belong to it. */
export interface CellRange {
  first: Place;
  last: Place;
}

/** What makes a grid behave as a spreadsheet. */
export interface Editing {
  /** Once for each gesture. A paste may reach past the last row and column. */
  onChange(changes: CellChange[]): void;
  canEdit(place: Place): boolean;
  /** The cell in full, as it would be typed. */
  textAt(place: Place): string;
  onCopy(range: CellRange): Promise<unknown>;
  /** True if it took the block, which then changes no cell. */
  takesBlock?(block: string[][], range: CellRange): boolean;
  /** Items that follow Cut, Copy, Paste and Clear. */
  menu?(range: CellRange): ReactNode;
  /** Where the active cell may go: row −1 if the headings are typed like cells, column 1 past row numbers. */
  origin?: Place;
}

export function rangeBetween(one: Place, other: Place): CellRange {
  const corner = (pick: typeof Math.min): Place => ({
    row: pick(one.row, other.row),
    column: pick(one.column, other.column),
  });
  return { first: corner(Math.min), last: corner(Math.max) };
}

export function isWithin({ row, column }: Place, { first, last }: CellRange): boolean {
  return row >= first.row && row <= last.row && column >= first.column && column <= last.column;
}

export function indexesFrom(first: number, last: number): number[] {
  return Array.from({ length: last - first + 1 }, (_, index) => first + index);
}

export function placesIn({ first, last }: CellRange): Place[] {
  const columns = indexesFrom(first.column, last.column);
  return indexesFrom(first.row, last.row).flatMap((row) => columns.map((column) => ({ row, column })));
}

/** One cell fills the whole range; a block starts at its corner. */
export function pastedChanges(block: readonly string[][], range: CellRange): CellChange[] {
  if (block.length === 1 && block[0].length === 1)
    return placesIn(range).map((place) => ({ ...place, text: block[0][0] }));
  const { row, column } = range.first;
  return block.flatMap((cells, down) =>
    cells.map((text, across) => ({ row: row + down, column: column + across, text })),
  );
}
