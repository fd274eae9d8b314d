import { crossCount, MOST_LEVELS, withoutEmpty } from '../../shared/clinical/counts.ts';
import type { Row } from '../../results/table.ts';
import { isNumeric, type Variable } from '../../shared/clinical/variables.ts';
import { refuse } from '../../../common/errors.ts';
import { fisherExact, pearsonChiSquared, suitsChiSquared } from '../../stats/contingency.ts';
import { mean, presentValues, quantile, standardDeviation, sum } from '../../stats/descriptives.ts';
import { rankTest } from '../../shared/clinical/rank-test.ts';
import { Observations } from '../../stats/observations.ts';
import { CHECK_LEVEL, normalityP, testUnpaired } from '../../stats/two-groups.ts';
import { welchAnova } from '../../stats/welch-anova.ts';
import { plural } from '../../../common/wording.ts';

/** Everyone, then each group. */
interface Part {
  name: string;
  places: number[];
}

interface Test {
  test: string;
  p: number;
}

export interface Characteristic extends Test {
  variable: Variable;
  /** A heading, then a text for each part. */
  lines: string[][];
  numbers: Row[];
}

const percent = (count: number, of: number): string =>
  of > 0 ? `${count} (${((100 * count) / of).toFixed(1)}%)` : '–';

/** The options that decide how numbers are summarised and tested. */
export interface NumberOptions {
  summary: string;
  rankTest: string;
}

function testMeans(values: Float64Array, groups: number[][]): Test {
  if (groups.length > 2) return { test: 'Welch’s ANOVA', p: welchAnova(values, groups).p };
  const [a, b] = groups.map((places) => Observations.of(presentValues(values, places)));
  return { test: 'Welch’s t-test', p: testUnpaired(a, b, 'welch').p };
}

function ofNumbers(variable: Variable, parts: Part[], options: NumberOptions): Characteristic {
  const { label, values } = variable;
  const { summary } = options;
  const lists = parts.map(({ places }) => presentValues(values, places).sort());
  const byRanks =
    summary === 'auto'
      ? lists
          .slice(parts.length > 1 ? 1 : 0)
          .some((list) => list.length > 2 && !(normalityP(Observations.of(list)) >= CHECK_LEVEL))
      : summary === 'median';
  const numbers = lists.map((list, at) => {
    const [q1, median, q3] = [0.25, 0.5, 0.75].map((share) => quantile(list, share));
    return {
      variable: label,
      group: parts[at].name,
      n: list.length,
      missing: parts[at].places.length - list.length,
      mean: mean(list),
      sd: standardDeviation(list),
      q1,
      median,
      q3,
    };
  });
  // Enough decimals for two digits of the spread, and the same in every group.
  const spread = (byRanks ? numbers[0].q3 - numbers[0].q1 : numbers[0].sd) || numbers[0].sd || 1;
  const decimals = Math.min(12, Math.max(spread < 100 ? 1 : 0, 1 - Math.floor(Math.log10(spread))));
  const show = (value: number): string =>
    Number.isNaN(value) ? '–' : value.toFixed(decimals).replace('-', '−');
  const texts = numbers.map((row) =>
    byRanks
      ? `${show(row.median)} [${show(row.q1)}, ${show(row.q3)}]`
      : `${show(row.mean)} (${show(row.sd)})`,
  );
  const groups = parts.slice(1).map(({ places }) => places);
  const isTestable = groups.length > 1 && lists.every((list) => list.length > 1);
  const test = (): Test =>
    byRanks ? rankTest(values, groups, options.rankTest === 'safeguarded') : testMeans(values, groups);
  return {
    variable,
    numbers,
    lines: [[`${label}, ${byRanks ? 'median [Q1, Q3]' : 'mean (SD)'}`, ...texts]],
    ...(isTestable ? test() : { test: '', p: NaN }),
  };
}

function testCounts(all: number[][]): Test {
  const counts = withoutEmpty(all);
  if (!counts) return { test: '', p: NaN };
  return suitsChiSquared(counts)
    ? { test: 'Pearson’s chi-square test', p: pearsonChiSquared(counts).p }
    : { test: 'Fisher’s exact test', p: fisherExact(counts) };
}

function ofCategories(variable: Variable, parts: Part[], groups: Variable): Characteristic {
  const { label, levels } = variable;
  if (levels.length > MOST_LEVELS)
    refuse(
      `“${label}” has ${plural(levels.length, 'different value')}, too many to list. Remove it from the table.`,
    );
  const byGroup = crossCount(variable, groups);
  const counts = byGroup.map((row) => [sum(row), ...row].slice(0, parts.length));
  const totals = parts.map((_, at) => sum(counts.map((row) => row[at])));
  return {
    variable,
    numbers: parts.flatMap(({ name, places }, at) =>
      levels.map((level, row) => ({
        variable: label,
        level,
        group: name,
        n: counts[row][at],
        missing: places.length - totals[at],
        percent: (100 * counts[row][at]) / totals[at],
      })),
    ),
    lines: [
      [`${label}, n (%)`],
      ...levels.map((level, row) => [level, ...counts[row].map((count, at) => percent(count, totals[at]))]),
    ],
    ...testCounts(byGroup),
  };
}

export function characteristicOf(
  variable: Variable,
  parts: Part[],
  groups: Variable,
  options: NumberOptions,
): Characteristic {
  const described = isNumeric(variable)
    ? ofNumbers(variable, parts, options)
    : ofCategories(variable, parts, groups);
  const missing = parts.map(
    ({ places }) => places.filter((place) => Number.isNaN(variable.values[place])).length,
  );
  if (missing[0] > 0) described.lines.push(['Missing', ...missing.map(String)]);
  return described;
}
