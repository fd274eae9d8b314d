import { levelsOf, SUBJECT, type Attribute, type Samples } from '../dataset.ts';
import { formatNumber } from '../../common/wording.ts';
import { isControlLevel, referenceFirst } from '../levels.ts';
import { oncePer } from '../remembered.ts';
import type { Constraint } from './group.ts';

export interface Suggestion {
  attribute: string;
  /** The likely reference comes first. */
  groups: { name: string; constraint: Constraint; size: number }[];
}

const MOST_LEVELS = 12;
const DESIGN_COLUMN =
  /group|arm\b|treat|condition|genotype|status|disease|diagnos[ie]s$|class|dose|phenotype/i;
const TECHNICAL_COLUMN = /batch|plate|lane|replicate|^run|^rep$/i;

export function byLevel(column: Attribute): Suggestion['groups'] {
  const { name, type, values } = column;
  return referenceFirst(column).map((level) => ({
    // "1" or "yes" says nothing on an axis without its column.
    name: type === 'numeric' || /^(yes|no|true|false|y|n)$/i.test(level) ? `${name} ${level}` : level,
    constraint: { kind: 'category', attribute: name, levels: [level] },
    size: values.filter((value) => value === level).length,
  }));
}

function atMedian({ name, values }: Attribute): Suggestion['groups'] {
  const numbers = Float64Array.from(values.filter(Boolean), Number).sort();
  const median = numbers[(numbers.length - 1) >> 1];
  const lower = numbers.findLastIndex((value) => value <= median) + 1;
  if (lower === numbers.length) return [];
  const shown = formatNumber(median, 6);
  return [
    {
      name: `${name} ≤ ${shown}`,
      constraint: { kind: 'range', attribute: name, min: null, max: median },
      size: lower,
    },
    {
      name: `${name} > ${shown}`,
      constraint: { kind: 'range', attribute: name, min: numbers[lower], max: null },
      size: numbers.length - lower,
    },
  ];
}

function groupsOf(attribute: Attribute): Suggestion['groups'] {
  const levels = levelsOf(attribute.values).length;
  const filled = attribute.values.filter(Boolean).length;
  if (levels <= MOST_LEVELS && levels * 1.5 <= filled) return byLevel(attribute);
  return attribute.type === 'numeric' && filled > 0 ? atMedian(attribute) : [];
}

const rememberedGroups = oncePer(groupsOf);

/** The metadata columns that split the samples into testable groups, likeliest design first. */
export function suggestGroups(samples: Samples): Suggestion[] {
  const rank = ({ attribute, groups }: Suggestion): number => {
    if (groups[0].constraint.kind === 'range') return 3;
    if (TECHNICAL_COLUMN.test(attribute)) return 2;
    return DESIGN_COLUMN.test(attribute) || isControlLevel(groups[0].name) ? 0 : 1;
  };
  return samples.attributes
    .filter((attribute) => attribute.name !== SUBJECT)
    .map((attribute) => ({ attribute: attribute.name, groups: rememberedGroups(attribute) }))
    .filter(({ groups }) => groups.filter(({ size }) => size >= 2).length >= 2)
    .sort((a, b) => rank(a) - rank(b));
}
