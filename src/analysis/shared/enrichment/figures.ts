import type { TermsFigure } from '../../results/figure.ts';
import { nameOfP, significanceRule } from '../../results/significance.ts';
import { formatCount, plural } from '../../../common/wording.ts';
import type { EnrichmentOptions } from './parameters.ts';
import type { Folding, TestedTerm } from './tables.ts';

const MOST_TERMS = 15;

interface Plan<Row> extends Pick<TermsFigure, 'title' | 'effectLabel' | 'countLabel' | 'series'> {
  /** What was tested, and how. */
  legend: string;
  effectOf(term: Row): number;
  /** An index into `series`. */
  seriesOf(term: Row): number;
}

/** The dot and bar plots of the strongest distinct terms, each series having its share. None without a significant term. */
export function termFigures<Row extends TestedTerm>(
  terms: readonly Row[],
  { leaders }: Folding,
  { correct }: EnrichmentOptions,
  { legend, effectOf, seriesOf, ...plan }: Plan<Row>,
): TermsFigure[] {
  const bySeries = [
    ...Map.groupBy(
      [...leaders.keys()].map((row) => terms[row]),
      seriesOf,
    ).values(),
  ];
  const shown = bySeries.flatMap((rows) => rows.slice(0, Math.ceil(MOST_TERMS / bySeries.length)));
  if (shown.length === 0) return [];
  const which =
    shown.length < leaders.size
      ? `The ${shown.length} strongest of ${formatCount(leaders.size)} distinct terms`
      : plural(shown.length, 'distinct term');
  const subtitle = `${which} with ${significanceRule(correct)}`;
  const pLabel = correct === 'none' ? 'p' : 'adjusted p';
  const figure = (rows: Row[]): Omit<TermsFigure, 'id' | 'name' | 'mark' | 'legend'> => ({
    ...plan,
    kind: 'terms',
    subtitle,
    pLabel,
    terms: rows.map((term) => ({
      id: term.id,
      name: term.name,
      effect: effectOf(term),
      count: term.behind.length,
      p: term.adjusted,
      series: seriesOf(term),
    })),
  });
  const opening = `${legend} ${subtitle} ${shown.length === 1 ? 'is' : 'are'} shown; near-duplicates are folded under their strongest term.`;
  const byEffect = shown.toSorted((one, other) => effectOf(other) - effectOf(one));
  // Bars of p would all be as long where the permutations ran out, so a signed effect is drawn instead.
  const barsShow = plan.series.length > 1 ? 'effect' : 'p';
  return [
    {
      ...figure(byEffect),
      id: 'dots',
      name: 'Dots',
      mark: 'dot',
      legend: `${opening} A dot’s place gives the ${plan.effectLabel.toLowerCase()}, its area the number of ${plan.countLabel.toLowerCase()}, and its colour the ${nameOfP(correct)}.`,
    },
    {
      ...figure(barsShow === 'p' ? shown : byEffect),
      id: 'bars',
      name: 'Bars',
      mark: barsShow === 'p' ? 'p-bar' : 'effect-bar',
      legend: `${opening} Bars give the ${barsShow === 'p' ? nameOfP(correct) : plan.effectLabel.toLowerCase()}, and the numbers beside them the ${plan.countLabel.toLowerCase()}.`,
    },
  ];
}
