import type { Compute } from '../../../common/compute.ts';
import { rowOf } from '../../../study/dataset.ts';
import { repeatedSubjectNotes } from '../../shared/design/subjects.ts';
import { refuse } from '../../../common/errors.ts';
import { describeSamples } from '../../shared/explore/sample-colours.ts';
import { summaryColumns } from '../../shared/explore/summary-table.ts';
import type { Bracket, ErrorBars, GroupedFigure } from '../../results/figure.ts';
import { sharedMembers } from '../../../study/groups/members.ts';
import { BOX_LEGEND, groupsOrAll, missingLegend, panelOf, starsLegend } from '../../shared/plot-symbol.ts';
import { numbersOf, textsOf, type Note, type Table } from '../../results/result.ts';
import {
  CORRECTION_NAMES,
  countTested,
  nameOfP,
  SIGNIFICANCE,
  significanceRule,
} from '../../results/significance.ts';
import type { Test } from '../../shared/two-groups/outcomes.ts';
import { TEST_NAMES, testReferences } from '../../shared/two-groups/wording.ts';
import { formatCount, joinSentences, listOf, plural } from '../../../common/wording.ts';
import { parameterChoice, ask } from '../../../study/questions.ts';
import { describeSharing, overlapQuestion } from '../../base/overlap.ts';
import { contrastsOf, describeTested, testsTable } from './pair-tests.ts';
import { tableOf } from '../../results/table.ts';
import { titleOf, valuesTable, type Drawing, type Plotted } from './plotted.ts';

type Mark = GroupedFigure['mark'];

/** Every pair of 30 groups; more would hold up the window. */
const MOST_CONTRASTS = 435;

const ERROR_NAMES = { sd: 'the SD', sem: 'the SEM', ci: 'its 95% confidence interval' };

function markLegend(mark: Mark, errorBars: ErrorBars): string {
  if (mark === 'box') return BOX_LEGEND;
  if (mark === 'violin') return 'Points are samples, and the width of a violin is their estimated density.';
  const errors = errorBars === 'none' ? '' : `, and error bars show ${ERROR_NAMES[errorBars]}`;
  return `Points are samples; ${mark === 'line' ? 'the line joins the means' : `${mark}s reach the mean`}${errors}.`;
}

interface Testing extends Pick<Drawing, 'tables' | 'notes' | 'methods' | 'references' | 'summary'> {
  brackets(row: number): Bracket[];
  bracketsShow?: string;
  legend: string;
}

function noTests(notes: Note[] = []): Testing {
  return { tables: [], notes, methods: '', references: [], summary: '', legend: '', brackets: () => [] };
}

/** The automatic test, which nobody asked for by name, steps aside where a chosen one is refused. */
function overlapping({ samples, parameters }: Plotted, shared: number[]): Testing {
  const cause = describeSharing(shared.map((sample) => samples.ids[sample]));
  if (parameters.test === 'auto') return noTests([{ level: 'warning', text: `${cause} No test was made.` }]);
  return ask(
    `${cause} Leave the shared samples out, or choose no test.`,
    overlapQuestion(parameterChoice('Make no test', { test: 'none' })),
  );
}

