import type { Study } from '../dataset.ts';
import { attributeNamed, datasetOfType, symbolRow } from '../lookup.ts';
import { symbolValues } from '../sparse.ts';
import type { Constraint, GroupDefinition } from './group.ts';
import { pickedSamples } from './picked.ts';

type Test = (sample: number) => boolean;

function within(value: number, min: number | null, max: number | null): boolean {
  return value >= (min ?? -Infinity) && value <= (max ?? Infinity);
}

function testOf(constraint: Constraint, study: Study): Test {
  if (constraint.kind === 'picked') {
    const isListed = pickedSamples(constraint, study.samples);
    return (sample) => isListed[sample] === 1;
  }
  if (constraint.kind === 'symbol') {
    const dataset = datasetOfType(study, constraint.dataType);
    const values = symbolValues(dataset, symbolRow(dataset, constraint.symbol));
    return (sample) => within(values[sample], constraint.min, constraint.max);
  }
  const { values } = attributeNamed(study.samples, constraint.attribute);
  switch (constraint.kind) {
    case 'category':
      return (sample) => values[sample] !== '' && constraint.levels.includes(values[sample]);
    case 'range':
      return (sample) =>
        values[sample] !== '' && within(Number(values[sample]), constraint.min, constraint.max);
    case 'dates':
      return (sample) =>
        /^\d{4}-\d\d-\d\d$/.test(values[sample]) &&
        values[sample] >= (constraint.from ?? '0000') &&
        values[sample] <= (constraint.to ?? '9999-99');
  }
}

/** Refuses a group that names a column or symbol that the study does not have. */
export function membersOf(group: GroupDefinition, study: Study): number[] {
  const allOf = group.allOf.map((constraint) => testOf(constraint, study));
  const anyOf = group.anyOf.map((constraint) => testOf(constraint, study));
  return [...study.samples.ids.keys()].filter(
    (sample) =>
      allOf.every((holds) => holds(sample)) && (anyOf.length === 0 || anyOf.some((holds) => holds(sample))),
  );
}

/** The samples that are in more than one of the groups. */
export function sharedMembers(groups: readonly { members: readonly number[] }[]): number[] {
  const seen = new Set<number>();
  const shared = new Set<number>();
  for (const sample of groups.flatMap((group) => group.members))
    (seen.has(sample) ? shared : seen).add(sample);
  return [...shared].sort((a, b) => a - b);
}
