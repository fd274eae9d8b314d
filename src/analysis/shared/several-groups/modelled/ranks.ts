/**
 * The rank test of the groups in the study's model: the squares that the groups explain, over the mean square
 * of the ranks. With one block that is Kruskal and Wallis's statistic, and with complete blocks Friedman's.
 */
import { formatNumber, pEquals, plural } from '../../../../common/wording.ts';
import { chiSquaredUpperTail } from '../../../stats/distributions.ts';
import { rankTests, type RankDifference } from '../../../stats/dunn.ts';
import { countWithValues, type Difference } from '../../../stats/pairs.ts';
import { presentValues } from '../../../stats/descriptives.ts';
import { DUNN, medianCentres, RANK_FIELDS } from '../classical/kruskal-wallis.ts';
import type { Omnibus, OneWayTest } from '../one-way-test.ts';
import { differencesIn, obstacleIn } from './means.ts';

interface Ranked extends Omnibus {
  h: number;
  df: number;
  share: number;
  differences(): Difference[];
}

export const RANK_MODEL_TEST: OneWayTest<Ranked, RankDifference> = {
  id: 'rank-model',
  name: 'rank test',
  test(values, { members, fitted }, row) {
    if (!fitted) throw new Error('The test of a model needs its fit.');
    const { variance, df, jointSquares, jointDf } = fitted.fit;
    const groups = members.map((columns) => ({ n: presentValues(values, columns).length }));
    const total = variance[row] * df[row] + jointSquares[row];
    const meanSquare = total / (df[row] + jointDf[row]);
    const untestable = obstacleIn(fitted.fit, row, meanSquare);
    const h = untestable ? NaN : jointSquares[row] / meanSquare;
    return {
      ...{ groups, untestable, h },
      n: groups.reduce((sum, { n }) => sum + n, 0),
      df: untestable ? NaN : jointDf[row],
      p: untestable ? NaN : chiSquaredUpperTail(h, jointDf[row]),
      share: untestable ? NaN : jointSquares[row] / total,
      differences: () => differencesIn(fitted, row, meanSquare, Infinity),
    };
  },
  fields: RANK_FIELDS.map((field) =>
    field.key === 'epsilon_squared' ? { ...field, of: ({ share }: Ranked) => share } : field,
  ),
  centre: 'median',
  centresOf: medianCentres,
  describe: ({ h, df, p }) => [
    {
      title: 'Rank test',
      text: `H is the sum of squares of the ranks that the groups explain, over the mean square of all that the rest of the model leaves. H = ${formatNumber(h)}, and the chi-squared distribution with ${plural(df, 'degree')} of freedom gives ${pEquals(p)}.`,
    },
  ],
  methods: 'The groups were tested together by the chi-squared approximation, corrected for ties.',
  references: [],
  postHoc: { ...DUNN, compare: (result) => rankTests(result.differences(), countWithValues(result.groups)) },
};
