import type { Cell } from '../../base/analysis.ts';
import { rowOf, type Matrix } from '../../../study/dataset.ts';
import type { Group } from '../../../study/groups/group.ts';
import type { Explanation, Table } from '../../results/result.ts';
import { valuesBehind } from '../../shared/several-groups/report.ts';
import { adjustP } from '../../stats/adjust-p.ts';
import { differenceOfMeans, meanOfDifferences, type Estimate } from '../../stats/effect-sizes.ts';
import { Differences, Observations } from '../../stats/observations.ts';
import { allPairs, type Pair } from '../../stats/pairs.ts';
import { testDifferences, testUnpaired, type TestChoice, type TestOutcome } from '../../stats/two-groups.ts';
import { classicalSteps } from '../../shared/two-groups/behind.ts';
import { testedRow, withOuterSteps } from '../../shared/two-groups/explain-test.ts';
import type { Plotted } from './plotted.ts';
import { testsTable } from './tests-table.ts';
import { bySubject, referenceIndex } from './relative.ts';

/** Two of the chart's groups, and how they are tested. */
export interface Contrast extends Pair {
  /** With the members that are tested; if paired, pair by pair. */
  sides: [Group, Group];
  paired: boolean;
  matrix: Matrix;
}

interface Tested extends TestOutcome {
  nA: number;
  nB: number;
  difference: Estimate;
}

const OBSTACLES = {
  'too-few': 'Fewer than two values in a group, or two pairs',
  constant: 'All values are equal',
  'no-spread': 'The values do not vary within the groups',
};

function hasBaseline({ parameters }: Plotted): boolean {
  return parameters.values !== 'absolute' && parameters.relativeTo === 'baseline';
}

/** Against itself the baseline has no spread, so these pairs of groups are tested as measured. */
function isAgainstBaseline(chart: Plotted, ...pair: number[]): boolean {
  return hasBaseline(chart) && pair.includes(referenceIndex(chart));
}

export function pairsOf(chart: Plotted): Pair[] {
  const { groups, parameters } = chart;
  const reference = referenceIndex(chart);
  return parameters.pairs === 'all'
    ? allPairs(groups.length)
    : [...groups.keys()].filter((b) => b !== reference).map((b) => ({ a: reference, b }));
}

export function contrastsOf(chart: Plotted): Contrast[] {
  const { groups, parameters } = chart;
  return pairsOf(chart).map(({ a, b }) => {
    const matrix = isAgainstBaseline(chart, a, b) ? chart.measured : chart.tested;
    const unpaired: Contrast = { a, b, sides: [groups[a], groups[b]], paired: false, matrix };
    if (!parameters.paired && !hasBaseline(chart)) return unpaired;
    const [inA, inB] = [a, b].map((index) => bySubject(chart, groups[index]));
    const both = [...inA.keys()].filter((subject) => inB.has(subject));
    // A baseline says that subjects were followed over time, so groups that share subjects are paired.
    if (!parameters.paired && both.length === 0) return unpaired;
    const side = (index: number, samples: Map<string, number>): Group => ({
      ...groups[index],
      members: both.flatMap((subject) => samples.get(subject) ?? []),
    });
    return { a, b, sides: [side(a, inA), side(b, inB)], paired: true, matrix };
  });
}

function testContrast({ sides, paired, matrix }: Contrast, row: number, choice: TestChoice): Tested {
  const values = rowOf(matrix, row);
  const [columnsA, columnsB] = sides.map(({ members }) => Int32Array.from(members));
  const [a, b] = [columnsA, columnsB].map((columns) =>
    new Observations(columns.length).gather(values, columns),
  );
  const differences = paired
    ? new Differences(columnsA.length).gatherPairs(values, columnsA, columnsB, a, b)
    : undefined;
  const outcome = differences ? testDifferences(differences, choice) : testUnpaired(a, b, choice);
  const difference = differences
    ? meanOfDifferences(differences.exact)
    : differenceOfMeans(a, b, outcome.test === 'student');
  return {
    ...outcome,
    nA: a.n,
    nB: b.n,
    difference: outcome.obstacle ? { value: NaN, margin: NaN } : difference,
  };
}

export function pairTestsTable(chart: Plotted, contrasts: readonly Contrast[], choice: TestChoice): Table {
  const { symbols, groups, parameters } = chart;
  const rows = symbols.flatMap((symbol, row) =>
    contrasts.map((contrast) => {
      const { nA, nB, difference, obstacle, test, statistic, df, p } = testContrast(contrast, row, choice);
      return {
        ...{
          symbol,
          a: groups[contrast.a].name,
          b: groups[contrast.b].name,
          n_a: nA,
          n_b: nB,
          test,
          statistic,
          df,
          p,
        },
        difference: difference.value,
        difference_lower: difference.value - difference.margin,
        difference_upper: difference.value + difference.margin,
        reason: obstacle ? OBSTACLES[obstacle] : '',
      };
    }),
  );
  const adjusted = adjustP(
    Float64Array.from(rows, ({ p }) => p),
    parameters.correct,
  );
  return testsTable(rows.map((row, index) => ({ ...row, p_adj: adjusted[index] })));
}

export function explainTest(chart: Plotted, { table, row }: Cell, test: TestChoice): Explanation {
  const { samples, groups, parameters, methods } = chart;
  const contrasts = contrastsOf(chart);
  const { sides, paired, matrix, ...pair } = contrasts[row % contrasts.length];
  const [a, b] = sides;
  const values = rowOf(matrix, Math.floor(row / contrasts.length));
  const isUsed = (sample: number, at: number): boolean =>
    !Number.isNaN(paired ? values[a.members[at]] + values[b.members[at]] : values[sample]);
  const used = sides.map((side) => ({ ...side, members: side.members.filter(isUsed) }));
  const columns = used.flatMap(({ members }) => members);
  const tested = testedRow(table, row);
  const plan = { a, b, paired, test };
  const preparation = matrix === chart.values ? methods : `${methods} ${describeTested(chart)}`;
  return {
    title: `${tested.symbol}: ${b.name} against ${a.name}`,
    values: valuesBehind({ samples, groups: used, columns }, values).values,
    leftOut: [...groups[pair.a].members, ...groups[pair.b].members]
      .filter((sample) => !columns.includes(sample))
      .map((sample) => ({
        sample: samples.ids[sample],
        reason: Number.isNaN(values[sample]) ? 'no value' : 'no partner with a value in the other group',
      })),
    steps: withOuterSteps(tested, preparation, parameters.correct, () =>
      classicalSteps(plan, values, tested),
    ),
  };
}

/** Which values were tested, where they are not the ones drawn; else ''. */
export function describeTested(chart: Plotted, isByModel = false): string {
  const { parameters, isLogged } = chart;
  if (parameters.values === 'absolute')
    return chart.values === chart.tested ? '' : 'Tests used the log2 values.';
  const measured = `the ${isLogged ? 'log2 ' : ''}values as measured`;
  const ratios = isLogged ? 'the log2 ratios' : 'the ratios';
  if (!hasBaseline(chart) || isByModel)
    return `Tests used ${parameters.relativeTo === 'symbols' ? ratios : measured}.`;
  return `Groups that share subjects were paired. Tests against the baseline used ${measured}${chart.groups.length > 2 && parameters.pairs === 'all' ? `, and the others ${ratios}` : ''}.`;
}
