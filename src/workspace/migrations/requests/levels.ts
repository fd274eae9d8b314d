import { levelsOf, type Attribute } from '../../../study/dataset.ts';
import type { MeaningChange } from '../../../study/meaning.ts';
import { isCodedOneTwo } from '../../../study/events.ts';
import { levelOrder } from '../../../study/levels.ts';
import { isCoded } from '../../../study/terms.ts';
import { columnsOfParameters, oldWords, stating } from './columns.ts';
import type { Upgrade } from './upgrade.ts';

const MODELS = ['cox', 'cox-screen', 'linear-regression', 'logistic-regression'];
const OF_VARIABLES = [
  ...MODELS,
  'crosstab',
  'likert',
  'multi-select',
  'roc',
  'survival',
  'table-one',
  'visits',
];

const BASELINE = /^(baseline|base|bl|pre|before|screening|enrol+ment)(?![a-z])/i;

function oldMeaning(column: Attribute, analysis: string): MeaningChange | undefined {
  if (column.type === 'numeric')
    return [...MODELS, 'table-one'].includes(analysis) && isCoded(column) ? { isQuantity: true } : undefined;
  if (column.type === 'date' || (column.type === 'ordered' && column.levels)) return undefined;
  const seen = levelsOf([...column.values, ...oldWords(column)]).sort(
    new Intl.Collator('en', { numeric: true }).compare,
  );
  const levels = levelsOf([...(column.levels ?? []).filter((level) => seen.includes(level)), ...seen]);
  if (analysis === 'visits' && column.type !== 'ordered')
    levels.sort((a, b) => Number(BASELINE.test(b)) - Number(BASELINE.test(a)));
  const isSame = column.type !== 'ordered' && levelOrder(column).join('\0') === levels.join('\0');
  // Stated levels also settle which of 1 and 2 is the reference.
  return isSame && !isCodedOneTwo(seen) ? undefined : { levels };
}

/** The clinical analyses took levels in alphabetical order, and every number as an amount. */
export const withOldLevels: Upgrade = (request, { samples }) =>
  OF_VARIABLES.includes(request.analysis)
    ? stating(request, columnsOfParameters(request, samples), (column) =>
        oldMeaning(column, request.analysis),
      )
    : request;
