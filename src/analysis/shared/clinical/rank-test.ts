/** The rank test of independent groups, as Table 1 and Likert questions choose it. */
import { presentValues } from '../../stats/descriptives.ts';
import { kruskalWallis } from '../../stats/kruskal-wallis.ts';
import { Observations } from '../../stats/observations.ts';
import { BRUNNER_MUNZEL_REFERENCE, mannWhitney } from '../../stats/rank-tests.ts';
import { averageRanks } from '../../stats/ranks.ts';
import { brunnerMunzel, nearlyEqualSizes, understatesVariance } from '../../stats/two-groups.ts';
import { welchAnova } from '../../stats/welch-anova.ts';

const [BRUNNER_MUNZEL, RANK_WELCH] = ['Brunner-Munzel test', 'Welch’s ANOVA of the ranks'];

function ranksOf(values: Float64Array, groups: readonly number[][]): Float64Array {
  const places = groups.flat();
  const own = presentValues(values, places);
  averageRanks(own, own, own.length);
  const ranks = new Float64Array(values.length);
  places.forEach((place, at) => (ranks[place] = own[at]));
  return ranks;
}

/** The classical tests take the groups to be alike in spread, and give too small a p where a small one is wider. */
export function rankTest(
  values: Float64Array,
  all: readonly number[][],
  isSafeguarded = true,
): { test: string; p: number } {
  const groups = all.map((places) => places.filter((place) => !Number.isNaN(values[place])));
  const observed = (places: number[]): Observations => Observations.of(presentValues(values, places));
  const each = groups.map(observed);
  const sizes = each.map(({ n }) => n);
  const spreadApart =
    isSafeguarded &&
    !nearlyEqualSizes(Math.min(...sizes), Math.max(...sizes)) &&
    each.some((own, at) => understatesVariance(own, observed(groups.toSpliced(at, 1).flat())));
  const isConstant = observed(groups.flat()).variance === 0;
  if (groups.length === 2)
    return spreadApart
      ? { test: BRUNNER_MUNZEL, p: brunnerMunzel(each[0], each[1]).p }
      : { test: 'Mann-Whitney test', p: isConstant ? NaN : mannWhitney(each[0], each[1]).p };
  return spreadApart && each.every(({ variance }) => variance > 0)
    ? { test: RANK_WELCH, p: welchAnova(ranksOf(values, groups), groups).p }
    : { test: 'Kruskal-Wallis test', p: kruskalWallis(values, groups).p };
}

/** What the methods say of the tests that were used, where any is not the classical one. */
export function describeRankTests(tests: readonly string[]): { methods: string; references: string[] } {
  const own = [BRUNNER_MUNZEL, RANK_WELCH].filter((test) => tests.includes(test));
  return {
    methods:
      own.length > 0
        ? 'A rank test that lets the spreads differ was used where the groups differed in size, and the ranks of one varied over a quarter more than the classical test assumes.'
        : '',
    references: own.includes(BRUNNER_MUNZEL) ? [BRUNNER_MUNZEL_REFERENCE] : [],
  };
}
