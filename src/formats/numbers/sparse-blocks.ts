import type { Matrix } from '../../study/dataset.ts';
import { allocateEntries, type Entries } from '../cells/entries.ts';

export type CellsIn = 'columns' | 'rows';

/** Collects the values that are not zero from a table of cells, of which only one block of rows is dense at a time. */
export class SparseBlocks {
  readonly entries: Entries[] = [];
  /** The first value that is missing: its record, and its place among the columns of numbers. */
  gap?: { index: number; place: number };
  private count = 0;
  private readonly file: string;
  private readonly cellsIn: CellsIn;
  private readonly size: { genes: number; cells: number };

  /** Refuses too many genes or cells before anything is read. */
  constructor(file: string, cellsIn: CellsIn, rows: number, columns: number) {
    this.file = file;
    this.cellsIn = cellsIn;
    this.size = cellsIn === 'rows' ? { genes: columns, cells: rows } : { genes: rows, cells: columns };
    this.allocate(0);
  }

  get hasValues(): boolean {
    return this.count > 0;
  }

  add({ rows, columns, values }: Matrix, firstRow: number): void {
    let count = 0;
    for (let at = 0; at < rows * columns; at++) if (Math.abs(values[at]) > 0) count++;
    const entries = this.allocate(count);
    const [rowOf, columnOf] =
      this.cellsIn === 'rows' ? [entries.cells, entries.genes] : [entries.genes, entries.cells];
    for (let row = 0, next = 0; row < rows; row++)
      for (let column = 0; column < columns; column++) {
        const value = values[row * columns + column];
        if (value === 0) continue;
        if (Number.isNaN(value)) {
          this.gap ??= { index: firstRow + row, place: column };
          continue;
        }
        rowOf[next] = firstRow + row;
        columnOf[next] = column;
        entries.values[next++] = value;
      }
    this.count += count;
    this.entries.push(entries);
  }

  private allocate(entries: number): Entries {
    return allocateEntries(this.file, { ...this.size, entries }, { cells: 0, entries: this.count });
  }
}
