/** The columns that several analyses have. */
import type { Column, ColumnDefinition, TextColumn } from './result.ts';
import { fillColumns } from './table.ts';

export function column(key: string, label: string, kind: Column['kind'] = 'number'): ColumnDefinition {
  return { key, label, kind };
}

export const N = column('n', 'n', 'integer');
export const EVENTS = column('events', 'Events', 'integer');
export const P = column('p', 'p', 'p');
export const P_ADJUSTED = column('p_adj', 'Adjusted p', 'p');
export const LIMITS = [column('lower', '95% CI from'), column('upper', '95% CI to')];
/** Why a row has no numbers. */
export const REMARK = { ...column('reason', 'Remark', 'text'), hiddenWhenEmpty: true };
export const CHI_SQUARED = [column('statistic', 'χ²'), column('df', 'df', 'integer'), P];

export function symbolColumn(values: readonly string[]): TextColumn {
  return { key: 'symbol', label: 'Symbol', kind: 'symbol', values };
}

export function reasonColumn(values: readonly string[]): Column {
  return fillColumns([{ ...REMARK, kind: 'text' }], { reason: values })[0];
}
