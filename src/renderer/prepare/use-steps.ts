import type { ParameterValues } from '../../analysis/base/parameters.ts';
import type { DefaultSteps } from '../../analysis/prepare/default-steps.ts';
import { useEngine } from '../bridge/queries.ts';
import { useProject } from '../bridge/view.ts';
import { useDataType } from '../shell/use-data-type.ts';

/** The steps of the data type on screen, and those that suit it. */
export function useSteps(): { dataType: string; steps: ParameterValues; suggestion?: DefaultSteps } {
  const { preparations, importId, scales, edits } = useProject();
  const dataType = useDataType();
  const version = [importId, scales, edits];
  const { data: suggestion } = useEngine('preparation.steps', { dataType, suggested: true }, { version });
  return { dataType, steps: preparations[dataType] ?? {}, suggestion };
}
