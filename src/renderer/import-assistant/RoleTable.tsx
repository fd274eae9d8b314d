import { Checkbox, Table, Text } from '@mantine/core';
import { useState, type ReactElement } from 'react';
import { plural } from '../../common/wording.ts';
import type { Layout, Role } from '../../formats/choices.ts';
import type { TableSurvey } from '../../formats/survey.ts';
import { Choice } from './fields.tsx';

const SHARED = { 'data-type': 'DataType', skip: 'Leave out' };
const OF_SAMPLES = { 'sample-id': 'Sample ids', subject: 'Subjects', attribute: 'Metadata' };
const ROLES: Record<Layout, Partial<Record<Role, string>>> = {
  'symbols-in-rows': { symbol: 'Symbols', values: 'A sample', annotation: 'Annotation', ...SHARED },
  'samples-in-rows': { ...OF_SAMPLES, values: 'A symbol', ...SHARED },
  long: { ...OF_SAMPLES, symbol: 'Symbols', values: 'Values', annotation: 'Annotation', ...SHARED },
};
const TINTS: Partial<Record<Role, string>> = {
  symbol: 'var(--stars-selected)',
  'sample-id': 'var(--stars-selected)',
  skip: 'var(--stars-surface)',
};
const MOST_LEFT_OUT = 8;
const COLUMN_WIDTH = 124;
const CLIPPED = {
  overflow: 'hidden',
  textOverflow: 'ellipsis',
  whiteSpace: 'nowrap',
  fontVariantNumeric: 'tabular-nums',
} as const;

/** The first rows of a file, under the role of each column. */
export function RoleTable({
  table,
  onRole,
}: {
  table: TableSurvey;
  onRole(key: string, role: Role): void;
}): ReactElement {
  const { file, layout, headerRow, columns: all = [] } = table;
  // MaxQuant's few useful columns are among well over a hundred.
  const [wantsAll, setWantsAll] = useState<boolean>();
  const leftOut = all.filter(({ role }) => role === 'skip').length;
  const showsAll = wantsAll ?? leftOut <= MOST_LEFT_OUT;
  const isShown = (_: unknown, column: number): boolean => showsAll || all.at(column)?.role !== 'skip';
  const columns = all.filter(isShown);
  const rows = table.rows.map(({ row, cells }) => ({ row, cells: cells.filter(isShown) }));
  const width = columns.length || Math.max(0, ...rows.map(({ cells }) => cells.length));
  return (
    <>
      <div
        role="region"
        aria-label={`The first rows of ${file}`}
        tabIndex={0}
        style={{ overflow: 'auto', minHeight: 0 }}
      >
        <Table
          layout="fixed"
          w={44 + width * COLUMN_WIDTH}
          fz="xs"
          withColumnBorders
          withTableBorder
          verticalSpacing={4}
          horizontalSpacing={6}
        >
          <colgroup>
            <col width={44} />
          </colgroup>
          {layout && (
            <Table.Thead>
              <Table.Tr>
                <Table.Th>Row</Table.Th>
                {columns.map(({ key, role }) => (
                  <Table.Td key={key} bg={TINTS[role]} p={3}>
                    <Choice
                      aria-label={`Role of ${key}`}
                      labels={ROLES[layout]}
                      value={role}
                      onChange={(chosen) => chosen && onRole(key, chosen)}
                    />
                  </Table.Td>
                ))}
              </Table.Tr>
              <Table.Tr>
                <Table.Td c="dimmed">{headerRow}</Table.Td>
                {columns.map(({ key, name, role }) => (
                  <Table.Th key={key} bg={TINTS[role]} title={name}>
                    <Text inherit lineClamp={2} style={{ overflowWrap: 'anywhere' }}>
                      {name || '(no name)'}
                    </Text>
                  </Table.Th>
                ))}
              </Table.Tr>
            </Table.Thead>
          )}
          <Table.Tbody>
            {rows.map(({ row, cells }) => (
              <Table.Tr key={row}>
                <Table.Td c="dimmed">{row}</Table.Td>
                {Array.from({ length: width }, (_, column) => {
                  const role = columns.at(column)?.role;
                  return (
                    <Table.Td
                      key={column}
                      bg={role && TINTS[role]}
                      c={role === 'skip' ? 'dimmed' : undefined}
                      ta={role === 'values' ? 'right' : undefined}
                      style={CLIPPED}
                    >
                      {cells[column]}
                    </Table.Td>
                  );
                })}
              </Table.Tr>
            ))}
          </Table.Tbody>
        </Table>
      </div>
      {(!showsAll || leftOut > MOST_LEFT_OUT) && (
        <Checkbox
          size="xs"
          label={`Show the ${plural(leftOut, 'column')} left out`}
          checked={showsAll}
          onChange={(event) => setWantsAll(event.currentTarget.checked)}
        />
      )}
    </>
  );
}
