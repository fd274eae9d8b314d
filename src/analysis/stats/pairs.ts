/** Two groups by their index, the earlier first. Differences are always B less A. */
export interface Pair {
  a: number;
  b: number;
}

export interface Difference extends Pair {
  diff: number;
  /** The standard error of `diff`. */
  error: number;
  df: number;
}

export interface MeanDifference extends Difference {
  /** The 95% interval, which holds for all of the symbol's pairs at once, as does `p`. */
  lower: number;
  upper: number;
  /** The studentized range. */
  q: number;
  p: number;
}

export function pairsAmong(groups: number): number {
  return (groups * (groups - 1)) / 2;
}

export function countWithValues(groups: readonly { n: number }[]): number {
  return groups.reduce((count, group) => (group.n > 0 ? count + 1 : count), 0);
}

/** Over the groups that have values, in the order 1-2, 1-3, …, 2-3, … */
export function mapPairs<Result>(
  groups: readonly { n: number }[],
  compare: (a: number, b: number) => Result,
): Result[] {
  const results: Result[] = [];
  for (let a = 0; a < groups.length; a++)
    for (let b = a + 1; b < groups.length; b++)
      if (groups[a].n > 0 && groups[b].n > 0) results.push(compare(a, b));
  return results;
}

/** In the order of `mapPairs`. */
export function allPairs(groups: number): Pair[] {
  return mapPairs(new Array<{ n: number }>(groups).fill({ n: 1 }), (a, b) => ({ a, b }));
}
