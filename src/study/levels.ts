/** The one order of a column's levels, and its one reference level. Every analysis and figure takes them from here. */
import { numbersIn } from './cells/numbers.ts';
import { levelsOf, type Attribute } from './dataset.ts';

const CONTROL =
  /^(control|ctrl|ctl|wt|wild[ _-]?type|vehicle|veh|dmso|pbs|saline|placebo|untreated|unstimulated|mock|sham|scrambled?|normal|healthy|baseline|before|pre|no|none|never)(?![a-z])/i;
/** Of two levels these are the reference. Among more, "N" may be a nucleotide and "low" a dose above none. */
const FIRST_OF_TWO = /^(n|false|neg|negative|absent|alive|living|low|f|female)$/i;
const NUMBER = /\d+(?:\.\d+)?/;

const LEADING_NUMBER = /^[-+−]?\d+(?:[.,]\d+|['’\s]\d{3}(?!\d))*(?:e[-+]?\d+)?/i;

/** By size where every level begins with a number: a collator puts -1 before -2, and 0.5 before 0.25. */
export function ascending(levels: readonly string[]): string[] {
  const sorted = levels.toSorted(new Intl.Collator('en', { numeric: true }).compare);
  const numbers = numbersIn(sorted.map((level) => LEADING_NUMBER.exec(level)?.[0] ?? ''));
  if (numbers.some(Number.isNaN)) return sorted;
  return [...sorted.keys()].sort((a, b) => numbers[a] - numbers[b]).map((index) => sorted[index]);
}

/** Such as "Day 2" and "Day 10", or dates. */
function differByNumberAlone(levels: readonly string[]): boolean {
  const patterns = new Set(levels.map((level) => level.split(NUMBER).join('#').replace(/^[-−]/, '')));
  return patterns.size === 1;
}

export function isControlLevel(level: string): boolean {
  return CONTROL.test(level);
}

function usualOrder(levels: string[]): string[] {
  if (differByNumberAlone(levels)) return ascending(levels);
  const control =
    levels.find(isControlLevel) ??
    (levels.length === 2 ? levels.find((level) => FIRST_OF_TWO.test(level)) : undefined);
  if (control === undefined) return levels;
  const others = levels.filter((level) => level !== control);
  return [control, ...(differByNumberAlone(others) ? ascending(others) : others)];
}

/** The levels that some sample has: as stated, else by their numbers, else as they first appear, with a control first. */
export function levelOrder({ type, values, levels: stated = [] }: Attribute): string[] {
  const seen = new Set(levelsOf(values));
  const placed = stated.filter((level) => seen.delete(level));
  const others = [...seen];
  return [
    ...placed,
    ...(type === 'numeric' ? others.sort((a, b) => Number(a) - Number(b)) : usualOrder(others)),
  ];
}

/** `levelOrder` with the reference first: the stated one, else the first. */
export function referenceFirst(column: Attribute): string[] {
  const levels = levelOrder(column);
  const { reference = '' } = column;
  return levels.includes(reference) ? [reference, ...levels.filter((level) => level !== reference)] : levels;
}
