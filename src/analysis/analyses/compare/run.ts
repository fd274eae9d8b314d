import { defineAnalysis } from '../../base/analysis.ts';
import { compareGroups } from '../../shared/two-groups/comparison.ts';
import { compareOutput, COMPARISON_VIEW } from '../../shared/two-groups/view.ts';
import { definition } from './definition.ts';
import { withOneGroupOnly } from './one-group-only.ts';

export const compare = defineAnalysis({
  ...COMPARISON_VIEW,
  definition,
  run: async (input, compute) => withOneGroupOnly(compareOutput(await compareGroups(input, compute)), input),
});
