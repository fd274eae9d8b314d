import type { Scale } from '../../study/dataset.ts';
import type { Edits } from '../../study/edits.ts';
import type { Exclusion, GroupDefinition } from '../../study/groups/group.ts';
import type { ParameterValues } from './parameters.ts';
import type { StudyDesign } from '../../study/design.ts';

/** Everything that decides a result, besides the data. Results and recipes store it. */
export interface AnalysisRequest {
  analysis: string;
  dataType?: string;
  /** In place of the dataset's own. */
  scale?: Scale;
  /** The steps of prepare/steps.ts; none if absent. */
  preparation?: ParameterValues;
  /** For an analysis of several data types: the scale and steps of the others. */
  otherTypes?: { dataType: string; scale: Scale; preparation: ParameterValues }[];
  /** Absent: every sample is taken as independent, and nothing enters a model unasked. */
  design?: StudyDesign;
  groups: GroupDefinition[];
  /** Only its members take part: one kind of cell, say, in which conditions are compared. */
  within?: GroupDefinition;
  /** Leaves out the samples that are in several of the groups, where they would be refused. */
  dropShared?: boolean;
  /** Takes all of a sheet's numeric columns as measurements, even those that define the groups or name the rows. */
  everyColumn?: boolean;
  exclusions: Exclusion[];
  /** What lay over the values as read. */
  edits?: Edits;
  parameters: ParameterValues;
}

/** The groups that it compares, and the one that it keeps within. */
export function groupsBehind({ groups, within }: AnalysisRequest): GroupDefinition[] {
  return within ? [...groups, within] : groups;
}
