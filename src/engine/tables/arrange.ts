import { z } from 'zod';
import { sortedPresent } from '../../analysis/stats/sort.ts';
import { pickColumns, type Grid } from './grid.ts';

const key = z.string();
const bound = z.number().nullable();

const filterSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('contains'), key, text: z.string() }),
  z.object({ kind: z.literal('among'), key, names: z.array(z.string()) }),
  /** Inclusive. With `absolute`, the sign is ignored, as for a fold change in either direction. */
  z.object({ kind: z.literal('range'), key, min: bound, max: bound, absolute: z.boolean() }),
]);
export type Filter = z.infer<typeof filterSchema>;

export const arrangementSchema = z.object({
  sorting: z.object({ key, descending: z.boolean().optional() }).optional(),
  filters: z.array(filterSchema).optional(),
});
export type Arrangement = z.infer<typeof arrangementSchema>;

function testOf(filter: Filter): (value: string | number) => boolean {
  switch (filter.kind) {
    case 'contains': {
      const wanted = filter.text.trim().toLowerCase();
      return (value) => String(value).toLowerCase().includes(wanted);
    }
    case 'among': {
      const names = new Set<string | number>(filter.names);
      return (value) => names.has(value);
    }
    case 'range':
      return (value) => {
        const number = filter.absolute ? Math.abs(Number(value)) : Number(value);
        return number >= (filter.min ?? -Infinity) && number <= (filter.max ?? Infinity);
      };
  }
}

/** Sorts IL6 before IL10, as Intl.Collator would, at a fraction of its cost per comparison. */
function sortKey(value: string | number): string | number {
  return typeof value === 'number'
    ? value
    : value.toLowerCase().replace(/\d+/g, (digits) => digits.padStart(16, '0'));
}

/** Beyond this, as with infinity, numbers cannot be dealt into buckets. */
const MOST_DEALT = 1e300;

/** The usual case, in a fifth of the time that comparing takes. Undefined for text. */
function sortedNumbers(
  grid: Grid,
  column: number,
  rows: number[],
  direction: number,
): Int32Array | undefined {
  const values = new Float64Array(rows.length);
  for (let at = 0; at < rows.length; at++) {
    const value = grid.cell(rows[at], column);
    if (typeof value !== 'number' || Math.abs(value) > MOST_DEALT) return undefined;
    values[at] = direction * value;
  }
  const { order } = sortedPresent(values);
  const sorted = new Int32Array(rows.length);
  for (let at = 0, empty = order.length; at < rows.length; at++) {
    if (at < order.length) sorted[at] = rows[order[at]];
    if (Number.isNaN(values[at])) sorted[empty++] = rows[at];
  }
  return sorted;
}

/** A filter is typed letter by letter, and an order is turned round, with the same column sorted each time. */
const latestKeys = new WeakMap<Grid, { column: number; keys: (string | number)[] }>();

function sortKeysOf(grid: Grid, column: number, rows: number[]): (string | number)[] {
  const known = latestKeys.get(grid);
  const keys = known?.column === column ? known.keys : new Array<string | number>(grid.rowCount);
  for (const row of rows) keys[row] ??= sortKey(grid.cell(row, column));
  latestKeys.set(grid, { column, keys });
  return keys;
}

function arrange(grid: Grid, { sorting, filters = [] }: Arrangement): Int32Array {
  let rows = Array.from({ length: grid.rowCount }, (_, row) => row);
  for (const filter of filters) {
    const [column] = pickColumns(grid, [filter.key]);
    const passes = testOf(filter);
    rows = rows.filter((row) => passes(grid.cell(row, column)));
  }
  if (!sorting) return Int32Array.from(rows);

  const [column] = pickColumns(grid, [sorting.key]);
  const direction = sorting.descending ? -1 : 1;
  const numbers = sortedNumbers(grid, column, rows, direction);
  if (numbers) return numbers;
  const keys = sortKeysOf(grid, column, rows);
  // Empty cells go last in either direction.
  const isEmpty = (row: number): boolean => keys[row] === '' || Number.isNaN(keys[row]);
  const filled = rows
    .filter((row) => !isEmpty(row))
    .sort((a, b) => (keys[a] < keys[b] ? -direction : keys[a] > keys[b] ? direction : 0));
  return Int32Array.from(filled.concat(rows.filter(isEmpty)));
}

const latest = new WeakMap<Grid, { asked: string; rows: Int32Array }>();

/** The rows that pass the filters, in order. Scrolling asks for the same arrangement page after page. */
export function arrangedRows(grid: Grid, arrangement: Arrangement): Int32Array {
  const asked = JSON.stringify(arrangement);
  let known = latest.get(grid);
  if (known?.asked !== asked) latest.set(grid, (known = { asked, rows: arrange(grid, arrangement) }));
  return known.rows;
}
