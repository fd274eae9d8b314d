import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { chosenFor, datasetOfType } from '../../study/lookup.ts';
import { checkSteps } from '../../analysis/prepare/prepare-dataset.ts';
import { spellOutSteps, type StepId } from '../../analysis/base/steps.ts';
import { defaultSteps, type DefaultSteps } from '../../analysis/prepare/default-steps.ts';
import { parametersSchema, scaleSchema } from '../../workspace/schemas.ts';
import { defineMethod } from '../method.ts';
import { defaultStepsFor, preparedOf } from '../preparation.ts';

const dataType = z.string().optional();

export const PREPARATION_METHODS = {
  /** Replaces the steps of one data type. Steps that do not suit the data are stored too, and refused when used. */
  'preparation.set': defineMethod({
    input: z.object({
      dataType,
      steps: parametersSchema,
      /** Changes with the same key, such as the digits of one number, undo together. */
      mergeKey: z.string().optional(),
    }),
    entitlement: null,
    handle({ dataType, steps, mergeKey }, { session }) {
      const { study, project } = session;
      const dataset = datasetOfType(study, dataType);
      const checked = spellOutSteps(checkSteps(steps, dataset, study.samples));
      const others = Object.entries(project.preparations).filter(([type]) => type !== dataset.dataType);
      // Stars' own steps are not stored, so that they follow a change of scale or data.
      const own = isDeepStrictEqual(checked, defaultStepsFor(dataset))
        ? []
        : [[dataset.dataType, checked] as const];
      session.changeProject(
        { preparations: Object.fromEntries([...others, ...own]) },
        { label: 'change preparation', mergeKey },
      );
    },
  }),

  /** The steps that an analysis would get, and why. With `suggested`, Stars' own even where the user chose others. */
  'preparation.steps': defineMethod({
    input: z.object({
      dataType,
      scale: scaleSchema.optional(),
      analysis: z.string().optional(),
      suggested: z.boolean().default(false),
    }),
    entitlement: null,
    handle({ dataType, scale, analysis, suggested }, { session }): DefaultSteps {
      const stored = datasetOfType(session.study, dataType);
      const dataset = { ...stored, scale: scale ?? stored.scale };
      const chosen = suggested ? undefined : chosenFor(session.project.preparations, dataset.dataType);
      return chosen
        ? { text: 'As stored in the workspace.', steps: chosen }
        : { text: defaultSteps(dataset).text, steps: defaultStepsFor(dataset, analysis) };
    },
  }),

  /** Runs the stored steps, and says what each did. */
  'preparation.outcome': defineMethod({
    input: z.object({ dataType: z.string() }),
    entitlement: null,
    async handle({ dataType }, context): Promise<Partial<Record<StepId, string>>> {
      const { reports } = await preparedOf(dataType, context);
      return Object.fromEntries(reports.map(({ id, outcome }) => [id, outcome]));
    },
  }),
};
