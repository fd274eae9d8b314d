import type { InputOf } from '../../base/analysis.ts';
import { crossCount, levelSeries, MOST_LEVELS } from '../../shared/clinical/counts.ts';
import { defineClinical, type Finding } from '../../shared/clinical/define.ts';
import { withInterval } from '../../shared/clinical/effects.ts';
import { checkCases, strataOf } from '../../shared/clinical/cases.ts';
import { askIfCodedOneTwo, askWhichIsYes } from '../../shared/clinical/events.ts';
import { REFERENCES } from '../../shared/clinical/references.ts';
import { column, LIMITS, N, P, REMARK } from '../../results/columns.ts';
import { tableOf } from '../../results/table.ts';
import {
  asCategories,
  completeCases,
  groupVariable,
  type Variable,
  type VariableReader,
} from '../../shared/clinical/variables.ts';
import { refuse } from '../../../common/errors.ts';
import type { Table } from '../../results/result.ts';
import { expectedCounts, marginsOf } from '../../stats/contingency.ts';
import { joinSentences, pEquals, plural } from '../../../common/wording.ts';
import { definition } from './definition.ts';
import { independenceTests, oddsRatioOf, pairedTests } from './tests.ts';

type Input = InputOf<typeof definition>;

const TEST_COLUMNS = [
  column('test', 'Test', 'text'),
  column('statistic', 'Statistic'),
  column('df', 'df'),
  P,
  REMARK,
];

/** The odds are those of the second level against the first. */
function withReferenceFirst(side: Variable): Variable {
  const { levels, values, contrasts } = side;
  if (levels.length !== 2 || levels[1] !== contrasts[0]) return side;
  return { ...side, levels: levels.toReversed(), values: values.map((level) => 1 - level) };
}

async function sidesOf(input: Input, reader: VariableReader): Promise<Variable[]> {
  const { rows, columns, paired } = input.parameters;
  if (!columns && (paired || input.groups.length < 2))
    refuse(`Choose a column for “Columns”${paired ? '' : ', or two or more groups'}.`, ['columns']);
  if (rows === columns) refuse(`Rows and columns are both “${rows}”. Choose two different columns.`);
  const sides = [await reader.one(rows), columns ? await reader.one(columns) : groupVariable(input)]
    .map(asCategories)
    .map(withReferenceFirst);
  if (sides.every(({ levels }) => levels.length === 2)) {
    askIfCodedOneTwo(sides[0]);
    askWhichIsYes(sides[1]);
  }
  const crowded = sides.find(({ levels }) => levels.length > MOST_LEVELS);
  if (crowded)
    refuse(
      `“${crowded.name}” has ${plural(crowded.levels.length, 'different value')}, too many for a cross-table. Choose a column of categories, or make groups from its ranges.`,
    );
  if (!paired) return sides;
  if (!sides[0].levels.some((level) => sides[1].levels.includes(level)))
    refuse(
      `“${rows}” and “${columns}” have no answer in common, so they are not the same question twice. Turn that option off.`,
    );
  const levels = [...new Set(sides.flatMap((side) => side.levels))];
  return sides.map((side) => ({
    ...side,
    levels,
    values: side.values.map((level) => (Number.isNaN(level) ? NaN : levels.indexOf(side.levels[level]))),
  }));
}

function countTables(rows: Variable, columns: Variable, counts: number[][]): Table[] {
  const [rowTotals, columnTotals] = marginsOf(counts);
  const expected = expectedCounts(counts);
  const heading = column('row', rows.label, 'text');
  return [
    tableOf(
      'crosstab',
      'Counts',
      [
        heading,
        ...columns.levels.map((level) => column(`n_${level}`, level, 'integer')),
        column('total', 'Total', 'integer'),
      ],
      rows.levels.map((row, at) => ({
        row,
        total: rowTotals[at],
        ...Object.fromEntries(columns.levels.map((level, index) => [`n_${level}`, counts[at][index]])),
      })),
    ),
    tableOf(
      'cells',
      'Percentages',
      [
        heading,
        column('column', columns.label, 'text'),
        N,
        column('percent_of_column', '% of column'),
        column('percent_of_row', '% of row'),
        column('expected', 'Expected'),
      ],
      columns.levels.flatMap((level, across) =>
        rows.levels.map((row, down) => {
          const n = counts[down][across];
          return {
            row,
            column: level,
            n,
            expected: expected[down][across],
            percent_of_column: (100 * n) / columnTotals[across],
            percent_of_row: (100 * n) / rowTotals[down],
          };
        }),
      ),
    ),
  ];
}

