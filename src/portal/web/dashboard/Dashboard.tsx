import { Grid, Stack } from '@mantine/core';
import type { ReactNode } from 'react';
import { useAccount } from '../common/portal.tsx';
import { Fetched } from '../common/states.tsx';
import { PurchaseButtons } from '../purchase/PurchaseButtons.tsx';
import { Page } from '../shell/Page.tsx';
import { Downloads } from './Downloads.tsx';
import { Invoices } from './Invoices.tsx';
import { Licences } from './Licences.tsx';
import { Organizations } from './Organizations.tsx';
import { Portfolio } from './Portfolio.tsx';

export function Dashboard(): ReactNode {
  const query = useAccount();
  const user = query.data;
  return (
    <Page
      title="Dashboard"
      description="Your licenses, devices, downloads and invoices."
      lead={user && `${user.first_name} ${user.last_name} · ${user.email}`}
      back={false}
      actions={user && <PurchaseButtons account={user} />}
      unlisted
    >
      <Fetched query={query} title="No license information available">
        {(account) => (
          <Grid gap="lg">
            <Grid.Col span={{ base: 12, md: 7 }}>
              <Stack gap="lg">
                <Portfolio account={account} />
                <Licences account={account} />
              </Stack>
            </Grid.Col>
            <Grid.Col span={{ base: 12, md: 5 }}>
              <Stack gap="lg">
                <Downloads />
                <Organizations account={account} />
              </Stack>
            </Grid.Col>
            <Grid.Col span={12}>
              <Invoices payments={account.payment} />
            </Grid.Col>
          </Grid>
        )}
      </Fetched>
    </Page>
  );
}
