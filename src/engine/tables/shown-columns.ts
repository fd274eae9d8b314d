import { GENE_COLUMN, type ColumnDefinition } from '../../analysis/results/result.ts';
import type { Grid } from './grid.ts';

export interface ShownColumn extends ColumnDefinition {
  /** The average letters that nearly all of its texts fit in; 0 for numbers. */
  textLength: number;
}

const MOST_SAMPLED = 2000;

/** Capitals, as in a cell's barcode, are a quarter wider. */
function lettersIn(text: string): number {
  return text.length + Math.round((text.match(/[A-Z]/g)?.length ?? 0) / 4);
}

function textLength(grid: Grid, column: number): number {
  if (grid.rowCount === 0 || typeof grid.cell(0, column) !== 'string') return 0;
  const count = Math.min(grid.rowCount, MOST_SAMPLED);
  const lengths = Int32Array.from({ length: count }, (_, index) =>
    lettersIn(String(grid.cell(Math.floor((index * grid.rowCount) / count), column))),
  );
  return lengths.sort()[Math.floor(count * 0.98)];
}

/** In the window's order: what names a row, then effects and p-values, then the rest. Files keep the table's own. */
export function shownColumns(grid: Grid): ShownColumn[] {
  const columns = grid.columns.map((column, index) => ({ ...column, textLength: textLength(grid, index) }));
  const firstNumber = columns.findIndex(({ kind }) => ['integer', 'number', 'p'].includes(kind));
  const rank = (column: ShownColumn, index: number): number =>
    index === 0 || index < firstNumber || column.key === GENE_COLUMN.key
      ? 0
      : column.prominent || column.kind === 'p'
        ? 1
        : 2;
  return [0, 1, 2].flatMap((wanted) => columns.filter((column, index) => rank(column, index) === wanted));
}
