/** A changed correction or threshold needs no new fit, nor do swapped groups, or a return to a test just tried. */
import type { Compute } from '../../../common/compute.ts';
import type { Matrix } from '../../../study/dataset.ts';
import { adjustP, type Correction } from '../../stats/adjust-p.ts';
import { compareGroups, type Comparison } from './comparison.ts';
import { hasMirror, mirrored } from './mirror.ts';
import { COMPARISON_PARAMETERS, type ComparisonInput } from './parameters.ts';
import { planComparison } from './plan.ts';

interface Known {
  input: ComparisonInput;
  comparison: Comparison;
}

/** The latest first. */
const recent = new WeakMap<Matrix, Known[]>();
const MOST_RECENT = 3;

const DECIDING = new Set([
  ...Object.keys(COMPARISON_PARAMETERS),
  'differsBy',
  'sphericity',
  'slopes',
]).difference(new Set(['correct']));

/** All that decides the tests, besides the values. */
function questionOf({ samples, design, groups, columns, parameters }: ComparisonInput): string {
  const deciding = Object.entries(parameters).filter(([key]) => DECIDING.has(key));
  return JSON.stringify([samples, design, groups, columns, deciding]);
}

function hasSameTests(first: ComparisonInput, second: ComparisonInput): boolean {
  const [own, other] = [first, second].map(({ dataset }) => new Map(Object.entries(dataset)));
  return (
    own.size === other.size &&
    [...own].every(([key, value]) => other.get(key) === value) &&
    questionOf(first) === questionOf(second)
  );
}

function withCorrection(comparison: Comparison, correction: Correction): Comparison {
  const { plan, values } = comparison;
  if (correction === plan.correction) return comparison;
  return {
    ...comparison,
    plan: { ...plan, correction },
    values: { ...values, p_adj: adjustP(values.p, correction) },
  };
}

async function takenOver(
  input: ComparisonInput,
  known: Known[],
  compute: Compute,
): Promise<Comparison | undefined> {
  const like = (asked: ComparisonInput): Comparison | undefined => {
    const found = known.find((other) => hasSameTests(other.input, asked));
    return found && withCorrection(found.comparison, input.parameters.correct);
  };
  const same = like(input);
  if (same) return same;
  const swapped = like({ ...input, groups: input.groups.toReversed() });
  return swapped && hasMirror(swapped) ? mirrored(swapped, await planComparison(input, compute)) : undefined;
}

/** As `compareGroups`, for the analyses that show one comparison. A revision takes over the tests of a recent one. */
export async function compareOrRevise(input: ComparisonInput, compute: Compute): Promise<Comparison> {
  const { matrix } = input.dataset;
  const known = compute.isRevision ? (recent.get(matrix) ?? []) : [];
  const revised = await takenOver(input, known, compute);
  if (revised) return revised;
  const comparison = await compareGroups(input, compute);
  recent.set(matrix, [{ input, comparison }, ...known].slice(0, MOST_RECENT));
  return comparison;
}
