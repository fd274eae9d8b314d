/** What must be known of a numeric column before its numbers are used, and what the methods then say of them. */
import { formatCount, listOf, plural, quoted, quotedList } from '../../common/wording.ts';
import { beyondLimit } from '../../study/cells/limits.ts';
import { numericCodes } from '../../study/cells/numbers.ts';
import { suspectedCodes } from '../../study/codes.ts';
import { levelsOf, type Attribute } from '../../study/dataset.ts';
import type { BelowLimitRule, MeaningChange } from '../../study/meaning.ts';
import { ask, type Choice } from '../../study/questions.ts';
import type { Definition, Input } from './analysis.ts';
import { namesIn } from './variable-names.ts';

const SUBSTITUTES: Record<BelowLimitRule, string> = {
  half: 'replaced by half the limit',
  limit: 'replaced by the limit',
  zero: 'replaced by zero',
  missing: 'treated as missing',
};

function rangeOf({ values }: Attribute, without: readonly string[]): [number, number] {
  const numbers = levelsOf(values)
    .filter((value) => !without.includes(value))
    .map(Number)
    .sort((a, b) => a - b);
  return [numbers[0], numbers[numbers.length - 1]];
}

/** One question for all the columns with the same codes, as those of a questionnaire have. */
function askAboutCodes(used: readonly Attribute[], rows: readonly number[]): void {
  const doubts = used
    .map((column) => ({ column, codes: suspectedCodes(column) }))
    .filter(
      ({ column, codes }) => codes.length > 0 && rows.some((row) => codes.includes(column.values[row])),
    );
  if (doubts.length === 0) return;
  const [{ column: first, codes }] = doubts;
  const [least, most] = rangeOf(first, codes);
  // 99 may be a code among answers and a true age, so only columns on a like scale are asked together.
  const alike = doubts.filter((doubt) => {
    const [, own] = rangeOf(doubt.column, doubt.codes);
    return (
      doubt.codes.join() === codes.join() &&
      Math.abs(own) <= 2 * Math.abs(most) &&
      Math.abs(most) <= 2 * Math.abs(own)
    );
  });
  const choice = (label: string, key: 'missing' | 'real'): Choice => ({
    label,
    action: {
      meanings: alike.map(({ column }) => ({
        column: column.name,
        meaning: { [key]: [...(column[key] ?? []), ...codes] },
      })),
    },
  });
  const count = first.values.filter((value) => codes.includes(value)).length;
  const [they, are] = codes.length > 1 ? ['They', 'are'] : ['It', 'is'];
  const others = alike.slice(1).map(({ column }) => column.name);
  ask(
    `${quoted(first.name)} has ${listOf(codes)} in ${plural(count, 'row')}, and its other values run from ${least} to ${most}.${others.length > 0 ? ` So it is with ${quotedList(others, 4)}.` : ''} ${codes.length > 1 ? 'Do they' : `Does ${codes[0]}`} stand for a missing value?`,
    {
      code: 'missing-code',
      place: { column: first.name },
      examples: codes,
      choices: [
        { ...choice(`${they} ${are} missing`, 'missing'), isLikely: true },
        choice(`${they} ${are} real`, 'real'),
      ],
    },
  );
}

/** The cells of these rows that were beyond a limit, and were not declared missing. */
function cellsBeyond({ written, missing = [] }: Attribute, rows: readonly number[]): number[] {
  return written
    ? rows.filter(
        (row) => written[row] !== '' && !missing.includes(written[row]) && beyondLimit(written[row]),
      )
    : [];
}

/** Dropping them unasked would take away the lowest values, or the highest. */
function askAboutLimit(column: Attribute, rows: readonly number[]): void {
  const { name, values, written = [], missing = [], detectionLimit, belowLimit } = column;
  const open = cellsBeyond(column, rows).filter(
    (row) => values[row] === '' && (belowLimit !== 'missing' || beyondLimit(written[row])?.side === 'above'),
  );
  if (open.length === 0) return;
  const side = beyondLimit(written[open[0]])?.side;
  const own = open.filter((row) => beyondLimit(written[row])?.side === side);
  const words = levelsOf(own.map((row) => written[row]));
  const limit =
    detectionLimit ??
    rangeOf(
      column,
      levelsOf(values).filter((value) => Number(value) <= 0),
    )[0];
  const choice = (label: string, meaning: MeaningChange): Choice => ({
    label,
    action: { meanings: [{ column: name, meaning }] },
  });
  const cells = `${quoted(name)} has ${quotedList(words)} in ${plural(own.length, 'row')}`;
  ask(
    side === 'below'
      ? `${cells}. Were those values too low to detect, or not measured?`
      : `${cells}, with no limit to put in their place. Write it into those cells, as in “>1000”, or leave them out.`,
    {
      code: 'detection-limit',
      place: { column: name },
      examples: words,
      choices: [
        ...(side === 'below' && limit > 0
          ? [
              choice(`Too low: use half of ${limit}, the ${detectionLimit ? 'limit' : 'lowest value'}`, {
                detectionLimit: limit,
                belowLimit: 'half',
              }),
            ]
          : []),
        choice(side === 'below' ? 'Not measured: leave them out' : 'Leave them out', {
          missing: [...missing, ...words],
        }),
      ],
    },
  );
}

export function askAboutColumns({ parameters }: Definition, input: Input, used: readonly Attribute[]): void {
  const settled = Object.entries(parameters).flatMap(([key, parameter]) =>
    parameter.type === 'variables' && parameter.codesSettledBy && input.parameters[parameter.codesSettledBy]
      ? namesIn(input.parameters[key] as string)
      : [],
  );
  const open = used.filter(({ name }) => !settled.includes(name));
  askAboutCodes(open, input.columns);
  for (const column of open) askAboutLimit(column, input.columns);
}

/** Sentences on the values of these rows that were replaced, or taken as missing. */
export function describeSubstitutions(column: Attribute, rows: readonly number[]): string[] {
  const { name, values, written, missing = [], belowLimit = 'half' } = column;
  if (!written) return [];
  const tell = (own: readonly number[], what: string, fate: string): string[] =>
    own.length === 0
      ? []
      : [
          `In ${name}, ${formatCount(own.length)} ${own.length > 1 ? 'values' : 'value'} ${what} (${listOf(levelsOf(own.map((row) => written[row])))}) ${own.length > 1 ? 'were' : 'was'} ${fate}.`,
        ];
  const beyond = Map.groupBy(cellsBeyond(column, rows), (row) => beyondLimit(written[row])?.side);
  const codes = numericCodes(missing);
  const coded = rows.filter(
    (row) =>
      values[row] === '' &&
      written[row] !== '' &&
      (missing.includes(written[row]) || codes.includes(Number(written[row]))),
  );
  const limit = column.detectionLimit === undefined ? '' : ` of ${column.detectionLimit}`;
  const below = beyond.get('below') ?? [];
  const isNamed = below.every((row) => beyondLimit(written[row])?.limit !== undefined);
  return [
    ...tell(below, `below the limit of detection${isNamed ? '' : limit}`, SUBSTITUTES[belowLimit]),
    ...tell(beyond.get('above') ?? [], 'above the upper limit', 'replaced by the limit'),
    ...tell(coded, 'with a code', 'treated as missing'),
  ];
}
