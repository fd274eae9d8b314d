import type { InputOf } from '../../base/analysis.ts';
import { answersOf, sharedWording } from '../../shared/clinical/answers.ts';
import { levelSeries } from '../../shared/clinical/counts.ts';
import { defineClinical, type Finding } from '../../shared/clinical/define.ts';
import { column, N } from '../../results/columns.ts';
import { tableOf } from '../../results/table.ts';
import { audiencesOf, type VariableReader } from '../../shared/clinical/variables.ts';
import { mean, median, presentValues, sum } from '../../stats/descriptives.ts';
import { formatNumber, listOf, plural } from '../../../common/wording.ts';
import { definition } from './definition.ts';

const WHO = [column('question', 'Question', 'text'), column('group', 'Group', 'text')];

async function analyse(input: InputOf<typeof definition>, reader: VariableReader): Promise<Finding> {
  const items = await reader.all(input.parameters.items);
  const { scale, scores, points, isOffScale, notes } = answersOf(items, input.parameters.answers);
  const { question, labels } = sharedWording(items);
  const audiences = audiencesOf(input);
  const bars = labels.flatMap((label, item) =>
    audiences.map(({ name: group, places }) => {
      const values = presentValues(scores[item], places);
      const n = values.length;
      const counts = points.map((point) => values.filter((value) => value === point).length);
      const offScale = places.filter((place) => isOffScale[item][place]).length;
      const share = (part: number[]): number => (100 * sum(part)) / n;
      const row = {
        ...{ question: label, group, n, off_scale: offScale, missing: places.length - n - offScale },
        percent_low: share(counts.slice(0, Math.floor(scale.length / 2))),
        percent_high: share(counts.slice(Math.ceil(scale.length / 2))),
        median: median(values),
        mean: mean(values),
      };
      const name = audiences.length === 1 ? label : items.length === 1 ? group : `${label}, ${group}`;
      return { name: `${name} (n = ${n})`, counts, row };
    }),
  );
  const rows = bars.map(({ row }) => row);
  const [top] = bars.filter(({ row }) => row.n > 0).sort((a, b) => b.row.percent_high - a.row.percent_high);
  const title = question ?? (items.length === 1 ? labels[0] : 'Answers');
  const upper = scale
    .slice(Math.ceil(scale.length / 2))
    .map((answer) => `“${answer}”`)
    .join(' or ');
  return {
    title,
    summary: `${formatNumber(top.row.percent_high, 3)}% answered ${upper} for ${top.name}${bars.length > 1 ? ', the highest share' : ''}.`,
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
        bars.flatMap(({ row, counts }) =>
          counts.map((n, at) => ({ ...row, answer: scale[at], n, percent: (100 * n) / row.n })),
        ),
      ),
    ],
    figures: [
      {
        kind: 'shares',
        id: 'likert',
        name: 'Likert',
        title,
        legend: `Answers from “${scale[0]}” to “${scale.at(-1)}”, as percentages of the n who answered on the scale. Each bar is centred on the middle of the scale.`,
        valueLabel: 'Percent of answers',
        levels: levelSeries({ levels: scale, ranked: scale.length }),
        bars: bars.map(({ name, counts }) => ({ name, counts })),
        diverging: true,
      },
    ],
    notes,
    methods: `Answers to ${plural(items.length, 'question')} on the scale ${listOf(scale, Infinity)} (scored ${points[0]} to ${points.at(-1)}) are given as percentages of those who answered on the scale, among ${plural(input.columns.length, 'respondent')}.`,
    references: [],
  };
}

export const likert = defineClinical(definition, analyse);
