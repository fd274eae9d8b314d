import { Button, Group, Stack, Text, TextInput } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import { IconDownload, IconSearch } from '@tabler/icons-react';
import { keepPreviousData, type UseQueryResult } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { useSearchParams } from 'react-router';
import { formatCount } from '../../../common/wording.ts';
import type { EXPORTABLE_TABLES } from '../../contract/constants.ts';
import type { Output } from '../../contract/routes.ts';
import { ActionButton } from '../common/ActionButton.tsx';
import { saveFile } from '../common/browser.ts';
import { DataTable, type Columns } from '../common/DataTable.tsx';
import { usePortalQuery } from '../common/portal.tsx';
import { Empty, Fetched } from '../common/states.tsx';

const PAGE_SIZE = 25;

type TableName = (typeof EXPORTABLE_TABLES)[number];
type RowOf<Table extends TableName> =
  Output<`GET /api/admin/${Table}`> extends { data: (infer Row)[] } ? Row : never;

interface SearchTableProps<Table extends TableName> {
  table: Table;
  label: string;
  /** What the search looks at. */
  hint: string;
  keyOf: (row: RowOf<Table>) => string;
  columns: Columns<RowOf<Table>>;
  actions?: ReactNode;
}

/** One of the portal's tables: searched and paged on the server, and exported as CSV. */
export function SearchTable<Table extends TableName>(props: SearchTableProps<Table>): ReactNode {
  const { table, label, hint, keyOf, columns, actions } = props;
  const [address] = useSearchParams();
  const [typed, setTyped] = useState(address.get('q') ?? '');
  const [q] = useDebouncedValue(typed.trim(), 250);
  const [place, setPlace] = useState({ q, offset: 0 });
  const offset = place.q === q ? place.offset : 0;
  const route: `GET /api/admin/${TableName}` = `GET /api/admin/${table}`;
  const query = usePortalQuery(
    route,
    { q, offset, limit: PAGE_SIZE },
    { placeholderData: keepPreviousData },
  ) as UseQueryResult<{
    total: number;
    data: RowOf<Table>[];
  }>;
  const turn = (text: string, to: number, total: number): ReactNode => (
    <Button
      variant="default"
      size="xs"
      disabled={to < 0 || to >= total}
      onClick={() => setPlace({ q, offset: to })}
    >
      {text}
    </Button>
  );
  return (
    <Stack>
      <Group gap="xs">
        <TextInput
          type="search"
          aria-label={`Search ${label}`}
          placeholder={hint}
          leftSection={<IconSearch size={16} />}
          maxLength={200}
          value={typed}
          onChange={(event) => setTyped(event.currentTarget.value)}
          flex="1 1 260px"
        />
        <ActionButton
          size="sm"
          leftSection={<IconDownload size={16} />}
          work={async (portal) =>
            saveFile(
              `stars-${table}.csv`,
              await portal('GET /api/admin/export/:table', { table, q: typed.trim() }),
            )
          }
        >
          Export CSV
        </ActionButton>
        {actions}
      </Group>
      <Fetched query={query}>
        {({ total, data }) =>
          total === 0 ? (
            <Empty title={q ? `No ${label} match “${q}”` : `No ${label} yet`} />
          ) : (
            <>
              <DataTable label={label} items={data} keyOf={keyOf} columns={columns} minWidth={860} />
              <Group gap="xs">
                <Text size="sm" c="dimmed" mr="auto" role="status">
                  {Math.min(offset + 1, total)}–{Math.min(offset + PAGE_SIZE, total)} of {formatCount(total)}
                </Text>
                {turn('Previous', offset - PAGE_SIZE, Infinity)}
                {turn('Next', offset + PAGE_SIZE, total)}
              </Group>
            </>
          )
        }
      </Fetched>
    </Stack>
  );
}
