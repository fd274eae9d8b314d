import { Button, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { Account, Subscription } from '../../contract/entities.ts';
import { ActionButton } from '../common/ActionButton.tsx';
import { ActionDialog } from '../common/ActionDialog.tsx';
import { leaveFor } from '../common/browser.ts';
import { Card } from '../common/Card.tsx';
import { Facts } from '../common/Facts.tsx';
import { day, dollars } from '../common/format.ts';
import { Row, Rows } from '../common/Rows.tsx';
import { Empty, Status } from '../common/states.tsx';

function standingOf({ status, paid_until, renewal_amount }: Subscription, isDue: boolean): string {
  if (isDue) return `The renewal for ${dollars(renewal_amount)} is being collected`;
  return {
    active: `Renews on ${day(paid_until)} for ${dollars(renewal_amount)}`,
    past_due: `The renewal could not be charged. Paid until ${day(paid_until)}`,
    cancelling: `Canceled. Access ends on ${day(paid_until)}`,
    ended: 'Ended',
  }[status];
}

function SubscriptionRow({ subscription, isDue }: { subscription: Subscription; isDue: boolean }): ReactNode {
  const { subscription_id, status, description, paid_until } = subscription;
  const renewal = 'POST /api/subscriptions/:subscription_id/renewal';
  return (
    <Row title={description} detail={standingOf(subscription, isDue)}>
      {status === 'past_due' && <Status tone="bad">Past due</Status>}
      {status === 'cancelling' ? (
        <ActionButton work={(portal) => portal(renewal, { subscription_id, renew: true })}>
          Resume renewal
        </ActionButton>
      ) : (
        <>
          <ActionButton
            work={async (portal) =>
              leaveFor(
                (await portal('POST /api/subscriptions/:subscription_id/payment-method', { subscription_id }))
                  .url,
              )
            }
          >
            Change card
          </ActionButton>
          <ActionDialog
            label="Cancel renewal"
            title="Cancel Renewal"
            submit="Stop Renewing"
            danger
            work={(portal) => portal(renewal, { subscription_id, renew: false })}
          >
            <Text size="sm">
              You will not be charged again for <b>{description}</b>.{' '}
              {isDue || status === 'past_due'
                ? `Its paid year ended on ${day(paid_until)}. Your workspaces still open.`
                : `It stays usable until ${day(paid_until)}, and your workspaces still open afterwards.`}
            </Text>
          </ActionDialog>
        </>
      )}
    </Row>
  );
}

export function Portfolio({ account }: { account: Account }): ReactNode {
  const due = account.licence_assoc.filter(({ renewal }) => renewal === 'collecting');
  const active = [...due, ...account.licence_assoc.filter(({ status }) => status === 'active')];
  const running = account.subscriptions.filter(({ status }) => status !== 'ended');
  const renewing = running.filter(({ status }) => status !== 'cancelling');
  return (
    <Card
      title="License & Billing Summary"
      description="License Portfolio"
      actions={
        <Button component={Link} to="/license-details" variant="default" size="xs">
          License details
        </Button>
      }
    >
      {active.length === 0 ? (
        <Empty title="No license portfolio available">Licenses that you buy or are given appear here.</Empty>
      ) : (
        <Facts
          large
          items={{
            'Your plan': active.find(({ is_mine }) => is_mine)?.license_name ?? 'None',
            'Paid licenses': active.filter(({ type }) => type !== 'free').length,
            Unassigned: active.filter(({ assigned_to }) => !assigned_to).length || null,
            Devices: active.flatMap(({ device_used }) => device_used).length,
            'Yearly cost': dollars(renewing.reduce((sum, { renewal_amount }) => sum + renewal_amount, 0)),
          }}
        />
      )}
      {running.length > 0 && (
        <Rows label="Subscriptions">
          {running.map((subscription) => (
            <SubscriptionRow
              key={subscription.subscription_id}
              subscription={subscription}
              isDue={due.some(({ subscription_id }) => subscription_id === subscription.subscription_id)}
            />
          ))}
        </Rows>
      )}
    </Card>
  );
}
