import { Button, Group, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { capitalised, plural } from '../../../common/wording.ts';
import type { Profile } from '../../contract/entities.ts';
import { LicenceStatus } from '../account-panel/LicenceCard.tsx';
import { ActionDialog } from '../common/ActionDialog.tsx';
import { DialogButton } from '../common/Dialog.tsx';
import { Facts } from '../common/Facts.tsx';
import { day, dollars } from '../common/format.ts';
import { usePortalQuery } from '../common/portal.tsx';
import { Row, Rows } from '../common/Rows.tsx';
import { Fetched, Status } from '../common/states.tsx';
import { TwoLines } from '../common/TwoLines.tsx';
import { SearchTable } from './SearchTable.tsx';

function UserDetails({ user_id }: { user_id: string }): ReactNode {
  return (
    <Fetched query={usePortalQuery('GET /api/admin/users/:user_id', { user_id })}>
      {({ data: user }) => (
        <Stack>
          <Facts
            items={{
              Email: user.email,
              Phone: user.mobile,
              Institution: user.organization,
              Organizations: user.organizations.map(({ name }) => name).join(', '),
              'Paid, less refunds': dollars(
                user.payment
                  .filter(({ status }) => status !== 'failed')
                  .reduce((sum, paid) => sum + paid.amount - paid.refunded_amount, 0),
              ),
            }}
          />
          <Rows label="Licenses">
            {user.licence_assoc.map(
              ({ licence_id, license_name, assigned_to, device_used, status, renewal }) => (
                <Row
                  key={licence_id}
                  title={`${license_name} · ${licence_id}`}
                  detail={`${assigned_to?.email ?? 'Unassigned'} · ${plural(device_used.length, 'device')}`}
                >
                  <LicenceStatus status={status} renewal={renewal} />
                </Row>
              ),
            )}
          </Rows>
          <Group gap="xs">
            {['licenses', 'devices', 'payments'].map((tab) => (
              <Button
                key={tab}
                component={Link}
                to={`?${new URLSearchParams({ tab, q: user.email })}`}
                variant="default"
                size="xs"
              >
                Their {tab}
              </Button>
            ))}
          </Group>
        </Stack>
      )}
    </Fetched>
  );
}

function UserActions({ user_id, email, first_name, last_name, is_disabled }: Profile): ReactNode {
  const verb = is_disabled ? 'Enable' : 'Disable';
  return (
    <Group gap="xs" wrap="nowrap">
      <DialogButton label="Details" title={`${first_name} ${last_name}`} size="lg">
        <UserDetails user_id={user_id} />
      </DialogButton>
      <ActionDialog
        label={verb}
        title={`${verb} Account`}
        submit={`${verb} Account`}
        danger={!is_disabled}
        work={(portal) =>
          portal('POST /api/admin/users/:user_id/disabled', { user_id, disabled: !is_disabled })
        }
      >
        <Text size="sm">
          <b>{email}</b> will{' '}
          {is_disabled ? 'be able to sign in again' : 'be signed out, and unable to sign in'}.
        </Text>
      </ActionDialog>
    </Group>
  );
}

function UserStatus({ is_disabled, is_verified, is_admin }: Profile): ReactNode {
  if (is_disabled) return <Status tone="bad">Disabled</Status>;
  if (is_admin) return <Status tone="accent">Site admin</Status>;
  return is_verified ? <Status tone="good">Verified</Status> : <Status tone="warning">Not verified</Status>;
}

export function Users(): ReactNode {
  return (
    <SearchTable
      table="users"
      label="users"
      hint="Name, email or institution"
      keyOf={({ user_id }) => user_id}
      columns={{
        User: (user) => <TwoLines first={`${user.first_name} ${user.last_name}`} second={user.email} />,
        Institution: (user) => <TwoLines first={user.organization} second={capitalised(user.occupation)} />,
        Joined: ({ created_at }) => day(created_at),
        Status: (user) => <UserStatus {...user} />,
        Actions: (user) => <UserActions {...user} />,
      }}
    />
  );
}
