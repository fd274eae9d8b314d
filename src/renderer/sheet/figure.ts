/** From a typed sheet to its first figure. */
import { MOST_WITHOUT_HEAT_MAP } from '../../analysis/shared/explore/limits.ts';
import { listOf, plural } from '../../common/wording.ts';
import type { SheetView } from '../../engine/typed/sheet-view.ts';
import type { ProjectView } from '../../engine/view.ts';
import { startAnalysis } from '../analysis/session.ts';
import { call } from '../bridge/call.ts';
import { currentProject } from '../bridge/view.ts';
import { separateGroups } from '../groups/overlaps.ts';
import { displaySymbols } from '../search/lists.ts';
import { goTo } from '../shell/navigation.ts';

/** Such as "3 groups: Control (n = 6), …". */
export function describeSheet({ sheet, made, sameSubjects, uses }: SheetView, project: ProjectView): string {
  const { groupStatus, sampleCount } = project;
  const groups = separateGroups(project);
  if (sheet.layout === 'xy') {
    const columns = Map.groupBy(
      uses.filter(({ as }) => as === 'values'),
      ({ name }) => name,
    );
    const sizes = Array.from(
      columns,
      ([name, { length }]) =>
        `${plural(length, sameSubjects ? 'subject' : 'replicate')}${made.group ? ` of ${name}` : ''}`,
    );
    return `${plural(sampleCount, 'value')} against ${made.x}, in ${listOf(sizes, 6)}.`;
  }
  const sizes = listOf(
    groups.map(({ id, name }) => `${name} (n = ${groupStatus[id].members.length})`),
    6,
  );
  if (sheet.layout === 'groups') return `${sizes}${sameSubjects ? ', in the same subjects' : ''}.`;
  const variables = uses.filter(({ as }) => as === 'variable').length;
  return `${plural(sampleCount, 'row')} of ${plural(variables, 'variable')}${sizes && `, in the groups ${sizes}`}.`;
}

export async function showFigure(): Promise<void> {
  // Asked afresh: the click that got here may have just committed a new name.
  const { measurements, made } = await call('sheet.view', {});
  if (measurements.length === 0) return startAnalysis('table-one');
  if (made.measurement === undefined && currentProject()?.configuration.search) return goTo('display');
  return displaySymbols(measurements.slice(0, MOST_WITHOUT_HEAT_MAP));
}
