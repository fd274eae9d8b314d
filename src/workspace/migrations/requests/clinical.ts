import { levelsOf } from '../../../study/dataset.ts';
import { isCodedOneTwo } from '../../../study/events.ts';
import { columnsFound, stating } from './columns.ts';
import type { Upgrade } from './upgrade.ts';

const EVENT =
  /^(1|1:.*|yes|y|true|checked|dead|died|deceased|death|event|relapsed?|progress(ed|ion)|recurre(d|nce)|positive|case)$/i;
const NO_EVENT =
  /^(0|0:.*|no|n|false|unchecked|alive|living|censored|no event|none|negative|control|healthy)$/i;

const OF_EVENTS = ['cox', 'cox-screen', 'logistic-regression', 'roc', 'survival'];
const OF_COMPLETE_CASES = [...OF_EVENTS, 'crosstab', 'linear-regression', 'reliability', 'visits'];

/** By the values alone, whatever the column was called. */
function oldEvent(seen: readonly string[]): string | undefined {
  if (isCodedOneTwo(seen)) return '2';
  const others = seen.filter((value) => !NO_EVENT.test(value));
  return seen.length <= 2 && others.length === 1 && EVENT.test(others[0]) ? others[0] : undefined;
}

/** Events and directions were guessed, and rows with a missing value were left out however many they were. */
export const withOldClinicalDefaults: Upgrade = (request, { samples }) => {
  const { analysis, parameters: given } = request;
  if (!OF_COMPLETE_CASES.includes(analysis)) return request;
  const parameters: typeof given = {
    ...(analysis === 'roc' && { direction: 'higher' }),
    ...given,
    dropIncomplete: true,
  };
  if (OF_EVENTS.includes(analysis) && !given.eventValue)
    for (const { type, values } of columnsFound(samples, given.event ?? given.outcome))
      parameters.eventValue =
        oldEvent(levelsOf(values).map((value) => (type === 'numeric' ? String(Number(value)) : value))) ?? '';
  return stating(
    { ...request, parameters },
    columnsFound(samples, given.rows, given.columns),
    ({ values, levels }) => {
      const seen = levelsOf(values).sort();
      return !levels && isCodedOneTwo(seen) ? { reference: seen[0] } : undefined;
    },
  );
};
