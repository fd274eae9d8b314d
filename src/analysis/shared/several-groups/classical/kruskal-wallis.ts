import { N_FIELD, P_FIELD } from '../common-fields.ts';
import type { Field } from '../../../results/fields.ts';
import type { Omnibus, OneWayTest, PostHoc } from '../one-way-test.ts';
import { median, presentValues } from '../../../stats/descriptives.ts';
import { dunn, type RankDifference } from '../../../stats/dunn.ts';
import { kruskalWallis, type KruskalWallis } from '../../../stats/kruskal-wallis.ts';
import { formatNumber, listOf, pEquals, plural } from '../../../../common/wording.ts';

/** Below this size the chi-squared distribution is a rough guide to H. */
const SMALL_GROUP = 5;

export const RANK_FIELDS: readonly Field<Omnibus & { h: number; df: number }>[] = [
  N_FIELD,
  { key: 'h', label: 'H', help: 'Corrected for ties.', kind: 'number', of: (result) => result.h },
  P_FIELD,
  { key: 'df', label: 'Degrees of freedom', kind: 'integer', hidden: true, of: (result) => result.df },
  {
    key: 'epsilon_squared',
    label: 'ε²',
    help: 'The share of the variation in ranks that lies between the groups.',
    kind: 'number',
    of: ({ h, n }) => h / (n - 1),
  },
];

export const DUNN: Omit<PostHoc<Omnibus, RankDifference>, 'compare'> = {
  name: 'Dunn’s test',
  fields: [
    {
      key: 'diff',
      label: 'Difference in mean rank',
      help: 'B less A.',
      kind: 'number',
      of: (pair) => pair.diff,
    },
    { key: 'z', label: 'z', kind: 'number', of: (pair) => pair.z },
    {
      key: 'p',
      label: 'p, adjusted for pairs',
      help: 'Multiplied by the symbol’s number of pairs. The adjusted p beside it also allows for the number of symbols.',
      kind: 'p',
      of: (pair) => pair.p,
    },
    { key: 'p_unadjusted', label: 'Unadjusted p', kind: 'p', hidden: true, of: (pair) => pair.unadjusted },
  ],
  describe: ({ diff, z, unadjusted, p }, a, b) =>
    `The mean rank of ${b} less that of ${a} is ${formatNumber(diff)}, so z = ${formatNumber(z)} and the two-sided ${pEquals(unadjusted)}. Multiplied by the number of pairs, up to a limit of 1, ${pEquals(p)}.`,
  methods:
    'Pairs of groups were compared by Dunn’s two-sided test with Bonferroni’s correction for the pairs within a symbol.',
  references: ['Dunn OJ (1964). Multiple comparisons using rank sums. Technometrics 6, 241–252.'],
};

export function medianCentres(
  _: unknown,
  values: ArrayLike<number>,
  members: readonly ArrayLike<number>[],
): number[] {
  return members.map((columns) => median(presentValues(values, columns)));
}

export const KRUSKAL_WALLIS_TEST: OneWayTest<KruskalWallis, RankDifference> = {
  id: 'kruskal-wallis',
  name: 'the Kruskal-Wallis test',
  test: (values, { members }) => kruskalWallis(values, members),
  fields: RANK_FIELDS,
  centre: 'median',
  centresOf: medianCentres,
  describe({ groups, n, h, df, p }, values) {
    const ranks = groups.flatMap(({ n, meanRank }, index) =>
      n > 0 ? [`${formatNumber(meanRank)} in ${values[index].name}`] : [],
    );
    const isRough = groups.some((group) => group.n > 0 && group.n < SMALL_GROUP);
    return [
      {
        title: 'Ranks',
        text: `The ${n} values are ranked together, and ties share their average rank. The mean rank is ${listOf(ranks, Infinity)}.`,
      },
      {
        title: 'Kruskal-Wallis test',
        text: `H = ${formatNumber(h)}, and the chi-squared distribution with ${plural(df, 'degree')} of freedom gives ${pEquals(p)}.${isRough ? ` With fewer than ${SMALL_GROUP} values in a group, this p is approximate.` : ''}`,
      },
    ];
  },
  methods:
    'Each symbol was tested on the values present, with the correction for ties and the chi-squared approximation, and the effect size is ε².',
  references: [
    'Kruskal WH, Wallis WA (1952). Use of ranks in one-criterion variance analysis. Journal of the American Statistical Association 47, 583–621.',
  ],
  postHoc: { ...DUNN, compare: dunn },
};
