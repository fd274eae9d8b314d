import { refuse } from '../../../common/errors.ts';
import type { CoxData } from '../../stats/cox.ts';
import { sum } from '../../stats/descriptives.ts';
import type { EffectKind } from './effects.ts';
import { predictorsOf, termsOf, type Term } from './model.ts';
import { followUpOf, type FollowUp } from './outcome.ts';
import { completeCases, pick, type Variable, type VariableReader } from './variables.ts';

export const HAZARD_RATIO: EffectKind = { key: 'hazard_ratio', label: 'Hazard ratio', ratios: true };

export interface CoxModel {
  followUp: FollowUp;
  predictors: Variable[];
  /** In the order of `data`. */
  cases: number[];
  terms: Term[];
  data: CoxData;
  events: number;
}

export async function coxModelOf(
  input: Parameters<typeof followUpOf>[0],
  chosen: string,
  reader: VariableReader,
): Promise<CoxModel> {
  const followUp = await followUpOf(input, reader);
  const { times, events, meaning } = followUp;
  const predictors = await predictorsOf(input, chosen, reader, [
    input.parameters.time,
    input.parameters.event,
  ]);
  const cases = completeCases([times, events, ...predictors.map(({ values }) => values)]).sort(
    (a, b) => times[b] - times[a],
  );
  const terms = termsOf(predictors, cases);
  const data = {
    times: pick(times, cases),
    events: pick(events, cases),
    columns: terms.map(({ values }) => values),
  };
  if (sum(data.events) === 0)
    refuse(
      `Nobody had the event (${meaning}), so there is no risk to compare. Check the event column and its value.`,
    );
  return { followUp, predictors, cases, terms, data, events: sum(data.events) };
}
