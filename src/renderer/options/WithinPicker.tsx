import { NativeSelect } from '@mantine/core';
import type { ReactElement } from 'react';
import { currentGroup } from '../../analysis/groups/current.ts';
import type { GroupDefinition } from '../../analysis/groups/group.ts';
import { formatCount } from '../../analysis/wording.ts';
import { useProject } from '../bridge/view.ts';
import { Dot } from '../common/Dot.tsx';

interface Props {
  chosen?: GroupDefinition;
  onChange(within: GroupDefinition | undefined): void;
}

export function WithinPicker({ chosen, onChange }: Props): ReactElement | null {
  const { configuration, groupStatus } = useProject();
  const { groups } = configuration;
  if (groups.length === 0 && !chosen) return null;
  const current = chosen && currentGroup(chosen, groups);
  return (
    <NativeSelect
      label="Within"
      leftSection={current && <Dot colour={current.colour} />}
      data={[
        { value: '', label: 'All cells' },
        ...groups.map(({ id, name }) => ({
          value: id,
          label: `${name} (${formatCount(groupStatus[id].members.length)})`,
        })),
        ...(chosen && !current ? [{ value: chosen.id, label: `${chosen.name} (removed)` }] : []),
      ]}
      value={(current ?? chosen)?.id ?? ''}
      onChange={(event) => onChange(groups.find(({ id }) => id === event.currentTarget.value))}
    />
  );
}
