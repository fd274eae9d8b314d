import type { Input } from '../../base/analysis.ts';
import { joinFields } from '../../results/fields.ts';
import type { NumberColumn, Table } from '../../results/result.ts';
import { adjustP, type Correction } from '../../stats/adjust-p.ts';
import { capitalised } from '../../../common/wording.ts';
import type { OneWayRange } from './kernel.ts';
import { reasonColumn, symbolColumn } from '../../results/columns.ts';
import { tableOf } from '../../results/table.ts';
import type { OneWayTest } from './one-way-test.ts';

type Names = Pick<Input, 'dataset' | 'groups'>;

/** Follows each column of p-values with the adjusted ones: `p` with `p_adj`, `p_group` with `p_adj_group`. */
export function withAdjusted(columns: readonly NumberColumn[], correction: Correction): NumberColumn[] {
  return columns.flatMap((column) => {
    if (column.kind !== 'p') return [column];
    const adjusted: NumberColumn = {
      key: column.key.replace('p', 'p_adj'),
      label: `Adjusted ${column.label}`,
      help: 'Corrected for the number of tests in this column.',
      kind: 'p',
      values: adjustP(column.values, correction),
    };
    return [column, adjusted];
  });
}

export function centreKey(test: OneWayTest, group: string): string {
  return `${test.centre}_${group}`;
}

export function omnibusTable(
  test: OneWayTest,
  { dataset, groups }: Names,
  ranges: readonly OneWayRange[],
  reasons: readonly string[],
  correction: Correction,
): Table {
  const numbers = joinFields(
    test.fields,
    ranges.map((range) => range.numbers),
  );
  const centres = joinFields(
    groups.map(({ name }) => ({
      key: centreKey(test, name),
      label: `${capitalised(test.centre)} in ${name}`,
      kind: 'number' as const,
    })),
    ranges.map((range) => range.centres),
  );
  return {
    ...tableOf(test.id, capitalised(test.name), [
      symbolColumn(dataset.symbols),
      ...withAdjusted(numbers, correction),
      ...centres,
      reasonColumn(reasons),
    ]),
    sorting: { key: 'p' },
  };
}

export function pairsTable(
  { postHoc }: OneWayTest,
  { dataset, groups }: Names,
  ranges: readonly OneWayRange[],
  reasons: readonly string[],
): Table {
  const numbers = joinFields(
    postHoc.fields,
    ranges.map((range) => range.pairs),
  );
  const [symbols, a, b, remarks] = Array.from(
    { length: 4 },
    () => new Array<string>(numbers[0].values.length),
  );
  let at = 0;
  for (const { places } of ranges) {
    for (let index = 0; index < places.length; index += 3, at++) {
      const isPair = places[index + 1] >= 0;
      symbols[at] = dataset.symbols[places[index]];
      a[at] = isPair ? groups[places[index + 1]].name : '';
      b[at] = isPair ? groups[places[index + 2]].name : '';
      remarks[at] = reasons[places[index]];
    }
  }
  return {
    ...tableOf(postHoc.id, `Pairs of groups, by ${postHoc.name}`, [
      symbolColumn(symbols),
      { key: 'a', label: 'Group A', kind: 'text', values: a },
      { key: 'b', label: 'Group B', kind: 'text', values: b },
      ...numbers,
      reasonColumn(remarks),
    ]),
    sorting: { key: 'p' },
  };
}
