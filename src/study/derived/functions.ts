/** Every function and operator that a formula may use. engine/exports/pack/r/derived/ has each again, in R. */
import { refuse } from '../../common/errors.ts';
import { quoted, quotedList } from '../../common/wording.ts';
import { levelsOf } from '../dataset.ts';
import { leastIn, type Formula } from './formula.ts';
import {
  amounts,
  constantNumber,
  constantText,
  keyFor,
  keysIn,
  numbersFor,
  rankedLevels,
  shown,
  textsIn,
  type Scope,
  type Values,
} from './values.ts';

export interface FormulaFunction {
  /** An example, for a call that has the wrong number of arguments. */
  usage: string;
  takes: [least: number, most: number];
  apply(args: Formula[], scope: Scope): Values;
}

const TOO_LARGE = 'the result is not a finite number';
const BY_ZERO = 'division by zero';
const MS_PER_DAY = 86_400_000;
export const DAYS_IN = { days: 1, weeks: 7, months: 365.25 / 12, years: 365.25 } as const;
export type TimeUnit = keyof typeof DAYS_IN;

function ofOne(name: string, compute: (value: number) => number, failure = TOO_LARGE): FormulaFunction {
  return {
    usage: `${name}(Weight)`,
    takes: [1, 1],
    apply: ([part], scope) =>
      amounts(
        numbersFor(part, scope).map((value, sample) => {
          const result = compute(value);
          return Number.isFinite(result) || Number.isNaN(value) ? result : scope.lose(sample, failure);
        }),
      ),
  };
}

function ofTwo(
  compute: (a: number, b: number) => number,
  failure: (b: number) => string = () => TOO_LARGE,
): FormulaFunction {
  return {
    usage: 'a + b',
    takes: [1, 2],
    apply(args, scope) {
      const terms = args.map((part) => numbersFor(part, scope));
      const [left, right] = terms.length === 1 ? [new Float64Array(scope.count), terms[0]] : terms;
      return amounts(
        left.map((a, sample) => {
          const b = right[sample];
          if (Number.isNaN(a) || Number.isNaN(b)) return NaN;
          const result = compute(a, b);
          return Number.isFinite(result) ? result : scope.lose(sample, failure(b));
        }),
      );
    },
  };
}

/** 1 for yes and 0 for no, which are codes and not amounts. */
function truths(count: number, holds: (sample: number) => boolean | undefined): Values {
  return {
    type: 'numeric',
    numbers: new Float64Array(count).map((_, sample) => Number(holds(sample) ?? NaN)),
  };
}

function refuseAbsent(level: string, part: Formula, keys: readonly string[]): never {
  return refuse(
    `${shown(part)} has no value ${quoted(level)}. Its values are ${quotedList(levelsOf(keys), 12)}.`,
  );
}

/** Whether two parts are compared by their texts: dates always, and levels where they are the same or not. */
export function comparesTexts(operator: string, sides: readonly Pick<Values, 'type'>[]): boolean {
  const types = sides.map(({ type }) => type);
  return (
    types.includes('date') || (['=', '!='].includes(operator) && types.some((type) => type !== 'numeric'))
  );
}

function comparison(
  operator: string,
  holds: (a: number | string, b: number | string) => boolean,
): FormulaFunction {
  return {
    usage: `Age ${operator} 65`,
    takes: [2, 2],
    apply(args, scope) {
      const sides = args.map((part) => scope.valuesOf(part));
      const [left, right] = comparesTexts(operator, sides)
        ? sides.map(keysIn)
        : args.map((part) => numbersFor(part, scope));
      for (const [side, part] of args.entries()) {
        const other = sides[1 - side];
        if (
          other.type === 'date' &&
          part.kind !== 'name' &&
          !/^(\d{4}-\d\d-\d\d)?$/.test(textsIn(sides[side])[0] ?? '')
        )
          refuse(`${shown(part)} is compared with dates. Write a date in quotes, as in "2024-12-31".`);
        if (part.kind !== 'text' || other.type === 'date') continue;
        const known = [...keysIn(other), ...(other.levels ?? [])];
        if (!known.includes(part.text)) refuseAbsent(part.text, args[1 - side], known);
      }
      const isMissing = (value: number | string): boolean => value === '' || Number.isNaN(value);
      return truths(scope.count, (sample) =>
        isMissing(left[sample]) || isMissing(right[sample]) ? undefined : holds(left[sample], right[sample]),
      );
    },
  };
}

