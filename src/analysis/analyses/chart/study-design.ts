/** What the study's design means for the tests of a chart. */
import { INDEPENDENT_SAMPLES } from '../../../study/design.ts';
import { attributeNamed } from '../../../study/lookup.ts';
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
