import type { Samples } from '../study/dataset.ts';
import { withRowIds } from '../study/edits.ts';
import { followRows } from '../study/follow-rows.ts';
import type { Constraint } from '../study/groups/group.ts';
import type { Project } from '../workspace/document.ts';

/** All that a project says about single rows, with the ids that they have in a new import. */
export function withRowsCarried(
  { exclusions, edits, configuration }: Project,
  before: Samples,
  after: Samples,
): Pick<Project, 'exclusions' | 'edits' | 'configuration'> {
  const idOf = followRows(before, after);
  const carried = (rule: Constraint): Constraint =>
    rule.kind === 'picked' ? { ...rule, ids: rule.ids.map(idOf) } : rule;
  return {
    exclusions: exclusions.map((exclusion) => ({ ...exclusion, sample: idOf(exclusion.sample) })),
    edits: withRowIds(edits, idOf),
    configuration: {
      ...configuration,
      groups: configuration.groups.map((group) => ({
        ...group,
        allOf: group.allOf.map(carried),
        anyOf: group.anyOf.map(carried),
      })),
    },
  };
}
