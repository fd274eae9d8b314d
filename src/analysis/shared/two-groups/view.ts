import { formatCount, plural } from '../../../common/wording.ts';
import type { Output } from '../../results/result.ts';
import { explainComparison, plotComparedSymbol } from './behind.ts';
import { callChanges } from './changes.ts';
import { COMPARISON_KERNELS, comparisonTable, type Comparison } from './comparison.ts';
import { changesOf, topFigures, volcanoFigure } from './figures.ts';
import { reportOn, titleOf } from './report.ts';

/** What every view of the comparison hands to `defineAnalysis`. */
export const COMPARISON_VIEW = {
  kernels: COMPARISON_KERNELS,
  explain: explainComparison,
  plotSymbol: plotComparedSymbol,
};

export function compareOutput(comparison: Comparison): Output {
  const calls = callChanges(changesOf(comparison));
  const { crossed } = comparison.plan.model;
  return {
    ...reportOn(comparison),
    title: titleOf(comparison.plan),
    summary: crossed
      ? `The effect differs by ${crossed.name} in ${formatCount(calls.hits.all.length)} of ${plural(comparison.tested, 'symbol')} (${calls.hits.rule}).`
      : calls.summary,
    tables: [comparisonTable(comparison)],
    figures: [volcanoFigure(comparison, calls), ...topFigures(comparison)],
    hits: calls.hits,
  };
}
