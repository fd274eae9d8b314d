import { saysUnknown } from '../../../study/cells/missing-words.ts';
import { levelsOf } from '../../../study/dataset.ts';
import { isCodedOneTwo } from '../../../study/events.ts';
import { columnsFound, oldWords, stating } from './columns.ts';
import type { Upgrade } from './upgrade.ts';

const EVENT =
  /^(1|1:.*|yes|y|true|checked|dead|died|deceased|death|event|relapsed?|progress(ed|ion)|recurre(d|nce)|positive|case)$/i;
const NO_EVENT =
  /^(0|0:.*|no|n|false|unchecked|alive|living|censored|no event|none|negative|control|healthy)$/i;

const OF_FOLLOW_UP = ['cox', 'cox-screen', 'survival'];
const OF_EVENTS = [...OF_FOLLOW_UP, 'logistic-regression', 'roc'];
const OF_COMPLETE_CASES = [...OF_EVENTS, 'crosstab', 'linear-regression', 'reliability', 'visits'];

/** By the values alone, whatever the column was called. */
function oldEvent(seen: readonly string[]): string | undefined {
  if (isCodedOneTwo(seen)) return '2';
  const others = seen.filter((value) => !NO_EVENT.test(value));
  return seen.length <= 2 && others.length === 1 && EVENT.test(others[0]) ? others[0] : undefined;
}

/**
 * Events and directions were guessed, any other value was no event, rows with a missing value were left out however
 * many they were, and rank tests took the spreads as alike.
 */
export const withOldClinicalDefaults: Upgrade = (request, { samples }) => {
  const { analysis, parameters: given } = request;
  if (analysis === 'table-one') return { ...request, parameters: { rankTest: 'classical', ...given } };
  if (!OF_COMPLETE_CASES.includes(analysis)) return request;
  const parameters: typeof given = {
    ...(analysis === 'roc' && { direction: 'higher' }),
    ...(analysis === 'linear-regression' && { variances: 'equal' }),
    ...(OF_FOLLOW_UP.includes(analysis) && { competing: 'none' }),
    ...given,
    dropIncomplete: true,
  };
  if (OF_EVENTS.includes(analysis) && !given.eventValue)
    for (const { type, values } of columnsFound(samples, given.event ?? given.outcome))
      parameters.eventValue =
        oldEvent(levelsOf(values).map((value) => (type === 'numeric' ? String(Number(value)) : value))) ?? '';
  const outcomes = OF_EVENTS.includes(analysis) ? columnsFound(samples, given.event ?? given.outcome) : [];
  const known = stating({ ...request, parameters }, outcomes, (column) => {
    const unknown = levelsOf(column.values).filter(saysUnknown);
    return unknown.length > 0 ? { real: [...oldWords(column), ...unknown] } : undefined;
  });
  return stating(known, columnsFound(samples, given.rows, given.columns), ({ values, levels }) => {
    const seen = levelsOf(values).sort();
    return !levels && isCodedOneTwo(seen) ? { reference: seen[0] } : undefined;
  });
};
