import { normalityStep, spreadStep } from '../checks.ts';
import { F_TEST_FIELDS, stateF } from '../common-fields.ts';
import {
  describeMeanDifference,
  MEAN_DIFFERENCE_FIELDS,
} from '../mean-differences.ts';
import type { OneWayTest } from '../one-way-test.ts';
import { meanOf } from '../../../stats/group-moments.ts';
import { oneWayAnova, type OneWayAnova } from '../../../stats/one-way-anova.ts';
import type { MeanDifference } from '../../../stats/pairs.ts';
import { tukeyKramer } from '../../../stats/tukey.ts';
import { formatNumber } from '../../../../common/wording.ts';

function omegaSquared({ squaresBetween, squaresWithin, dfBetween, dfWithin }: OneWayAnova): number {
  const error = squaresWithin / dfWithin;
  return (squaresBetween - dfBetween * error) / (squaresBetween + squaresWithin + error);
}

export const ANOVA_TEST: OneWayTest<OneWayAnova, MeanDifference> = {
  id: 'anova',
  name: 'one-way ANOVA',
  test: oneWayAnova,
  fields: [
    ...F_TEST_FIELDS,
    {
      key: 'eta_squared',
      label: 'η²',
      help: 'The share of the variation that lies between the groups.',
      kind: 'number',
      of: ({ squaresBetween, squaresWithin }) => squaresBetween / (squaresBetween + squaresWithin),
    },
    {
      key: 'omega_squared',
      label: 'ω²',
      help: 'η² less what chance alone would give. It is negative when F is below 1.',
      kind: 'number',
      hidden: true,
      of: omegaSquared,
    },
  ],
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
    id: 'tukey',
    name: 'Tukey’s test',
    nameOfP: 'Tukey-adjusted p',
    compare: ({ groups }) => tukeyKramer(groups),
    fields: MEAN_DIFFERENCE_FIELDS,
    describe: describeMeanDifference,
    methods:
      'Pairs of groups were compared by Tukey’s honestly significant difference, in Kramer’s form for unequal sizes; its p-values and 95% intervals allow for the pairs within a symbol, but not for the number of symbols.',
    references: [
      'Kramer CY (1956). Extension of multiple range tests to group means with unequal numbers of replications. Biometrics 12, 307–310.',
    ],
  },
};
