import { refuse } from '../../../common/errors.ts';
import type { InputOf } from '../../base/analysis.ts';
import { answersOf, sharedWording } from '../../shared/clinical/answers.ts';
import { levelSeries } from '../../shared/clinical/counts.ts';
import { defineClinical, type Finding } from '../../shared/clinical/define.ts';
import { column, N } from '../../results/columns.ts';
import { tableOf } from '../../results/table.ts';
import { audiencesOf, pick, type VariableReader } from '../../shared/clinical/variables.ts';
import { sum } from '../../stats/descriptives.ts';
import { dot } from '../../stats/small-matrices.ts';
import { formatNumber, joinSentences, listOf, pEquals, plural } from '../../../common/wording.ts';
import { numbersOf, textsOf, type Table } from '../../results/result.ts';
import { SIGNIFICANCE } from '../../results/significance.ts';
import { describeRankTests } from '../../shared/clinical/rank-test.ts';
import { REFERENCES } from '../../shared/clinical/references.ts';
import { unallowedClauses } from '../../shared/clinical/strata.ts';
import { describeWeights, weightsOf } from '../../shared/clinical/weights.ts';
import { comparisonTable, whyUntestable } from './comparisons.ts';
import { definition } from './definition.ts';

const WHO = [column('question', 'Question', 'text'), column('group', 'Group', 'text')];

/** The middle of two answers where exactly half lie up to the lower. */
function medianOf(points: readonly number[], counts: readonly number[]): number {
  const rising = [...points.keys()].sort((a, b) => points[a] - points[b]);
  const [low, high] = [rising, rising.toReversed()].map((order) => {
    let share = 0;
    return points[order.find((at) => (share += counts[at] / sum(counts)) > 0.5 - 1e-12) ?? -1];
  });
  return (low + high) / 2;
}

function describeDifferences(comparisons: Table): string {
  const [p, questions] = [numbersOf(comparisons, 'p_adj'), textsOf(comparisons, 'question')];
  if (p.every(Number.isNaN)) return '';
  if (p.length === 1) return `${textsOf(comparisons, 'test')[0]} of the groups: ${pEquals(p[0])}.`;
  const differing = questions.flatMap((question, at) =>
    p[at] < SIGNIFICANCE ? `“${question}” (${pEquals(p[at], 'adjusted p')})` : [],
  );
  return differing.length > 0
    ? `The groups differ in ${listOf(differing, 4)}.`
    : `No question shows a difference between the groups (adjusted p ≥ ${SIGNIFICANCE}).`;
}

