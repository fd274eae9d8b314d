/** The F test of the groups in the study's model, and Tukey's comparisons from the same fit. */
import { formatNumber, pEquals } from '../../../../common/wording.ts';
import type { Step } from '../../../results/result.ts';
import { fUpperTail } from '../../../stats/distributions.ts';
import { meanOf, momentsOf, type Moments } from '../../../stats/group-moments.ts';
import { moderatedDf, moderatedVariance } from '../../../stats/model/empirical-bayes.ts';
import { countWithValues, type Difference, type MeanDifference } from '../../../stats/pairs.ts';
import { rangeTests } from '../../../stats/tukey.ts';
import type { ModelFit } from '../../model/fit.ts';
import { ownErrorAt } from '../../model/own-errors.ts';
import { sphericitySteps } from '../../model/sphericity.ts';
import { F_TEST_FIELDS, shareFields, stateF } from '../common-fields.ts';
import { describeMeanDifference, KRAMER_REFERENCE, MEAN_DIFFERENCE_FIELDS } from '../mean-differences.ts';
import type { FittedGroups, Omnibus, OneWayTest } from '../one-way-test.ts';
import type { Untestable } from '../reasons.ts';
import { amongPairs, withAbsence, type AbsentPair } from './absent.ts';
import { ownDifference } from './own-pairs.ts';

interface Modelled extends Omnibus {
  groups: Moments[];
  f: number;
  dfBetween: number;
  dfWithin: number;
  squaresBetween: number;
  squaresWithin: number;
  /** The symbol's own. */
  meanSquare: number;
  /** What F is divided by: `meanSquare`, drawn towards the other symbols' where the model is moderated. */
  variance: number;
  /** It takes the place of `variance` where each group keeps its own. */
  ownVariance?: number;
  isModerated: boolean;
  /** Both degrees of freedom were multiplied by it. */
  epsilon: number;
  isEpsilonCommon: boolean;
  absent: readonly AbsentPair[];
  /** Of the groups that have values; NaN if they cannot be tested. */
  pOfF: number;
  differences: () => Difference[];
}

export function obstacleIn(fit: ModelFit, row: number, variance: number): Untestable | undefined {
  if (Number.isNaN(fit.df[row])) return 'too-few-values';
  if (fit.jointDf[row] === 0) return 'confounded';
  if (Number.isNaN(variance)) return 'too-few-values';
  return variance > 0 ? undefined : 'no-noise';
}

/** Those of the fitted pairs that the values present can estimate. */
export function differencesIn(
  { fit, pairs, ownPairs }: FittedGroups,
  row: number,
  variance: number,
  df: number,
): Difference[] {
  return pairs.flatMap(({ a, b }, index) => {
    const diff = fit.estimates[index][row];
    const own = ownErrorAt(fit.ownErrors?.each[index], row);
    const error = Math.sqrt(fit.unscaledVariances[index][row] * (own?.variance ?? variance));
    return Number.isNaN(diff)
      ? []
      : ownDifference({ a, b, diff, error, df: own?.df2 ?? df }, ownPairs?.[index], row);
  });
}

/** Without sphericity no one error suits all pairs, so each is a paired t-test, if it has the subjects for one. */
function pairedDifference(pooled: Difference, values: ArrayLike<number>, courses: number[][]): Difference {
  const changes = courses.map((columns) => values[columns[pooled.b]] - values[columns[pooled.a]]);
  const moments = momentsOf(changes, [...changes.keys()]);
  const [diff, df] = [meanOf(moments), moments.n - 1];
  const error = Math.sqrt(moments.squares / df / moments.n);
  return error > 1e-10 * pooled.error ? { ...pooled, diff, error, df } : pooled;
}

function varianceStep({ meanSquare, variance, ownVariance, epsilon, isModerated }: Modelled): Step {
  if (ownVariance !== undefined)
    return {
      title: 'Variance',
      text: `Each group keeps its own variance. Weighted by their parts in the test they come to ${formatNumber(ownVariance)}, and as they differ, both degrees of freedom are multiplied by ${formatNumber(epsilon, 3)} to find p.`,
    };
  const own = Number.isNaN(meanSquare)
    ? 'This symbol has too few values for a variance of its own'
    : `The model leaves this symbol a variance of ${formatNumber(meanSquare)}`;
  return {
    title: 'Variance',
    text: isModerated
      ? `${own}; drawn towards the other symbols’, it is ${formatNumber(variance)}.`
      : `${own}.`,
  };
}

