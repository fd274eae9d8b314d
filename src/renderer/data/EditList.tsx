import { Anchor, Text } from '@mantine/core';
import { IconArrowBackUp, IconPencil } from '@tabler/icons-react';
import { useState, type ReactElement } from 'react';
import { formatCount } from '../../common/wording.ts';
import type { ListedEdit } from '../../engine/editing/take-back.ts';
import { call } from '../bridge/call.ts';
import { useEngine } from '../bridge/queries.ts';
import { useProject } from '../bridge/view.ts';
import { IconButton } from '../common/IconButton.tsx';
import { attempt } from '../common/notify.ts';
import { Panel } from '../common/Panel.tsx';
import { askToDerive } from './DeriveDialog.tsx';

const AT_A_TIME = 50;

function Item({ name, title, detail, problem }: ListedEdit): ReactElement {
  const existing = useProject().edits.derived.find(
    (column) => name.kind === 'column' && column.name === name.column,
  );
  return (
    <div className="list-item" style={{ gap: 0 }}>
      <Text size="sm" flex={1} py={2} style={{ overflowWrap: 'anywhere' }}>
        {title}
        <Text span display="block" size="xs" c="dimmed" style={{ whiteSpace: 'pre-line' }}>
          {detail}
        </Text>
        {problem && (
          <Text span display="block" size="xs" c="var(--mantine-color-error)">
            {problem}
          </Text>
        )}
      </Text>
      {existing && (
        <IconButton
          label={`Change the formula of ${title}`}
          icon={IconPencil}
          onClick={() => askToDerive({ existing })}
        />
      )}
      <IconButton
        label={`Take back: ${title}`}
        icon={IconArrowBackUp}
        onClick={() => attempt(call('study.takeBack', { edit: name }))}
      />
    </div>
  );
}

/** Every edit of the project, each of which can be taken back. With no `hint`, it is hidden while there is none. */
export function EditList({ hint }: { hint?: string }): ReactElement | null {
  const [most, setMost] = useState(AT_A_TIME);
  const { edits = [], count = 0 } = useEngine('study.listEdits', { most }, { keepPrevious: true }).data ?? {};
  if (count === 0 && !hint) return null;
  return (
    <Panel title="Edits">
      {edits.map((edit) => (
        <Item key={JSON.stringify(edit.name)} {...edit} />
      ))}
      {count > edits.length && (
        <Anchor component="button" size="xs" ta="left" onClick={() => setMost(most + 4 * AT_A_TIME)}>
          Show more of the other {formatCount(count - edits.length)}
        </Anchor>
      )}
      {count === 0 && (
        <Text size="xs" c="dimmed" mb={4}>
          {hint}
        </Text>
      )}
    </Panel>
  );
}
