import { defineAnalysis } from '../../base/analysis.ts';
import { compareGroups } from '../../shared/two-groups/comparison.ts';
import { COMPARISON_R } from '../../shared/two-groups/r-script.ts';
import { compareOutput, COMPARISON_VIEW } from '../../shared/two-groups/view.ts';
import { definition } from './definition.ts';
import { ONE_GROUP_ONLY_R, withOneGroupOnly } from './one-group-only.ts';

export const compare = defineAnalysis({
  ...COMPARISON_VIEW,
  definition,
  run: async (input, compute) => withOneGroupOnly(compareOutput(await compareGroups(input, compute)), input),
  rScript: `${ONE_GROUP_ONLY_R}${COMPARISON_R}
list(comparison = comparison, "one-group-only" = one_group_only)`,
});
