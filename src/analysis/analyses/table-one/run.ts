import type { InputOf } from '../../base/analysis.ts';
import { defineClinical, type Finding } from '../../shared/clinical/define.ts';
import { checkRepeats } from '../../shared/clinical/cases.ts';
import { codeNotes } from '../../shared/clinical/model.ts';
import { INDENT } from '../../shared/clinical/regression/side-by-side.ts';
import { unallowedClauses } from '../../shared/clinical/strata.ts';
import { column, N, P } from '../../results/columns.ts';
import { tableOf } from '../../results/table.ts';
import { namesIn } from '../../base/variable-names.ts';
import {
  asCategories,
  audiencesOf,
  distinct,
  groupVariable,
  isNumeric,
  type VariableReader,
} from '../../shared/clinical/variables.ts';
import { refuse } from '../../../common/errors.ts';
import { formatCount, joinSentences, listOf, plural } from '../../../common/wording.ts';
import { describeRankTests } from '../../shared/clinical/rank-test.ts';
import { characteristicOf } from './characteristic.ts';
import { definition } from './definition.ts';
import { standardisedDifference } from './standardised-difference.ts';

const MOST_VARIABLES = 200;
const MOST_PAIRED_GROUPS = 12;
const SMD = {
  ...column('smd', 'SMD'),
  help: 'The absolute standardised mean difference; of several groups, the mean over their pairs.',
};
const NUMBERS = [
  column('variable', 'Characteristic', 'text'),
  column('level', 'Level', 'text'),
  column('group', 'Group', 'text'),
  N,
  column('percent', '%'),
  column('mean', 'Mean'),
  column('sd', 'SD'),
  column('q1', 'Q1'),
  column('median', 'Median'),
  column('q3', 'Q3'),
  column('missing', 'Missing', 'integer'),
];

async function analyse(input: InputOf<typeof definition>, reader: VariableReader): Promise<Finding> {
  const { variables, summary, categorical, tests, smd } = input.parameters;
  if (namesIn(variables).length > MOST_VARIABLES)
    refuse(`The table holds at most ${MOST_VARIABLES} characteristics. Choose fewer.`);
  const groups = groupVariable(input);
  const everyone = [...input.columns.keys()];
  const ofGroups = audiencesOf(input);
  const parts = ofGroups.length > 1 ? [{ name: 'Overall', places: everyone }, ...ofGroups] : ofGroups;
  const repeats = checkRepeats(input, everyone);
  const chosen = await reader.all(variables);
  const characteristics = chosen
    .map((variable) =>
      namesIn(categorical).includes(variable.name) ||
      variable.contrasts.length > 0 ||
      (variable.type === 'numeric' && distinct(variable.values).length <= 2)
        ? asCategories(variable)
        : variable,
    )
    .map((variable) => characteristicOf(variable, parts, groups, input.parameters));
  const isTested = tests && ofGroups.length > 1;
  const hasDifferences = smd && ofGroups.length > 1 && ofGroups.length <= MOST_PAIRED_GROUPS;
  const members = ofGroups.map(({ places }) => places);
  const keys = parts.map(({ name }, at) => (at === 0 ? 'overall' : `group_${name}`));
  const lines = characteristics.flatMap(({ variable, lines, test, p }, owner) =>
    lines.map(([heading, ...texts], line) => ({
      owner,
      characteristic: line === 0 ? heading : INDENT + heading,
      ...Object.fromEntries(texts.map((text, at) => [keys[at], text])),
      ...(line === 0 && p >= 0 && { test, p }),
      ...(line === 0 && hasDifferences && { smd: standardisedDifference(variable, members) }),
    })),
  );
  const untested = isTested
    ? characteristics.filter(({ p }) => Number.isNaN(p)).map(({ variable }) => variable.label)
    : [];
  const used = Map.groupBy(
    characteristics.filter(({ p }) => isTested && p >= 0),
    ({ test }) => test,
  );
  const ofRanks = describeRankTests([...used.keys()]);
  const sizes = listOf(
    ofGroups.map(({ name, places }) => `${name} (n = ${formatCount(places.length)})`),
    Infinity,
  );
  const recorded = ({ values }: { values: Float64Array }, places: number[]): number[] =>
    places.filter((place) => !Number.isNaN(values[place]));
  return {
    title: 'Table 1',
    summary: `${plural(characteristics.length, 'characteristic')} of ${sizes}.`,
    tables: [
      tableOf(
        'table-one',
        'Table 1',
        [
          column('characteristic', 'Characteristic', 'text'),
          ...parts.map(({ name, places }, at) =>
            column(keys[at], `${name} (n = ${formatCount(places.length)})`, 'text'),
          ),
          ...(isTested ? [P, column('test', 'Test', 'text')] : []),
          ...(hasDifferences ? [SMD] : []),
        ],
        lines,
      ),
      tableOf(
        'numbers',
        'Unrounded',
        NUMBERS,
        characteristics.flatMap(({ numbers }) => numbers),
      ),
    ],
    figures: [
      {
        kind: 'bars',
        id: 'recorded',
        name: 'Completeness',
        title: 'Values recorded',
        legend: `The share of ${sizes} for whom each characteristic was recorded.`,
        horizontal: true,
        categoryLabel: '',
        valueLabel: 'Percent with a value',
        categories: characteristics.map(({ variable }) => variable.label),
        series: ofGroups.map(({ name, colour, places }) => ({
          name,
          colour,
          values: characteristics.map(
            ({ variable }) => (100 * recorded(variable, places).length) / places.length,
          ),
        })),
      },
    ],
    notes: [
      ...(untested.length > 0
        ? [
            {
              level: 'info' as const,
              text: `No test for ${listOf(untested)}: there are too few values, no variation, or too many rare categories.`,
            },
          ]
        : []),
      ...codeNotes(
        chosen.filter(({ name, seen }) => seen.length > 2 && !namesIn(categorical).includes(name)),
        'They are amounts: give their average',
      ),
      ...repeats,
    ],
    methods: joinSentences(
      `Characteristics are given for ${sizes}. Percentages are of those with a value.`,
      summary === 'auto' &&
        characteristics.some(({ variable }) => isNumeric(variable)) &&
        'Numbers are given as the mean (SD), or as the median [quartiles] where any group failed the Shapiro-Wilk test (p < 0.05) or was too large for it.',
      hasDifferences &&
        `Standardised mean differences (SMD) are absolute, use the mean of the groups’ variances, and take all levels of a category together${ofGroups.length > 2 ? '; they are averaged over the pairs of groups' : ''}.`,
      used.size > 0 &&
        `The tests were ${listOf(
          [...used].map(
            ([test, members]) => `${test} (${members.map(({ variable }) => variable.label).join(', ')})`,
          ),
          Infinity,
        )}. P-values are two-sided and not adjusted for multiple testing.`,
      ofRanks.methods,
    ),
    references: ofRanks.references,
    approach: isTested ? unallowedClauses(input, namesIn(variables)) : [],
    behind(_, row) {
      const { variable, test } = characteristics[lines[row].owner];
      const values = variable.values.map((value) => (isNumeric(variable) ? value : value + 1));
      return {
        values: ofGroups.map(({ name, places }) => ({ name, places: recorded(variable, places), values })),
        test: `${test || 'No test'} compares ${variable.label} across the groups as a whole. ${isNumeric(variable) ? 'Means go with Welch’s tests, and medians with tests of ranks.' : 'Levels are listed by their number. Fisher’s test takes the place of chi-square where expected counts are small.'}`,
      };
    },
  };
}

export const tableOne = { ...defineClinical(definition, analyse), skipsByDefault: ['log2'] as const };
