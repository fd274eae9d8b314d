import { colourAt } from '../../../common/colours.ts';
import type { Design } from '../../base/analysis.ts';
import type { Bracket, GroupedFigure, ScatterFigure } from '../../results/figure.ts';
import {
  BOX_LEGEND,
  describeTop,
  missingLegend,
  panelOf,
  showsExactP,
  starsLegend,
  type Caption,
  boxFigure,
} from '../plot-symbol.ts';
import { rowReader } from '../../prepare/read-rows.ts';
import { nameOfP, SIGNIFICANCE } from '../../results/significance.ts';
import { smallestRows } from '../../stats/smallest.ts';
import { formatCount, joinSentences, plural } from '../../../common/wording.ts';
import { signsOf, volcanoOf, type Calls, type Changes } from './changes.ts';
import type { Comparison } from './comparison.ts';
import { describeInteraction, drawnGroups } from './interaction.ts';
import { isModelTest, type Plan } from './plan.ts';
import { absentCount, adjustedNames, describeSides, directionOf, titleOf } from './report.ts';
import { listTests } from './wording.ts';

export const MOST_IN_CHART = 10;

export const POOLED_LEGEND = 'Each point is one subject, whose replicates were pooled.';

/** One symbol's values as they were tested: a sample whose partner has no value is missing too. */
export function testedValues({ source, a, b, paired, test, testsAbsent }: Plan, row: number): Float64Array {
  const values = rowReader(source)(row).slice();
  const isAbsent =
    testsAbsent && [a, b].some(({ members }) => members.every((at) => Number.isNaN(values[at])));
  if (paired && !isModelTest(test) && !isAbsent)
    a.members.forEach((inA, pair) => {
      const inB = b.members[pair];
      if (Number.isNaN(values[inA] + values[inB])) values[inA] = values[inB] = NaN;
    });
  return values;
}

export function designOfPlan(plan: Plan): Design {
  return {
    samples: plan.samples,
    groups: drawnGroups(plan),
    columns: [...plan.a.members, ...plan.b.members],
  };
}

/** The p of an interaction belongs to no two groups. */
export function bracketsFor({ model }: Plan, p: number): Bracket[] {
  return model.crossed ? [] : [{ a: 0, b: 1, p }];
}

export function adjustedFor(plan: Plan): string | undefined {
  return plan.model.terms.length > 0 ? `Adjusted for ${adjustedNames(plan)}` : undefined;
}

export function changesOf({ plan, values, leans, tested }: Comparison): Changes {
  return {
    symbols: plan.dataset.symbols,
    sizes: values.log2_fc,
    values,
    tested,
    correction: plan.correction,
    where: describeInteraction(plan)?.where ?? `in ${plan.b.name}`,
    signs: signsOf(values.difference, leans),
  };
}

export const BOUND_LEGEND =
  'A symbol that only one group shows has a colour of its own, significant or not, and is drawn at the bound of its fold change, which may be larger.';

export function faintLegend(count: number): string {
  return `${plural(count, 'symbol that one group lacks is', 'symbols that one group lacks are')} too faint to give a bound, and not drawn; none is significant.`;
}

export function volcanoFigure(comparison: Comparison, calls: Calls): ScatterFigure {
  const { plan, values } = comparison;
  const undrawn = values.p.filter((p, row) => p >= 0 && Number.isNaN(values.log2_fc[row])).length;
  const figure = volcanoOf(calls, {
    title: titleOf(plan),
    subtitle: adjustedFor(plan),
    xLabel: describeInteraction(plan)?.size ?? `Log2 fold change (${directionOf(plan)})`,
    legend: joinSentences(
      `Volcano plot of ${describeSides(plan)}. Each point is a symbol, tested with ${listTests(comparison)}.`,
      plan.model.terms.length > 0 && `${adjustedFor(plan)}.`,
      plan.model.crossed && `The p is that of the interaction with ${plan.model.crossed.name}.`,
      absentCount(comparison) > 0 && BOUND_LEGEND,
      undrawn > 0 &&
        (plan.logged && absentCount(comparison) > 0
          ? faintLegend(undrawn)
          : `${plural(undrawn, 'symbol has', 'symbols have')} a mean of 0 or less, so no fold change, and cannot be drawn.`),
    ),
  });
  if (absentCount(comparison) === 0) return figure;
  const isBound = (row: number): boolean => values.n_a[row] === 0 || values.n_b[row] === 0;
  return {
    ...figure,
    seriesOf: figure.seriesOf.map((series, row) =>
      isBound(row) && values.p[row] >= 0 ? figure.series.length : series,
    ),
    series: [...figure.series, { name: 'Seen in one group only', colour: colourAt(2) }],
  };
}

/** Box plots of these rows, side by side. */
export function symbolsFigure({ plan, values }: Comparison, rows: number[], caption: Caption): GroupedFigure {
  const bracketsShow = nameOfP(plan.correction);
  const adjusted = adjustedNames(plan);
  const design = designOfPlan(plan);
  const exactP = showsExactP(plan.dataset);
  const panels = rows.map((row) =>
    panelOf(design, plan.dataset.symbols[row], testedValues(plan, row), bracketsFor(plan, values.p_adj[row])),
  );
  return boxFigure(design.groups, {
    ...caption,
    legend: joinSentences(
      caption.legend,
      missingLegend(panels, design.groups),
      BOX_LEGEND,
      plan.model.pooling && POOLED_LEGEND,
      !plan.model.crossed && starsLegend(bracketsShow, 2, exactP),
      adjusted && `The tests, but not the values drawn, are adjusted for ${adjusted}.`,
    ),
    valueLabel: plan.preparation.valueLabel,
    inOwnUnit: plan.preparation.inOwnUnit,
    exactP,
    panels,
    bracketsShow,
  });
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
      title: titleOf(plan),
      subtitle: `${chosen}, of ${formatCount(comparison.tested)} tested`,
      legend: `${chosen} (unadjusted p < ${SIGNIFICANCE}) in ${describeSides(plan)}.`,
    }),
  ];
}
