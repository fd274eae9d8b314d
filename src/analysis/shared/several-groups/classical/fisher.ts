import { normalityStep, spreadStep } from '../checks.ts';
import { F_TEST_FIELDS, shareFields, stateF } from '../common-fields.ts';
import { describeMeanDifference, KRAMER_REFERENCE, MEAN_DIFFERENCE_FIELDS } from '../mean-differences.ts';
import type { OneWayTest } from '../one-way-test.ts';
import { meanOf } from '../../../stats/group-moments.ts';
import { oneWayAnova, type OneWayAnova } from '../../../stats/one-way-anova.ts';
import type { MeanDifference } from '../../../stats/pairs.ts';
import { pooledDifferences, tukeyKramer } from '../../../stats/tukey.ts';
import { formatNumber } from '../../../../common/wording.ts';

export const FISHER_TEST: OneWayTest<OneWayAnova, MeanDifference> = {
  id: 'fisher',
  name: 'one-way ANOVA',
  test: (values, { members }) => oneWayAnova(values, members),
  fields: [
    ...F_TEST_FIELDS,
    ...shareFields<OneWayAnova>(
      'The share of the variation that lies between the groups.',
      ({ squaresWithin, n, dfBetween }) => squaresWithin / (n - dfBetween - 1),
    ),
  ],
  differences: ({ groups }) => pooledDifferences(groups),
  centre: 'mean',
  centresOf: ({ groups }) => groups.map(meanOf),
  describe: (result, values) => [
    normalityStep(values, 'The Kruskal-Wallis test does not need them to be.'),
    spreadStep(values, 'Welch’s ANOVA does not.'),
    {
      title: 'One-way ANOVA',
      text: `F is the mean square between the groups (${formatNumber(result.squaresBetween / result.dfBetween)}) over that within them (${formatNumber(result.squaresWithin / result.dfWithin)}): ${stateF(result)}.`,
    },
  ],
  methods: 'Each symbol was tested on the values present, and effect sizes are η² and ω².',
  references: ['Fisher RA (1925). Statistical Methods for Research Workers. Oliver and Boyd, Edinburgh.'],
  postHoc: {
    name: 'Tukey’s test',
    compare: ({ groups }) => tukeyKramer(groups),
    fields: MEAN_DIFFERENCE_FIELDS,
    describe: describeMeanDifference,
    methods:
      'Pairs of groups were compared by Tukey’s honestly significant difference, in Kramer’s form for unequal sizes; its p-values and 95% intervals allow for the pairs within a symbol.',
    references: [KRAMER_REFERENCE],
  },
};
