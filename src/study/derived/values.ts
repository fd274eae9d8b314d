/** What a formula and its parts work out to: one value for each sample. */
import { refuse } from '../../common/errors.ts';
import { quoted } from '../../common/wording.ts';
import { levelsOf, type Attribute } from '../dataset.ts';
import { numbersOf } from '../edited-column.ts';
import type { AttributeType, Meaning } from '../meaning.ts';
import { formulaText, type Formula } from './formula.ts';

interface Described extends Pick<Meaning, 'unit' | 'levels' | 'reference' | 'isQuantity'> {
  type: AttributeType;
}
/** NaN and '' are missing. */
export type Values = Described &
  ({ numbers: Float64Array; texts?: string[] } | { numbers?: undefined; texts: string[] });

/** What a function of a formula may ask for. */
export interface Scope {
  count: number;
  valuesOf(part: Formula): Values;
  /** Whether the sample is excluded from every analysis. */
  isLeftOut(sample: number): boolean;
  /** Counts a row that lost its value. The reason completes "Missing in 3 rows: …". */
  lose(sample: number, reason: string): number;
  /** Counts a row whose value is kept, though it is probably wrong. */
  doubt(sample: number, reason: string): void;
}

export function valuesOfColumn(column: Attribute): Values {
  const { type, values: texts, unit, levels, reference, isQuantity } = column;
  const described = { type, texts, unit, levels, reference, isQuantity };
  return type === 'numeric' ? { ...described, numbers: numbersOf(column) } : described;
}

export function amounts(numbers: Float64Array, unit?: string): Values {
  return { type: 'numeric', numbers, unit, isQuantity: true };
}

export function textsIn({ texts, numbers }: Values): string[] {
  return texts ?? Array.from(numbers ?? [], (value) => (Number.isNaN(value) ? '' : String(value)));
}

export function shown(part: Formula): string {
  return quoted(part.kind === 'name' ? part.name : part.kind === 'text' ? part.text : formulaText(part));
}

/** The levels of worded answers, which count as 1, 2, 3 and so on. Undefined where the values are numbers. */
export function rankedLevels({ type, levels }: Pick<Values, 'type' | 'levels'>): string[] | undefined {
  return type === 'ordered' && levels?.some((level) => Number.isNaN(Number(level))) ? levels : undefined;
}

export function numbersFor(part: Formula, scope: Scope): Float64Array {
  const values = scope.valuesOf(part);
  if (values.numbers) return values.numbers;
  const { type, texts, levels } = values;
  const ranked = rankedLevels(values);
  // A value that is not among the levels, such as "Don't know", has no rank.
  if (type === 'ordered' && levels) {
    const worth = new Map(levels.map((level, index) => [level, ranked ? index + 1 : Number(level)]));
    return Float64Array.from(texts, (text) => worth.get(text) ?? NaN);
  }
  const word = levelsOf(texts).find((text) => !Number.isFinite(Number(text)));
  if (word !== undefined)
    refuse(
      type === 'date'
        ? `${shown(part)} holds dates. For the time between two dates, use days(start, end).`
        : part.kind === 'text'
          ? `${shown(part)} is text, where a number is needed. A column's name goes in square brackets, not in quotes.`
          : `${shown(part)} has ${quoted(word)}, which is not a number. Correct it, or make the column ordered so that its levels count as 1, 2, 3.`,
    );
  return Float64Array.from(texts, (text) => (text === '' ? NaN : Number(text)));
}

export function constantNumber(part: Formula, what: string): number {
  return part.kind === 'number' ? part.value : refuse(`${what} must be a number, and ${shown(part)} is not.`);
}

/** A level, written in quotes or as a number. */
export function constantText(part: Formula, what: string): string {
  if (part.kind === 'text') return part.text.trim();
  return part.kind === 'number'
    ? String(part.value)
    : refuse(`${what} goes in quotes, as in "Control", and ${shown(part)} does not have them.`);
}

/** Per sample, a text by which equal values match: 1.0 is 1. */
export function keysIn(values: Values): string[] {
  return textsIn(values.numbers ? { type: 'numeric', numbers: values.numbers } : values);
}

export function keyFor(level: string, { numbers }: Values): string {
  return numbers && level !== '' && Number.isFinite(Number(level)) ? String(Number(level)) : level;
}
