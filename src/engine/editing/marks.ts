/** What the window shows of the edits: the marks on cells, and one column in full. */
import type { Place } from '../../study/edits.ts';
import { levelOrder, referenceFirst } from '../../study/levels.ts';
import { attributeNamed } from '../../study/lookup.ts';
import { meaningOf, type AttributeType, type Meaning } from '../../study/meaning.ts';
import { isCoded } from '../../study/terms.ts';
import { isBeyondLimit } from '../../study/cells/limits.ts';
import type { Session } from '../session.ts';

export interface Mark extends Place {
  /** Of a typed cell: what the file has. */
  was?: string;
  /** Of an excluded one, with its value. */
  reason?: string;
  text?: string;
}

/** Only of the edits that apply. */
export function marksOf(session: Session): Mark[] {
  const { columns, matrices } = session.understanding();
  return [...columns, ...matrices].flatMap((part) => {
    const { typed, excluded } = part;
    const keyOf = ({ row, column }: Place): string => JSON.stringify([row, column]);
    const marks = new Map<string, Mark>(typed.map((cell) => [keyOf(cell), cell]));
    for (const { row, column, dataType, reason, was, sample } of excluded) {
      const key = keyOf({ row, column });
      const text = 'cells' in part ? part.cells[sample] : (marks.get(key)?.text ?? was);
      marks.set(key, { ...marks.get(key), row, column, dataType, text, reason });
    }
    return [...marks.values()];
  });
}

export interface ColumnDetails {
  name: string;
  meaning: Meaning & { type: AttributeType };
  /** Its few whole numbers are taken as categories. */
  isCoded: boolean;
  hasLimits: boolean;
  /** In order; absent where there are too many to list. */
  levels?: { name: string; count: number; isRanked: boolean }[];
  reference?: string;
}

const MOST_LEVELS = 200;

export function columnDetails(session: Session, name: string): ColumnDetails {
  const column = attributeNamed(session.study.samples, name);
  const { type, values, written = [], levels: scale } = column;
  const counts = new Map((type === 'ordered' ? (scale ?? []) : []).map((level) => [level, 0]));
  for (const level of levelOrder(column)) counts.set(level, 0);
  for (const value of values) if (value !== '') counts.set(value, (counts.get(value) ?? 0) + 1);
  const isRanked = (level: string): boolean => type !== 'ordered' || (scale?.includes(level) ?? true);
  return {
    name: column.name,
    meaning: { ...meaningOf(column), type },
    isCoded: isCoded(column),
    hasLimits: type === 'numeric' && written.some((text) => text !== '' && isBeyondLimit(text)),
    ...(counts.size <= MOST_LEVELS && {
      levels: Array.from(counts, ([level, count]) => ({ name: level, count, isRanked: isRanked(level) })),
      reference: referenceFirst(column)[0],
    }),
  };
}
