import { StarsError } from '../../common/errors.ts';
import type { NumberColumn, TextColumn } from './result.ts';
import { formatCount } from '../../common/wording.ts';

/** A numeric column, with how to read it from one record. Kernels fill fields, range by range. */
export type Field<Record> = Omit<NumberColumn, 'values'> & { of(record: Record): number };

/** In a kernel: one array per field. An absent record gives an empty row. */
export function readFields<Record>(
  fields: readonly Field<Record>[],
  records: readonly (Record | undefined)[],
): Float64Array[] {
  return fields.map(({ of }) => {
    const values = new Float64Array(records.length);
    for (let index = 0; index < records.length; index++) {
      const record = records[index];
      values[index] = record === undefined ? NaN : of(record);
    }
    return values;
  });
}

/** After a kernel: the columns, from what `readFields` gave for each range. */
export function joinFields(
  fields: readonly Omit<NumberColumn, 'values'>[],
  ranges: readonly Float64Array[][],
): NumberColumn[] {
  const length = ranges.reduce((sum, range) => sum + range[0].length, 0);
  return fields.map(({ key, label, kind, help, hidden, tolerance }, index) => {
    const values = new Float64Array(length);
    let at = 0;
    for (const range of ranges) {
      values.set(range[index], at);
      at += range[index].length;
    }
    return { key, label, kind, help, hidden, tolerance, values };
  });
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

export function symbolColumn(values: readonly string[]): TextColumn {
  return { key: 'symbol', label: 'Symbol', kind: 'symbol', values };
}

/** Why a row has no numbers; hidden while every row has them. */
export function reasonColumn(values: readonly string[]): TextColumn {
  return { key: 'reason', label: 'Remark', kind: 'text', hidden: !values.some(Boolean), values };
}
