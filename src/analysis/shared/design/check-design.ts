/** What can make a comparison of groups mislead, however right its arithmetic. */
import type { Input } from '../../base/analysis.ts';
import { constraintsOf, type GroupDefinition } from '../../../study/groups/group.ts';
import { groupsOrAll } from '../plot-symbol.ts';
import { hasP, type Note, type Output } from '../../results/result.ts';
import { SIGNIFICANCE } from '../../results/significance.ts';
import { formatCount, formatNumber, listOf, plural } from '../../../common/wording.ts';
import { canBeSignificant, smallestRankSumP, smallestSignedRankP } from '../../stats/two-groups.ts';
import { batchWarnings } from './batches.ts';
import { OUTLYING, outlyingness, sparseSamples } from './outliers.ts';
import { subjectsOf, subjectWarnings } from './subjects.ts';

/** A sample that is `sparse` has a warning of its own. */
function outlierWarnings(input: Input, sparse: number[]): Note[] {
  const distances = outlyingness(input);
  const far = [...distances.keys()]
    .filter((place) => distances[place] >= OUTLYING && !sparse.includes(input.columns[place]))
    .sort((first, second) => distances[second] - distances[first]);
  if (far.length === 0) return [];
  const names = far.map(
    (place) => `${input.samples.ids[input.columns[place]]} (${formatNumber(distances[place], 2)} times)`,
  );
  const from =
    input.groups.length > 0 ? (far.length === 1 ? 'its group' : 'their groups') : 'the other samples';
  return [
    {
      level: 'warning',
      text: `${far.length === 1 ? 'One sample lies' : `${far.length} samples lie`} much further from ${from} than is typical: ${listOf(names, 5)}. Look for a failed or swapped sample, but exclude one only for a reason that you can state.`,
    },
  ];
}

export function sparseWarnings(input: Pick<Input, 'samples'>, sparse: number[]): Note[] {
  const ids = sparse.map((column) => input.samples.ids[column]);
  if (ids.length === 0) return [];
  return [
    {
      level: 'warning',
      text: `Fewer than half as many symbols as usual were seen in ${listOf(ids, 5)}, which can mean a failed measurement. Exclude a sample that failed.`,
      choices: [
        {
          label: `Exclude ${ids.length > 3 ? plural(ids.length, 'sample') : listOf(ids)}`,
          action: {
            exclusions: ids.map((sample) => ({ sample, reason: 'under half as many values as usual' })),
          },
        },
      ],
    },
  ];
}

/** The two-sided p of an exact rank test whose groups do not overlap at all, or whose pairs all go one way. */
function smallestRankP(input: Input): { p: number; sizes: string } {
  const [m, n] = groupsOrAll(input).map(({ members }) => members.length);
  if (input.groups.length < 2) return { p: smallestSignedRankP(m), sizes: plural(m, 'sample') };
  if (input.parameters.paired === true || input.parameters.subjects === 'blocked') {
    const [inA, inB] = subjectsOf(input).map((names) => new Set(names));
    const pairs = [...inA].filter((name) => inB.has(name)).length;
    return { p: smallestSignedRankP(pairs), sizes: plural(pairs, 'pair') };
  }
  return { p: smallestRankSumP(m, n), sizes: `${m} against ${n} samples` };
}

/** The limit is that of the exact test: three equal values against three others give p = 0.047. */
const TIES = 'Tied values get an approximate p, which can be smaller, but is unreliable in so few samples.';

function rankTestWarning(input: Input): string | undefined {
  const { test, adjust, correct } = input.parameters;
  const byRanks = test === 'mann-whitney' || test === 'signed-rank';
  const automatic = test === 'auto' || (test === 'by-scale' && !adjust && input.dataset.scale !== 'counts');
  const isOneSample = 'reference' in input.parameters;
  if ((input.groups.length !== 2 && !isOneSample) || !(byRanks || automatic)) return undefined;
  const { p, sizes } = smallestRankP(input);
  const limit = `With ${sizes}, an exact rank test cannot give a p below ${formatNumber(Math.min(1, p), 2)}`;
  if (!canBeSignificant(p))
    return byRanks
      ? `${limit}, so it can find nothing. ${TIES} Use a t-test, or add samples.`
      : `${limit}, so it can find nothing among the symbols that fail the normality check. ${TIES}`;
  const symbols = input.dataset.symbols.length;
  const needed = Math.floor((p * symbols) / SIGNIFICANCE) + 1;
  if (!byRanks || needed === 1 || correct === 'none') return undefined;
  const chance =
    correct === 'bonferroni'
      ? 'none can be significant'
      : `none is significant unless about ${formatCount(needed)} reach that limit`;
  return `${limit}. After correcting for ${plural(symbols, 'symbol')}, ${chance}. ${TIES} Use a t-test, or add samples.`;
}

function sizeWarnings(input: Input): Note[] {
  const tiny = input.groups
    .filter(({ members }) => members.length < 3)
    .map(({ name, members }) => `${name} (n = ${members.length})`);
  const texts = [
    tiny.length > 0 &&
      `${listOf(tiny)} ${tiny.length === 1 ? 'is' : 'are'} too small to show how much samples vary. Only very large differences can reach significance.`,
    rankTestWarning(input),
  ];
  return texts.flatMap((text) => (text ? { level: 'warning' as const, text } : []));
}

export const SOUND_DESIGN: Note = {
  level: 'info',
  text: 'The design check found no outlying sample, confounded batch or group that is too small.',
};

/** What an analysis does about subjects and batches: its model has them, it tests as if there were none, or it only looks. */
type Treatment = 'modelled' | 'ignored' | 'untested';

export function treatmentOf({ design }: Input, { models, tables }: Output): Treatment {
  if (!design) return 'ignored';
  return models ? 'modelled' : tables.some(hasP) ? 'ignored' : 'untested';
}

export function checkDesign(
  input: Input,
  definitions: readonly GroupDefinition[],
  treatment: Treatment,
): Note[] {
  const defining = definitions
    .flatMap(constraintsOf)
    .flatMap((constraint) => ('attribute' in constraint ? constraint.attribute : []));
  const sparse = sparseSamples(input);
  return [
    ...(treatment === 'modelled' ? [] : batchWarnings(input, new Set(defining), treatment === 'ignored')),
    ...(treatment === 'ignored' ? subjectWarnings(input) : []),
    ...sizeWarnings(input),
    ...outlierWarnings(input, sparse),
    ...sparseWarnings(input, sparse),
  ];
}
