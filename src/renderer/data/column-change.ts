/** The column editor's fields ⇄ an edit. Only what was changed is stated, so that the rest is still told from the values. */
import type { ColumnDetails } from '../../engine/editing/marks.ts';
import type { MethodInput } from '../../engine/methods/index.ts';
import type { AttributeType, BelowLimitRule, ColumnRole, MeaningChange } from '../../study/meaning.ts';
import type { DateOrder } from '../../study/cells/dates.ts';
import type { Level } from './LevelList.tsx';

/** '' leaves it to Stars. `reference` and `event` are levels by their present names. */
export interface ColumnFields {
  name: string;
  label: string;
  unit: string;
  type: AttributeType | 'codes';
  role: ColumnRole | '';
  missing: string[];
  real: string[];
  levels: Level[];
  reference: string;
  event: string;
  belowLimit: BelowLimitRule;
  detectionLimit: number | null;
  dateOrder: DateOrder | '';
}

export function fieldsOf({ name, meaning, isCoded, levels = [] }: ColumnDetails): ColumnFields {
  const { label = '', unit = '', missing = [], real = [], reference = '', event = '' } = meaning;
  return {
    ...{ name, label, unit, missing, real, reference, event },
    type: isCoded ? 'codes' : meaning.type,
    role: meaning.role ?? '',
    levels: levels.map((level) => ({ ...level, newName: level.name })),
    belowLimit: meaning.belowLimit ?? 'half',
    detectionLimit: meaning.detectionLimit ?? null,
    dateOrder: meaning.dateOrder ?? '',
  };
}

export function hasLevels({ type, levels }: ColumnFields): boolean {
  return ['category', 'ordered', 'codes'].includes(type) && levels.length > 0;
}

export function editOf(before: ColumnFields, now: ColumnFields): MethodInput<'study.editColumn'> {
  const isChanged = (key: keyof ColumnFields): boolean =>
    JSON.stringify(before[key]) !== JSON.stringify(now[key]);
  const levels = hasLevels(now) ? now.levels : [];
  const nameOf = (level: string): string =>
    levels.find(({ name }) => name === level)?.newName.trim() || level;
  const orderOf = ({ type, levels: all }: ColumnFields): string[] => [
    ...new Set(all.filter(({ isRanked }) => isRanked || type !== 'ordered').map(({ name }) => nameOf(name))),
  ];
  const isReordered =
    orderOf(before).join('\n') !== orderOf(now).join('\n') || (now.type === 'ordered' && isChanged('type'));
  const meaning: MeaningChange = {
    ...(isChanged('label') && { label: now.label.trim() || null }),
    ...(isChanged('unit') && { unit: now.unit.trim() || null }),
    ...(isChanged('type') &&
      now.type !== 'codes' && { type: now.type, ...(!hasLevels(now) && { levels: null, reference: null }) }),
    ...(isChanged('role') && { role: now.role || null }),
    ...(isChanged('missing') && { missing: now.missing }),
    ...(isChanged('real') && { real: now.real.length > 0 ? now.real : null }),
    ...(levels.length > 0 && isReordered && { levels: orderOf(now) }),
    ...(levels.length > 0 && isChanged('reference') && { reference: nameOf(now.reference) }),
    ...(isChanged('event') && { event: nameOf(now.event) || null }),
    ...(isChanged('belowLimit') && { belowLimit: now.belowLimit }),
    ...(isChanged('detectionLimit') && { detectionLimit: now.detectionLimit }),
    ...(isChanged('dateOrder') && { dateOrder: now.dateOrder || null }),
  };
  return {
    column: before.name,
    name: now.name.trim(),
    levelNames: levels.flatMap(({ name }) => (nameOf(name) === name ? [] : { from: name, to: nameOf(name) })),
    meaning,
  };
}
