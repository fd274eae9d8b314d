import { Box, Group, Stack, Text, TextInput } from '@mantine/core';
import { useState, type ReactElement } from 'react';
import { unusedColour, unusedName } from '../../study/groups/add.ts';
import type { GroupDefinition } from '../../study/groups/group.ts';
import { listOf, plural } from '../../common/wording.ts';
import { configure } from '../bridge/changes.ts';
import { useEngine } from '../bridge/queries.ts';
import { useProject } from '../bridge/view.ts';
import { ColourField } from '../common/ColourField.tsx';
import { showDialog, type DialogProps } from '../common/dialogs.tsx';
import { ErrorText } from '../common/ErrorText.tsx';
import { FormDialog } from '../common/FormDialog.tsx';
import { describeRules } from './captions.ts';
import { ConstraintList } from './ConstraintList.tsx';
import { describeOverlaps } from './overlaps.ts';

const MOST_MEMBERS_SHOWN = 400;

function GroupBuilder({ edited, onClose }: { edited?: GroupDefinition } & DialogProps): ReactElement {
  const project = useProject();
  const { groups } = project.configuration;
  const [group, setGroup] = useState<GroupDefinition>(
    () => edited ?? { id: crypto.randomUUID(), name: '', colour: unusedColour(groups), allOf: [], anyOf: [] },
  );
  const edit = (change: Partial<GroupDefinition>): void => setGroup((earlier) => ({ ...earlier, ...change }));
  const { allOf, anyOf } = group;
  const { data: status, error } = useEngine('groups.try', { allOf, anyOf }, { keepPrevious: true });
  const proposedName = unusedName(
    describeRules(group),
    groups.filter(({ id }) => id !== group.id),
  );
  const problem = error?.message ?? status?.problem;

  function save(): Promise<void> {
    const named = { ...group, name: group.name.trim() || proposedName };
    return edited
      ? configure(
          (now) => ({ groups: now.groups.map((other) => (other.id === named.id ? named : other)) }),
          'edit group',
        )
      : configure((now) => ({ groups: [...now.groups, named] }), 'add group');
  }

  return (
    <FormDialog
      title={edited ? 'Edit the group' : 'Build a group'}
      action={edited ? 'Save' : 'Add the group'}
      size={900}
      isReady={!problem}
      onSubmit={save}
      onClose={onClose}
    >
      <Group align="stretch" wrap="nowrap" gap="lg" mih={330}>
        <Stack flex={1} miw={0} gap="md">
          <Group wrap="nowrap" gap="xs" align="flex-start">
            <TextInput
              data-autofocus
              flex={1}
              label="Name"
              placeholder={proposedName}
              value={group.name}
              onChange={(event) => edit({ name: event.currentTarget.value })}
            />
            <ColourField
              label="Colour"
              w={130}
              value={group.colour}
              onChange={(colour) => edit({ colour })}
            />
          </Group>
          <ConstraintList
            title="All of (dependent)"
            help="A sample must meet every one of these."
            constraints={allOf}
            onChange={(allOf) => edit({ allOf })}
          />
          <ConstraintList
            title="Any of (independent)"
            help="If there are any here, a sample must also meet at least one."
            constraints={anyOf}
            onChange={(anyOf) => edit({ anyOf })}
          />
        </Stack>
        <Stack
          w={220}
          flex="none"
          gap={6}
          p="sm"
          bg="var(--stars-surface)"
          bdrs="md"
          role="group"
          aria-label="Members"
        >
          <Text fw={600} role="status">
            {plural(status?.members.length ?? 0, 'sample')}
          </Text>
          <ErrorText>{problem}</ErrorText>
          {status && (
            <>
              {status.excluded > 0 && (
                <Text size="xs">Not counting {plural(status.excluded, 'excluded sample')}.</Text>
              )}
              <Text size="xs">{describeOverlaps(group.id, status.members, project)}</Text>
              <Box
                mah={240}
                fz="xs"
                c="dimmed"
                tabIndex={0}
                style={{ overflowY: 'auto', overflowWrap: 'anywhere' }}
              >
                {listOf(status.members, MOST_MEMBERS_SHOWN)}
              </Box>
            </>
          )}
        </Stack>
      </Group>
    </FormDialog>
  );
}

/** With no group, builds a new one. */
export function editGroup(group?: GroupDefinition): void {
  showDialog('group', (onClose) => <GroupBuilder edited={group} onClose={onClose} />);
}
