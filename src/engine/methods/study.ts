/** Every edit is checked before anything changes, and is one step that can be undone. */
import { z } from 'zod';
import type { ColumnChange, Edits } from '../../study/edits.ts';
import { attributeNamed } from '../../study/lookup.ts';
import { newColumn } from '../../study/renaming.ts';
import { columnChangeSchema, placeSchema, reasonSchema } from '../../workspace/edits-schema.ts';
import { nameSchema } from '../../workspace/schemas.ts';
import { withExcluded, withoutCellEdits, withRows, withTyped } from '../editing/cells.ts';
import {
  refuseRawSymbols,
  refuseTakenName,
  withDerived,
  withExactNames,
  withLevelNames,
  withName,
  withStated,
} from '../editing/columns.ts';
import { commitEdits } from '../editing/commit.ts';
import { columnDetails, marksOf } from '../editing/marks.ts';
import { previewDerived } from '../editing/preview.ts';
import { editNameSchema, listEdits, without } from '../editing/take-back.ts';
import { defineMethod, noInput } from '../method.ts';
import type { Session } from '../session.ts';

const derivedSchema = z.object({ name: nameSchema, formula: z.string().trim() });
const places = z.array(placeSchema).min(1);

function isReordered({ meaning }: ColumnChange): boolean {
  return meaning.levels !== undefined || meaning.reference !== undefined;
}

function namesOf(session: Session, edits: Edits, changes: readonly ColumnChange[]): string[] {
  return changes.map(({ column }) => attributeNamed(session.studyWith(edits).samples, column).name);
}

export const STUDY_METHODS = {
  /** States what columns mean, and derives others. A derived column replaces one of its name. Resolves to notes on them. */
  'study.edit': defineMethod({
    input: z.object({
      meanings: z.array(columnChangeSchema).default([]),
      derived: z.array(derivedSchema).default([]),
    }),
    entitlement: null,
    handle({ meanings, derived }, { session }) {
      let { edits } = session.project;
      for (const column of derived)
        edits = withDerived(
          session,
          edits,
          column,
          edits.derived.find(({ name }) => name === column.name)?.name,
        );
      edits = withExactNames(session, withStated(session, edits, meanings));
      for (const { name } of derived) refuseRawSymbols(session, edits, name);
      commitEdits(session, edits, {
        label: derived.length > 0 ? 'derive a column' : 'change a column',
        columns: [...namesOf(session, edits, meanings), ...derived.map(({ name }) => name)],
        reordered: namesOf(session, edits, meanings.filter(isReordered)),
      });
      return session
        .understanding()
        .derivations.filter(({ name }) => derived.some((column) => column.name === name))
        .flatMap(({ name, notes }) => notes.map((note) => `${name}: ${note}`));
    },
  }),

  /** All that the column editor changes. The meaning names levels by their new names. */
  'study.editColumn': defineMethod({
    input: z.object({
      column: z.string(),
      name: nameSchema.optional(),
      levelNames: z.array(z.object({ from: z.string(), to: nameSchema })).default([]),
      meaning: columnChangeSchema.shape.meaning.default({}),
    }),
    entitlement: null,
    handle({ column, levelNames, meaning, ...input }, { session }) {
      const old = attributeNamed(session.study.samples, column).name;
      const { name = old } = input;
      const renamed = withName(
        session,
        withLevelNames(session, session.project.edits, old, levelNames),
        old,
        name,
      );
      const change = { column: name, meaning };
      commitEdits(session, withStated(session, renamed, [change]), {
        label: 'change a column',
        columns: [name],
        renamesLevels: levelNames.length > 0,
        reordered: isReordered(change) ? [name] : [],
      });
    },
  }),

  'study.derive': defineMethod({
    input: derivedSchema.extend({ replaces: z.string().optional() }),
    entitlement: null,
    handle({ replaces, ...column }, { session }) {
      const edits = withExactNames(session, withDerived(session, session.project.edits, column, replaces));
      refuseRawSymbols(session, edits, column.name);
      commitEdits(session, edits, {
        label: replaces === undefined ? 'derive a column' : 'change a formula',
        columns: [column.name],
      });
    },
  }),

  'study.previewDerived': defineMethod({
    input: z.object({ formula: z.string(), replaces: z.string().optional() }),
    entitlement: null,
    handle: ({ formula, replaces }, { session }) => previewDerived(session, formula, replaces),
  }),

  'study.type': defineMethod({
    input: z.object({ cells: z.array(placeSchema.extend({ text: z.string() })).min(1) }),
    entitlement: null,
    handle({ cells }, { session }) {
      commitEdits(session, withTyped(session, cells), {
        label: cells.length === 1 ? 'edit a cell' : 'edit cells',
      });
    },
  }),

  'study.exclude': defineMethod({
    input: z.object({ places, reason: reasonSchema }),
    entitlement: null,
    handle({ places, reason }, { session }) {
      commitEdits(session, withExcluded(session, places, reason), { label: 'exclude values' });
    },
  }),

  /** Takes back what was typed in these cells, their exclusion, or both. */
  'study.restore': defineMethod({
    input: z.object({ places, kinds: z.array(z.enum(['cells', 'excluded'])).default(['cells', 'excluded']) }),
    entitlement: null,
    handle({ places, kinds }, { session }) {
      const edits = kinds.reduce((left, kind) => withoutCellEdits(left, kind, places), session.project.edits);
      commitEdits(session, edits, { label: 'restore values' });
    },
  }),

  'study.addRows': defineMethod({
    input: z.object({ ids: z.array(nameSchema).min(1) }),
    entitlement: null,
    handle({ ids }, { session }) {
      commitEdits(session, withRows(session, ids), { label: ids.length === 1 ? 'add a row' : 'add rows' });
    },
  }),

  'study.addColumn': defineMethod({
    input: z.object({ name: nameSchema }),
    entitlement: null,
    handle({ name }, { session }) {
      const { edits } = session.project;
      refuseTakenName(session.study, name);
      commitEdits(
        session,
        { ...edits, addedColumns: [...edits.addedColumns, newColumn(edits, name)] },
        { label: 'add a column' },
      );
    },
  }),

  'study.marks': defineMethod({
    input: noInput,
    entitlement: null,
    handle: (_, { session }) => marksOf(session),
  }),

  'study.column': defineMethod({
    input: z.object({ column: z.string() }),
    entitlement: null,
    handle: ({ column }, { session }) => columnDetails(session, column),
  }),

  'study.listEdits': defineMethod({
    input: z.object({ most: z.number().int().positive() }),
    entitlement: null,
    handle({ most }, { session }) {
      const listed = listEdits(session);
      return { count: listed.length, edits: listed.slice(0, most) };
    },
  }),

  /** Also removes a derived or added column, or an added row. */
  'study.takeBack': defineMethod({
    input: z.object({ edit: editNameSchema }),
    entitlement: null,
    handle({ edit }, { session }) {
      commitEdits(session, without(session, session.project.edits, edit), {
        label: 'take back an edit',
        renamesLevels: edit.kind === 'level',
      });
    },
  }),
};
