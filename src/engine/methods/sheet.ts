import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { listOf } from '../../common/wording.ts';
import { blockSchema, changedSheet, sheetChangeSchema } from '../../formats/typed/change.ts';
import { importOfSheet, readingOf } from '../../formats/typed/read.ts';
import { recognise } from '../../formats/typed/recognise.ts';
import { EMPTY_SHEET, type TypedSheet } from '../../formats/typed/sheet.ts';
import { understand } from '../../study/understand.ts';
import { EMPTY_CONFIGURATION, replaceById } from '../../workspace/document.ts';
import { addProject, destinationSchema } from '../add-project.ts';
import { followRequest } from '../editing/follow-names.ts';
import { defineMethod, noInput } from '../method.ts';
import { followSheet } from '../typed/follow.ts';
import { withSheetGroups } from '../typed/groups.ts';
import { sheetView, typedSheetOf } from '../typed/sheet-view.ts';

const UNDO_LABELS: Record<z.output<typeof sheetChangeSchema>['kind'], string> = {
  cells: 'edit cells',
  paste: 'paste',
  insert: 'insert',
  remove: 'delete',
  'first-row-as-headings': 'use the row as headings',
  'headings-as-first-row': 'use the headings as values',
  transpose: 'swap rows and columns',
  settings: 'describe the sheet',
};

const groupOf = (sheet: TypedSheet): string | undefined => readingOf(sheet).made.group;

export const SHEET_METHODS = {
  /** Starts a project from an empty sheet, or from a pasted block. Resolves to notes on how that was read. */
  'sheet.start': defineMethod({
    input: destinationSchema.extend({ block: blockSchema.default([]) }),
    entitlement: null,
    async handle({ block, ...destination }, context) {
      const { sheet, notes } = block.length > 0 ? recognise(block) : { sheet: EMPTY_SHEET, notes: [] };
      const data = importOfSheet(sheet);
      const configuration = withSheetGroups(
        EMPTY_CONFIGURATION,
        readingOf(EMPTY_SHEET),
        { samples: data.study.samples, group: groupOf(sheet) },
        sheet.layout === 'subjects',
      );
      await addProject(data, { folder: '', scales: {}, configuration }, destination, context);
      return notes;
    },
  }),

  'sheet.view': defineMethod({
    input: noInput,
    entitlement: null,
    handle: (_, { session }) => sheetView(session),
  }),

  /** One step that can be undone. Resolves to notes on what it did that the sheet does not show. */
  'sheet.change': defineMethod({
    input: z.object({ change: sheetChangeSchema }),
    entitlement: null,
    handle({ change }, { session }) {
      const before = typedSheetOf(session);
      const { sheet, notes } = changedSheet(before, change);
      if (isDeepStrictEqual(sheet, before)) return notes;
      const data = importOfSheet(sheet);
      const { ended, renaming, ...followed } = followSheet(session.project, before, sheet);
      const configuration = withSheetGroups(
        followed.configuration,
        { samples: session.study.samples, group: groupOf(before) },
        {
          samples: understand(data.study, followed.edits, followed.exclusions).samples,
          group: groupOf(sheet),
        },
        sheet.layout === 'subjects',
      );
      const { workspace, project } = session;
      const { projects, results } = workspace.document;
      const importId = workspace.addSheet(data);
      workspace.change(
        {
          projects: replaceById(projects, project.id, { ...followed, configuration, importId }),
          results: results.map((result) =>
            result.projectId === project.id
              ? { ...result, request: followRequest(result.request, renaming) }
              : result,
          ),
        },
        { label: UNDO_LABELS[change.kind] },
      );
      return ended.length === 0
        ? notes
        : [
            ...notes,
            `The exclusion of ${listOf(ended, 5)} has ended, since what it excluded was replaced or removed.`,
          ];
    },
  }),
};
