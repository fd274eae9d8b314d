import type { Compute } from '../../../common/compute.ts';
import { refuse } from '../../../common/errors.ts';
import type { InputOf } from '../../base/analysis.ts';
import { createFits, priorOf } from '../../shared/model/fit.ts';
import { resolveModel, type Model } from '../../shared/model/resolve.ts';
import { suitsModeration } from '../../shared/model/values.ts';
import { groupsOrAll } from '../../shared/plot-symbol.ts';
import type { NumberKey } from '../../shared/two-groups/columns.ts';
import { contrastOutcomesKernel } from '../../shared/two-groups/model-tests.ts';
import { createOutcomes, type Outcomes } from '../../shared/two-groups/outcomes.ts';
import type { VariancePrior } from '../../stats/model/empirical-bayes.ts';
import { COLUMNS, type definition } from './definition.ts';
import { oneSampleKernel } from './kernel.ts';

export type OneSampleInput = InputOf<typeof definition>;

/** The test of pairs that each choice amounts to. */
const CHOICES = {
  auto: 'auto',
  safeguarded: 'safeguarded',
  t: 'student',
  moderated: 'student',
  'signed-rank': 'mann-whitney',
} as const;

/** The reference is in the units of the values, so they are never logged here; and only logarithms vary alike. */
export function testOf({ dataset, parameters: { test } }: OneSampleInput): keyof typeof CHOICES {
  if (test !== 'recommended') return test;
  return dataset.scale === 'log2' && suitsModeration(dataset) ? 'moderated' : 'safeguarded';
}

/** Of the design only the subject matters: with one group, a batch has nothing to be set against. */
export function resolveOneSample(input: OneSampleInput, compute: Compute): Promise<Model> {
  if (input.columns.length < 2)
    refuse(
      `“${groupsOrAll(input)[0].name}” has 1 sample, and a test needs at least 2. Add samples to it, or choose another group.`,
    );
  const design = input.design && { ...input.design, batches: [], covariates: [] };
  return resolveModel({ ...input, design }, { kind: 'groups' }, 'plain', compute);
}

export async function testAgainstReference(
  input: OneSampleInput,
  { source, units }: Model,
  compute: Compute,
): Promise<{ outcomes: Outcomes<NumberKey<typeof COLUMNS>>; prior?: VariancePrior }> {
  const test = testOf(input);
  const { reference } = input.parameters;
  const job = { count: source.matrix.rows, label: 'Testing symbols' };
  const outcomes = createOutcomes(COLUMNS, job.count);
  const columns = Int32Array.from(units.columns);
  await compute.run(oneSampleKernel, { source, columns, reference, test: CHOICES[test], outcomes }, job);
  if (test !== 'moderated') return { outcomes };
  const { n, sd, difference } = outcomes.numbers;
  const fits = createFits(job.count, 1);
  for (let row = 0; row < job.count; row++) {
    fits.df[row] = n[row] < 2 ? NaN : n[row] - 1;
    fits.variance[row] = sd[row] ** 2;
    fits.estimates[0][row] = difference[row];
    fits.unscaledVariances[0][row] = 1 / n[row];
  }
  const prior = priorOf({ method: 'moderated' }, fits);
  await compute.run(
    contrastOutcomesKernel,
    { fit: { ...fits, prior }, test, outcomes, estimates: ['difference'] },
    job,
  );
  return { outcomes, prior };
}
