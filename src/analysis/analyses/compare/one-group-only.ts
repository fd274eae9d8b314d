import { isLogarithmic, rowOf, type Matrix } from '../../../study/dataset.ts';
import type { Group } from '../../../study/groups/group.ts';
import type { ColumnDefinition, Output } from '../../results/result.ts';
import { mean } from '../../stats/descriptives.ts';
import type { ComparisonInput } from '../../shared/two-groups/parameters.ts';
import { fillColumns, tableOf } from '../../results/table.ts';
import { plural } from '../../../common/wording.ts';

const COLUMNS = [
  { key: 'symbol', kind: 'symbol', label: 'Symbol' },
  { key: 'group', kind: 'text', label: 'Seen only in' },
  { key: 'seen', kind: 'integer', label: 'Samples with it' },
  { key: 'n', kind: 'integer', label: 'Samples in that group' },
  { key: 'mean', kind: 'number', label: 'Mean', help: 'Of the values that were seen, as they were read.' },
] as const satisfies ColumnDefinition[];

/** The rows in which either column is missing or 0. */
function rowsLacking({ rows, columns, values }: Matrix, first: number, second: number): number[] {
  const lacking: number[] = [];
  for (let row = 0, start = 0; row < rows; row++, start += columns)
    if (!values[start + first] || !values[start + second]) lacking.push(row);
  return lacking;
}

/**
 * Adds a table of the symbols that at least half of one group's samples have, and none of the other's. It
 * looks at the data as read: a filter would drop these symbols, and imputation would hide them.
 */
export function withOneGroupOnly(
  output: Output,
  { dataset, prepared, groups: [a, b] }: ComparisonInput,
): Output {
  const { matrix, symbols, scale } = prepared?.raw ?? dataset;
  const zeroIsValue = isLogarithmic(scale) && !prepared?.steps.zerosMissing;
  const isSeen = (value: number): boolean => !Number.isNaN(value) && (zeroIsValue || value !== 0);
  const hasAny = (row: number, { members }: Group): boolean => {
    for (const member of members) if (isSeen(matrix.values[row * matrix.columns + member])) return true;
    return false;
  };
  const found: { row: number; group: Group; values: number[] }[] = [];
  // Nearly every symbol is settled by the first sample of each group.
  for (const row of rowsLacking(matrix, a.members[0], b.members[0])) {
    const group = !hasAny(row, a) ? b : !hasAny(row, b) ? a : undefined;
    if (!group) continue;
    const values = group.members.map((member) => rowOf(matrix, row)[member]).filter(isSeen);
    if (values.length >= Math.max(2, group.members.length / 2)) found.push({ row, group, values });
  }
  if (found.length === 0) return output;
  const columns = fillColumns(COLUMNS, {
    symbol: found.map(({ row }) => symbols[row]),
    group: found.map(({ group }) => group.name),
    seen: Float64Array.from(found, ({ values }) => values.length),
    n: Float64Array.from(found, ({ group }) => group.members.length),
    mean: Float64Array.from(found, ({ values }) => mean(values)),
  });
  const title = 'Seen in one group only';
  const text = `${plural(found.length, 'symbol was', 'symbols were')} seen in at least half of one group and never in the other. A test can miss such changes: see the table “${title}”.`;
  return {
    ...output,
    tables: [
      ...output.tables,
      { ...tableOf('one-group-only', title, columns), sorting: { key: 'mean', descending: true } },
    ],
    notes: output.resolved?.absent === 'tested' ? output.notes : [{ level: 'info', text }, ...output.notes],
  };
}
