import { colourAt, NEUTRAL_COLOUR } from '../../../common/colours.ts';
import { ELLIPSE_LEGEND, ellipseOf, groupEllipses } from '../../shared/explore/ellipse.ts';
import { leadingIndexes } from '../../shared/explore/largest.ts';
import { describeSamples, sampleIds, sampleSeries } from '../../shared/explore/sample-colours.ts';
import type { BarsFigure, Figure, ScatterFigure } from '../../results/figure.ts';
import { formatCount, plural } from '../../../common/wording.ts';
import { hasUnitVariance, SELECTION_LEVEL, VARIANCE_SHARE, type PcaInput } from './definition.ts';
import type { Selection } from './select.ts';
import type { Component } from './tables.ts';

const MOST_LOADINGS_DRAWN = 1_000;
const MOST_BARS = 20;
const MOST_LABELS = 12;

interface Drawn {
  input: PcaInput;
  selection: Selection;
  components: Component[];
  across: Component;
  up: Component;
  subtitle: string;
}

function axisLabel({ name, percent }: Component): string {
  return `${name} (${percent.toFixed(1)}% of variance)`;
}

function scoresFigure({ input, selection, across, up, subtitle }: Drawn): ScatterFigure {
  const points = { x: across.scores, y: up.scores, ...sampleSeries(input) };
  const curves = input.groups.length > 0 ? groupEllipses(points) : [];
  const names = sampleIds(input);
  const caution = selection.byGroup
    ? ' Because the symbols were chosen by group, separation of the groups is no evidence that they differ.'
    : '';
  return {
    kind: 'scatter',
    id: 'scores',
    name: 'Scores',
    title: 'Principal component analysis',
    subtitle,
    legend: `Principal component scores of ${describeSamples(input)}. ${subtitle}.${caution} Points are samples.${curves.length > 0 ? ` ${ELLIPSE_LEGEND}` : ''}`,
    xLabel: axisLabel(across),
    yLabel: axisLabel(up),
    pointsAre: 'sample',
    names,
    ...points,
    curves,
    labelled: names.length <= MOST_LABELS ? [...names.keys()] : [],
  };
}

function screeFigure({ components, subtitle }: Drawn): BarsFigure {
  const shown = components.slice(0, MOST_BARS);
  const which =
    shown.length < components.length
      ? `the first ${shown.length} of ${formatCount(components.length)} components`
      : 'each component';
  const goal = 100 * VARIANCE_SHARE;
  return {
    kind: 'bars',
    id: 'scree',
    name: 'Scree',
    title: shown.length < components.length ? `Variance explained by ${which}` : 'Variance explained',
    subtitle,
    legend: `Bars give the share of the total variance that is explained by ${which}, and the line gives their running total. ${subtitle}.`,
    horizontal: false,
    categoryLabel: 'Principal component',
    valueLabel: 'Variance explained (%)',
    categories: shown.map((_, index) => String(index + 1)),
    series: [{ name: 'Each component', colour: colourAt(0), values: shown.map(({ percent }) => percent) }],
    line: { name: 'Cumulative', colour: colourAt(1), values: shown.map(({ cumulative }) => cumulative) },
    guides: shown[shown.length - 1].cumulative >= goal ? [{ value: goal, label: `${goal}%` }] : [],
  };
}

function loadingsFigure({ selection: { names, used }, across, up, subtitle }: Drawn): ScatterFigure {
  const [allX, allY] = [across, up].map(({ loadings }) => loadings ?? new Float64Array(used.length));
  const ellipse = used.length > MOST_LOADINGS_DRAWN ? ellipseOf(allX, allY) : undefined;
  const drawn: number[] = [];
  for (let index = 0; index < used.length; index++)
    if (!ellipse || ellipse.reach(allX[index], allY[index]) > 1) drawn.push(index);
  const [x, y] = [allX, allY].map((all) => Float64Array.from(drawn, (index) => all[index]));
  const thinned = `Only the ${plural(drawn.length, 'symbol')} outside the ellipse, which holds 95% of a normal distribution fitted to all loadings, are drawn; the table has every symbol.`;
  return {
    kind: 'scatter',
    id: 'loadings',
    name: 'Loadings',
    title: 'Loadings',
    subtitle: ellipse
      ? `${subtitle}; the ${formatCount(drawn.length)} outside the 95% ellipse are drawn`
      : subtitle,
    legend: `The weight of each symbol in ${across.name} and ${up.name}; those furthest from the origin are labelled. ${subtitle}.${ellipse ? ` ${thinned}` : ''}`,
    xLabel: `Loading on ${axisLabel(across)}`,
    yLabel: `Loading on ${axisLabel(up)}`,
    pointsAre: 'symbol',
    names: drawn.map((index) => names[used[index]]),
    x,
    y,
    series: [{ name: 'Symbols', colour: colourAt(0) }],
    seriesOf: new Uint8Array(drawn.length),
    labelled: leadingIndexes(
      x.map((value, point) => value * value + y[point] * y[point]),
      MOST_LABELS,
    ),
    guides: [
      { axis: 'x', value: 0 },
      { axis: 'y', value: 0 },
    ],
    curves: ellipse ? [{ colour: NEUTRAL_COLOUR, points: ellipse.points }] : [],
  };
}

export function figuresOf(input: PcaInput, selection: Selection, components: Component[]): Figure[] {
  const { xComponent, yComponent } = input.parameters;
  const chosen = selection.byGroup ? ` chosen by group (p < ${SELECTION_LEVEL})` : '';
  const subtitle = `${plural(selection.used.length, 'symbol')}${chosen}, ${hasUnitVariance(input) ? 'scaled to unit variance' : 'centred'}${selection.estimated > 0 ? ', missing values estimated' : ''}`;
  const drawn = {
    input,
    selection,
    components,
    across: components[xComponent - 1],
    up: components[yComponent - 1],
    subtitle,
  };
  return [scoresFigure(drawn), screeFigure(drawn), loadingsFigure(drawn)];
}
