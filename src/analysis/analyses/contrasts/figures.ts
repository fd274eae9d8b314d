import { faintLegend } from '../../shared/two-groups/figures.ts';
import { colourAt } from '../../../common/colours.ts';
import type { GroupedFigure, ScatterFigure } from '../../results/figure.ts';
import type { Table } from '../../results/result.ts';
import { nameOfP } from '../../results/significance.ts';
import { MOST_SETS, overlapOf, type Overlap } from '../../shared/overlap.ts';
import type { Caption } from '../../shared/plot-symbol.ts';
import { boxPlots, MANY_TESTS } from '../../shared/several-groups/figures.ts';
import type { GroupsPlan } from '../../shared/several-groups/plan.ts';
import { listGroups } from '../../shared/several-groups/report.ts';
import { bracketsIn } from '../../shared/several-groups/tables.ts';
import { volcanoOf } from '../../shared/two-groups/changes.ts';
import type { Correction } from '../../stats/adjust-p.ts';
import type { Contrast } from './tests.ts';

/** Every pair of eight groups. */
export const MOST_VOLCANOES = 28;

export function hitsOverlap(contrasts: readonly Contrast[]): Overlap | undefined {
  const hasHits = contrasts.some(({ calls }) => calls.hits.all.length > 0);
  if (!hasHits || contrasts.length < 2 || contrasts.length > MOST_SETS) return undefined;
  const hasControl = contrasts.every(({ a }) => a === contrasts[0].a);
  const overlap = overlapOf(
    contrasts.map(({ name, b, calls }, index) => ({
      name,
      colour: hasControl ? b.colour : colourAt(index),
      symbols: calls.hits.all,
    })),
  );
  const { rule } = contrasts[0].calls.hits;
  const figure = {
    ...overlap.figure,
    title: 'Symbols that differ in each contrast',
    subtitle: `Higher or lower, with ${rule}`,
    legend: `${overlap.figure.legend} A set holds the symbols with ${rule}. To differ in one contrast only is no evidence that two contrasts disagree.`,
  };
  return { ...overlap, figure };
}

/** None for a handful of symbols. `isOwnFamily` says that each contrast was corrected on its own. */
export function volcanoes(
  contrasts: readonly Contrast[],
  plan: GroupsPlan,
  isOwnFamily: boolean,
): ScatterFigure[] {
  if (plan.model.source.matrix.rows < MANY_TESTS) return [];
  return contrasts.slice(0, MOST_VOLCANOES).map(({ name, a, b, calls, lacking, tests }, index) => {
    const faint = [...lacking.keys()].filter((row) => Number.isNaN(tests.log2_fc[row])).length;
    const title = `${b.name} against ${a.name}`;
    const caption = {
      title,
      xLabel: `Log2 fold change (${title})`,
      legend: `Volcano plot of ${listGroups([b])} against ${listGroups([a])}. Each point is a symbol, tested as a contrast of the ${plan.name} of all groups.${faint > 0 ? ` ${faintLegend(faint)}` : ''}`,
    };
    // The line between hits and the rest is worked out from one contrast's own tests.
    return { ...volcanoOf(calls, caption, isOwnFamily), id: `volcano-${index + 1}`, name };
  });
}

export function symbolBoxes(
  { model }: GroupsPlan,
  table: Table,
  rows: readonly number[],
  correct: Correction,
  caption: Caption,
): GroupedFigure {
  const brackets = { of: bracketsIn(table, model.units.groups, 'p_adj'), show: nameOfP(correct) };
  return boxPlots(model, rows, caption, brackets);
}
