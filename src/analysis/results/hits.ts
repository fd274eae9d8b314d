import type { Tested } from './result.ts';
import { LEAST_P } from './significance.ts';

/** Fills the front of `signedP`, and returns how many have a p. */
function signPresent(p: Float64Array, signs: Float64Array, signedP: Float64Array): number {
  let count = 0;
  for (let row = 0; row < p.length; row++) {
    if (!Number.isNaN(p[row])) signedP[count++] = Math.max(p[row], LEAST_P) * (signs[row] > 0 ? 1 : -1);
  }
  return count;
}

/** The symbols that have a p, for `Hits`. Where the result has a direction, `signs` is above 0 for up. */
export function testedOf(symbols: readonly string[], p: Float64Array, signs?: Float64Array): Tested {
  const signedP = new Float64Array(p.length);
  const count = signPresent(p, signs ?? p, signedP);
  return {
    symbols: count === p.length ? symbols.slice() : symbols.filter((_, row) => !Number.isNaN(p[row])),
    signedP: signs && signedP.slice(0, count),
  };
}
