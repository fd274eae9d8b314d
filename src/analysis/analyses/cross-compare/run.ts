import { defineAnalysis, type InputOf } from '../../base/analysis.ts';
import { colourAt, NEUTRAL_COLOUR, UP_COLOUR } from '../../../common/colours.ts';
import type { Compute } from '../../../common/compute.ts';
import {
  describeMatching,
  matchesTable,
  sharedRows,
  sharedSymbols,
} from '../../shared/multi-data/match-symbols.ts';
import { sideBySide } from '../../shared/multi-data/side-by-side.ts';
import { joinReports, allTypes, typeName } from '../../shared/multi-data/data-types.ts';
import { annotateExplanation } from '../../prepare/annotate.ts';
import { agreedSettings } from '../../results/approach.ts';
import { numbersOf, textsOf, type Clause, type Column, type Output } from '../../results/result.ts';
import { nameOfP, SIGNIFICANCE, significanceRule } from '../../results/significance.ts';
import { explainComparison } from '../../shared/two-groups/behind.ts';
import { compareGroups, COMPARISON_KERNELS, type Comparison } from '../../shared/two-groups/comparison.ts';
import { designOfPlan, testedValues } from '../../shared/two-groups/figures.ts';
import { planComparison } from '../../shared/two-groups/plan.ts';
import { directionOf, reportOn } from '../../shared/two-groups/report.ts';
import { compareOutput } from '../../shared/two-groups/view.ts';
import { formatCount, listOf, plural } from '../../../common/wording.ts';
import { tableOf } from '../../results/table.ts';
import { definition } from './definition.ts';

type CrossInput = InputOf<typeof definition>;

const MEASURES = [
  { key: 'log2_fc', kind: 'number', label: 'Log2 FC' },
  { key: 'p', kind: 'p', label: 'p' },
  { key: 'p_adj', kind: 'p', label: 'Adjusted p' },
] as const;

function typesOf(input: CrossInput): CrossInput[] {
  return allTypes(input).map((type) => ({ ...type, parameters: input.parameters }));
}

async function compareTypes(types: readonly CrossInput[], compute: Compute): Promise<Comparison[]> {
  return [await compareGroups(types[0], compute), await compareGroups(types[1], compute)];
}

/** A change applies to both types, so it is offered once. */
function approachOf(reports: readonly Pick<Output, 'approach'>[], names: readonly string[]): Clause[] {
  const clauses = reports.flatMap(({ approach = [] }, type) =>
    approach.map((clause, at) =>
      at === 0 ? { ...clause, text: `for ${names[type]}, ${clause.text}` } : clause,
    ),
  );
  return clauses.map((clause, at) =>
    clauses.slice(0, at).some(({ change }) => change?.label === clause.change?.label)
      ? { text: clause.text }
      : clause,
  );
}

