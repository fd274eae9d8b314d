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

export const placeSchema = z.strictObject({
  row: z.string(),
  column: z.string(),
  dataType: z.string().optional(),
});
export const reasonSchema = z.string().trim().min(1, 'give a reason, which goes into the methods text');

const cellEdit = placeSchema.extend({ was: z.string() });
const renaming = z.strictObject({ from: z.string(), to: z.string().min(1) });
const madeColumn = z.strictObject({ name: z.string().min(1), id: z.string().optional() });

export const editsSchema = z.strictObject({
  meanings: z.array(z.object({ column: z.string(), meaning: z.strictObject(MEANING).partial() })).default([]),
  renamedColumns: z.array(renaming).default([]),
  renamedLevels: z.array(renaming.extend({ column: z.string() })).default([]),
  addedRows: z.array(z.string().min(1)).default([]),
  addedColumns: z.array(madeColumn).default([]),
  cells: z.array(cellEdit.extend({ text: z.string() })).default([]),
  excluded: z.array(cellEdit.extend({ reason: reasonSchema })).default([]),
  derived: z.array(madeColumn.extend({ formula: z.string() })).default([]),
}) satisfies z.ZodType<Edits>;
