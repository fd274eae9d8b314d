import { Menu, Text, Tooltip, UnstyledButton } from '@mantine/core';
import { IconAlertTriangle, IconCirclesRelation, IconPlus } from '@tabler/icons-react';
import type { ReactElement } from 'react';
import { withSuggestion } from '../../study/groups/add.ts';
import type { GroupDefinition } from '../../study/groups/group.ts';
import { formatCount } from '../../common/wording.ts';
import { configure } from '../bridge/changes.ts';
import { useProjectDetails } from '../bridge/lookups.ts';
import { useProject } from '../bridge/view.ts';
import { Dot } from '../common/Dot.tsx';
import { IconButton } from '../common/IconButton.tsx';
import { MoreMenu } from '../common/MoreMenu.tsx';
import { attempt } from '../common/notify.ts';
import { Panel } from '../common/Panel.tsx';
import { describeRules, describeSuggestion } from './captions.ts';
import { editGroup } from './GroupBuilder.tsx';
import { describeOverlaps } from './overlaps.ts';
import { useWords } from '../bridge/words.ts';

function changeGroups(edit: (now: GroupDefinition[]) => GroupDefinition[], label: string): void {
  attempt(configure(({ groups }) => ({ groups: edit(groups) }), label));
}

function moved(groups: GroupDefinition[], id: string, by: number): GroupDefinition[] {
  const from = groups.findIndex((group) => group.id === id);
  return from < 0 ? groups : groups.toSpliced(from, 1).toSpliced(Math.max(0, from + by), 0, groups[from]);
}

function GroupRow({ group }: { group: GroupDefinition }): ReactElement {
  const project = useProject();
  const { groups } = project.configuration;
  const index = groups.indexOf(group);
  const { members, problem } = project.groupStatus[group.id];
  const overlaps = describeOverlaps(group.id, members, project);
  const move = (by: number): void => changeGroups((now) => moved(now, group.id, by), 'move group');
  const remove = (): void => changeGroups((now) => now.filter(({ id }) => id !== group.id), 'delete group');
  return (
    <li className="list-item">
      <Dot colour={group.colour} />
      <Tooltip
        position="right"
        label={`${group.name}: ${describeRules(group)}. ${problem ?? overlaps ?? ''}`}
      >
        <UnstyledButton flex={1} miw={0} onClick={() => editGroup(group)}>
          <Text size="sm" lh={1.25} py={3} lineClamp={2} style={{ overflowWrap: 'anywhere' }}>
            {group.name}
          </Text>
        </UnstyledButton>
      </Tooltip>
      {problem && (
        <IconAlertTriangle size={14} color="var(--mantine-color-error)" role="img" title={problem} />
      )}
      {overlaps && (
        <IconCirclesRelation size={14} color="var(--mantine-color-dimmed)" role="img" title={overlaps} />
      )}
      <Text size="xs" c="dimmed" flex="none" miw={22} ta="right">
        {formatCount(members.length)}
      </Text>
      <MoreMenu label={`Actions on ${group.name}`}>
        <Menu.Item onClick={() => editGroup(group)}>Edit…</Menu.Item>
        <Menu.Item disabled={index === 0} onClick={() => move(-1)}>
          Move up
        </Menu.Item>
        <Menu.Item disabled={index === groups.length - 1} onClick={() => move(1)}>
          Move down
        </Menu.Item>
        <Menu.Item onClick={remove}>Delete</Menu.Item>
      </MoreMenu>
    </li>
  );
}

export function GroupList(): ReactElement {
  const words = useWords();
  const { groups } = useProject().configuration;
  const newId = (): string => crypto.randomUUID();
  const offers = (useProjectDetails()?.suggestions ?? []).filter(
    (suggestion) => withSuggestion(groups, suggestion, newId).length > groups.length,
  );
  const addMenu = (
    <Menu position="bottom-start">
      <Menu.Target>
        <IconButton label="Add groups" icon={IconPlus} />
      </Menu.Target>
      <Menu.Dropdown w={320} mah="70vh" style={{ overflowY: 'auto' }}>
        <Menu.Item onClick={() => editGroup()}>Build a group…</Menu.Item>
        {offers.length > 0 && <Menu.Label>{words('Suggested from the metadata')}</Menu.Label>}
        {offers.map((suggestion) => (
          <Menu.Item
            key={suggestion.attribute}
            onClick={() => changeGroups((now) => withSuggestion(now, suggestion, newId), 'add groups')}
          >
            {suggestion.attribute}
            <Text span size="xs" c="dimmed" lineClamp={2} style={{ overflowWrap: 'anywhere' }}>
              {describeSuggestion(suggestion)}
            </Text>
          </Menu.Item>
        ))}
        {groups.length > 0 && <Menu.Divider />}
        {groups.length > 0 && (
          <Menu.Item onClick={() => changeGroups(() => [], 'delete groups')}>Delete all groups</Menu.Item>
        )}
      </Menu.Dropdown>
    </Menu>
  );
  return (
    <Panel title="Groups" actions={addMenu}>
      {groups.length === 0 ? (
        <Text size="xs" c="dimmed" mb={4}>
          No groups yet. Press + to take suggested groups, or to build your own.
        </Text>
      ) : (
        <ul style={{ margin: 0, padding: 0 }}>
          {groups.map((group) => (
            <GroupRow key={group.id} group={group} />
          ))}
        </ul>
      )}
    </Panel>
  );
}
