/** A comparison of B against A, from that of A against B. */
import { logMillionsOf } from '../model/fit.ts';
import type { Comparison } from './comparison.ts';
import { usesRanks } from './outcomes.ts';
import type { Plan } from './plan.ts';

function negated(values: Float64Array): Float64Array {
  const opposites = new Float64Array(values.length);
  for (let row = 0; row < values.length; row++) opposites[row] -= values[row];
  return opposites;
}

/** A rank statistic does not just change its sign, and the others depend on which group is the model's first. */
export function hasMirror({ plan, fit, testCounts, confounded }: Comparison): boolean {
  return (
    ![...testCounts.keys()].some(usesRanks) && !plan.model.crossed && !fit?.groupVariances && confounded === 0
  );
}

/** `plan` is that of the same comparison with its groups swapped. The numbers are a new fit's, up to rounding. */
export function mirrored(comparison: Comparison, plan: Plan): Comparison {
  const { values, leans, fit } = comparison;
  const swapped = { ...values, statistic: negated(values.statistic) };
  for (const key of ['n', 'mean', 'sd'] as const) {
    swapped[`${key}_a`] = values[`${key}_b`];
    swapped[`${key}_b`] = values[`${key}_a`];
  }
  for (const key of ['log2_fc', 'difference', 'hedges_g'] as const) {
    swapped[key] = negated(values[key]);
    swapped[`${key}_lower`] = negated(values[`${key}_upper`]);
    swapped[`${key}_upper`] = negated(values[`${key}_lower`]);
  }
  const { transform } = plan.source;
  return {
    ...comparison,
    plan,
    values: swapped,
    leans: negated(leans),
    fit: fit && {
      ...fit,
      estimates: fit.estimates.map(negated),
      voom: fit.voom && transform && { ...fit.voom, logMillions: logMillionsOf(transform) },
    },
  };
}
