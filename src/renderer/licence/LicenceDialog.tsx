import { Alert, Box, Group, Modal, Text } from '@mantine/core';
import { IconLock } from '@tabler/icons-react';
import { useState, type ReactElement } from 'react';
import { AccountPanel } from '../../portal/web/account-panel/AccountPanel.tsx';
import { call, desktop } from '../bridge/call.ts';
import { refreshLiveQueries } from '../bridge/queries.ts';
import type { DialogProps } from '../common/dialogs.tsx';
import { attempt } from '../common/notify.ts';
import { CurrentPlan } from './CurrentPlan.tsx';
import { deviceThroughEngine, portalThroughEngine } from './panel-host.ts';
import { useLicence } from './status.ts';

const signOut = (): void => attempt(call('portal.signOut', {}).then(refreshLiveQueries));
const openPage = (path: string): void => attempt(desktop('openPortalPage', { path }));

export function LicenceDialog({ reason, onClose }: { reason?: string } & DialogProps): ReactElement | null {
  const licence = useLicence();
  const allowed = licence?.entitlements.join();
  const [allowedAtFirst] = useState(allowed);
  if (!licence) return null;
  const { account } = licence;
  return (
    <Modal opened title="License and account" size={account ? 940 : 440} onClose={onClose}>
      {reason && allowed === (allowedAtFirst ?? allowed) && (
        <Alert mb="md" py="xs" icon={<IconLock />}>
          {reason}
        </Alert>
      )}
      {account ? (
        <Group align="flex-start" wrap="nowrap" gap="lg">
          <CurrentPlan licence={licence} account={account} />
          <Box flex={1} miw={0}>
            <AccountPanel
              portal={portalThroughEngine}
              device={deviceThroughEngine(account.device)}
              user={account.user}
              onSignIn={refreshLiveQueries}
              onSignOut={signOut}
              openPage={openPage}
            />
          </Box>
        </Group>
      ) : (
        <Text size="sm">This is a source build: it has every feature, and takes no license.</Text>
      )}
    </Modal>
  );
}
