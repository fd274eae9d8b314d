import { Menu } from '@mantine/core';
import type { ReactElement } from 'react';
import { configure } from '../bridge/changes.ts';
import { useProject } from '../bridge/view.ts';
import { attempt } from '../common/notify.ts';

function deleteList(name: string): void {
  attempt(configure(({ lists }) => ({ lists: lists.filter((list) => list.name !== name) }), 'delete list'));
}

export function DeleteListItems(): ReactElement[] {
  return useProject().configuration.lists.map(({ name }) => (
    <Menu.Item key={name} onClick={() => deleteList(name)}>
      Delete “{name}”
    </Menu.Item>
  ));
}
