import { searchSymbols } from '../../../common/search.ts';
import { levelsOf, type Attribute } from '../../../study/dataset.ts';
import { NO_EDITS, withMeanings, type ColumnChange } from '../../../study/edits.ts';
import { levelOrder } from '../../../study/levels.ts';
import { isCoded } from '../../../study/terms.ts';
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

function oldMeaning(column: Attribute, analysis: string): ColumnChange['meaning'] | undefined {
  if (column.type === 'numeric')
    return MODELS.includes(analysis) && isCoded(column) ? { isQuantity: true } : undefined;
  if (column.type !== 'category') return undefined;
  const seen = levelsOf(column.values).sort(new Intl.Collator('en', { numeric: true }).compare);
  const levels = levelsOf([...(column.levels ?? []).filter((level) => seen.includes(level)), ...seen]);
  return levelOrder(column).every((level, index) => level === levels[index]) ? undefined : { levels };
}

/** The clinical analyses took levels in alphabetical order, and fitted every number as a slope. */
export const withOldLevels: Upgrade = (request, { samples }) => {
  if (!OF_VARIABLES.includes(request.analysis)) return request;
  const names = samples.attributes.map(({ name }) => name);
  const named = Object.entries(request.parameters).flatMap(([key, value]) =>
    key !== 'symbols' && typeof value === 'string' && value !== '' ? searchSymbols(names, value).rows : [],
  );
  const changes = samples.attributes
    .filter((_, index) => named.includes(index))
    .flatMap((column) => {
      const meaning = oldMeaning(column, request.analysis);
      return meaning ? { column: column.name, meaning } : [];
    });
  return changes.length > 0
    ? { ...request, edits: withMeanings(request.edits ?? NO_EDITS, changes) }
    : request;
};
