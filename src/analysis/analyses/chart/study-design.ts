/** What the study's design means for the points of a chart, and for its tests. */
import type { Compute } from '../../../common/compute.ts';
import { formatCount, plural } from '../../../common/wording.ts';
import { INDEPENDENT_SAMPLES } from '../../../study/design.ts';
import { sharedMembers } from '../../../study/groups/members.ts';
import { attributeNamed } from '../../../study/lookup.ts';
import { namesIn } from '../../base/variable-names.ts';
import { collapseReplicates } from '../../shared/model/units.ts';
import type { ChartInput } from './definition.ts';

/** The values before any batch was removed for display, with that batch in the design. */
export function withRemovedBatch(input: ChartInput): ChartInput {
  const { prepared, samples, design, parameters } = input;
  if (!prepared?.beforeBatchRemoval) return input;
  const batch = attributeNamed(samples, prepared.steps.removeBatch);
  const { batches, covariates, ...rest } = design ?? INDEPENDENT_SAMPLES;
  const others = (names: string[]): string[] => names.filter((name) => name !== batch.name);
  return {
    ...input,
    dataset: prepared.beforeBatchRemoval,
    samples: {
      ...samples,
      attributes: samples.attributes.map((column) =>
        column === batch ? { ...column, type: 'category' } : column,
      ),
    },
    design: { ...rest, batches: [...new Set([...batches, batch.name])], covariates: others(covariates) },
    parameters: { ...parameters, findColumns: parameters.findColumns && design !== undefined },
  };
}

/** A point for each subject in each group, so that n and the error bars count subjects. `methods` is '' if that changes nothing. */
export async function withReplicatesPooled(
  input: ChartInput,
  compute: Compute,
): Promise<{ input: ChartInput; methods: string }> {
  const { design, groups, samples, parameters, columns, dataset } = input;
  const subject = design?.subject;
  if (
    !subject ||
    namesIn(parameters.ignore).includes(subject) ||
    groups.length === 0 ||
    sharedMembers(groups).length > 0
  )
    return { input, methods: '' };
  const units = await collapseReplicates(input, attributeNamed(samples, subject), false, compute);
  if (units.columns.length === columns.length) return { input, methods: '' };
  return {
    input: { ...input, ...units },
    methods: `The samples of one subject (${subject}) in one group were ${dataset.scale === 'counts' ? 'summed' : 'averaged'}, which made ${formatCount(units.columns.length)} points of ${plural(columns.length, 'sample')}.`,
  };
}
