import type { DateOrder } from './cells/dates.ts';

export const ATTRIBUTE_TYPES = ['numeric', 'ordered', 'category', 'date', 'text'] as const;
export type AttributeType = (typeof ATTRIBUTE_TYPES)[number];

/** `none` is an answer too: the column only looks like a subject or a batch. */
export const COLUMN_ROLES = [
  'subject',
  'batch',
  'covariate',
  'visit',
  'time',
  'event',
  'outcome',
  'none',
] as const;
export type ColumnRole = (typeof COLUMN_ROLES)[number];

/** What stands in for a value below the limit of detection. */
export const BELOW_LIMIT_RULES = ['half', 'limit', 'zero', 'missing'] as const;
export type BelowLimitRule = (typeof BELOW_LIMIT_RULES)[number];

/** What a column means. It is stated once, and every analysis reads it. What is absent is told from the values. */
export interface Meaning {
  type?: AttributeType;
  /** The user said that its numbers are amounts, so even a few whole ones are not codes. */
  isQuantity?: boolean;
  /** What tables and figures call it, such as a question's wording. */
  label?: string;
  unit?: string;
  /** In order, with those that no sample has. A value that is not among them, such as "Don't know", has no rank. */
  levels?: string[];
  /** The level that the others are compared with. */
  reference?: string;
  /** Codes for a missing value. */
  missing?: string[];
  /** Values that only look like such codes: an age of 99, or the region NA. */
  real?: string[];
  /** For cells such as "<LOD". One such as "<0.5" names its own. */
  detectionLimit?: number;
  /** Half the limit, unless stated. */
  belowLimit?: BelowLimitRule;
  role?: ColumnRole;
  /** The value which says that the event happened, or that the condition is present. */
  event?: string;
  dateOrder?: DateOrder;
}

/** Null takes back what was stated. */
export type MeaningChange = { [Key in keyof Meaning]?: Meaning[Key] | null };

export function withoutBlanks<Fields extends object>(fields: Fields): Fields {
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => (value ?? null) !== null)) as Fields;
}

export function meaningOf(column: Meaning): Meaning {
  return withoutBlanks({
    ...column,
    name: undefined,
    values: undefined,
    written: undefined,
    derivedFrom: undefined,
    logBase: undefined,
  });
}

/** To say that a column is numeric is to say that it holds amounts. */
export function changedMeaning(meaning: Meaning, change: MeaningChange): Meaning {
  const implied = change.type === undefined ? {} : { isQuantity: change.type === 'numeric' || null };
  const given = Object.entries(change).filter(([, value]) => value !== undefined);
  return withoutBlanks({ ...meaning, ...implied, ...Object.fromEntries(given) }) as Meaning;
}

/** What tables and figures call a column, such as "Weight (kg)". */
export function labelOf({ name, label = name, unit }: Meaning & { name: string }): string {
  return unit && !label.endsWith(`(${unit})`) ? `${label} (${unit})` : label;
}
