/** Finds rows again in a new import, where no column names them and their made-up ids have changed with their cells. */
import { SUBJECT, type Samples } from './dataset.ts';
import { OCCASION, wordsOf } from './design-names.ts';

/** A row with corrected cells is known by its others only if chance would match them less than once in 2^this. */
const SPARE_BITS = 10;
const MOST_CHANGED_SHARE = 0.25;

interface SharedColumn {
  before: string[];
  after: string[];
  /** Another subject or visit is another row, however alike. */
  identifies: boolean;
  /** How many of the earlier rows have each value. */
  counts: Map<string, number>;
}

function sharedColumns(before: Samples, after: Samples): SharedColumn[] {
  const isMadeUp = ({ ids }: Samples, values: string[]): boolean =>
    values.every((value, row) => value === ids[row]);
  return before.attributes.flatMap(({ name, values, role }) => {
    const later = after.attributes.find((column) => column.name === name)?.values;
    const isSubject = name === SUBJECT || role === 'subject';
    if (
      !later ||
      (before.hasMadeIds && isMadeUp(before, values)) ||
      (after.hasMadeIds && isMadeUp(after, later))
    )
      return [];
    const counts = new Map<string, number>();
    for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
    const isVisit = OCCASION.test(wordsOf(name)) && counts.size * 2 <= values.length + 1;
    return { before: values, after: later, identifies: isSubject || isVisit, counts };
  });
}

/** `gone` and `fresh` are the rows that only one of the imports has. */
function corrected(
  row: number,
  gone: number[],
  fresh: number[],
  columns: SharedColumn[],
): number | undefined {
  const rows = columns[0].before.length;
  const fits = fresh.filter((candidate) => {
    const same = columns.filter(({ before, after }) => before[row] === after[candidate]);
    if (columns.length - same.length > Math.max(1, columns.length * MOST_CHANGED_SHARE)) return false;
    if (columns.some((column) => column.identifies && !same.includes(column))) return false;
    const bits = same.reduce(
      (sum, { before, counts }) => sum + Math.log2(rows / (counts.get(before[row]) ?? 1)),
      0,
    );
    const hasTwin = gone.some(
      (other) => other !== row && same.every(({ before }) => before[other] === before[row]),
    );
    return bits >= Math.log2(fresh.length) + SPARE_BITS && !hasTwin;
  });
  return fits.length === 1 ? fits[0] : undefined;
}

/** The function gives an earlier id's id in the new import. Where that is in doubt it gives the id back, which then names no row. */
export function followRows(before: Samples, after: Samples): (id: string) => string {
  const columns = before.hasMadeIds || after.hasMadeIds ? sharedColumns(before, after) : [];
  if (columns.length === 0) return (id) => id;
  const rowsOnlyIn = ({ ids }: Samples, other: Samples): number[] => {
    const kept = new Set(other.ids);
    return [...ids.keys()].filter((row) => !kept.has(ids[row]));
  };
  const byCells = (rows: number[], side: 'before' | 'after'): Map<string, number[]> =>
    Map.groupBy(rows, (row) => JSON.stringify(columns.map((column) => column[side][row])));
  const [earlier, later] = [
    byCells(rowsOnlyIn(before, after), 'before'),
    byCells(rowsOnlyIn(after, before), 'after'),
  ];

  const found = new Map<string, string | undefined>();
  for (const [cells, rows] of earlier) {
    const matches = later.get(cells);
    // Rows that were alike may differ in a column that is new.
    const areAlike = matches?.every((row) =>
      after.attributes.every(({ name, values }) => name === SUBJECT || values[row] === values[matches[0]]),
    );
    if (matches && areAlike && matches.length === rows.length)
      rows.forEach((row, copy) => found.set(before.ids[row], after.ids[matches[copy]]));
  }
  const gone = [...earlier].flatMap(([cells, rows]) => (later.has(cells) ? [] : rows));
  const fresh = [...later].flatMap(([cells, rows]) => (earlier.has(cells) ? [] : rows));
  const goneById = new Map(gone.map((row) => [before.ids[row], row]));
  return (id) => {
    const row = goneById.get(id);
    if (row !== undefined && !found.has(id))
      found.set(id, after.ids[corrected(row, gone, fresh, columns) ?? -1]);
    return found.get(id) ?? id;
  };
}
