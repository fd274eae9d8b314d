/** What stands behind one row of the comparison, for every analysis that is a view of it. */
import type { Cell } from '../../base/analysis.ts';
import type { Compute } from '../../../common/compute.ts';
import { rowOf } from '../../../study/dataset.ts';
import type { Figure } from '../../results/figure.ts';
import { symbolRow } from '../../../study/lookup.ts';
import { panelOf, symbolBoxPlot } from '../plot-symbol.ts';
import { rowReader } from '../../prepare/read-rows.ts';
import { textsOf, type Explanation, type Output, type Step, type Table } from '../../results/result.ts';
import { nameOfP } from '../../results/significance.ts';
import { Differences, Observations } from '../../stats/observations.ts';
import { formatNumber } from '../../../common/wording.ts';
import { compareGroups, comparisonTable, type Comparison } from './comparison.ts';
import {
  differenceSteps,
  mannWhitneyStep,
  normalityStep,
  testedRow,
  tStep,
  varianceStep,
  withOuterSteps,
  type TestedRow,
} from './explain-test.ts';
import { designOfPlan, testedValues } from './figures.ts';
import type { ComparisonInput } from './parameters.ts';
import { planComparison, type Plan } from './plan.ts';
import { describeModel, directionOf } from './report.ts';
import { TEST_NAMES } from './wording.ts';

function moderatedSteps({ plan, prior }: Comparison, row: TestedRow): Step[] {
  const model = {
    title: 'Model',
    text: `The values were fitted with ${describeModel(plan)}. Normality is assumed, not checked.`,
  };
  if (!prior) return [model];
  const text = `The symbols together suggest an SD of ${formatNumber(Math.sqrt(prior.variance))}, with the weight of ${formatNumber(prior.df, 3)} degrees of freedom. This symbol’s own variance was drawn towards that.`;
  return [model, { title: 'Moderation', text }, tStep(row)];
}

export function classicalSteps(
  plan: Pick<Plan, 'a' | 'b' | 'test' | 'paired'>,
  values: Float64Array,
  row: TestedRow,
): Step[] {
  const [columnsA, columnsB] = [plan.a, plan.b].map(({ members }) => Int32Array.from(members));
  const [a, b] = [columnsA, columnsB].map((columns) =>
    new Observations(columns.length).gather(values, columns),
  );
  const automatic = plan.test === 'auto';
  if (plan.paired)
    return differenceSteps(
      row,
      new Differences(columnsA.length).gatherPairs(values, columnsA, columnsB, a, b),
      automatic,
    );
  const checks = automatic ? [normalityStep(plan.a.name, a), normalityStep(plan.b.name, b)] : [];
  if (row.test === 'mann-whitney') return [...checks, mannWhitneyStep(a, b)];
  return [...checks, ...(automatic ? [varianceStep(a, b)] : []), tStep(row)];
}

function missingSamples(plan: Plan, row: number, tested: Float64Array): Explanation['leftOut'] {
  const raw = rowOf(plan.dataset.matrix, row);
  const analysed = rowReader(plan.source)(row);
  const reasonFor = (sample: number): string => {
    if (Number.isNaN(raw[sample])) return 'no value';
    if (!Number.isNaN(analysed[sample])) return 'its partner has no value';
    return plan.preparation.filterReason(row)
      ? 'the symbol was filtered out'
      : '0 or less, which has no logarithm';
  };
  return [...plan.a.members, ...plan.b.members]
    .filter((sample) => Number.isNaN(tested[sample]))
    .map((sample) => ({ sample: plan.samples.ids[sample], reason: reasonFor(sample) }));
}

/** Tests again: the table that was clicked may hold only some symbols, and none holds the prior. */
export async function explainComparison(
  input: ComparisonInput,
  cell: Cell,
  _: Output,
  compute: Compute,
): Promise<Explanation> {
  const comparison = await compareGroups(input, compute);
  const { plan } = comparison;
  const index = symbolRow(plan.dataset, textsOf(cell.table, 'symbol')[cell.row]);
  const row = testedRow(comparisonTable(comparison), index);
  const values = testedValues(plan, index);
  const { cells } = panelOf(designOfPlan(plan), row.symbol, values);
  return {
    title: `${row.symbol}: ${directionOf(plan)}`,
    values: [plan.a, plan.b].map(({ name }, side) => ({ name, ...cells[side] })),
    leftOut: [...missingSamples(plan, index, values), ...plan.leftOut],
    steps: withOuterSteps(row, plan.preparation.methods, plan.correction, () =>
      plan.test === 'moderated' ? moderatedSteps(comparison, row) : classicalSteps(plan, values, row),
    ),
  };
}

function findRow(tables: Table[], symbol: string): TestedRow | undefined {
  for (const table of tables) {
    const row = table.columns.some(({ key }) => key === 'p') ? textsOf(table, 'symbol').indexOf(symbol) : -1;
    if (row >= 0) return testedRow(table, row);
  }
  return undefined;
}

export async function plotComparedSymbol(
  input: ComparisonInput,
  wanted: string,
  output: Output,
  compute: Compute,
): Promise<Figure> {
  const index = symbolRow(input.dataset, wanted);
  const symbol = input.dataset.symbols[index];
  const plan = await planComparison(input, compute);
  const row =
    findRow(output.tables, symbol) ?? testedRow(comparisonTable(await compareGroups(input, compute)), index);
  const figure = symbolBoxPlot(designOfPlan(plan), {
    symbol,
    values: testedValues(plan, index),
    valueLabel: plan.preparation.valueLabel,
    brackets: [{ a: 0, b: 1, p: row.number('p_adj') }],
    bracketsShow: `${nameOfP(plan.correction)} of ${TEST_NAMES[row.test]}${plan.covariate ? `, allowing for ${plan.covariate.name}` : ''}`,
  });
  return { ...figure, subtitle: row.reason || undefined };
}
