import type { Bracket } from '../../../analysis/results/figure.ts';

const ALPHABET = 'abcdefghijklmnopqrstuvwxyz';

/**
 * A compact letter display, by Piepho's insert-and-absorb (2004): two groups share a letter exactly when
 * they do not differ at p < 0.05. A shared letter claims a test, so there are none unless every pair of
 * the compared groups has one. Groups that were not compared get no letter.
 */
export function lettersOf(brackets: readonly Bracket[], groupCount: number): string[] | undefined {
  const compared = [...new Set(brackets.flatMap(({ a, b }) => [a, b]))].sort((a, b) => a - b);
  const pairs = new Set(brackets.map(({ a, b }) => Math.min(a, b) * groupCount + Math.max(a, b)));
  if (pairs.size < (compared.length * (compared.length - 1)) / 2) return undefined;
  let sets = [compared];
  for (const { a, b } of brackets.filter(({ p }) => p < 0.05)) {
    const split = sets.flatMap((set) =>
      set.includes(a) && set.includes(b)
        ? [b, a].map((gone) => set.filter((group) => group !== gone))
        : [set],
    );
    const absorbs = (other: number[], set: number[], isEarlier: boolean): boolean =>
      (other.length > set.length || isEarlier) && set.every((group) => other.includes(group));
    sets = split.filter((set, at) => !split.some((other, index) => absorbs(other, set, index < at)));
    if (sets.length > ALPHABET.length) return undefined;
  }
  sets.sort((one, other) => one[0] - other[0] || one[one.length - 1] - other[other.length - 1]);
  return Array.from({ length: groupCount }, (_, group) =>
    sets.map((set, index) => (set.includes(group) ? ALPHABET[index] : '')).join(''),
  );
}
