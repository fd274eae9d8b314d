/** How a column is understood, in words. */
import { formatCount, listOf, plural, quotedList } from '../common/wording.ts';
import { levelsOf, type Attribute } from './dataset.ts';
import { levelOrder, referenceFirst } from './levels.ts';
import { isCoded } from './terms.ts';

const MOST_LEVELS = 12;

function describeValues(column: Attribute): string {
  const levels = levelOrder(column);
  if (levels.length === 0) return 'empty';
  const reference = `reference ${referenceFirst(column)[0]}`;
  const range = `from ${levels[0]} to ${levels.at(-1)}`;
  switch (column.type) {
    case 'text':
      return 'text';
    case 'date':
      return `dates ${range}`;
    case 'numeric':
      return isCoded(column)
        ? `codes ${listOf(levels)}, which models take as categories; ${reference}`
        : `numbers ${range}`;
    case 'ordered': {
      const { levels: scale } = column;
      if (!scale) return `ordered, but the order of ${listOf(levels, MOST_LEVELS)} is not known`;
      const unranked = levels.filter((level) => !scale.includes(level));
      return `ordered, ${scale.join(' < ')}${unranked.length > 0 ? `; no rank for ${listOf(unranked)}` : ''}`;
    }
    case 'category':
      return levels.length > MOST_LEVELS
        ? `${formatCount(levels.length)} categories`
        : `categories ${listOf(levels, MOST_LEVELS)}; ${reference}`;
  }
}

/** Such as "Age (years): numbers from 25 to 75; 2 missing, written “999”". */
export function describeColumn(column: Attribute): string {
  const { name, label, unit, role, event, detectionLimit, values, written = [] } = column;
  const missing = values.filter((value) => value === '').length;
  const codes = levelsOf(written.filter((_, row) => values[row] === ''));
  const parts = [
    describeValues(column),
    detectionLimit !== undefined && `limit of detection ${detectionLimit}`,
    label && `called “${label}”`,
    role && role !== 'none' && `role ${role}`,
    event !== undefined && `event = ${event}`,
    missing > 0 &&
      `${plural(missing, 'value')} missing${codes.length > 0 ? `, written ${quotedList(codes)}` : ''}`,
  ];
  return `${name}${unit ? ` (${unit})` : ''}: ${parts.filter(Boolean).join('; ')}`;
}
