import { chosenFor } from '../../study/lookup.ts';
import { levelsOf, type Attribute } from '../../study/dataset.ts';
import { numbersIn } from '../../study/cells/numbers.ts';
import { answerScale } from '../one-sheet/answer-scales.ts';
import { badFile, quoted, quotedList } from '../problems.ts';
import type { Reading } from '../reading.ts';
import { withoutFullStop } from '../text/cells.ts';
import { typedAttribute, type RawAttribute } from './attributes.ts';

const LEADING_NUMBER = /^[-+−]?\d+(?:[.,]\d+|['’\s]\d{3}(?!\d))*(?:e[-+]?\d+)?/i;

/** By size where every level begins with a number: a collator puts -1 before -2, and 0.5 before 0.25. */
function ascending(levels: readonly string[]): string[] {
  const sorted = levels.toSorted(new Intl.Collator('en', { numeric: true }).compare);
  const numbers = numbersIn(sorted.map((level) => LEADING_NUMBER.exec(level)?.[0] ?? ''));
  if (numbers.some(Number.isNaN)) return sorted;
  return [...sorted.keys()].sort((a, b) => numbers[a] - numbers[b]).map((index) => sorted[index]);
}

/** `typedAttribute`, with the label, the order of levels and the missing-value codes that were chosen or detected. */
export function describedAttribute(raw: RawAttribute, reading: Reading): Attribute {
  const { file, name } = raw;
  const { choices } = reading;
  const chosen = chosenFor(choices.variables, name) ?? {};
  const { label = raw.label, missing = raw.missing ?? [] } = chosen;
  const type = chosenFor(choices.types, name) ?? ((chosen.levels ?? raw.levels) && 'ordered');
  const typed = typedAttribute(raw, {
    ...reading,
    choices: {
      ...choices,
      missing: [...(choices.missing ?? []), ...missing],
      types: type && { [name]: type === 'ordered' ? 'category' : type },
    },
  });
  const attribute = label ? { ...typed, label } : typed;
  if (type !== 'ordered' && !(type === 'category' && chosen.levels)) return attribute;

  const seen = levelsOf(attribute.values);
  const levels = levelsOf(chosen.levels ?? raw.levels ?? answerScale(seen) ?? ascending(seen));
  const keyOf = (level: string): string => withoutFullStop(level.toLowerCase());
  const spellings = new Map(levels.map((level) => [keyOf(level), level]));
  const spelt = (value: string): string =>
    levels.includes(value) ? value : (spellings.get(keyOf(value)) ?? value);
  if (chosen.levels && seen.length > 0 && !seen.some((value) => levels.includes(spelt(value))))
    badFile(
      { file, column: quoted(name) },
      `None of its values (${quotedList(seen, 8)}) is among the levels that were given. Check their spelling.`,
    );
  return { ...attribute, type, levels, values: attribute.values.map(spelt) };
}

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
