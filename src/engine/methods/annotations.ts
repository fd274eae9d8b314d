import { z } from 'zod';
import { convertAt } from '../../analysis/base/genes/find-ids.ts';
import { PUBLISHED, SPECIES } from '../../analysis/base/genes/pack.ts';
import { readIdFile } from '../../formats/annotations/id-file.ts';
import { readUserPack } from '../../formats/annotations/user-file.ts';
import { csvLines } from '../exports/delimited.ts';
import { defineMethod, noInput, pickedPath } from '../method.ts';

const species = z.enum(SPECIES);

export const ANNOTATION_METHODS = {
  /** The latest first. */
  'annotations.list': defineMethod({
    input: noInput,
    entitlement: null,
    handle: (_, { annotations }) => ({
      folder: annotations.folder,
      damaged: annotations.damagedFiles(),
      packs: annotations.packs().map(({ info }) => ({ ...info, isBundled: annotations.isBundled(info.key) })),
    }),
  }),

  'annotations.import': defineMethod({
    input: z.object({
      file: pickedPath,
      source: z.enum(['gmt', 'platform']),
      /** False to use it in this run alone. */
      keep: z.boolean().default(true),
    }),
    entitlement: null,
    async handle({ file, source, keep }, { annotations }) {
      const draft = await readUserPack(file, source);
      return keep ? annotations.add(draft) : annotations.hold(draft);
    },
  }),

  /** Asks the publisher for a whole file. Nothing about the user's genes is sent. */
  'annotations.download': defineMethod({
    input: z.object({ source: z.enum(PUBLISHED), species }),
    entitlement: null,
    async handle({ source, species }, context) {
      const { downloadPack } = await import('../annotations/download.ts');
      return downloadPack(source, species, context);
    },
  }),

  'annotations.remove': defineMethod({
    input: z.object({ key: z.string() }),
    entitlement: null,
    handle: ({ key }, { annotations }) => annotations.remove(key),
  }),

  /** Resolves to the lines of a CSV file. */
  'genes.convert': defineMethod({
    input: z.object({
      file: pickedPath,
      sheet: z.string().optional(),
      column: z.string().optional(),
      species: species.optional(),
    }),
    entitlement: null,
    async handle({ file, species, ...chosen }, { annotations }) {
      const library = annotations.library();
      const { tables, place } = await readIdFile(file, chosen, library);
      const { table, summary } = convertAt(tables, place, library, species);
      return { summary, lines: [...csvLines(table)] };
    },
  }),
};
