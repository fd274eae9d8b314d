/** Each part of a column's meaning, as an option of every verb. */
import { Option } from 'commander';
import { CHOICE_VALUES } from '../engine/methods/import.ts';
import { DATE_ORDERS } from '../study/cells/dates.ts';
import type { ColumnChange } from '../study/edits.ts';
import {
  ATTRIBUTE_TYPES,
  BELOW_LIMIT_RULES,
  COLUMN_ROLES,
  type Meaning,
  type MeaningChange,
} from '../study/meaning.ts';
import { deriveOption } from './derive-option.ts';
import { pairs } from './pair-options.ts';

interface MeaningOption {
  flag: string;
  /** A shorter flag, for the verbs that have no other use for it. */
  alias?: string;
  value: string;
  help: string;
  allowed?: readonly string[];
  isList?: true;
  isNumber?: true;
}

type Field = Exclude<keyof Meaning, 'isQuantity'>;
export type MeaningOptions = Record<string, unknown>;

/** These say how a data file is laid out, and belong to its import. */
export const FILE_ROLES: readonly string[] = CHOICE_VALUES.roles.filter((role) => role !== 'subject');

const OPTIONS: Record<Field, MeaningOption> = {
  type: {
    flag: '--type-of',
    alias: '--type',
    value: 'type',
    help: `${ATTRIBUTE_TYPES.join(', ')}; numeric makes whole-number codes a slope`,
    allowed: ATTRIBUTE_TYPES,
  },
  label: { flag: '--label', value: 'text', help: 'what tables and figures call it' },
  unit: { flag: '--unit', value: 'text', help: 'such as mg/L' },
  levels: {
    flag: '--order',
    value: 'levels',
    help: 'lowest first, as in "Pain=None;Mild;Severe"',
    isList: true,
  },
  reference: { flag: '--reference-in', value: 'level', help: 'the level that the others are compared with' },
  missing: {
    flag: '--missing-in',
    value: 'codes',
    help: 'its codes for a missing value, as in "Age=-99;999"',
    isList: true,
  },
  real: {
    flag: '--real-in',
    value: 'values',
    help: 'values that only look like such codes, as in "Age=99"',
    isList: true,
  },
  detectionLimit: {
    flag: '--detection-limit-in',
    value: 'number',
    help: 'the limit for cells such as "<LOD"',
    isNumber: true,
  },
  belowLimit: {
    flag: '--below-limit-in',
    value: 'rule',
    help: `what stands in for a value below the limit: ${BELOW_LIMIT_RULES.join(', ')} (default: half)`,
    allowed: BELOW_LIMIT_RULES,
  },
  event: { flag: '--event-in', value: 'value', help: 'the value which says that the event happened' },
  role: {
    flag: '--role',
    value: 'role',
    help: `${COLUMN_ROLES.join(', ')}; of a data file's column, where #3 is the third: subject, ${FILE_ROLES.join(', ')}`,
    allowed: [...COLUMN_ROLES, ...FILE_ROLES],
  },
  dateOrder: {
    flag: '--date-order-in',
    value: 'order',
    help: DATE_ORDERS.join(' or '),
    allowed: DATE_ORDERS,
  },
};
const FIELDS = Object.keys(OPTIONS) as Field[];

/** `taken` are the verb's own flags. */
export function meaningOptions(taken: readonly (string | undefined)[] = []): Option[] {
  const stating = Object.values(OPTIONS).map(({ flag, alias, value, help, allowed }) => {
    const flags = alias && !taken.includes(alias) ? `${alias}, ${flag}` : flag;
    return pairs(new Option(`${flags} <column=${value}>`, help), allowed);
  });
  return [...stating, deriveOption()].map((option) =>
    option.helpGroup('What a column means (each may be repeated):'),
  );
}

export function meaningsOf(options: MeaningOptions): ColumnChange[] {
  const stated = new Map<string, MeaningChange>();
  for (const field of FIELDS) {
    const { flag, isList, isNumber } = OPTIONS[field];
    const given = (options[new Option(flag).attributeName()] ?? {}) as Record<string, string>;
    for (const [column, text] of Object.entries(given)) {
      if (field === 'role' && FILE_ROLES.includes(text)) continue;
      const value = isList ? text.split(';').map((item) => item.trim()) : isNumber ? Number(text) : text;
      stated.set(column, { ...stated.get(column), [field]: value });
    }
  }
  return Array.from(stated, ([column, meaning]) => ({
    column,
    meaning: meaning.levels ? { type: 'ordered', ...meaning } : meaning,
  }));
}

/** The options that state this, each with its value, such as `--role` and `Mouse=subject`. */
export function optionsStating({ column, meaning }: ColumnChange): [flag: string, value: string][] {
  const stated = meaning.isQuantity ? { type: 'numeric', ...meaning } : meaning;
  return FIELDS.filter((field) => (stated[field] ?? null) !== null).map((field) => [
    OPTIONS[field].flag,
    `${column}=${[stated[field]].flat().join(';')}`,
  ]);
}