/** One side can settle it, though the other is missing. */
function logical(settledBy: boolean): FormulaFunction {
  return {
    usage: 'Age > 65 and Sex = "F"',
    takes: [2, 2],
    apply(args, scope) {
      const sides = args.map((part) => numbersFor(part, scope));
      return truths(scope.count, (sample) => {
        const known = sides.map((side) => side[sample]).filter((value) => !Number.isNaN(value));
        if (known.some((value) => (value !== 0) === settledBy)) return settledBy;
        return known.length === sides.length ? !settledBy : undefined;
      });
    },
  };
}

/** Takes each sample's value from one of several parts; −1 leaves it missing. */
function chosenFrom(
  parts: readonly Values[],
  choose: (has: (part: number) => boolean, sample: number) => number,
): Values {
  const texts = parts.map(keysIn);
  const filled = parts.filter((_, part) => texts[part].some(Boolean));
  const common = <Key extends 'type' | 'unit' | 'levels'>(key: Key): Values[Key] | undefined =>
    new Set(filled.map((part) => JSON.stringify(part[key]))).size === 1 ? filled[0][key] : undefined;
  const chosen = texts[0].map(
    (_, sample) => texts[choose((part) => texts[part][sample] !== '', sample)]?.[sample] ?? '',
  );
  if (filled.every(({ numbers }) => numbers)) {
    const numbers = Float64Array.from(chosen, (text) => (text === '' ? NaN : Number(text)));
    return {
      type: 'numeric',
      numbers,
      unit: common('unit'),
      isQuantity: filled.some(({ isQuantity }) => isQuantity) || undefined,
    };
  }
  const levels = common('levels');
  const type = common('type') ?? 'category';
  return { type: type === 'ordered' && !levels ? 'category' : type, texts: chosen, levels };
}

function toControl(
  name: string,
  compute: (value: number, control: number) => number,
  unit?: string,
): FormulaFunction {
  return {
    usage: `${name}(Signal, Treatment, "Control") or ${name}(Signal, Treatment, "Control", Experiment)`,
    takes: [3, Infinity],
    apply([measured, column, level, ...within], scope) {
      const values = numbersFor(measured, scope);
      const groups = scope.valuesOf(column);
      const [keys, wanted] = [keysIn(groups), keyFor(constantText(level, 'The control'), groups)];
      if (wanted === '' || !keys.includes(wanted)) refuseAbsent(wanted, column, keys);
      const labels = within.map((part) => keysIn(scope.valuesOf(part)));
      const setOf = keys.map((_, sample) =>
        labels.some((texts) => texts[sample] === '')
          ? undefined
          : labels.map((texts) => texts[sample]).join('\0'),
      );
      const controls = [...keys.keys()].filter(
        (sample) =>
          keys[sample] === wanted &&
          setOf[sample] !== undefined &&
          !Number.isNaN(values[sample]) &&
          !scope.isLeftOut(sample),
      );
      const means = new Map(
        Array.from(
          Map.groupBy(controls, (sample) => setOf[sample]),
          ([set, samples]) => [
            set,
            samples.reduce((sum, sample) => sum + values[sample], 0) / samples.length,
          ],
        ),
      );
      const lacking = `no control has a value${within.length > 0 ? ` in the same ${within.map(shown).join(' and ')}` : ''}`;
      return amounts(
        values.map((value, sample) => {
          if (Number.isNaN(value)) return NaN;
          const mean = means.get(setOf[sample]);
          if (mean === undefined) return scope.lose(sample, lacking);
          const result = compute(value, mean);
          return Number.isFinite(result) ? result : scope.lose(sample, BY_ZERO);
        }),
        unit,
      );
    },
  };
}

/** Each band includes its lower bound. */
export function bandNames(cuts: readonly number[]): string[] {
  return [
    `<${cuts[0]}`,
    ...cuts.map((cut, index) => (index + 1 < cuts.length ? `${cut} to <${cuts[index + 1]}` : `≥${cut}`)),
  ];
}

