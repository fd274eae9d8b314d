/** Groups whose members are listed by name: cells in a lasso or a cluster, or samples selected in a figure. */
import type { Samples } from '../dataset.ts';
import { refuse } from '../../common/errors.ts';
import { formatCount, listOf } from '../../common/wording.ts';
import { constraintsOf, type GroupDefinition, type Picked } from './group.ts';

interface Found {
  /** 1 for each sample that is listed. */
  isListed: Uint8Array;
  absent: string[];
}

/** Every change to a workspace asks again for the members of every group, among up to 500,000 cells. */
const columnsByIds = new WeakMap<readonly string[], Map<string, number>>();
const found = new WeakMap<Picked, Found & { among: readonly string[] }>();

export function findPicked(picked: Picked, { ids }: Samples): Found {
  const known = found.get(picked);
  if (known?.among === ids) return known;
  const columns = columnsByIds.get(ids) ?? new Map(ids.map((id, column) => [id, column]));
  columnsByIds.set(ids, columns);
  const made = { among: ids, isListed: new Uint8Array(ids.length), absent: [] as string[] };
  for (const id of picked.ids) {
    const column = columns.get(id);
    if (column === undefined) made.absent.push(id);
    else made.isListed[column] = 1;
  }
  found.set(picked, made);
  return made;
}

export function describeAbsent({ ids }: Picked, absent: readonly string[]): string {
  return `This data lacks ${formatCount(absent.length)} of the ${formatCount(ids.length)} that were picked by name (${listOf(absent, 3)}).`;
}

/** Unrelated runs share some barcodes by chance, so a list that mostly fails is not about these cells. */
export function pickedSamples(picked: Picked, samples: Samples): Uint8Array {
  const { isListed, absent } = findPicked(picked, samples);
  if (2 * absent.length > picked.ids.length)
    refuse(`${describeAbsent(picked, absent)} Pick the members again in this data.`);
  return isListed;
}

export function pickedIn(group: GroupDefinition): Picked[] {
  return constraintsOf(group).filter((constraint) => constraint.kind === 'picked');
}

export function haveSameIds({ ids }: Picked, other: Picked): boolean {
  return ids.length === other.ids.length && ids.every((id, index) => id === other.ids[index]);
}

/** Whether the groups are told apart by what was picked, and do not just share one list. */
export function differByPicking(groups: readonly GroupDefinition[]): boolean {
  const lists = groups.map(pickedIn);
  return lists.flat().some((picked) => !lists.every((own) => own.some((one) => haveSameIds(one, picked))));
}
