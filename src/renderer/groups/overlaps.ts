import type { GroupDefinition } from '../../study/groups/group.ts';
import { formatCount, listOf } from '../../common/wording.ts';
import type { ProjectView } from '../../engine/view.ts';

function sharedCount(members: ReadonlySet<string>, group: GroupDefinition, project: ProjectView): number {
  return project.groupStatus[group.id].members.filter((sample) => members.has(sample)).length;
}

/** Such as "Treated (12)". With `within`, only the members that it also has are counted. */
export function nameWithSize(group: GroupDefinition, project: ProjectView, within?: GroupDefinition): string {
  const inside = within && new Set(project.groupStatus[within.id].members);
  const size = inside ? sharedCount(inside, group, project) : project.groupStatus[group.id].members.length;
  return `${group.name} (${formatCount(size)})`;
}

/** Such as "Shares samples with Female (12) and Old (3)."; null where it shares none. */
export function describeOverlaps(
  id: string,
  members: readonly string[],
  project: ProjectView,
): string | null {
  const own = new Set(members);
  const shared = project.configuration.groups
    .filter((group) => group.id !== id)
    .map((group) => ({ name: group.name, count: sharedCount(own, group, project) }))
    .filter(({ count }) => count > 0)
    .map(({ name, count }) => `${name} (${formatCount(count)})`);
  return shared.length > 0 ? `Shares samples with ${listOf(shared)}.` : null;
}

/** The groups to start from: in order, those that share no sample with one already taken. */
export function separateGroups(project: ProjectView, fewestMembers = 1): GroupDefinition[] {
  const taken = new Set<string>();
  return project.configuration.groups.filter((group) => {
    const { members } = project.groupStatus[group.id];
    if (members.length < fewestMembers || sharedCount(taken, group, project) > 0) return false;
    for (const sample of members) taken.add(sample);
    return true;
  });
}
