import type { Study } from '../study/dataset.ts';
import { StarsError } from '../common/errors.ts';
import type { Exclusion, GroupDefinition } from '../study/groups/group.ts';
import { membersOf } from '../study/groups/members.ts';

export interface GroupStatus {
  /** Without the excluded samples. */
  members: string[];
  excluded: number;
  /** Why the group cannot be formed on this data. */
  problem: string | null;
}

export function groupStatus(
  group: GroupDefinition,
  study: Study,
  exclusions: readonly Exclusion[],
): GroupStatus {
  try {
    const excluded = new Set(exclusions.map(({ sample }) => sample));
    const all = membersOf(group, study).map((sample) => study.samples.ids[sample]);
    const members = all.filter((id) => !excluded.has(id));
    return { members, excluded: all.length - members.length, problem: null };
  } catch (error) {
    if (!(error instanceof StarsError)) throw error;
    return { members: [], excluded: 0, problem: error.message };
  }
}
