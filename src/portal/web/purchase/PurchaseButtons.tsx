import { Group } from '@mantine/core';
import type { ReactNode } from 'react';
import { THE_EXPERIENCE } from '../../../licensing/plans.ts';
import type { Account } from '../../contract/entities.ts';
import { DialogButton } from '../common/Dialog.tsx';
import { PurchaseForm } from './PurchaseForm.tsx';
import { UpgradeButton } from './UpgradeButton.tsx';

export function PurchaseButtons({ account }: { account: Account }): ReactNode {
  const isRenewing = account.licence_assoc.some(
    ({ is_mine, renewal }) => is_mine && renewal === 'collecting',
  );
  const free = account.license_id === THE_EXPERIENCE.id && !isRenewing;
  const freeKey = account.licence_assoc.find(
    ({ is_mine, type, can_upgrade }) => is_mine && type === 'free' && can_upgrade,
  );
  const hasPaid = account.licence_assoc.some(({ type }) => type === 'paid');
  return (
    <Group gap="xs">
      <DialogButton
        label={
          hasPaid || account.licence_for === 'organization' ? 'Purchase More Licenses' : 'Purchase Licenses'
        }
        title="Purchase Licenses"
        size={520}
        button={{ size: 'sm' }}
      >
        {(close) => <PurchaseForm account={account} onCancel={close} />}
      </DialogButton>
      {free && freeKey && (
        <UpgradeButton licence={freeKey} label="Upgrade to Paid" button={{ size: 'sm', variant: 'filled' }} />
      )}
    </Group>
  );
}