function testGroups(chart: Plotted): Testing {
  const { groups, parameters } = chart;
  const { test, correct } = parameters;
  if (test === 'none' || groups.length < 2) return noTests();
  const shared = sharedMembers(groups);
  if (shared.length > 0) return overlapping(chart, shared);
  const contrasts = contrastsOf(chart);
  if (contrasts.length > MOST_CONTRASTS)
    refuse(
      `${plural(groups.length, 'group')} make ${formatCount(contrasts.length)} comparisons, and a chart tests up to ${MOST_CONTRASTS}. Choose fewer groups, or no test.`,
    );
  const table = testsTable(chart, contrasts, test);
  const adjusted = numbersOf(table, 'p_adj');
  const tested = countTested(adjusted);
  const used = [...new Set(textsOf(table, 'test') as Test[])].filter((name) => name !== 'none');
  const untested = adjusted.length - tested;
  const notes: Note[] =
    untested > 0
      ? [
          {
            level: 'info',
            text: `${plural(untested, 'comparison')} could not be tested; the table of tests says why.`,
          },
        ]
      : [];
  if (tested === 0) return { ...noTests(notes), tables: [table] };

  // With one test there is nothing to adjust for.
  const correction = tested > 1 ? correct : 'none';
  const bracketsShow = nameOfP(correction);
  const methods = joinSentences(
    `${parameters.pairs === 'all' ? 'Groups were compared two by two' : `Each group was compared with ${groups[contrasts[0].a].name}`} by ${listOf(used.map((name) => TEST_NAMES[name]))}${test === 'auto' ? ', chosen for each comparison from checks of normality and variance' : ''}.`,
    describeTested(chart),
    `P-values are two-sided${correction === 'none' ? ' and unadjusted' : `, and adjusted by the ${CORRECTION_NAMES[correction]} method over the ${plural(tested, 'test')} in this chart`}.`,
  );
  const hits = adjusted.filter((p) => p < SIGNIFICANCE).length;
  const unpaired = contrasts
    .filter(({ paired }) => !paired)
    .flatMap(({ sides }) => sides.flatMap(({ members }) => members));
  const choices = [parameterChoice('Pair by subject', { paired: true })];
  return {
    tables: [table],
    notes: [
      ...repeatedSubjectNotes({ ...chart, columns: [...new Set(unpaired)] }).map((note) => ({
        ...note,
        choices,
      })),
      ...notes,
    ],
    methods,
    references: testReferences(
      { testCounts: new Map(used.map((name) => [name, 1])), tested },
      test === 'auto',
      correction,
    ),
    summary: `${formatCount(hits)} of ${plural(tested, 'comparison')} ${hits === 1 ? 'has' : 'have'} ${significanceRule(correction)}.`,
    legend: joinSentences(methods, starsLegend(bracketsShow, groups.length)),
    bracketsShow,
    brackets: (row) =>
      contrasts.map(({ a, b }, index) => ({ a, b, p: adjusted[row * contrasts.length + index] })),
  };
}

export async function summaryTable(chart: Plotted, compute: Compute): Promise<Table> {
  const { values, symbols, valueLabel } = chart;
  const columns = await summaryColumns(
    { matrix: values },
    symbols,
    [...symbols.keys()],
    groupsOrAll(chart),
    compute,
  );
  const table = tableOf('summary', `${valueLabel}, by group`, columns);
  // Log ratios cancel in their reference group, and leave only rounding.
  const [means, deviations] = [numbersOf(table, 'mean'), numbersOf(table, 'sd')];
  means.set(means.map((mean, row) => (Math.abs(mean) < 1e-12 * deviations[row] ? 0 : mean)));
  return table;
}

/** Bars, columns, lines, boxes and violins. */
export async function drawByGroup(chart: Plotted, mark: Mark, compute: Compute): Promise<Drawing> {
  const { symbols, samples, values, valueLabel } = chart;
  const { brackets, bracketsShow, legend, ...testing } = testGroups(chart);
  const errorBars = mark === 'box' || mark === 'violin' ? 'none' : chart.parameters.errorBars;
  const what = `${titleOf(chart)} in ${describeSamples(chart)}.`;
  const panels = symbols.map((symbol, row) => panelOf(chart, symbol, rowOf(values, row), brackets(row)));
  const figure: GroupedFigure = {
    kind: 'grouped',
    mark,
    id: 'chart',
    name: 'Chart',
    title: titleOf(chart),
    legend: joinSentences(
      what,
      missingLegend(panels, groupsOrAll(chart)),
      chart.methods,
      markLegend(mark, errorBars),
      legend,
    ),
    valueLabel,
    groups: groupsOrAll(chart).map(({ name, colour }) => ({ name, colour })),
    panels,
    errorBars,
    bracketsShow,
  };
  return {
    ...testing,
    summary: joinSentences(what, testing.summary),
    tables: [
      await summaryTable(chart, compute),
      ...testing.tables,
      valuesTable(symbols, samples.ids, values, valueLabel),
    ],
    figures: [figure],
    methods: joinSentences(`We plotted ${what}`, markLegend(mark, errorBars), testing.methods),
  };
}
