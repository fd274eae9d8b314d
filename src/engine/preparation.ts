import type { Study } from '../study/dataset.ts';
import { datasetOfType } from '../study/lookup.ts';
import type { ParameterValues } from '../analysis/base/parameters.ts';
import { prepareDataset } from '../analysis/prepare/prepare-dataset.ts';
import type { Prepared } from '../analysis/base/prepared.ts';
import type { AnalysisRequest } from '../analysis/base/request.ts';
import type { Project } from '../workspace/document.ts';
import type { CallContext } from './method.ts';
import type { Session } from './session.ts';

/** The steps that the active project holds for one of its data types. */
export function storedSteps({ project, study }: Session, dataType: string | undefined): ParameterValues {
  return project.preparations[datasetOfType(study, dataType).dataType] ?? {};
}

/** The scale and steps that a project holds for every data type but one. */
export function otherTypesOf(
  { preparations }: Project,
  study: Study,
  chosen: string | undefined,
): AnalysisRequest['otherTypes'] {
  return study.datasets
    .filter(({ dataType }) => dataType !== chosen)
    .map(({ dataType, scale }) => ({ dataType, scale, preparation: preparations[dataType] ?? {} }));
}

/** The active project's data after all its steps, batch removal included. */
export function preparedOf(dataType: string, { session, compute }: CallContext): Promise<Prepared> {
  const { study, project } = session;
  const raw = datasetOfType(study, dataType);
  return prepareDataset(
    {
      raw,
      samples: study.samples,
      exclusions: project.exclusions,
      steps: storedSteps(session, dataType),
      forDisplay: true,
    },
    compute,
  );
}
