import { NativeSelect } from '@mantine/core';
import type { ReactElement } from 'react';
import { currentGroup } from '../../study/groups/current.ts';
import type { GroupDefinition } from '../../study/groups/group.ts';
import { useProject } from '../bridge/view.ts';
import { Dot } from '../common/Dot.tsx';
import { nameWithSize } from '../groups/overlaps.ts';

interface Props {
  chosen?: GroupDefinition;
  onChange(within: GroupDefinition | undefined): void;
}

export function WithinPicker({ chosen, onChange }: Props): ReactElement | null {
  const project = useProject();
  const { groups } = project.configuration;
  if (groups.length === 0 && !chosen) return null;
  const current = chosen && currentGroup(chosen, groups);
  return (
    <NativeSelect
      label="Within"
      leftSection={current && <Dot colour={current.colour} />}
      data={[
        { value: '', label: project.datasets.some(({ ofCells }) => ofCells) ? 'All cells' : 'Everyone' },
        ...groups.map((group) => ({ value: group.id, label: nameWithSize(group, project) })),
        ...(chosen && !current ? [{ value: chosen.id, label: `${chosen.name} (removed)` }] : []),
      ]}
      value={(current ?? chosen)?.id ?? ''}
      onChange={(event) => onChange(groups.find(({ id }) => id === event.currentTarget.value))}
    />
  );
}
