import { Button, Stack } from '@mantine/core';
import type { ReactNode } from 'react';
import { plural } from '../../../common/wording.ts';
import type { OwnLicence } from '../../contract/entities.ts';
import { useAction } from '../common/portal.tsx';
import { Notice } from '../common/states.tsx';
import type { ThisDevice } from './device.ts';

export function BindThisDevice({ licence, device }: { licence: OwnLicence; device: ThisDevice }): ReactNode {
  const bind = useAction(() => device.bind(licence.licence_id));
  const bound = licence.device_used.some(({ deviceId }) => deviceId === device.id);
  if (licence.status !== 'active') return null;
  if (!licence.is_mine)
    return <Notice tone="warning">Only the person it is assigned to can use this key.</Notice>;
  if (!bound && licence.device_used.length >= licence.allowed_devices) {
    return (
      <Notice tone="warning">
        This key is in use on {plural(licence.device_used.length, 'device')}, which is its limit. Remove one
        to use it on {device.name}.
      </Notice>
    );
  }
  return (
    <Stack gap="sm">
      {/* Offered again when bound: a reinstalled app is still listed, but has lost its lease. */}
      <Button variant={bound ? 'default' : 'filled'} loading={bind.pending} onClick={() => bind.run()}>
        {bound ? 'Refresh the license on this device' : 'Bind this device'}
      </Button>
      <Notice>{bind.problem}</Notice>
      <Notice tone="good">
        {bind.succeeded && bound && `${licence.license_name} is active on ${device.name}.`}
      </Notice>
    </Stack>
  );
}
