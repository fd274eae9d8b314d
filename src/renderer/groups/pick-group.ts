import { unusedColour, unusedName } from '../../study/groups/add.ts';
import type { GroupDefinition } from '../../study/groups/group.ts';
import { refuse } from '../../common/errors.ts';
import { plural } from '../../common/wording.ts';
import { call } from '../bridge/call.ts';
import { configure } from '../bridge/changes.ts';
import { currentProject, isOfCells } from '../bridge/view.ts';
import { askText } from '../common/ask.tsx';

const groupsNow = (): GroupDefinition[] => currentProject()?.configuration.groups ?? [];

/** Asks for a name, and adds the selected samples or cells to the project as a group. */
export function askToMakeGroup(ids: string[], onMade?: (group: GroupDefinition) => void): void {
  const project = currentProject();
  const noun = project && isOfCells(project) ? 'cell' : 'sample';
  askText({
    title: `Make a group of ${plural(ids.length, noun)}`,
    label: 'Name',
    initial: unusedName('Selection', groupsNow()),
    action: 'Make the group',
    async onSubmit(name) {
      const group: GroupDefinition = {
        id: crypto.randomUUID(),
        name,
        colour: unusedColour(groupsNow()),
        allOf: [{ kind: 'picked', origin: 'selected by hand', ids }],
        anyOf: [],
      };
      // Such as the sums of a pseudobulk comparison.
      if ((await call('groups.try', group)).problem)
        refuse(`These are not ${noun}s of the data. Select some in another figure or table.`);
      await configure(({ groups }) => ({ groups: [...groups, group] }), 'add group');
      onMade?.(group);
    },
  });
}
