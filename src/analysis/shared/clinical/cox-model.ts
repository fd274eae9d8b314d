import { refuse } from '../../../common/errors.ts';
import type { CoxData } from '../../stats/cox.ts';
import { sum } from '../../stats/descriptives.ts';
import type { EffectKind } from './effects.ts';
import { checkCases, withoutVariable } from './cases.ts';
import type { Note } from '../../results/result.ts';
import { namesIn } from '../../base/variable-names.ts';
import { modelTerms, predictorsOf, slopeNotes, type Term } from './model.ts';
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
  notes: Note[];
}

/** `key` is the parameter that lists the predictors. */
export async function coxModelOf<Key extends string>(
  input: Parameters<typeof followUpOf>[0] & { parameters: Record<Key, string> },
  key: Key,
  reader: VariableReader,
): Promise<CoxModel> {
  const followUp = await followUpOf(input, reader);
  const { times, events, meaning, needs } = followUp;
  const chosen: string = input.parameters[key];
  const predictors = await predictorsOf(input, chosen, reader, [
    ...namesIn(input.parameters.time),
    input.parameters.event,
  ]);
  const cases = completeCases([times, events, ...predictors.map(({ values }) => values)]).sort(
    (a, b) => times[b] - times[a],
  );
  const caseNotes = checkCases(input, cases, {
    ...needs,
    variables: [...needs.variables, ...predictors],
    remedies: (culprit, lost) => [...needs.remedies(culprit, lost), ...withoutVariable(key, chosen, culprit)],
  });
  const terms = modelTerms(input, predictors, cases);
  const data = {
    times: pick(times, cases),
    events: pick(events, cases),
    columns: terms.map(({ values }) => values),
  };
  if (sum(data.events) === 0)
    refuse(
      `Nobody had the event (${meaning}), so there is no risk to compare. Check the event column and its value.`,
    );
  const notes = [...followUp.notes, ...slopeNotes(predictors), ...caseNotes];
  return { followUp, predictors, cases, terms, data, events: sum(data.events), notes };
}
