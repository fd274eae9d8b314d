/** Tables made row by row, and the columns that several analyses have. */
import type { Column, ColumnDefinition, Table } from '../../results/result.ts';

export type Row = Record<string, string | number | undefined>;

export function column(key: string, label: string, kind: Column['kind'] = 'number'): ColumnDefinition {
  return { key, label, kind };
}

export const N = column('n', 'n', 'integer');
export const EVENTS = column('events', 'Events', 'integer');
export const P = column('p', 'p', 'p');
export const P_ADJUSTED = column('p_adj', 'Adjusted p', 'p');
export const LIMITS = [column('lower', '95% CI from'), column('upper', '95% CI to')];
export const REMARK = column('reason', 'Remark', 'text');
export const CHI_SQUARED = [column('statistic', 'χ²'), column('df', 'df', 'integer'), P];

/** What a row does not have is an empty cell. */
export function tableOf(
  id: string,
  title: string,
  columns: readonly ColumnDefinition[],
  rows: readonly Row[],
): Table {
  const fill = (heading: ColumnDefinition): Column => {
    const { key, kind } = heading;
    if (kind === 'integer' || kind === 'number' || kind === 'p')
      return { ...heading, kind, values: Float64Array.from(rows, (row) => Number(row[key] ?? NaN)) };
    const values = rows.map((row) => String(row[key] ?? ''));
    return { ...heading, kind, values, ...(heading === REMARK && { hidden: !values.some(Boolean) }) };
  };
  return { id, title, columns: columns.map(fill) };
}
