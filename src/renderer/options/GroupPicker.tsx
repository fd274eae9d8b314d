import { Anchor, Button, Checkbox, Group, NativeSelect, Stack, Text } from '@mantine/core';
import { IconArrowsUpDown } from '@tabler/icons-react';
import type { ReactElement } from 'react';
import type { Definition } from '../../analysis/base/analysis.ts';
import { currentGroup } from '../../study/groups/current.ts';
import type { GroupDefinition } from '../../study/groups/group.ts';
import { useProject } from '../bridge/view.ts';
import { Dot } from '../common/Dot.tsx';
import { nameWithSize } from '../groups/overlaps.ts';

interface Props {
  limits: Definition['groups'];
  chosen: GroupDefinition[];
  within?: GroupDefinition;
  onChange(groups: GroupDefinition[]): void;
}

const MOST_TICKED_BY_HAND = 4;
const PAIR_LABELS = ['Reference group', 'Compared group'];

export function GroupPicker({
  limits: { min, max = Infinity },
  chosen,
  within,
  onChange,
}: Props): ReactElement | null {
  const project = useProject();
  const { groups } = project.configuration;
  const labelOf = (group: GroupDefinition): string =>
    nameWithSize(group, project, within && currentGroup(within, groups));
  if (max === 0 || (groups.length === 0 && min === 0)) return null;
  if (groups.length < min) {
    return (
      <Text size="xs" c="dimmed">
        This needs at least {min} groups. Add some under Groups, on the left.
      </Text>
    );
  }

  if (min === 2 && max === 2) {
    const choose = (place: number, id: string): void => {
      const group = groups.find((candidate) => candidate.id === id);
      const pair: (GroupDefinition | undefined)[] = [chosen[0], chosen[1]];
      // Taking the other side's group swaps the two.
      if (pair[1 - place]?.id === id) pair[1 - place] = pair[place];
      onChange(pair.with(place, group).filter((member) => member !== undefined));
    };
    return (
      <Stack gap={6}>
        {PAIR_LABELS.map((label, place) => (
          <NativeSelect
            key={label}
            label={label}
            leftSection={chosen[place] && <Dot colour={chosen[place].colour} />}
            data={[
              ...(chosen[place] ? [] : [{ value: '', label: 'Choose a group' }]),
              ...groups.map((group) => ({ value: group.id, label: labelOf(group) })),
            ]}
            value={chosen[place]?.id ?? ''}
            onChange={(event) => choose(place, event.currentTarget.value)}
          />
        ))}
        <Button
          variant="subtle"
          size="compact-xs"
          leftSection={<IconArrowsUpDown size={14} />}
          style={{ alignSelf: 'flex-start' }}
          onClick={() => onChange(chosen.toReversed())}
        >
          Swap
        </Button>
      </Stack>
    );
  }

  return (
    <Checkbox.Group
      size="xs"
      label="Groups"
      description={min === 0 && chosen.length === 0 ? 'With none chosen, every sample is used.' : undefined}
      inputWrapperOrder={['label', 'input', 'description']}
      value={chosen.map(({ id }) => id)}
      onChange={(ids) => onChange(groups.filter(({ id }) => ids.slice(-max).includes(id)))}
    >
      <Stack gap={6} m={-3} my={3} p={3} mah="26vh" style={{ overflowY: 'auto' }}>
        {groups.map((group) => (
          <Checkbox
            key={group.id}
            value={group.id}
            label={
              <Group component="span" gap={6} wrap="nowrap" style={{ overflowWrap: 'anywhere' }}>
                <Dot colour={group.colour} />
                {labelOf(group)}
              </Group>
            }
          />
        ))}
      </Stack>
      {groups.length > MOST_TICKED_BY_HAND && max === Infinity && (
        <Anchor component="button" size="xs" onClick={() => onChange(chosen.length > 0 ? [] : groups)}>
          {chosen.length > 0 ? 'Untick all' : 'Tick all'}
        </Anchor>
      )}
    </Checkbox.Group>
  );
}
