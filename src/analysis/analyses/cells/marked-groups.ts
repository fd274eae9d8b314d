/** Groups shown among all the cells, each with the genes that set it apart from the rest. */
import type { Compute } from '../../../common/compute.ts';
import { sharedInt32 } from '../../../study/dataset.ts';
import { refuse } from '../../../common/errors.ts';
import type { Expression } from '../../stats/single-cell/expression.ts';
import { findMarkers, type Marker } from '../../stats/single-cell/markers.ts';
import type { Quality } from '../../stats/single-cell/quality.ts';
import { subjectColumns } from '../../shared/single-cell/subjects.ts';
import { MOST_SERIES } from './atlas.ts';
import type { CellsInput } from './definition.ts';

export interface MarkedGroups {
  /** Per cell that passed the filters; one past the last group for the other cells. */
  groupOf: Int32Array;
  /** Per group. */
  markers: Marker[][];
  /** No subject has cells on both sides of a group's edge: the groups are conditions, and no kinds of cell. */
  followSubjects: boolean;
}

const remembered = new WeakMap<Expression, MarkedGroups>();

function followSubjects({ samples }: CellsInput, kept: readonly number[], groupOf: Int32Array): boolean {
  return subjectColumns(samples).some(({ values }) => {
    const lastGroup = new Map(kept.map((column, cell) => [values[column], groupOf[cell]]));
    return kept.every((column, cell) => lastGroup.get(values[column]) === groupOf[cell]);
  });
}

export async function markGroups(
  input: CellsInput,
  { expression, kept }: Quality,
  compute: Compute,
): Promise<MarkedGroups | undefined> {
  const { groups, parameters } = input;
  if (parameters.useGroups !== 'mark' || groups.length === 0) return undefined;
  if (groups.length > MOST_SERIES) refuse(`At most ${MOST_SERIES} groups can be marked. Choose fewer.`);
  const groupOf = sharedInt32(kept.length).fill(groups.length);
  const sizes = groups.map(({ name, members }, group) => {
    const cells = members.map((column) => expression.cellOf[column]).filter((cell) => cell >= 0);
    if (cells.length === 0)
      refuse(`No cell of “${name}” passed the filters. Loosen them, or choose another group.`);
    if (cells.length === kept.length)
      refuse(`“${name}” holds every cell, so none is left to set it against. Choose a smaller group.`);
    for (const cell of cells) groupOf[cell] = group;
    return cells.length;
  });
  const last = remembered.get(expression);
  const isSame = last?.groupOf.every((group, cell) => group === groupOf[cell]);
  if (isSame && last?.markers.length === groups.length) return last;

  const others = sizes.reduce((rest, size) => rest - size, kept.length);
  const { markers } = await findMarkers(
    { expression, clusterOf: groupOf, sizes: others > 0 ? [...sizes, others] : sizes },
    compute,
  );
  const marked = {
    groupOf,
    markers: markers.slice(0, groups.length),
    followSubjects: followSubjects(input, kept, groupOf),
  };
  remembered.set(expression, marked);
  return marked;
}
