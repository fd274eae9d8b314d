import { colourAt, GROUP_COLOURS, NEUTRAL_COLOUR } from '../../../common/colours.ts';
import type { BarsFigure, Bracket, GroupedFigure, ScatterFigure } from '../../results/figure.ts';
import {
  BOX_LEGEND,
  missingLegend,
  panelOf,
  showsExactP,
  starsLegend,
  type Caption,
  boxFigure,
} from '../plot-symbol.ts';
import { rowReader } from '../../prepare/read-rows.ts';
import { numbersOf, type Hits, type Table } from '../../results/result.ts';
import { countTested, LEAST_P, SIGNIFICANCE } from '../../results/significance.ts';
import { smallestRows } from '../../stats/smallest.ts';
import { formatCount, joinSentences, listOf } from '../../../common/wording.ts';
import type { Model } from '../model/resolve.ts';
import type { GroupsPlan } from './plan.ts';
import { listGroups } from './report.ts';
import { centreKey } from './tables.ts';

export interface Brackets {
  of(symbol: string): Bracket[];
  /** What their p is. */
  show: string;
}

const MOST_PANELS = 10;
/** Beyond about this many boxes, a page's width cannot show their points. */
const MOST_BOXES = 32;
const MOST_LABELS = 20;
const BINS = 20;
/** With fewer tests than this, figures of all symbols show nothing that the table does not. */
export const MANY_TESTS = 20;

/** How many symbols fit side by side with these many boxes each. */
export function mostPanels(boxes: number): number {
  return Math.max(1, Math.min(MOST_PANELS, Math.floor(MOST_BOXES / boxes)));
}

/** The rows with the smallest p below 0.05, as many as fit. */
export function topRows(p: Float64Array, boxes: number): number[] {
  return smallestRows(p, mostPanels(boxes), SIGNIFICANCE);
}

/** The best of many tests look convincing even in noise, so a figure of them says how many really pass. */
export function topSubtitle(chosen: string, p: Float64Array, { rule, all }: Hits): string {
  const passing = all.length === 0 ? 'none' : formatCount(all.length);
  return `${chosen}; ${passing} of ${formatCount(countTested(p))} ${all.length > 1 ? 'have' : 'has'} ${rule}`;
}

/** Says where the points are not the samples as measured, or not all that the test saw; else ''. */
export function modelLegend({ pooling, subjects = 'independent', terms = [] }: Partial<Model>): string {
  const allowed = [...(subjects === 'independent' ? [] : ['the subject']), ...terms.map(({ name }) => name)];
  return joinSentences(
    pooling && `A subject’s replicates are ${pooling === 'sum' ? 'summed' : 'averaged'} into one point.`,
    allowed.length > 0 && `The tests, but not the values drawn, allow for ${listOf(allowed, Infinity)}.`,
  );
}

/** Box plots of these rows, as the model saw them. */
export function boxPlots(
  model: Pick<Model, 'units' | 'source' | 'preparation'>,
  rows: readonly number[],
  caption: Caption,
  brackets?: Brackets,
): GroupedFigure {
  const { groups, dataset } = model.units;
  const { valueLabel, inOwnUnit } = model.preparation;
  const exactP = showsExactP(dataset);
  const read = rowReader(model.source);
  const panels = rows.map((row) =>
    panelOf(model.units, dataset.symbols[row], read(row), brackets?.of(dataset.symbols[row])),
  );
  const bracketsShow = brackets?.show;
  return boxFigure(groups, {
    ...caption,
    legend: joinSentences(
      caption.legend,
      missingLegend(panels, groups),
      BOX_LEGEND,
      bracketsShow && starsLegend(bracketsShow, groups.length, exactP),
      modelLegend(model),
    ),
    valueLabel,
    inOwnUnit,
    panels,
    bracketsShow,
    exactP,
  });
}

