/** What every table of tests shares: the level, and the correction for many tests in words and in R. */
import type { Correction } from '../stats/adjust-p.ts';
import { formatCount, plural } from '../../common/wording.ts';

/** A result is called significant below this p. */
export const SIGNIFICANCE = 0.05;

/** Tails are good down to here, and a p of 0 has neither a logarithm nor a sign. */
export const LEAST_P = 1e-300;

const BH_REFERENCE =
  'Benjamini Y, Hochberg Y (1995). Controlling the false discovery rate: a practical and powerful approach to multiple testing. Journal of the Royal Statistical Society B 57, 289–300.';

export const CORRECTION_NAMES = { bh: 'Benjamini-Hochberg', bonferroni: 'Bonferroni' };

export function countTested(p: Float64Array): number {
  let tested = 0;
  for (let row = 0; row < p.length; row++) if (!Number.isNaN(p[row])) tested++;
  return tested;
}

/** Among the p-values, from the smallest; ties take the last place. */
export function rankOfP(p: Float64Array, row: number): number {
  return p.filter((other) => other <= p[row]).length;
}

/** Such as "Benjamini-Hochberg adjusted p". */
export function nameOfP(correction: Correction): string {
  return correction === 'none' ? 'unadjusted p' : `${CORRECTION_NAMES[correction]} adjusted p`;
}

export function significanceRule(correction: Correction, level: number = SIGNIFICANCE): string {
  return `${correction === 'none' ? 'unadjusted' : 'adjusted'} p < ${level}`;
}

export function describeCorrection(correction: Correction, tested: number, rank: number): string {
  if (correction === 'bonferroni')
    return `Bonferroni’s correction multiplies p by the ${plural(tested, 'test')} made, up to a limit of 1.`;
  return `This p ranks ${formatCount(rank)} from the smallest among ${plural(tested, 'test')}. Benjamini-Hochberg multiplies it by ${formatCount(tested)} ÷ ${formatCount(rank)}, and then lowers it to the adjusted value of any larger p that came out smaller.`;
}

export function correctionReferences(correction: Correction): string[] {
  return correction === 'bh' ? [BH_REFERENCE] : [];
}
