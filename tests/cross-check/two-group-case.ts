import type { Scale } from '../../src/study/dataset.ts';
import type { ParameterValues } from '../../src/analysis/base/parameters.ts';
import { awkwardStudy, bAgainstA } from '../analysis/two-groups/studies.ts';
import { caseOf, type Case } from './case.ts';

export function awkwardCase(name: string, study: string, parameters?: ParameterValues, scale?: Scale): Case {
  return caseOf(name, () => awkwardStudy(study), bAgainstA(parameters, scale));
}
