import { quotedList } from '../../common/wording.ts';
import { levelsOf, type Attribute } from '../../study/dataset.ts';
import type { Reading } from '../reading.ts';

/** One entry for each scale, as a grid of questions shares one. */
export function noteOrders(attributes: readonly Attribute[], reading: Reading): void {
  const ordered = attributes.filter(({ type }) => type === 'ordered');
  for (const [order, members] of Map.groupBy(ordered, ({ levels = [] }) => levels.join(' < '))) {
    const others = levelsOf(
      members.flatMap(({ values, levels }) => levelsOf(values).filter((value) => !levels?.includes(value))),
    );
    const names = quotedList(members.map(({ name }) => name));
    reading.note(
      'coerced',
      undefined,
      `The order in ${names} is ${order}.${others.length > 0 ? ` Not on that scale: ${quotedList(others)}.` : ''}`,
    );
  }
}
