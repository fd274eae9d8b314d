/** The verdicts of a comparison, which are found after it is shown. */
import { isDeepStrictEqual } from 'node:util';
import { assessRobustness, type Assessment } from '../../analysis/shared/robustness/assess.ts';
import { summariesIn } from '../../analysis/shared/sheet/summaries.ts';
import type { Thresholds } from '../../analysis/shared/two-groups/changes.ts';
import type { ComparisonInput } from '../../analysis/shared/two-groups/parameters.ts';
import type { Compute } from '../../common/compute.ts';
import { refuse } from '../../common/errors.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import type { CallContext } from '../method.ts';
import type { Result } from '../session.ts';
import { inputOf } from './behind-result.ts';

export function lacksVerdicts({ record: { request }, output }: Result): boolean {
  const { crossedLevels: levels, ownSlopes } = output.models?.[0] ?? {};
  // An interaction with more than two levels has no one estimate to follow through the variants, and an error
  // from the subjects' own slopes cannot be updated for the loss of one.
  const isOfOne = !(Array.isArray(levels) && levels.length > 2) && !ownSlopes;
  const isComparison = ['compare', 'volcano'].includes(request.analysis) && isOfOne;
  return isComparison && output.robustness === undefined && Boolean(output.hits?.all.length);
}

/** So that a click on one hit after another does not run every variant again. */
const latest = new WeakMap<Workspace, { key: string; assessment: Assessment }>();

export async function assessmentOf(result: Result, context: CallContext): Promise<Assessment> {
  const { record, output } = result;
  const { workspace } = context.session;
  const key = `${record.id} ${record.createdAt}`;
  const known = latest.get(workspace);
  if (known?.key === key) return known.assessment;
  // Nobody waits for it, so it shows no progress.
  const compute: Compute = {
    isRevision: true,
    run: (kernel, input, job) => context.compute.run(kernel, input, { ...job, quiet: true }),
  };
  const { input } = await inputOf(result, { ...context, compute });
  if (summariesIn(input))
    refuse('Means and SDs do not show what rests on one subject. Enter the values themselves.');
  const { analysis, parameters } = record.request;
  const options = {
    thresholds: analysis === 'volcano' ? (parameters as unknown as Thresholds) : undefined,
    triesChoices: parameters.otherChoices !== false,
  };
  const assessment = await assessRobustness(input as ComparisonInput, options, compute);
  if (!isDeepStrictEqual(assessment.calls.hits.all.toSorted(), output.hits?.all.toSorted()))
    refuse(`Stars now finds other hits than “${record.name}” has. Run it again first.`);
  latest.set(workspace, { key, assessment });
  return assessment;
}
