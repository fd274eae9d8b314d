import { formatCount } from '../../common/wording.ts';
import type { Constraint, GroupDefinition } from './group.ts';

function describeBounds(name: string, low: string | number | null, high: string | number | null): string {
  if (low !== null && high !== null) return `${name} is from ${low} to ${high}`;
  if (low !== null) return `${name} ≥ ${low}`;
  return high !== null ? `${name} ≤ ${high}` : `${name} has a value`;
}

function describeConstraint(constraint: Constraint): string {
  switch (constraint.kind) {
    case 'category':
      return `${constraint.attribute} is ${constraint.levels.join(' or ')}`;
    case 'range':
      return describeBounds(constraint.attribute, constraint.min, constraint.max);
    case 'dates':
      return describeBounds(constraint.attribute, constraint.from, constraint.to);
    case 'picked':
      return `the ${formatCount(constraint.ids.length)} ${constraint.origin}`;
    case 'symbol': {
      const { symbol, dataType, min, max } = constraint;
      return describeBounds(dataType ? `${symbol} (${dataType})` : symbol, min, max);
    }
  }
}

/** Such as "Sex is F, and either Age ≥ 50 or Stage is III". */
export function describeGroup({ allOf, anyOf }: GroupDefinition): string {
  const parts = allOf.map(describeConstraint);
  if (anyOf.length > 0)
    parts.push(`${anyOf.length > 1 ? 'either ' : ''}${anyOf.map(describeConstraint).join(' or ')}`);
  return parts.join(', and ') || 'every sample';
}
