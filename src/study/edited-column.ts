/** One column as read or derived + its own edits → the column that analyses see. */
import { refuse, StarsError } from '../common/errors.ts';
import { quoted } from '../common/wording.ts';
import { isNumber } from './cells/numbers.ts';
import { levelsOf, type Attribute } from './dataset.ts';
import type { Edits, ExcludedValue, TypedCell } from './edits.ts';
import { fitting, type Misfit, type Placed } from './fitting-edits.ts';
import { meaningOf, withoutBlanks, type Meaning } from './meaning.ts';
import { oncePer } from './remembered.ts';
import { cellsOf, typedColumn } from './typing.ts';

export interface ColumnEdits extends Pick<Edits, 'renamedLevels' | 'cells' | 'excluded'> {
  name: string;
  meaning?: Meaning;
  /** Its values change with others, and an exclusion holds whatever they are. */
  isDerived: boolean;
}

export interface EditedColumn {
  column: Attribute;
  /** Before the edits: the file's, the formula's, or an empty one. It lacks the added rows. */
  source: Attribute;
  /** The texts that were typed as `column`, with those that are excluded. */
  cells: string[];
  typed: Placed<TypedCell>[];
  excluded: Placed<ExcludedValue>[];
  misfits: Misfit[];
}

/** Per sample; NaN for a blank or a word. */
export const numbersOf = oncePer(({ values }: Attribute) =>
  new Float64Array(values.length).map((_, sample) => (values[sample] === '' ? NaN : Number(values[sample]))),
);

function typedAs(name: string, cells: string[], meaning: Meaning, source: Attribute): Attribute {
  const column = typedColumn(name, cells, meaning, {
    decimal: source.type === 'numeric' ? 'point' : undefined,
    say() {},
    refuse: (message) => refuse(`Column ${quoted(name)}: ${message}`),
  });
  const { derivedFrom, logBase } = source;
  return derivedFrom ? { ...column, derivedFrom, ...(logBase && { logBase }) } : column;
}

function withMeaning(
  name: string,
  cells: string[],
  source: Attribute,
  meaning: Meaning,
  mayChangeType: boolean,
): Attribute {
  const isWords = source.type === 'category' || source.type === 'text';
  // A code or a slip that turned numbers into categories leaves them numbers once it is known or corrected.
  if (mayChangeType && isWords && !meaning.levels) {
    const told = typedAs(name, cells, { ...meaning, type: undefined }, source);
    if (told.type === 'numeric' || told.type === 'date' || told.type === source.type) return told;
  }
  return typedAs(name, cells, meaning, source);
}

/** The levels that a meaning names, under other names. */
export function withLevelNames(meaning: Meaning, nameOf: (level: string) => string): Meaning {
  const { levels, reference, event } = meaning;
  return withoutBlanks({
    ...meaning,
    levels: levels && levelsOf(levels.map((level) => nameOf(level))),
    reference: reference && nameOf(reference),
    event: event && nameOf(event),
  });
}

/** What does not fit is left out and reported, since a new import must never make a project unusable. */
export function editedColumn(source: Attribute, edits: ColumnEdits, ids: readonly string[]): EditedColumn {
  const { name, meaning: stated, renamedLevels } = edits;
  const misfits: Misfit[] = [];
  const inSource = cellsOf(source);
  const inFile = (sample: number): string[] =>
    edits.isDerived ? [''] : [inSource[sample] ?? '', source.values[sample] ?? ''];
  const typed = fitting(edits.cells, ids, inFile, misfits);
  const excluded = fitting(edits.excluded, ids, inFile, misfits);
  const outcome = { source, typed, excluded, misfits };
  const changes = typed.length + excluded.length + renamedLevels.length;
  if (changes === 0 && !stated && inSource.length === ids.length)
    return { ...outcome, cells: inSource, column: name === source.name ? source : { ...source, name } };

  const newNames = new Map(renamedLevels.map(({ from, to }) => [from, to]));
  const renamed = (level: string): string => newNames.get(level) ?? level;
  const cells = ids.map((_, sample) => renamed(inSource[sample] ?? ''));
  for (const { sample, text } of typed) cells[sample] = text;
  const kept = excluded.length > 0 ? [...cells] : cells;
  for (const { sample } of excluded) kept[sample] = '';

  const own = withLevelNames(meaningOf(source), renamed);
  if (own.type === 'numeric' && renamedLevels.some(({ to }) => !isNumber(to))) own.type = 'category';
  const meaning = { ...own, ...stated };
  if (stated?.type && !stated.levels && stated.type !== 'ordered' && stated.type !== 'category')
    delete meaning.levels;
  // Numbers that were read as categories are so by the user's choice.
  const areCodes = (): boolean =>
    source.values.some(Boolean) && source.values.every((value) => !value || isNumber(value));
  const mayChangeType =
    !stated?.type && (stated?.missing !== undefined || typed.length + excluded.length > 0) && !areCodes();
  try {
    return { ...outcome, cells, column: withMeaning(name, kept, source, meaning, mayChangeType) };
  } catch (error) {
    if (!(error instanceof StarsError)) throw error;
    misfits.push({ text: error.message, column: name });
    const untyped = withoutBlanks({ ...meaning, type: undefined, levels: undefined });
    return { ...outcome, cells, column: typedAs(name, kept, untyped, source) };
  }
}
