import { withRowIds } from '../study/edits.ts';
import type { Constraint } from '../study/groups/group.ts';
import type { Project } from '../workspace/document.ts';

/** All that a project says about single rows, with the ids that they have now. A row that has none is forgotten. */
export function withRowsCarried(
  { exclusions, edits, configuration }: Project,
  newId: (id: string) => string | undefined,
): Pick<Project, 'exclusions' | 'edits' | 'configuration'> {
  const isKept = (id: string): boolean => newId(id) !== undefined;
  const idOf = (id: string): string => newId(id) ?? id;
  const carried = (rule: Constraint): Constraint =>
    rule.kind === 'picked' ? { ...rule, ids: rule.ids.filter(isKept).map(idOf) } : rule;
  const cells = edits.cells.filter(({ row }) => isKept(row));
  const excluded = edits.excluded.filter(({ row }) => isKept(row));
  return {
    exclusions: exclusions
      .filter(({ sample }) => isKept(sample))
      .map((exclusion) => ({ ...exclusion, sample: idOf(exclusion.sample) })),
    edits: withRowIds({ ...edits, cells, excluded }, idOf),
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