function timeBetween(unit: TimeUnit): FormulaFunction {
  return {
    usage: `${unit}(Start, End)`,
    takes: [2, 2],
    apply(args, scope) {
      const [start, end] = args.map((part) => {
        const texts = textsIn(scope.valuesOf(part));
        const odd = levelsOf(texts).find(
          (text) => !/^\d{4}-\d\d-\d\d$/.test(text) || Number.isNaN(Date.parse(text)),
        );
        if (odd !== undefined)
          refuse(
            `${shown(part)} has ${quoted(odd)}, which was not read as a date. Set the column's type to date, or write a date as "2024-12-31".`,
          );
        return Float64Array.from(texts, (text) => Date.parse(text) / MS_PER_DAY);
      });
      for (const [sample, day] of start.entries())
        if (end[sample] < day) scope.doubt(sample, 'the end is before the start');
      return amounts(
        start.map((day, sample) => (end[sample] - day) / DAYS_IN[unit]),
        unit,
      );
    },
  };
}

/** A sum with unanswered items is prorated: as it stands, it would be too low. */
function score(name: 'mean' | 'sum'): FormulaFunction {
  return {
    usage: `${name}(Q1, Q2, reverse(Q3, 1, 5), least = 2)`,
    takes: [1, Infinity],
    apply(args, scope) {
      const parts = args.filter((part) => leastIn(part) === undefined);
      if (parts.length < 2)
        refuse(`${name}() combines two or more columns of each row, as in ${this.usage}.`);
      const least = args.map(leastIn).find((count) => count !== undefined) ?? parts.length;
      if (!Number.isInteger(least) || least < 1 || least > parts.length)
        refuse(`The least number answered must be a whole number from 1 to ${parts.length}.`);
      const items = parts.map((part) => numbersFor(part, scope));
      return amounts(
        items[0].map((_, sample) => {
          const answers = items.map((item) => item[sample]).filter((value) => !Number.isNaN(value));
          if (answers.length === 0) return NaN;
          if (answers.length < least)
            return scope.lose(
              sample,
              least < items.length
                ? `fewer than ${least} of the ${items.length} items have a value`
                : 'an item has no value',
            );
          const sum = answers.reduce((total, value) => total + value);
          const result = name === 'mean' ? sum / answers.length : sum * (items.length / answers.length);
          return Number.isFinite(result) ? result : scope.lose(sample, TOO_LARGE);
        }),
      );
    },
  };
}

/** The ends of an ordered column's scale, which its levels give. */
export function scaleEnds(values: Pick<Values, 'type' | 'levels'>): [number, number] | undefined {
  const { type, levels = [] } = values;
  if (type !== 'ordered' || levels.length === 0) return undefined;
  const worth = rankedLevels(values) ? [1, levels.length] : levels.map(Number).toSorted((a, b) => a - b);
  return [worth[0], worth[worth.length - 1]];
}

const NOT_POSITIVE = 'the logarithm of zero or less';

