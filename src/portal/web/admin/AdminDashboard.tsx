import { NativeSelect, Paper, SimpleGrid, Stack, Text } from '@mantine/core';
import { keepPreviousData } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { Link } from 'react-router';
import { formatCount, plural } from '../../../common/wording.ts';
import type { Output } from '../../contract/routes.ts';
import { Card } from '../common/Card.tsx';
import { DataTable } from '../common/DataTable.tsx';
import { dollars } from '../common/format.ts';
import { usePortalQuery } from '../common/portal.tsx';
import { Fetched, Notice } from '../common/states.tsx';
import { Page } from '../shell/Page.tsx';
import { MonthlyChart } from './MonthlyChart.tsx';

type Overview = Output<'GET /api/admin/overview'>;

function monthName(month: string): string {
  return new Date(month).toLocaleDateString('en-US', { month: 'short', year: 'numeric', timeZone: 'UTC' });
}

function Totals({ totals }: Overview): ReactNode {
  const tiles = [
    ['Revenue, all time', dollars(totals.revenue), 'payments'],
    ['Users', formatCount(totals.users), 'users'],
    ['Paid licenses', formatCount(totals.paid_licences), 'licenses'],
    ['Bound devices', formatCount(totals.bound_devices), 'devices'],
    ['Open messages', formatCount(totals.open_messages), 'messages'],
  ];
  return (
    <SimpleGrid cols={{ base: 2, sm: 3, md: 5 }}>
      {tiles.map(([label, value, tab]) => (
        <Paper key={tab} component={Link} to={`/admin-portal?tab=${tab}`} withBorder p="md" c="inherit">
          <Text fz={13} c="dimmed">
            {label}
          </Text>
          <Text fz={{ base: 20, sm: 26 }} fw={650} lts="-0.02em">
            {value}
          </Text>
        </Paper>
      ))}
    </SimpleGrid>
  );
}

function Figures(overview: Overview): ReactNode {
  const { totals, months, plans } = overview;
  const names = months.map(({ month }) => monthName(month));
  return (
    <Stack gap="lg">
      <Totals {...overview} />
      <Notice tone="warning">
        {totals.unsent_mails > 0 && `${plural(totals.unsent_mails, 'email')} waiting to be sent.`}
      </Notice>
      <SimpleGrid cols={{ base: 1, md: 2 }} spacing="lg" style={{ alignItems: 'start' }}>
        <Card title="Revenue" description="US dollars a month, less refunds">
          <MonthlyChart
            label="Revenue by month"
            months={names}
            values={months.map(({ revenue }) => revenue)}
            format={dollars}
          />
        </Card>
        <Card title="Activations" description="Devices bound a month">
          <MonthlyChart
            label="Activations by month"
            months={names}
            values={months.map(({ activations }) => activations)}
            format={formatCount}
          />
        </Card>
        <Card title="By month">
          <DataTable
            label="Months"
            items={months.toReversed()}
            keyOf={({ month }) => month}
            columns={{
              Month: ({ month }) => monthName(month).replace(' ', '\u00a0'),
              Revenue: ({ revenue }) => dollars(revenue),
              Activations: ({ activations }) => formatCount(activations),
              Signups: ({ signups }) => formatCount(signups),
            }}
          />
        </Card>
        <Card title="By plan">
          <DataTable
            label="Plans"
            items={plans}
            keyOf={({ license_id }) => license_id}
            columns={{
              Plan: ({ license_name }) => license_name,
              Licenses: ({ licences }) => formatCount(licences),
            }}
          />
        </Card>
      </SimpleGrid>
    </Stack>
  );
}

export function AdminDashboard(): ReactNode {
  const [months, setMonths] = useState(12);
  const overview = usePortalQuery(
    'GET /api/admin/overview',
    { months },
    { placeholderData: keepPreviousData },
  );
  return (
    <Page
      title="Admin Dashboard"
      description="Revenue, customers and activations. Months are in UTC."
      back={false}
      unlisted
      actions={
        <NativeSelect
          aria-label="Period"
          data={[6, 12, 24, 60].map((length) => ({ value: String(length), label: `Last ${length} months` }))}
          value={months}
          onChange={(event) => setMonths(Number(event.currentTarget.value))}
        />
      }
    >
      <Fetched query={overview}>{(data) => <Figures {...data} />}</Fetched>
    </Page>
  );
}
