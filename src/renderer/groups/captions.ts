/** Terse enough for a row of a list. The sentences for methods and exports are in `study/groups/describe.ts`. */
import type { Constraint, GroupDefinition } from '../../study/groups/group.ts';
import type { Suggestion } from '../../study/groups/suggest.ts';
import { formatCount } from '../../common/wording.ts';

export function describeSuggestion({ groups }: Suggestion): string {
  return groups.map(({ name, size }) => `${name} (${formatCount(size)})`).join(', ');
}

function describeRange(name: string, min: number | string | null, max: number | string | null): string {
  if (min !== null && max !== null) return `${name} ${min} to ${max}`;
  if (min === null && max === null) return `${name} recorded`;
  return min === null ? `${name} ≤ ${max}` : `${name} ≥ ${min}`;
}

function describeConstraint(constraint: Constraint): string {
  switch (constraint.kind) {
    case 'category':
      return `${constraint.attribute} ${constraint.levels.join(' or ')}`;
    case 'range':
      return describeRange(constraint.attribute, constraint.min, constraint.max);
    case 'dates':
      return describeRange(constraint.attribute, constraint.from, constraint.to);
    case 'picked':
      return `${formatCount(constraint.ids.length)} picked`;
    case 'symbol':
      return describeRange(constraint.symbol, constraint.min, constraint.max);
  }
}

export function describeRules({ allOf, anyOf }: Pick<GroupDefinition, 'allOf' | 'anyOf'>): string {
  const any = anyOf.map(describeConstraint).join(' or ');
  const parts = [...allOf.map(describeConstraint), ...(any ? [allOf.length > 0 ? `(${any})` : any] : [])];
  return parts.join(', ') || 'All samples';
}
