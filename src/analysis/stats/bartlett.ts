import { chiSquaredUpperTail } from './distributions.ts';
import type { Moments } from './group-moments.ts';

/** Bartlett (1937): the p that these groups have one variance. Each must vary. */
export function bartlettP(groups: readonly Moments[]): number {
  const df = groups.reduce((sum, { n }) => sum + n - 1, 0);
  const pooled = groups.reduce((sum, { squares }) => sum + squares, 0) / df;
  let logRatios = 0;
  let inverses = -1 / df;
  for (const { n, squares } of groups) {
    logRatios += (n - 1) * Math.log((pooled * (n - 1)) / squares);
    inverses += 1 / (n - 1);
  }
  const between = groups.length - 1;
  return chiSquaredUpperTail(Math.max(0, logRatios) / (1 + inverses / (3 * between)), between);
}
