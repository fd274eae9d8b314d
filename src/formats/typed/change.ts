/** The changes that a user makes to a typed sheet. Places are positions, and may lie past its edge. */
import { z } from 'zod';
import { isNumber } from '../../study/cells/numbers.ts';
import { isWord } from './numbers.ts';
import { recognise, recogniseFrame, transposed, type Recognised } from './recognise.ts';
import { headingsOf, isBlank, LAYOUTS, requireFit, SHEET_LIMITS, type TypedSheet } from './sheet.ts';

const index = z.number().int().nonnegative();
const text = z
  .string()
  .trim()
  .max(SHEET_LIMITS.cellLength, `a cell holds up to ${SHEET_LIMITS.cellLength} characters`);
const axis = z.enum(['rows', 'columns']);
const HEADING = -1;

export const blockSchema = z.array(z.array(text));

export const sheetChangeSchema = z.discriminatedUnion('kind', [
  /** Row −1 holds the headings. */
  z.object({
    kind: z.literal('cells'),
    cells: z.array(z.object({ row: z.number().int().min(HEADING), column: index, text })),
  }),
  /** Into a blank sheet, or with `replaces`, the block is recognised, in `layout` if the user chose one. */
  z.object({
    kind: z.literal('paste'),
    block: blockSchema,
    row: z.number().int().min(HEADING).default(0),
    column: index.default(0),
    replaces: z.boolean().default(false),
    layout: z.enum(LAYOUTS).optional(),
  }),
  z.object({ kind: z.literal('insert'), axis, at: index, count: index }),
  z.object({ kind: z.literal('remove'), axis, at: index, count: index }),
  z.object({ kind: z.literal('first-row-as-headings') }),
  z.object({ kind: z.literal('headings-as-first-row') }),
  z.object({ kind: z.literal('transpose') }),
  z.object({
    kind: z.literal('settings'),
    settings: z
      .object({
        layout: z.enum(LAYOUTS),
        measurement: text,
        unit: text,
        hasLabels: z.boolean(),
        sameSubjects: z.boolean(),
        hasNoHeadings: z.boolean(),
        decimal: z.enum(['point', 'comma']),
      })
      .partial(),
  }),
]);

export type SheetChange = z.input<typeof sheetChangeSchema>;
type Change = z.output<typeof sheetChangeSchema>;
type Of<Kind> = Extract<Change, { kind: Kind }>;

function inserted(sheet: TypedSheet, { axis, at, count }: Omit<Of<'insert'>, 'kind'>): TypedSheet {
  const { rows, columns, nextId } = sheet;
  if (count <= 0) return sheet;
  requireFit(rows.length + (axis === 'rows' ? count : 0), columns.length + (axis === 'columns' ? count : 0));
  const ids = Array.from({ length: count }, (_, offset) => nextId + offset);
  const grown = { ...sheet, nextId: nextId + count };
  if (axis === 'rows')
    return {
      ...grown,
      rows: rows.toSpliced(at, 0, ...ids.map((id) => ({ id, cells: columns.map(() => '') }))),
    };
  return {
    ...grown,
    columns: columns.toSpliced(at, 0, ...ids.map((id) => ({ id, heading: '' }))),
    rows: rows.map(({ id, cells }) => ({ id, cells: cells.toSpliced(at, 0, ...ids.map(() => '')) })),
  };
}

function removed(sheet: TypedSheet, { axis, at, count }: Omit<Of<'remove'>, 'kind'>): TypedSheet {
  if (axis === 'rows') return { ...sheet, rows: sheet.rows.toSpliced(at, count) };
  return {
    ...sheet,
    hasLabels: sheet.hasLabels && at > 0,
    columns: sheet.columns.toSpliced(at, count),
    rows: sheet.rows.map(({ id, cells }) => ({ id, cells: cells.toSpliced(at, count) })),
  };
}

