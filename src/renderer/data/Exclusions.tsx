import { Button, Text } from '@mantine/core';
import { IconArrowBackUp } from '@tabler/icons-react';
import type { ReactElement } from 'react';
import { listOf, plural } from '../../common/wording.ts';
import { call } from '../bridge/call.ts';
import { useProject } from '../bridge/view.ts';
import { askText } from '../common/ask.tsx';
import { IconButton } from '../common/IconButton.tsx';
import { attempt } from '../common/notify.ts';
import { Panel } from '../common/Panel.tsx';

export function askForReason(excluded: string, onSubmit: (reason: string) => Promise<unknown>): void {
  askText({
    title: `Exclude ${excluded}`,
    label: 'Reason',
    description: 'It is recorded, and stated in the methods text of every result that it affects.',
    action: 'Exclude',
    onSubmit,
  });
}

export function askToExclude(samples: string[]): void {
  askForReason(listOf(samples, 3), (reason) => call('project.excludeSamples', { samples, reason }));
}

export function Exclusions({ selected }: { selected: string[] }): ReactElement {
  const { exclusions, isTyped } = useProject();
  const included = selected.filter((name) => !exclusions.some(({ sample }) => sample === name));
  return (
    <Panel title="Excluded samples">
      {exclusions.map(({ sample, reason }) => (
        <div key={sample} className="list-item">
          <Text size="sm" flex={1} py={2} style={{ overflowWrap: 'anywhere' }}>
            {sample}
            <Text span display="block" size="xs" c="dimmed">
              {reason}
            </Text>
          </Text>
          <IconButton
            label={`Include ${sample} again`}
            icon={IconArrowBackUp}
            onClick={() => attempt(call('project.includeSample', { sample }))}
          />
        </div>
      ))}
      {included.length > 0 ? (
        <Button variant="default" my={4} onClick={() => askToExclude(included)}>
          Exclude {plural(included.length, 'sample')}…
        </Button>
      ) : (
        <Text size="xs" c="dimmed" mb={4}>
          To leave a sample out of every analysis,{' '}
          {isTyped ? 'right-click it in the sheet' : 'select its row under Samples'}.
        </Text>
      )}
    </Panel>
  );
}