export const FUNCTIONS: ReadonlyMap<string, FormulaFunction> = new Map(
  Object.entries<FormulaFunction>({
    '+': ofTwo((a, b) => a + b),
    '-': ofTwo((a, b) => a - b),
    '*': ofTwo((a, b) => a * b),
    '/': ofTwo(
      (a, b) => a / b,
      (b) => (b === 0 ? BY_ZERO : TOO_LARGE),
    ),
    '^': ofTwo((a, b) => a ** b),
    '=': comparison('=', (a, b) => a === b),
    '!=': comparison('!=', (a, b) => a !== b),
    '<': comparison('<', (a, b) => a < b),
    '<=': comparison('<=', (a, b) => a <= b),
    '>': comparison('>', (a, b) => a > b),
    '>=': comparison('>=', (a, b) => a >= b),
    and: logical(false),
    or: logical(true),
    log2: ofOne('log2', Math.log2, NOT_POSITIVE),
    log10: ofOne('log10', Math.log10, NOT_POSITIVE),
    ln: ofOne('ln', Math.log, NOT_POSITIVE),
    exp: ofOne('exp', Math.exp),
    sqrt: ofOne('sqrt', Math.sqrt, 'the square root of a negative number'),
    abs: ofOne('abs', Math.abs),
    floor: ofOne('floor', Math.floor),
    ratio: toControl('ratio', (value, control) => value / control),
    percent: toControl('percent', (value, control) => (100 * value) / control, '% of control'),
    difference: toControl('difference', (value, control) => value - control),
    days: timeBetween('days'),
    weeks: timeBetween('weeks'),
    months: timeBetween('months'),
    years: timeBetween('years'),
    mean: score('mean'),
    sum: score('sum'),
    reverse: {
      usage: 'reverse(Q3, 1, 5)',
      takes: [1, 3],
      apply([item, ...ends], scope) {
        const [lowest, highest] =
          ends.length === 2
            ? ends.map((end) => constantNumber(end, 'Each end of the scale'))
            : ((ends.length === 0 ? scaleEnds(scope.valuesOf(item)) : undefined) ??
              refuse(
                `To reverse ${shown(item)}, give the lowest and highest possible answers, as in ${this.usage}.`,
              ));
        if (lowest >= highest) refuse('The lowest possible answer must be below the highest.');
        const numbers = numbersFor(item, scope);
        const outside = numbers.find((value) => value < lowest || value > highest);
        if (outside !== undefined)
          refuse(
            `${shown(item)} has ${outside}, which is outside the scale from ${lowest} to ${highest}. Correct the scale, or make it a code for a missing value.`,
          );
        return amounts(numbers.map((value) => lowest + highest - value));
      },
    },
    bands: {
      usage: 'bands(Age, 40, 65)',
      takes: [2, Infinity],
      apply([part, ...bounds], scope) {
        const cuts = bounds.map((bound) => constantNumber(bound, 'Each cut point'));
        if (cuts.some((cut, index) => index > 0 && cut <= cuts[index - 1]))
          refuse('The cut points must rise, each above the one before.');
        const levels = bandNames(cuts);
        const texts = Array.from(numbersFor(part, scope), (value) =>
          Number.isNaN(value) ? '' : levels[cuts.findLastIndex((cut) => cut <= value) + 1],
        );
        return { type: 'ordered', texts, levels };
      },
    },
    recode: {
      usage: 'recode(Stage, "I", "Early", "II", "Early")',
      takes: [3, Infinity],
      apply([part, ...pairs], scope) {
        if (pairs.length % 2 === 1)
          refuse(`recode() takes a column, then each old value with its new one, as in ${this.usage}.`);
        const values = scope.valuesOf(part);
        const keys = keysIn(values);
        const written = pairs.map((level) => constantText(level, 'Each value'));
        const newNames = new Map(
          written.flatMap((from, index) =>
            index % 2 === 0 ? [[keyFor(from, values), written[index + 1]]] : [],
          ),
        );
        // One level may have no sample in this data, but if none has, they are misspelt.
        if (!keys.some((key) => newNames.has(key))) refuseAbsent(written[0], part, keys);
        const recoded = (key: string): string => newNames.get(key) ?? key;
        const texts = keys.map(recoded);
        if (texts.every((text) => Number.isFinite(Number(text))))
          return {
            type: 'numeric',
            numbers: Float64Array.from(texts, (text) => (text === '' ? NaN : Number(text))),
          };
        const levels = values.levels && levelsOf(values.levels.map(recoded));
        const reference = (values.reference && recoded(keyFor(values.reference, values))) || undefined;
        return { type: values.type === 'ordered' ? 'ordered' : 'category', texts, levels, reference };
      },
    },
    first: {
      usage: 'first(Days_to_death, Days_to_last_visit)',
      takes: [2, Infinity],
      apply(args, scope) {
        const parts = args.map((part) => scope.valuesOf(part));
        const filled = [...parts.keys()].filter((part) => textsIn(parts[part]).some(Boolean));
        const kindOf = (part: number): string =>
          parts[part].numbers ? 'numbers' : parts[part].type === 'date' ? 'dates' : 'words';
        const odd = filled.find((part) => kindOf(part) !== kindOf(filled[0]));
        if (odd !== undefined)
          refuse(
            `${shown(args[filled[0]])} holds ${kindOf(filled[0])}, and ${shown(args[odd])} holds ${kindOf(odd)}. Give them the same type, and state any codes for a missing value.`,
          );
        return chosenFrom(parts, (has) => parts.findIndex((_, part) => has(part)));
      },
    },
    if: {
      usage: 'if(Age >= 65, "Older", "Younger")',
      takes: [3, 3],
      apply([test, ...outcomes], scope) {
        const holds = numbersFor(test, scope);
        const parts = outcomes.map((part) => scope.valuesOf(part));
        return chosenFrom(parts, (_, sample) =>
          Number.isNaN(holds[sample]) ? -1 : Number(holds[sample] === 0),
        );
      },
    },
  }),
);
