import type { ParameterValues } from '../../analysis/base/parameters.ts';
import type { Suggestion } from '../../analysis/prepare/suggest.ts';
import { useEngine } from '../bridge/queries.ts';
import { useProject } from '../bridge/view.ts';
import { useDataType } from '../shell/use-data-type.ts';

/** The steps of the data type on screen, and those that suit it. */
export function useSteps(): { dataType: string; steps: ParameterValues; suggestion?: Suggestion } {
  const { preparations, importId, scales, exclusions, configuration } = useProject();
  const dataType = useDataType();
  const version = [importId, scales, exclusions, configuration.groups];
  const { data: suggestion } = useEngine('preparation.suggest', { dataType }, { version });
  return { dataType, steps: preparations[dataType] ?? {}, suggestion };
}
