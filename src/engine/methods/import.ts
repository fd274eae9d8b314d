import { randomUUID } from 'node:crypto';
import { basename, resolve } from 'node:path';
import { z } from 'zod';
import { describeMisfits } from '../../study/fitting-edits.ts';
import { refuse } from '../../common/errors.ts';
import { DATA_ENDING } from '../../common/file-endings.ts';
import { followRows } from '../../study/follow-rows.ts';
import { withSuggestion } from '../../study/groups/add.ts';
import { suggestGroups, type Suggestion } from '../../study/groups/suggest.ts';
import { choicesSchema, type ImportChoices } from '../../formats/choices.ts';
import { readDataFolder } from '../../formats/data-folder.ts';
import type { Receipt } from '../../formats/receipt.ts';
import type { Survey } from '../../formats/survey.ts';
import { EMPTY_CONFIGURATION, type Import } from '../../workspace/document.ts';
import { scaleSchema } from '../../workspace/schemas.ts';
import { addProject, destinationSchema } from '../add-project.ts';
import { withRowsCarried } from '../carry-rows.ts';
import { defineMethod, noInput, pickedPath, type CallContext } from '../method.ts';
import { mismatchesOf } from '../mismatches.ts';
import { checksumOf, type Session } from '../session.ts';

// For the command, which may not import the formats layer.
export { CHOICE_VALUES } from '../../formats/choices.ts';

export interface ImportPreview {
  folder: string;
  name: string;
  receipt: Receipt;
  ofCells: boolean;
  suggestions: Suggestion[];
  /** How the files were understood. A refusal has as much of it as was known, in `details.survey`. */
  survey: Survey;
}

const scalesSchema = z.record(z.string(), scaleSchema).default({});

async function preview(
  folder: string,
  choices: ImportChoices | undefined,
  { session, compute, signal, progress }: CallContext,
): Promise<ImportPreview> {
  session.pendingImport = undefined;
  const { study, receipt, survey } = await readDataFolder(folder, compute, {
    choices,
    signal,
    onProgress: progress,
  });
  session.pendingImport = { folder: resolve(folder), study, receipt };
  return {
    folder: resolve(folder),
    name: basename(resolve(folder)).replace(DATA_ENDING, '').trim() || 'Project',
    receipt,
    ofCells: study.datasets.some(({ sparse }) => sparse),
    suggestions: suggestGroups(study.samples),
    survey,
  };
}

function pending(session: Session): Import & { folder: string } {
  return session.pendingImport ?? refuse('No folder has been read. Open a data folder first.');
}

export const IMPORT_METHODS = {
  /** Reads a folder, or one file, into memory. Nothing is written until the user accepts it. */
  'import.preview': defineMethod({
    input: z.object({ folder: pickedPath, choices: choicesSchema.optional() }),
    entitlement: null,
    handle: ({ folder, choices }, context) => preview(folder, choices, context),
  }),

  /** Reads the active project's folder, with the choices of its last import unless others are given. */
  'import.previewAgain': defineMethod({
    input: z.object({ choices: choicesSchema.optional() }),
    entitlement: null,
    handle({ choices }, context) {
      const { project, receipt } = context.session;
      if (context.session.typed)
        refuse(
          `“${project.name}” was typed or pasted, and has no files to import. Edit its sheet under Data.`,
        );
      // A workspace may come from anyone, so its choices are checked like a client's.
      return preview(project.folder, choices ?? choicesSchema.safeParse(receipt.choices).data, context);
    },
  }),

  /** Stands in for a folder where an analysis takes only lists of genes. `import.asProject` opens it. */
  'import.nothing': defineMethod({
    input: noInput,
    entitlement: null,
    handle(_, { session }) {
      session.pendingImport = {
        folder: '',
        study: { samples: { ids: [], attributes: [] }, datasets: [] },
        receipt: { files: [], datasets: [], entries: [] },
      };
    },
  }),

  'import.discard': defineMethod({
    input: noInput,
    entitlement: null,
    handle(_, { session }) {
      session.pendingImport = undefined;
    },
  }),

  'import.asProject': defineMethod({
    input: destinationSchema.extend({
      scales: scalesSchema,
      /** The metadata column whose suggested groups the project starts with. */
      groupsFrom: z.string().optional(),
    }),
    entitlement: null,
    async handle({ scales, groupsFrom, ...destination }, context) {
      const { session } = context;
      const { folder, study, receipt } = pending(session);
      const suggestion = suggestGroups(study.samples).find(({ attribute }) => attribute === groupsFrom);
      const groups = suggestion ? withSuggestion([], suggestion, randomUUID) : [];
      const configuration = { ...EMPTY_CONFIGURATION, groups };
      await addProject({ study, receipt }, { folder, scales, configuration }, destination, context);
      session.pendingImport = undefined;
    },
  }),

  /** Replaces the active project's data, and keeps its groups, exclusions, profile and results. */
  'import.asUpdate': defineMethod({
    input: z.object({ scales: scalesSchema }),
    entitlement: null,
    async handle({ scales }, { session, annotations, progress }) {
      const { folder, study, receipt } = pending(session);
      const { project, workspace } = session;
      const changed = checksumOf(receipt) !== checksumOf(session.receipt);
      const importId = changed
        ? await workspace.addImport({ study, receipt }, (fraction) =>
            progress('Saving the workspace', fraction),
          )
        : project.importId;
      if (session.project.id !== project.id)
        refuse(`“${project.name}” is no longer the open project. Import its folder again.`);
      const carried =
        changed && withRowsCarried(session.project, followRows(session.asRead.samples, study.samples));
      session.changeProject({ ...carried, folder, importId, scales }, { label: 'import again' });
      session.pendingImport = undefined;
      const lost = session.project.exclusions.filter(
        ({ sample }) => !session.study.samples.ids.includes(sample),
      );
      return {
        changed,
        mismatches: [
          ...mismatchesOf(project.configuration, session.study, annotations.library()),
          ...describeMisfits(session.understanding().misfits),
          ...lost.map(({ sample }) => `The excluded sample ${sample} is no longer in the metadata.`),
        ],
      };
    },
  }),
};
