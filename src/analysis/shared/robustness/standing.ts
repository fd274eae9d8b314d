/** Whether a hit holds under one variant. */
import { LEAST_P } from '../../results/significance.ts';
import { normalQuantile, student95, studentTwoSided } from '../../stats/distributions.ts';
import type { Comparison } from '../two-groups/comparison.ts';
import { usesRanks } from '../two-groups/outcomes.ts';

/** `unjudged`: the variant does not suit this symbol. `gone`: it is lost, and much of its size with it. */
export type Standing = 'unjudged' | 'holds' | 'lost' | 'gone';

/** One hit under one variant. The estimate is a difference in the units that were tested. */
export interface Trial {
  standing: Standing;
  estimate: number;
  margin: number;
  p: number;
}

export const UNJUDGED: Trial = { standing: 'unjudged', estimate: NaN, margin: NaN, p: NaN };

/** What a test rests on: a t statistic, ranks, or that one group lacks the symbol. */
export type Basis = 'values' | 'ranks' | 'absence';

/** How clear a change is, as a t statistic that is never negative. */
export interface Strength {
  t: number;
  df: number;
}

export function basisOf({ values }: Comparison, row: number): Basis {
  const test = values.test[row];
  if (test === 'absence' || test === 'fisher') return 'absence';
  return usesRanks(test) ? 'ranks' : 'values';
}

export function strengthOf(comparison: Comparison, row: number): Strength {
  const { statistic, df, p } = comparison.values;
  return basisOf(comparison, row) === 'values'
    ? { t: Math.abs(statistic[row]), df: df[row] }
    : { t: -normalQuantile(Math.max(p[row], LEAST_P) / 2), df: Infinity };
}

const HALF = 0.5;
const MOST_OF_IT = 2 / 3;
/** Shares of ranks and of rounded values can lie exactly on a limit, and rounding must not decide them. */
const ROUNDING = 1e-9;

/** The 95% interval leaves out anything less than half of the hit's change. `share` is what is left of that change. */
export function showsHalf(share: number, { t, df }: Strength): boolean {
  return t > 0 && share * (1 - student95(df) / t) >= HALF;
}

export function standingOf(isSignificant: boolean, share: number): Standing {
  if (isSignificant && share > 0) return share >= HALF - ROUNDING ? 'holds' : 'lost';
  return share >= MOST_OF_IT - ROUNDING ? 'lost' : 'gone';
}

/** The largest p that a hit could have. It remembers the t on either side of it, which settles most others without a p. */
export class Boundary {
  private readonly p: number;
  private df = NaN;
  private short = -Infinity;
  private beyond = Infinity;

  constructor(p: number) {
    this.p = p * (1 + ROUNDING);
  }

  isReachedBy(t: number, df: number): boolean {
    if (df !== this.df) {
      this.df = df;
      this.short = -Infinity;
      this.beyond = Infinity;
    }
    const size = Math.abs(t);
    if (!(size > this.short && size < this.beyond)) return size >= this.beyond;
    const isReached = studentTwoSided(size, df) <= this.p;
    if (isReached) this.beyond = size;
    else this.short = size;
    return isReached;
  }
}

/**
 * For a variant that has less to go on, which says nothing against a hit: its estimate is judged with the precision
 * of the whole study. `sharpening` is by how much it narrows the noise.
 */
export function standingAtFullPrecision(
  hit: Strength,
  share: number,
  sharpening: number,
  boundary: Boundary,
): Standing {
  const t = hit.t * share * (sharpening > 1 ? sharpening : 1);
  const isSignificant = boundary.isReachedBy(t, hit.df) || showsHalf(share, { t, df: hit.df });
  return standingOf(isSignificant, share);
}