export const crossCompare = defineAnalysis({
  definition,
  kernels: COMPARISON_KERNELS,
  checksDesign: true,
  async run(input, compute) {
    const types = typesOf(input);
    const names = types.map(typeName);
    const pairs = sharedSymbols(types);
    const comparisons = await compareTypes(types, compute);
    const shared = (key: (typeof MEASURES)[number]['key']): Float64Array[] =>
      comparisons.map(({ values }, type) => Float64Array.from(pairs, (rows) => values[key][rows[type]]));
    const [[x, y], [first, second]] = [shared('log2_fc'), shared('p_adj')];
    const seriesOf = Uint8Array.from(
      pairs,
      (_, at) => Number(first[at] < SIGNIFICANCE) + 2 * Number(second[at] < SIGNIFICANCE),
    );
    const inBoth = [...seriesOf.keys()].filter((at) => seriesOf[at] === 3);
    const symbols = pairs.map(([row]) => input.dataset.symbols[row]);
    const columns = MEASURES.flatMap(({ key, kind, label }) =>
      shared(key).map((values, type): Column => ({
        key: `${key}_${type + 1}`,
        kind,
        label: `${label}, ${names[type]}`,
        values,
        ...(key === 'log2_fc' && { prominent: true, help: 'The log2 fold change.' }),
      })),
    );
    const reports = comparisons.map((comparison) => reportOn(comparison));
    const direction = directionOf(comparisons[0].plan);
    const rule = significanceRule(input.parameters.correct);
    return {
      title: `${direction} in ${listOf(names)}`,
      summary: `Of ${plural(pairs.length, 'shared symbol')}, ${formatCount(inBoth.length)} differ in both types (${rule}), ${formatCount(inBoth.filter((at) => x[at] * y[at] > 0).length)} of them in the same direction.`,
      tables: [
        {
          ...tableOf('changes', 'Changes', [
            { key: 'symbol', kind: 'symbol', label: 'Symbol', values: symbols },
            ...columns,
          ]),
          sorting: { key: 'p_1' },
        },
      ],
      figures: [
        {
          kind: 'scatter',
          id: 'changes',
          name: 'Fold changes',
          title: direction,
          legend: `Log2 fold changes, ${direction}, of the symbols in both ${listOf(names)}, coloured by where they differ (${rule}). To differ in one type only is no evidence that the two types disagree.`,
          xLabel: `${names[0]}: log2 fold change`,
          yLabel: `${names[1]}: log2 fold change`,
          pointsAre: 'symbol',
          names: symbols,
          ...{ x, y, seriesOf },
          series: [
            { name: 'Neither', colour: NEUTRAL_COLOUR },
            { name: `${names[0]} only`, colour: colourAt(0) },
            { name: `${names[1]} only`, colour: colourAt(4) },
            { name: 'Both', colour: UP_COLOUR },
          ],
          labelled: inBoth.toSorted((a, b) => Math.abs(x[b] * y[b]) - Math.abs(x[a] * y[a])).slice(0, 10),
          guides: [
            { axis: 'x', value: 0 },
            { axis: 'y', value: 0 },
          ],
        },
      ],
      approach: approachOf(reports, names),
      // Counts are never tested for absence, so what the other type resolved suits them too.
      resolved: agreedSettings(
        reports.map(({ resolved }) => ({
          ...resolved,
          absent: comparisons.some(({ plan }) => plan.testsAbsent) ? 'tested' : 'untested',
        })),
      ),
      models: reports.flatMap(({ models = [] }) => models),
      ...joinReports(
        types,
        reports,
        `Each type was tested on all its samples, and corrected over all its own symbols. ${describeMatching(types)}`,
      ),
    };
  },
  async plotSymbol(input, symbol, { tables: [table] }, compute) {
    const types = typesOf(input);
    const rows = sharedRows(types, symbol);
    const plans = [await planComparison(types[0], compute), await planComparison(types[1], compute)];
    const listed = textsOf(table, 'symbol').indexOf(symbol);
    const sides = plans.map((plan, type) => ({
      type: types[type],
      row: rows[type],
      design: designOfPlan(plan),
      values: testedValues(plan, rows[type]),
      valueLabel: plan.preparation.valueLabel,
      brackets: [{ a: 0, b: 1, p: numbersOf(table, `p_adj_${type + 1}`)[listed] ?? NaN }],
    }));
    return sideBySide(symbol, sides, `${nameOfP(plans[0].correction)} within each type`);
  },
  async explain(input, { table, row, key }, _, compute) {
    const types = typesOf(input);
    const index = Number(key.slice(-1)) - 1;
    const type = types[index];
    const output = compareOutput(await compareGroups(type, compute));
    const own = sharedRows(types, textsOf(table, 'symbol')[row])[index];
    const cell = { table: output.tables[0], row: own, key: key.slice(0, -2) };
    const explanation = await explainComparison(type, cell, output, compute);
    return {
      ...annotateExplanation(explanation, [type.dataset.symbols[own]], type),
      title: `${typeName(type)}: ${explanation.title}`,
    };
  },
  rData: (input) => [matchesTable(allTypes(input), sharedSymbols(allTypes(input)))],
});