function withCells(sheet: TypedSheet, changes: Of<'cells'>['cells']): TypedSheet {
  let [height, width] = [sheet.rows.length, sheet.columns.length];
  for (const { row, column, text } of changes)
    if (text) [height, width] = [Math.max(height, row + 1), Math.max(width, column + 1)];
  requireFit(height, width);
  const wider = inserted(sheet, { axis: 'columns', at: width, count: width - sheet.columns.length });
  const grown = inserted(wider, { axis: 'rows', at: height, count: height - sheet.rows.length });
  const columns = grown.columns.map((column) => ({ ...column }));
  const rows = grown.rows.map(({ id, cells }) => ({ id, cells: [...cells] }));
  for (const { row, column, text } of changes) {
    if (row >= height || column >= width) continue;
    if (row === HEADING) columns[column].heading = text;
    else rows[row].cells[column] = text;
  }
  return { ...grown, columns, rows };
}

/** At the top of columns that have no headings, a block's own go there, and its numbers never do. */
function pasted(sheet: TypedSheet, { block, row, column }: Of<'paste'>): TypedSheet {
  const [top = [], second = []] = block;
  const isAtTop =
    row <= 0 &&
    second.some(isNumber) &&
    !headingsOf(sheet)
      .slice(column, column + top.length)
      .some(Boolean);
  const hasHeadings = top.some(isWord) && !top.some(isNumber);
  const start = !isAtTop ? row : hasHeadings ? HEADING : top.some(isWord) ? row : 0;
  return withCells(
    sheet,
    block.flatMap((cells, down) =>
      cells.map((text, across) => ({ row: start + down, column: column + across, text })),
    ),
  );
}

/** Nothing in a new table is a row or a column of the old one. */
function inPlaceOf(old: TypedSheet, { sheet, notes }: Recognised): Recognised {
  const later = <Item extends { id: number }>(item: Item): Item => ({ ...item, id: item.id + old.nextId });
  const { measurement, unit } = sheet.measurement ? sheet : old;
  return {
    notes,
    sheet: {
      ...sheet,
      measurement,
      unit: sheet.unit || unit,
      columns: sheet.columns.map(later),
      rows: sheet.rows.map(later),
      nextId: sheet.nextId + old.nextId,
    },
  };
}

function edited(sheet: TypedSheet, change: Exclude<Change, { kind: 'transpose' }>): TypedSheet {
  const inRow = (row: number, texts: readonly string[]): Of<'cells'>['cells'] =>
    texts.map((text, column) => ({ row, column, text }));
  switch (change.kind) {
    case 'cells':
      return withCells(sheet, change.cells);
    case 'paste':
      return pasted(sheet, change);
    case 'insert':
      return inserted(sheet, change);
    case 'remove':
      return removed(sheet, change);
    case 'first-row-as-headings':
      return removed(withCells(sheet, inRow(HEADING, sheet.rows[0]?.cells ?? [])), {
        axis: 'rows',
        at: 0,
        count: 1,
      });
    case 'headings-as-first-row': {
      const headings = headingsOf(sheet);
      const lower = inserted({ ...sheet, hasNoHeadings: true }, { axis: 'rows', at: 0, count: 1 });
      return withCells(lower, [
        ...inRow(0, headings),
        ...inRow(
          HEADING,
          headings.map(() => ''),
        ),
      ]);
    }
    case 'settings': {
      // What "the same subjects" means depends on the layout.
      const isRelaid = (change.settings.layout ?? sheet.layout) !== sheet.layout;
      const hasLabels = isRelaid
        ? sheet.hasLabels || sheet.layout === 'xy' || sheet.rows.some(({ cells }) => isWord(cells[0] ?? ''))
        : sheet.hasLabels;
      return {
        ...sheet,
        ...(isRelaid && { sameSubjects: undefined }),
        hasLabels: hasLabels && !isBlank(sheet),
        ...change.settings,
      };
    }
  }
}

export function changedSheet(sheet: TypedSheet, change: Change): Recognised {
  if (change.kind === 'paste' && (change.replaces || isBlank(sheet)))
    return inPlaceOf(sheet, recognise(change.block, change.layout));
  if (change.kind !== 'transpose') return { sheet: edited(sheet, change), notes: [] };
  if (isBlank(sheet)) return { sheet, notes: [] };
  const frame = { titles: [], headings: headingsOf(sheet), rows: sheet.rows.map(({ cells }) => cells) };
  return inPlaceOf(sheet, recogniseFrame(transposed(frame)));
}