async function analyse(input: Input, reader: VariableReader): Promise<Finding> {
  const { paired } = input.parameters;
  const [rows, columns] = await sidesOf(input, reader);
  const cases = completeCases([rows.values, columns.values]);
  if (cases.length === 0)
    refuse(`Nobody has a value for both “${rows.name}” and “${columns.name}”. Choose other columns.`);
  const caseNotes = checkCases(input, cases, {
    variables: [rows, columns],
    strata: [rows, columns].filter(({ levels }) => levels.length === 2).flatMap(strataOf),
  });
  const counts = crossCount(rows, columns);
  const tests = (paired ? pairedTests : independenceTests)(counts);
  const chosen = tests.find(({ p = NaN }) => p >= 0);
  const odds =
    rows.levels.length === 2 && columns.levels.length === 2 ? oddsRatioOf(counts, paired) : undefined;
  // A bare code says nothing without its column.
  const told = ({ label, levels: [, level] }: Variable): string =>
    /^\d+$/.test(level) ? `${label} = ${level}` : level;
  const comparison = paired
    ? `${rows.levels[1]} in ${columns.label} against ${rows.label}`
    : `${told(rows)} in ${told(columns)} against ${columns.levels[0]}`;
  const { odds_ratio: ratio, lower = NaN, upper = NaN } = odds ?? {};
  const title = `${rows.label} by ${columns.label}`;
  const finding = chosen ? `${chosen.test}: ${pEquals(chosen.p ?? NaN)}.` : 'There is no test.';
  const problems = [...(chosen === tests[0] ? [] : tests), ...(odds ? [odds] : [])].flatMap(
    ({ reason }) => reason || [],
  );
  const [, totals] = marginsOf(counts);
  return {
    title,
    summary: joinSentences(
      finding,
      ratio !== undefined && `The odds ratio of ${comparison} is ${withInterval(ratio, lower, upper)}.`,
    ),
    tables: [
      ...countTables(rows, columns, counts),
      tableOf('tests', 'Tests', TEST_COLUMNS, tests),
      ...(odds
        ? [
            tableOf(
              'odds',
              'Odds ratio',
              [
                column('comparison', 'Odds of', 'text'),
                column('odds_ratio', 'Odds ratio'),
                ...LIMITS,
                REMARK,
              ],
              [{ comparison, ...odds }],
            ),
          ]
        : []),
    ],
    figures: [
      {
        kind: 'shares',
        id: 'shares',
        name: 'Percentages',
        title,
        legend: `${title}, as percentages of each bar’s total (n = ${cases.length} in all). ${finding}`,
        valueLabel: 'Percent',
        levels: levelSeries(rows),
        bars: columns.levels.map((level, at) => ({
          name: `${level} (n = ${totals[at]})`,
          counts: counts.map((row) => row[at]),
        })),
        diverging: false,
      },
    ],
    notes: [
      ...[...new Set(problems)].map((problem) => ({ level: 'warning' as const, text: `${problem}.` })),
      ...(!chosen && tests.length > 1
        ? [
            {
              level: 'info' as const,
              text: 'For a test, merge rare categories into groups, or leave them out.',
            },
          ]
        : []),
      ...caseNotes,
    ],
    methods: joinSentences(
      `“${rows.label}” was tabulated against “${columns.label}” in ${plural(cases.length, 'sample')}.`,
      chosen &&
        `The two-sided p-value is from ${chosen.test.replace(/^McNemar-/, 'the McNemar-')}${chosen === tests[0] ? '' : ', as the counts were small'}.`,
      ratio !== undefined &&
        'The odds ratio has a 95% confidence interval from the normal approximation to its logarithm.',
    ),
    references: [
      paired ? REFERENCES.mcNemar : REFERENCES.cochran,
      ...(ratio === undefined ? [] : [REFERENCES.woolf]),
    ],
    behind: () => ({
      values: [
        {
          name: `${rows.label}, as the number of its row`,
          places: cases,
          values: rows.values.map((level) => level + 1),
        },
        {
          name: `${columns.label}, as the number of its column`,
          places: cases,
          values: columns.values.map((level) => level + 1),
        },
      ],
      test: paired
        ? 'Only those who changed their answer count. The test asks whether changes in one direction are more common than in the other.'
        : 'The chi-square test measures how far the counts are from those expected if rows and columns were unrelated; it is given only if none of those is below 1 and at most a fifth are below 5. Fisher’s test adds up the chances of every table with these totals that is no likelier than this one.',
    }),
  };
}

export const crosstab = defineClinical(definition, analyse);
