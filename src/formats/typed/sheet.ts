/** A sheet that was typed or pasted, as the user laid it out. It is a project's source, in place of files. */
import { StarsError } from '../../common/errors.ts';
import { formatCount, plural } from '../../common/wording.ts';
import type { Decimal } from '../../study/cells/numbers.ts';

/** A column for each group; X with replicate Y columns; a row for each subject. */
export const LAYOUTS = ['groups', 'xy', 'subjects'] as const;
export type Layout = (typeof LAYOUTS)[number];

export interface SheetSettings {
  layout: Layout;
  /** What the numbers are, unless each column is a variable of its own. */
  measurement: string;
  unit: string;
  /** With a column for each group: the first column names the rows. */
  hasLabels: boolean;
  /** Whether a row across the groups, or a column along X, is one subject. Absent until the user says. */
  sameSubjects?: boolean;
  /** The user said that a first row which could be headings is values. */
  hasNoHeadings?: boolean;
  /** The user's answer, where the numbers do not show it. */
  decimal?: Decimal;
}

/** Ids last while rows and columns are inserted and removed around them. */
export interface TypedSheet extends SheetSettings {
  columns: { id: number; heading: string }[];
  /** Each has a cell for every column. */
  rows: { id: number; cells: string[] }[];
  nextId: number;
}

export const EMPTY_SHEET: TypedSheet = {
  layout: 'groups',
  measurement: '',
  unit: '',
  hasLabels: false,
  columns: [],
  rows: [],
  nextId: 1,
};

/** Every change stores the whole sheet, and undo keeps a hundred of those. */
export const SHEET_LIMITS = { rows: 5000, columns: 200, cells: 50_000, cellLength: 1000 };

export function requireFit(rows: number, columns: number): void {
  if (rows <= SHEET_LIMITS.rows && columns <= SHEET_LIMITS.columns && rows * columns <= SHEET_LIMITS.cells)
    return;
  throw new StarsError(
    'too-large',
    `That would make ${plural(rows, 'row')} of ${plural(columns, 'column')}, and a sheet holds up to ${formatCount(SHEET_LIMITS.rows)} rows, ${SHEET_LIMITS.columns} columns and ${formatCount(SHEET_LIMITS.cells)} cells. Nothing was changed. Save the table as an Excel or CSV file, and drop that on this window.`,
  );
}

export function sheetOf(headings: string[], rows: string[][], settings: Partial<SheetSettings>): TypedSheet {
  return {
    ...EMPTY_SHEET,
    ...settings,
    columns: headings.map((heading, index) => ({ id: index + 1, heading })),
    rows: rows.map((cells, index) => ({ id: headings.length + index + 1, cells })),
    nextId: headings.length + rows.length + 1,
  };
}

export function headingsOf({ columns }: TypedSheet): string[] {
  return columns.map(({ heading }) => heading);
}

export function isBlank(sheet: TypedSheet): boolean {
  return !headingsOf(sheet).some(Boolean) && !sheet.rows.some(({ cells }) => cells.some(Boolean));
}
