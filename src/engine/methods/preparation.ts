import { z } from 'zod';
import { constraintsOf } from '../../study/groups/group.ts';
import { datasetOfType } from '../../study/lookup.ts';
import { checkSteps, preparedColumns } from '../../analysis/prepare/prepare-dataset.ts';
import { spellOutSteps, type StepId } from '../../analysis/base/steps.ts';
import { suggestSteps } from '../../analysis/prepare/suggest.ts';
import { refuseCells } from '../../study/sparse.ts';
import { parametersSchema, scaleSchema } from '../../workspace/schemas.ts';
import { defineMethod } from '../method.ts';
import { preparedOf } from '../preparation.ts';
import type { Session } from '../session.ts';

const dataType = z.string().optional();

/** The metadata column that every group of the project is a level of; '' if there is none. */
function conditionOf({ project }: Session): string {
  const constraints = project.configuration.groups.flatMap(constraintsOf);
  const names = new Set(
    constraints.map((constraint) => (constraint.kind === 'category' ? constraint.attribute : '')),
  );
  return names.size === 1 ? [...names][0] : '';
}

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
      session.changeProject(
        { preparations: { ...project.preparations, [dataset.dataType]: checked } },
        { label: 'change preparation', mergeKey },
      );
    },
  }),

  'preparation.suggest': defineMethod({
    input: z.object({ dataType, scale: scaleSchema.optional(), condition: z.string().optional() }),
    entitlement: null,
    handle({ dataType, scale, condition }, { session }) {
      const { study, project } = session;
      const dataset = datasetOfType(study, dataType);
      refuseCells(dataset, 'Preparation');
      const columns = preparedColumns(dataset, study.samples, project.exclusions);
      return suggestSteps(
        { ...dataset, scale: scale ?? dataset.scale },
        columns,
        condition ?? conditionOf(session),
      );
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
