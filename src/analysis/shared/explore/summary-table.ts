import { defineKernel, type Compute } from '../../../common/compute.ts';
import { joinFields, readFields, type Field } from '../../results/fields.ts';
import type { Group } from '../../../study/groups/group.ts';
import { rowReader, type RowSource } from '../../prepare/read-rows.ts';
import type { Column } from '../../results/result.ts';
import { presentValues, summarise, type Summary } from '../../stats/descriptives.ts';
import { symbolColumn } from '../../results/columns.ts';
import { checkTableLength } from '../../results/table.ts';
import { formatCount } from '../../../common/wording.ts';

function field(key: keyof Summary, label: string, help?: string): Field<Summary> {
  return { key, label, help, kind: key === 'n' ? 'integer' : 'number', of: (summary) => summary[key] };
}

const INTERVAL = 'Of the mean, from Student’s t distribution.';
const QUARTILE = 'As R’s quantile and Excel’s QUARTILE.INC compute it.';
const FIELDS = [
  field('n', 'n', 'The values present.'),
  field('mean', 'Mean'),
  field('sd', 'SD', 'The standard deviation: how much the samples vary.'),
  field('sem', 'SEM', 'The standard error: how precisely the mean is known.'),
  field('lower', 'Lower 95% limit', INTERVAL),
  field('upper', 'Upper 95% limit', INTERVAL),
  field('min', 'Minimum'),
  field('q1', 'Lower quartile', QUARTILE),
  field('median', 'Median'),
  field('q3', 'Upper quartile', QUARTILE),
  field('max', 'Maximum'),
];

interface SummaryJob {
  source: RowSource;
  rows: Int32Array;
  members: Int32Array[];
}

export const summaryKernel = defineKernel('summaries', ({ source, rows, members }: SummaryJob) => {
  const read = rowReader(source);
  return (start, end) => {
    const summaries: Summary[] = [];
    for (let index = start; index < end; index++) {
      const values = read(rows[index]);
      for (const columns of members) summaries.push(summarise(presentValues(values, columns)));
    }
    return readFields(FIELDS, summaries);
  };
});

/** A row for each of `rows` in each group, symbol by symbol. `symbols` names every row of the source. */
export async function summaryColumns(
  source: RowSource,
  symbols: readonly string[],
  rows: readonly number[],
  groups: readonly Group[],
  compute: Compute,
): Promise<Column[]> {
  checkTableLength(
    rows.length * groups.length,
    (most) => `Choose fewer groups, or at most ${formatCount(Math.floor(most / groups.length))} symbols.`,
  );
  const job = {
    source,
    rows: Int32Array.from(rows),
    members: groups.map(({ members }) => Int32Array.from(members)),
  };
  const ranges = await compute.run(summaryKernel, job, { count: rows.length, label: 'Describing symbols' });
  const names = groups.map(({ name }) => name);
  return [
    symbolColumn(rows.flatMap((row) => names.map(() => symbols[row]))),
    { key: 'group', label: 'Group', kind: 'text', values: rows.flatMap(() => names) },
    ...joinFields(FIELDS, ranges),
  ];
}
