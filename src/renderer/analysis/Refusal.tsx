import { Button } from '@mantine/core';
import { IconAdjustmentsHorizontal } from '@tabler/icons-react';
import type { ReactElement } from 'react';
import type { ErrorReport } from '../../common/errors.ts';
import { Guidance } from '../common/Guidance.tsx';
import { showLicence } from '../licence/show-licence.tsx';

interface Props {
  problem: ErrorReport;
  onRetry(): void;
  onDropShared(): void;
}

/** Stands in for a result that the options cannot give: an older one beside newer options would mislead. */
export function Refusal({ problem: { code, message }, onRetry, onDropShared }: Props): ReactElement {
  const isCancelled = code === 'cancelled';
  return (
    <Guidance
      icon={IconAdjustmentsHorizontal}
      isProblem={!isCancelled}
      title={isCancelled ? 'Cancelled' : 'This cannot run yet'}
      text={isCancelled ? 'Change the options, or run it again.' : message}
    >
      {code === 'not-licensed' && <Button onClick={() => showLicence()}>License and account…</Button>}
      {code === 'groups-overlap' && <Button onClick={onDropShared}>Leave the shared samples out</Button>}
      {['cancelled', 'engine-stopped', 'internal'].includes(code) && (
        <Button onClick={onRetry}>Run it again</Button>
      )}
    </Guidance>
  );
}
