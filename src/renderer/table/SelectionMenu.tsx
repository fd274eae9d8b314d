import { Button, Menu } from '@mantine/core';
import { IconChevronDown } from '@tabler/icons-react';
import type { ReactElement } from 'react';
import { formatCount } from '../../common/wording.ts';
import { startAnalysis } from '../analysis/session.ts';
import { isOfCells, useProject } from '../bridge/view.ts';
import { attempt } from '../common/notify.ts';
import { askToExclude } from '../data/Exclusions.tsx';
import { askToMakeGroup } from '../groups/pick-group.ts';
import { askToSaveList, displaySymbols } from '../search/lists.ts';
import { NOTHING_SELECTED, type Linked } from './selection.ts';

export function SelectionMenu({ selection, onSelect, onCopy }: Linked & { onCopy(): void }): ReactElement {
  const { kind, names } = selection;
  const project = useProject();
  const hasTypes = project.datasets.length > 1;
  return (
    <Menu position="bottom-end">
      <Menu.Target>
        <Button variant="light" size="compact-xs" flex="none" rightSection={<IconChevronDown size={12} />}>
          {formatCount(names.length)} selected
        </Button>
      </Menu.Target>
      <Menu.Dropdown>
        <Menu.Item onClick={() => onSelect({ ...selection, from: 'area' })}>List only these</Menu.Item>
        <Menu.Item onClick={onCopy}>Copy their rows</Menu.Item>
        {kind === 'symbol' && (
          <>
            {!isOfCells(project) && (
              <Menu.Item onClick={() => attempt(displaySymbols(names))}>Chart them in Display</Menu.Item>
            )}
            {hasTypes && (
              <Menu.Item
                onClick={() =>
                  attempt(startAnalysis('cross-chart', { parameters: { find: names.join(', ') } }))
                }
              >
                Show in every data type
              </Menu.Item>
            )}
            <Menu.Item onClick={() => askToSaveList(names)}>Save as a list…</Menu.Item>
          </>
        )}
        {kind === 'sample' && (
          <>
            <Menu.Item onClick={() => askToMakeGroup(names)}>Make a group…</Menu.Item>
            <Menu.Item onClick={() => askToExclude(names)}>Exclude…</Menu.Item>
          </>
        )}
        <Menu.Divider />
        <Menu.Item onClick={() => onSelect(NOTHING_SELECTED)}>Clear the selection</Menu.Item>
      </Menu.Dropdown>
    </Menu>
  );
}
