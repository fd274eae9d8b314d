import { Option } from 'commander';
import type { Definition } from '../analysis/base/analysis.ts';
import { refuse } from '../common/errors.ts';
import type { GroupDefinition } from '../study/groups/group.ts';
import { indexOfName } from '../study/lookup.ts';
import { listOf } from '../common/wording.ts';
import type { ProjectView } from '../engine/view.ts';
import type { Call } from './terminal.ts';

export interface GroupOptions {
  by?: string;
  a?: string;
  b?: string;
  levels?: string[];
  dropShared?: boolean;
  design?: 'none';
}

export function groupOptions({ groups: { min, max } }: Definition): Option[] {
  if (max === 0) return [];
  const saved = 'a value of the --by column; without --by, a group saved in the workspace';
  const pair = [
    new Option('--a <level>', `the reference group: ${saved}`),
    new Option('--b <level>', 'the group compared with it'),
  ];
  const levels = new Option(
    '--levels <levels...>',
    `only these groups, in this order: each ${saved}`,
  ).conflicts(['a', 'b']);
  return [
    new Option('--by <column>', 'the metadata column that holds the groups'),
    ...(min === 2 && max === 2
      ? pair.map((option) => option.makeOptionMandatory())
      : max === 1
        ? [levels]
        : [levels, ...pair]),
    new Option('--drop-shared', 'leave out samples that are in more than one of the groups'),
  ];
}

export async function chooseGroups(
  call: Call,
  definition: Definition,
  project: ProjectView,
  options: GroupOptions,
): Promise<GroupDefinition[]> {
  const { by, a, b } = options;
  if ((a === undefined) !== (b === undefined)) refuse('--a and --b go together. Give both.');
  const levels = a !== undefined && b !== undefined ? [a, b] : options.levels;
  if (by !== undefined)
    return call('groups.fromColumn', { column: by, levels, asListed: options.design === 'none' });

  const { groups } = project.configuration;
  if (groups.length === 0 ? levels || definition.groups.min > 0 : !levels && definition.groups.min > 0) {
    const { attributes } = await call('project.details', {});
    refuse(
      `Say which metadata column holds the groups with --by. The columns are ${listOf(
        attributes.map(({ name }) => name),
        20,
      )}.`,
    );
  }
  const names = groups.map(({ name }) => name);
  return (levels ?? []).map(
    (name) =>
      groups[indexOfName(names, name)] ??
      refuse(
        `The project has no group “${name}”; it has ${listOf(names, 20)}. For a value of a metadata column, add --by COLUMN.`,
      ),
  );
}
