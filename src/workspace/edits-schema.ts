import { z } from 'zod';
import { DATE_ORDERS } from '../study/cells/dates.ts';
import type { ColumnChange, Edits } from '../study/edits.ts';
import { ATTRIBUTE_TYPES, BELOW_LIMIT_RULES, COLUMN_ROLES, type Meaning } from '../study/meaning.ts';

const MEANING = {
  type: z.enum(ATTRIBUTE_TYPES),
  isQuantity: z.boolean(),
  label: z.string(),
  unit: z.string(),
  levels: z.array(z.string()),
  reference: z.string(),
  missing: z.array(z.string()),
  real: z.array(z.string()),
  detectionLimit: z.number().positive(),
  belowLimit: z.enum(BELOW_LIMIT_RULES),
  role: z.enum(COLUMN_ROLES),
  event: z.string(),
  dateOrder: z.enum(DATE_ORDERS),
} satisfies { [Key in keyof Meaning]-?: z.ZodType<Meaning[Key]> };

const revocable = Object.fromEntries(
  Object.entries(MEANING).map(([key, field]) => [key, field.nullable()]),
) as {
  [Key in keyof typeof MEANING]: z.ZodNullable<(typeof MEANING)[Key]>;
};

export const columnChangeSchema = z.object({
  column: z.string(),
  meaning: z.strictObject(revocable).partial(),
}) satisfies z.ZodType<ColumnChange>;

export const editsSchema = z.strictObject({
  meanings: z.array(z.object({ column: z.string(), meaning: z.strictObject(MEANING).partial() })).default([]),
}) satisfies z.ZodType<Edits>;