/** Each symbol's widest gap between groups against its p; none for a handful of symbols. */
export function overviewFigures(
  { test, name: testName, model, setup }: GroupsPlan,
  table: Table,
  title: string,
  rule: string,
): ScatterFigure[] {
  const { dataset, groups } = model.units;
  const [p, adjusted] = [numbersOf(table, 'p'), numbersOf(table, 'p_adj')];
  if (countTested(p) < MANY_TESTS) return [];
  const centres = groups.map(({ name }) => numbersOf(table, centreKey(test, name)));
  const isColoured = groups.length <= GROUP_COLOURS.length;
  const counts = new Array<number>(isColoured ? groups.length : 1).fill(0);
  const [x, y, pOfHits] = [0, 1, 2].map(() => new Float64Array(p.length).fill(NaN));
  const seriesOf = new Uint8Array(p.length);
  let undrawn = 0;
  for (let row = 0; row < p.length; row++) {
    if (Number.isNaN(p[row])) continue;
    let highest = 0;
    let most = -Infinity;
    let least = Infinity;
    for (let group = 0; group < centres.length; group++) {
      const centre = centres[group][row];
      if (centre < least) least = centre;
      if (centre > most) {
        highest = group;
        most = centre;
      }
    }
    if (model.logged) x[row] = most - least;
    else if (least > 0) x[row] = Math.log2(most / least);
    else undrawn++;
    for (const { diff } of setup.fitted?.absences?.get(row) ?? []) x[row] = Math.max(x[row], Math.abs(diff));
    y[row] = -Math.log10(Math.max(p[row], LEAST_P));
    if (!(adjusted[row] < SIGNIFICANCE)) continue;
    seriesOf[row] = 1 + (isColoured ? highest : 0);
    counts[seriesOf[row] - 1]++;
    if (!Number.isNaN(x[row])) pOfHits[row] = p[row];
  }
  const hits = isColoured
    ? groups.map(({ name, colour }) => ({ name: `Highest in ${name}`, colour }))
    : [{ name: 'Significant', colour: colourAt(0) }];
  const figure: ScatterFigure = {
    kind: 'scatter',
    id: 'overview',
    name: 'All symbols',
    title,
    legend: joinSentences(
      `Each point is a symbol, compared between ${listGroups(groups)} by ${testName}. Coloured points have ${rule}.`,
      !!setup.fitted?.absences?.size &&
        'A symbol that a group never shows is drawn at the least change that this implies.',
      undrawn > 0 &&
        `Symbols with a ${test.centre} of 0 or less (${formatCount(undrawn)}) have no fold change and are not drawn.`,
    ),
    xLabel: `Log2 fold change, highest against lowest group ${test.centre}`,
    yLabel: '−log10 p',
    pointsAre: 'symbol',
    names: dataset.symbols,
    x,
    y,
    series: [
      { name: 'Not significant', colour: NEUTRAL_COLOUR },
      ...hits.map(({ name, colour }, index) => ({ name: `${name} (${formatCount(counts[index])})`, colour })),
    ],
    seriesOf,
    labelled: smallestRows(pOfHits, MOST_LABELS),
  };
  return [figure];
}

/** One series per test; none for a handful of symbols. */
export function pHistograms(
  title: string,
  tests: readonly { name: string; p: Float64Array }[],
): BarsFigure[] {
  const tested = countTested(tests[0].p);
  if (tested < MANY_TESTS) return [];
  const series = tests.map(({ name, p }, index) => {
    const values = new Array<number>(BINS).fill(0);
    for (const value of p) if (value >= 0) values[Math.min(BINS - 1, Math.floor(value * BINS))]++;
    return { name, colour: colourAt(index), values };
  });
  const figure: BarsFigure = {
    kind: 'bars',
    id: 'p-values',
    name: 'P-values',
    title,
    legend: `Histogram of the unadjusted p-values of ${formatCount(tested)} symbols. The dashed line is the height that chance alone would give every bar; real differences raise the bars at the left.`,
    horizontal: false,
    categoryLabel: 'Unadjusted p, up to',
    valueLabel: 'Symbols',
    categories: series[0].values.map((_, bin) => ((bin + 1) / BINS).toFixed(2)),
    series,
    guides: [{ value: tested / BINS, label: tests.length === 1 ? 'Chance alone' : undefined }],
  };
  return [figure];
}
