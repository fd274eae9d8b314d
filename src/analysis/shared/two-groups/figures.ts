import type { Design } from '../../base/analysis.ts';
import type { GroupedFigure, ScatterFigure } from '../../results/figure.ts';
import {
  BOX_LEGEND,
  describeTop,
  missingLegend,
  panelOf,
  starsLegend,
  type Caption,
} from '../plot-symbol.ts';
import { rowReader } from '../../prepare/read-rows.ts';
import { nameOfP, SIGNIFICANCE } from '../../results/significance.ts';
import { smallestRows } from '../../stats/smallest.ts';
import { formatCount, joinSentences, plural } from '../../../common/wording.ts';
import { signsOf, volcanoOf, type Calls, type Changes } from './changes.ts';
import type { Comparison } from './comparison.ts';
import type { Plan } from './plan.ts';
import { describeSides, directionOf } from './report.ts';
import { listTests } from './wording.ts';

export const MOST_IN_CHART = 10;

/** One symbol's values as they were tested: a sample whose partner has no value is missing too. */
export function testedValues({ source, a, b, paired, test }: Plan, row: number): Float64Array {
  const values = rowReader(source)(row).slice();
  if (paired && test !== 'moderated')
    a.members.forEach((inA, pair) => {
      const inB = b.members[pair];
      if (Number.isNaN(values[inA] + values[inB])) values[inA] = values[inB] = NaN;
    });
  return values;
}

export function designOfPlan({ samples, a, b }: Plan): Design {
  return { samples, groups: [a, b], columns: [...a.members, ...b.members] };
}

export function adjustedFor({ covariate }: Plan): string | undefined {
  return covariate && `Adjusted for ${covariate.name}`;
}

export function changesOf({ plan, values, leans, tested }: Comparison): Changes {
  return {
    symbols: plan.dataset.symbols,
    sizes: values.log2_fc,
    values,
    tested,
    correction: plan.correction,
    where: `in ${plan.b.name}`,
    signs: signsOf(values.difference, leans),
  };
}

export function volcanoFigure(comparison: Comparison, calls: Calls): ScatterFigure {
  const { plan, values } = comparison;
  const undrawn = plan.logged
    ? 0
    : values.p.filter((p, row) => p >= 0 && Number.isNaN(values.log2_fc[row])).length;
  return volcanoOf(calls, {
    title: directionOf(plan),
    subtitle: adjustedFor(plan),
    xLabel: `Log2 fold change (${directionOf(plan)})`,
    legend: joinSentences(
      `Volcano plot of ${describeSides(plan)}. Each point is a symbol, tested with ${listTests(comparison)}.`,
      undrawn > 0 &&
        `${plural(undrawn, 'symbol has', 'symbols have')} a mean of 0 or less, so no fold change, and cannot be drawn.`,
    ),
  });
}

/** Box plots of these rows, side by side. */
export function symbolsFigure({ plan, values }: Comparison, rows: number[], caption: Caption): GroupedFigure {
  const bracketsShow = nameOfP(plan.correction);
  const unadjusted =
    plan.covariate && `The tests, but not the values drawn, are adjusted for ${plan.covariate.name}.`;
  const panels = rows.map((row) =>
    panelOf(designOfPlan(plan), plan.dataset.symbols[row], testedValues(plan, row), [
      { a: 0, b: 1, p: values.p_adj[row] },
    ]),
  );
  return {
    ...caption,
    kind: 'grouped',
    mark: 'box',
    legend: joinSentences(
      caption.legend,
      missingLegend(panels, [plan.a, plan.b]),
      BOX_LEGEND,
      starsLegend(bracketsShow),
      unadjusted,
    ),
    valueLabel: plan.preparation.valueLabel,
    groups: [plan.a, plan.b].map(({ name, colour }) => ({ name, colour })),
    panels,
    errorBars: 'none',
    bracketsShow,
  };
}

/** None where no symbol has p < 0.05. */
export function topFigures(comparison: Comparison): GroupedFigure[] {
  const { plan, values } = comparison;
  const rows = smallestRows(values.p, MOST_IN_CHART, SIGNIFICANCE);
  if (rows.length === 0) return [];
  const chosen = describeTop(rows);
  return [
    symbolsFigure(comparison, rows, {
      id: 'top',
      name: 'Top symbols',
      title: directionOf(plan),
      subtitle: `${chosen}, of ${formatCount(comparison.tested)} tested`,
      legend: `${chosen} (unadjusted p < ${SIGNIFICANCE}) in ${describeSides(plan)}.`,
    }),
  ];
}
