import type { GroupDefinition } from './group.ts';

/** What a group has become: by id; else by name, for one that was deleted and made again, or came with a profile. */
export function currentGroup(
  group: GroupDefinition,
  groups: readonly GroupDefinition[],
): GroupDefinition | undefined {
  return groups.find(({ id }) => id === group.id) ?? groups.find(({ name }) => name === group.name);
}

/** Without those that are gone. */
export function currentGroups(
  earlier: readonly GroupDefinition[],
  groups: readonly GroupDefinition[],
): GroupDefinition[] {
  return earlier.flatMap((group) => currentGroup(group, groups) ?? []);
}
