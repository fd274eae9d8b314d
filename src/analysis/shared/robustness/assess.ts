/** Tries every hit of a comparison under every variant, and gives each its verdict. */
import type { AnyKernel, Compute } from '../../../common/compute.ts';
import { formatCount, listOf, plural } from '../../../common/wording.ts';
import { PREPARATION_KERNELS } from '../../prepare/prepare-dataset.ts';
import { boundaryOf, callChanges, hitRows, type Thresholds } from '../two-groups/changes.ts';
import { compareGroups, COMPARISON_KERNELS } from '../two-groups/comparison.ts';
import { changesOf } from '../two-groups/figures.ts';
import type { ComparisonInput } from '../two-groups/parameters.ts';
import { leaveOutKernel, leavingOut, subjectsOf, type Subject, type SubjectTally } from './leave-out.ts';
import { rerunWith, type Original, type Rerun } from './rerun.ts';
import type { Standing } from './standing.ts';
import { variantsOf } from './variants.ts';

export const ROBUSTNESS_KERNELS: readonly AnyKernel[] = [
  ...COMPARISON_KERNELS,
  ...PREPARATION_KERNELS,
  leaveOutKernel,
];

export const VERDICTS = ['robust', 'sensitive', 'fragile'] as const;

export interface Verdict {
  verdict: (typeof VERDICTS)[number];
  because: string;
  /** Of the variants that suit this hit. */
  judged: number;
  held: number;
}

export interface Assessment extends Original {
  subjects: Subject[];
  reruns: Rerun[];
  /** These two have one for each hit. */
  tallies: SubjectTally[];
  verdicts: Verdict[];
}

const MOST_NAMED = 3;

function verdictOf(hit: number, tally: SubjectTally, subjects: Subject[], reruns: Rerun[]): Verdict {
  const where = (...standings: Standing[]): Rerun[] =>
    reruns.filter(({ trials }) => standings.includes(trials[hit].standing));
  const named = (indexes: number[]): string[] => indexes.map((subject) => subjects[subject].name);
  const judged = tally.judged + reruns.length - where('unjudged').length;
  const held = where('holds').length + tally.judged - tally.lost.length - tally.gone.length;
  const counts = { judged, held };
  const supports = [...named(tally.gone), ...new Set(where('gone').map(({ variant }) => variant.choice))];
  if (supports.length > 0)
    return { ...counts, verdict: 'fragile', because: `rests on ${listOf(supports, MOST_NAMED)}` };
  if (judged === 0)
    return { ...counts, verdict: 'sensitive', because: 'no variant suits it, so it could not be tried' };
  if (held === judged)
    return {
      ...counts,
      verdict: 'robust',
      because:
        judged > 1
          ? `holds in all ${formatCount(judged)} variants`
          : 'holds in the one variant that suits it',
    };
  const [first, ...others] = named(tally.lost);
  if (held < judged / 2)
    return {
      ...counts,
      verdict: 'fragile',
      because: `borderline: lost in ${formatCount(judged - held)} of ${plural(judged, 'variant')}${first ? `, and weakest without ${first}` : ''}`,
    };
  const orOthers =
    others.length > 1
      ? ` or any one of ${formatCount(others.length)} others`
      : others.map((name) => ` or ${name}`).join('');
  const ways = [
    ...where('lost').map(({ variant }) => variant.label),
    ...(first ? [`without ${first}${orOthers}`] : []),
  ];
  return { ...counts, verdict: 'sensitive', because: `lost ${listOf(ways, Infinity)}` };
}

async function rerunAll(original: Original, compute: Compute): Promise<Rerun[]> {
  const variants = variantsOf(original.comparison);
  const reruns = new Array<Rerun | undefined>(variants.length);
  const changesValues = (at: number): number => Number(Boolean(variants[at].step ?? variants[at].keeps));
  // One at a time, since each may hold a copy of the matrix. Other models go first: the user may be about to try one.
  for (const at of [...variants.keys()].sort((a, b) => changesValues(a) - changesValues(b)))
    reruns[at] = await rerunWith(variants[at], original, compute);
  return reruns.filter((rerun) => rerun !== undefined);
}

export async function assessRobustness(
  input: ComparisonInput,
  { thresholds, triesChoices = true }: { thresholds?: Thresholds; triesChoices?: boolean },
  compute: Compute,
): Promise<Assessment> {
  const comparison = await compareGroups(input, compute);
  const calls = callChanges(changesOf(comparison), thresholds);
  const rows = hitRows(calls.directions);
  const original = { input, comparison, calls, rows };
  const subjects = subjectsOf(comparison.plan.model);
  if (rows.length === 0) return { ...original, subjects, reruns: [], tallies: [], verdicts: [] };

  const job = { count: rows.length, label: 'Leaving out each subject' };
  const tallies = (
    await compute.run(leaveOutKernel, leavingOut(comparison, subjects, rows, boundaryOf(calls)), job)
  ).flat();
  const reruns = triesChoices ? await rerunAll(original, compute) : [];
  // Most hits hold throughout, and then share one verdict.
  const unshaken = new Map<number, Verdict>();
  const verdicts = tallies.map((tally, hit) => {
    const holds =
      tally.lost.length + tally.gone.length === 0 &&
      reruns.every(({ trials }) => trials[hit].standing === 'holds');
    const verdict = (holds && unshaken.get(tally.judged)) || verdictOf(hit, tally, subjects, reruns);
    if (holds) unshaken.set(tally.judged, verdict);
    return verdict;
  });
  return { ...original, subjects, reruns, tallies, verdicts };
}