async function analyse(input: InputOf<typeof definition>, reader: VariableReader): Promise<Finding> {
  const items = await reader.all(input.parameters.items);
  const { scale, scores, points, isOffScale, notes } = answersOf(items, input.parameters.answers);
  const { question, labels } = sharedWording(items);
  const audiences = audiencesOf(input);
  const weights = await weightsOf(
    input,
    reader,
    items.map(({ name }) => name),
  );
  const counted = audiences.map(({ places }) =>
    places.filter((place) => !Number.isNaN(weights?.values[place])),
  );
  const questions = labels.map((label, item) => ({
    label,
    scores: scores[item],
    groups: counted.map((places) => places.filter((place) => !Number.isNaN(scores[item][place]))),
  }));
  const bars = questions.flatMap(({ label, groups }, item) =>
    audiences.map(({ name: group }, at) => {
      const n = groups[at].length;
      const givers = points.map((point) => groups[at].filter((place) => scores[item][place] === point));
      const counts = givers.map((places) => (weights ? sum(pick(weights.values, places)) : places.length));
      const offScale = counted[at].filter((place) => isOffScale[item][place]).length;
      const share = (part: number[]): number => (100 * sum(part)) / sum(counts);
      const row = {
        ...{ question: label, group, n, off_scale: offScale, missing: counted[at].length - n - offScale },
        percent_low: share(counts.slice(0, Math.floor(scale.length / 2))),
        percent_high: share(counts.slice(Math.ceil(scale.length / 2))),
        median: medianOf(points, counts),
        mean: dot(points, counts) / sum(counts),
      };
      const name = audiences.length === 1 ? label : items.length === 1 ? group : `${label}, ${group}`;
      return { name: `${name} (n = ${n})`, counts, row, sizes: givers.map(({ length }) => length) };
    }),
  );
  const obstacle = audiences.length > 1 ? whyUntestable(input) : '';
  const comparisons = audiences.length > 1 && !obstacle ? comparisonTable(questions, weights) : undefined;
  const tests = [...new Set(comparisons && textsOf(comparisons, 'test'))]
    .filter(Boolean)
    .map((test) => test.replace('Weighted', 'weighted'));
  const ofRanks = describeRankTests(tests);
  const differences = comparisons && describeDifferences(comparisons);
  const rows = bars.map(({ row }) => row);
  const top = bars
    .filter(({ row }) => row.n > 0)
    .sort((a, b) => b.row.percent_high - a.row.percent_high)
    .at(0);
  if (!top) refuse('Nobody who answered has a weight above 0. Check the weights.', ['weights']);
  const title = question ?? (items.length === 1 ? labels[0] : 'Answers');
  const upper = scale
    .slice(Math.ceil(scale.length / 2))
    .map((answer) => `“${answer}”`)
    .join(' or ');
  return {
    title,
    summary: joinSentences(
      `${formatNumber(top.row.percent_high, 3)}% answered ${upper} for ${top.name}${bars.length > 1 ? ', the highest share' : ''}.`,
      differences,
    ),
    tables: [
      tableOf(
        'likert',
        'Questions',
        [
          ...WHO,
          N,
          column('percent_low', '% below the middle'),
          column('percent_high', '% above the middle'),
          column('median', 'Median score'),
          column('mean', 'Mean score'),
          column('off_scale', 'Not on the scale', 'integer'),
          column('missing', 'No answer', 'integer'),
        ],
        rows,
      ),
      tableOf(
        'answers',
        'Answers',
        [...WHO, column('answer', 'Answer', 'text'), N, column('percent', '%')],
        bars.flatMap(({ row, counts, sizes }) =>
          sizes.map((n, at) => ({ ...row, answer: scale[at], n, percent: (100 * counts[at]) / sum(counts) })),
        ),
      ),
      ...(comparisons ? [comparisons] : []),
    ],
    figures: [
      {
        kind: 'shares',
        id: 'likert',
        name: 'Likert',
        title,
        legend: joinSentences(
          `Answers from “${scale[0]}” to “${scale.at(-1)}”, as ${weights ? 'weighted ' : ''}percentages of the n who answered on the scale. Each bar is centred on the middle of the scale.`,
          differences,
        ),
        valueLabel: 'Percent of answers',
        levels: levelSeries({ levels: scale, ranked: scale.length }),
        bars: bars.map(({ name, counts }) => ({ name, counts })),
        diverging: true,
      },
    ],
    notes: [
      ...notes,
      ...(obstacle ? [{ level: 'info' as const, text: `The groups are not tested, as ${obstacle}.` }] : []),
    ],
    approach: comparisons && unallowedClauses(input, []),
    methods: joinSentences(
      `Answers to ${plural(items.length, 'question')} on the scale ${listOf(scale, Infinity)} (scored ${points[0]} to ${points.at(-1)}) are given as percentages of those who answered on the scale, among ${plural(input.columns.length, 'respondent')}.`,
      describeWeights(weights),
      tests.length > 0 &&
        `The groups were compared by the two-sided ${listOf(tests)}${items.length > 1 ? ', with Holm’s adjustment for the number of questions' : ''}.`,
      ofRanks.methods,
    ),
    references:
      tests.length > 0
        ? [
            ...(weights ? [REFERENCES.weightedRanks] : ofRanks.references),
            ...(items.length > 1 ? [REFERENCES.holm] : []),
          ]
        : [],
    behind: (_, row) => ({
      values: audiences.map(({ name }, at) => ({
        name,
        places: questions[row].groups[at],
        values: scores[row],
      })),
      test: 'All the answers are ranked together, and the test asks whether one group’s ranks are higher than chance would give. Holm’s method then allows for the number of questions.',
      leftOutFor: 'no answer on the scale',
    }),
  };
}

export const likert = defineClinical(definition, analyse);
