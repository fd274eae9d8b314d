import type { Scale, Study } from '../analysis/dataset.ts';
import { datasetOfType } from '../analysis/lookup.ts';
import { hasSets, type ParameterValues } from '../analysis/parameters.ts';
import { prepareDataset, type Prepared } from '../analysis/prepare/prepare-dataset.ts';
import { scaleWarnings } from '../analysis/prepare/scale-warnings.ts';
import type { AnalysisRequest } from '../analysis/request.ts';
import type { Note } from '../analysis/result.ts';
import { analysisNamed } from '../analysis/run-analysis.ts';
import { importMethods } from '../formats/import-methods.ts';
import type { Receipt } from '../formats/receipt.ts';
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

/** What the import did to the values that a request reads. An analysis of lists of symbols reads none. */
export function methodsOfImport(
  receipt: Receipt,
  { analysis, dataType, otherTypes }: AnalysisRequest,
): string {
  if (hasSets(analysisNamed(analysis).definition.parameters)) return '';
  return importMethods(receipt, otherTypes ? undefined : dataType);
}

export function scaleNotes(
  { receipt }: Session,
  dataType: string,
  scale: Scale,
  steps: ParameterValues | undefined,
): Note[] {
  return receipt.datasets.flatMap((detected) =>
    detected.dataType === dataType ? scaleWarnings(detected, scale, steps) : [],
  );
}