export const MODEL_TEST: OneWayTest<Modelled, MeanDifference> = {
  id: 'model',
  name: 'ANOVA',
  test(values, { members, fitted }, row) {
    if (!fitted) throw new Error('The test of a model needs its fit.');
    const { fit, courses } = fitted;
    const groups = members.map((columns) => momentsOf(values, columns));
    const moderated = moderatedVariance(fit.prior, fit.variance[row], fit.df[row]);
    const untestable = obstacleIn(fit, row, moderated);
    const [variance, df, joint] = untestable
      ? [NaN, NaN, NaN]
      : [moderated, moderatedDf(fit.prior, fit.df[row]), fit.jointDf[row]];
    const own = ownErrorAt(fit.ownErrors?.joint, row);
    const epsilon = own ? own.df1 / joint : (fitted.sphericity?.epsilons[row] ?? 1);
    const f = fit.jointSquares[row] / joint / (own?.variance ?? variance);
    const dfWithin = own ? own.df2 / epsilon : df;
    const pOfF = fUpperTail(f, epsilon * joint, epsilon * dfWithin);
    const absent = fitted.absences?.get(row) ?? [];
    return {
      ...{ groups, f, variance, epsilon, absent, pOfF },
      untestable: absent.length > 0 ? undefined : untestable,
      n: groups.reduce((sum, { n }) => sum + n, 0),
      dfBetween: joint,
      dfWithin,
      p: absent.length > 0 ? withAbsence(pOfF, absent, groups.length) : pOfF,
      squaresBetween: untestable ? NaN : fit.jointSquares[row],
      squaresWithin: fit.variance[row] * fit.df[row],
      meanSquare: fit.variance[row],
      ownVariance: own?.variance,
      isModerated: fit.prior.df > 0,
      isEpsilonCommon: fitted.sphericity?.kind === 'common',
      differences: () =>
        (untestable ? [] : differencesIn(fitted, row, variance, df)).map((pooled) =>
          courses ? pairedDifference(pooled, values, courses) : pooled,
        ),
    };
  },
  fields: [
    ...F_TEST_FIELDS,
    ...shareFields<Modelled>(
      'The share of the variation that lies between the groups, of what the rest of the model leaves.',
      ({ meanSquare }) => meanSquare,
    ),
    {
      key: 'epsilon',
      label: 'Sphericity ε',
      help: 'For repeated measures or unequal variances, p comes from both degrees of freedom multiplied by this.',
      kind: 'number',
      hidden: true,
      of: ({ epsilon, f }) => (Number.isNaN(f) ? NaN : epsilon),
    },
  ],
  centre: 'mean',
  centresOf: ({ groups }) => groups.map(meanOf),
  differences: (result) => result.differences(),
  checks: (result) => [varianceStep(result)],
  describe(result) {
    const { isModerated, epsilon, squaresBetween, dfBetween } = result;
    const { absent, pOfF, p } = result;
    const absence = {
      title: 'Absence',
      text: `A group never shows this symbol, though at least half of another does. Against how often symbols of its level go unseen, the most telling such pair has ${pEquals(Math.min(...absent.map((pair) => pair.p)))}. Allowing for all pairs${Number.isNaN(pOfF) ? '' : ' and for the F test'}, ${pEquals(p)}.`,
    };
    if (Number.isNaN(pOfF)) return [absence];
    return [
      varianceStep(result),
      ...(result.ownVariance === undefined ? sphericitySteps(epsilon, result.isEpsilonCommon) : []),
      {
        title: isModerated ? 'Moderated F test' : 'F test',
        text: `F is the mean square that the groups explain (${formatNumber(squaresBetween / dfBetween)}) over that variance: ${stateF({ ...result, p: pOfF })}.`,
      },
      ...(absent.length > 0 ? [absence] : []),
    ];
  },
  methods: 'The groups were tested together by an F test, and effect sizes are partial η² and ω².',
  references: [],
  postHoc: {
    name: 'Tukey’s test',
    compare({ groups, isModerated, absent, differences }) {
      const ranged = rangeTests(differences(), countWithValues(groups), isModerated || undefined);
      if (absent.length === 0) return ranged;
      const bounds = absent.map(({ a, b, diff, p }) => ({
        ...{ a, b, diff, error: NaN, lower: NaN, upper: NaN, q: NaN, df: NaN },
        p: amongPairs(p, groups.length),
      }));
      return [...ranged, ...bounds].sort((one, other) => one.a - other.a || one.b - other.b);
    },
    fields: MEAN_DIFFERENCE_FIELDS,
    describe: describeMeanDifference,
    methods:
      'Pairs of groups were referred to the studentized range (Tukey-Kramer), so that p-values and 95% intervals allow for the pairs within a symbol.',
    references: [KRAMER_REFERENCE],
  },
};
