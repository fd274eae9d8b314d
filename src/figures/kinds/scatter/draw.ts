import type { ScatterFigure } from '../../../analysis/results/figure.ts';
import { formatNumber, plural } from '../../../common/wording.ts';
import { WHOLE } from '../../frame.ts';
import {
  boxAround,
  clamp,
  contains,
  encloses,
  heightOf,
  inset,
  overlaps,
  type Box,
  type Point,
} from '../../geometry.ts';
import { inOrder } from '../../kind.ts';
import { fitAxes, scaleAlong, titled, valueAxis } from '../../parts/axes.ts';
import { drawNothing } from '../../parts/captions.ts';
import { categoryAxis } from '../../parts/category-axis.ts';
import { drawGuides, ruleOf } from '../../parts/guides.ts';
import { drawLegend } from '../../parts/legend.ts';
import {
  extentOf,
  inGap,
  inRange,
  limitedRange,
  paddedRange,
  partOf,
  type Range,
  type Scale,
} from '../../parts/scale.ts';
import type { Sheet } from '../../sheet.ts';
import {
  crowdingOf,
  dotRadius,
  drawCloud,
  nearestPoint,
  pointsWithin,
  shapeOf,
  type Cloud,
} from './cloud.ts';
import { drawLabels } from './labels.ts';
import { drawLimits } from './limits.ts';
import { paintedAs, shadingKeys } from './shading.ts';

function wherePresent(values: Float64Array, other: Float64Array): Float64Array {
  const kept = values.slice();
  for (let point = 0; point < kept.length; point++) if (Number.isNaN(other[point])) kept[point] = NaN;
  return kept;
}

function rangeOf(sheet: Sheet, figure: ScatterFigure, axis: 'x' | 'y'): Range {
  if (axis === 'x' && figure.categories) return [-0.5, figure.categories.length - 0.5];
  const other = figure[axis === 'x' ? 'y' : 'x'];
  const all = extentOf(
    wherePresent(figure[axis], other),
    (figure.curves ?? []).flatMap((curve) => curve.points.map((point) => point[axis === 'x' ? 0 : 1])),
    (figure.guides ?? []).filter((guide) => guide.axis === axis).map((guide) => guide.value),
    axis === 'y' ? (figure.limits?.values ?? []) : [],
  );
  const reach = Math.max(-all[0], all[1]);
  const extent: Range = axis === 'x' && figure.symmetric ? [-reach, reach] : all;
  return limitedRange(paddedRange(extent), sheet.style, axis);
}

/** An infinite value, such as −log10 of a p too small to hold, is drawn at the edge. */
function pinned(value: number, range: Range): number {
  return value === Infinity ? range[1] : value === -Infinity ? range[0] : value;
}

function noteHidden(sheet: Sheet, figure: ScatterFigure, xRange: Range, yRange: Range): void {
  let outside = 0;
  let infinite = 0;
  for (let point = 0; point < figure.x.length; point++) {
    const [x, y] = [figure.x[point], figure.y[point]];
    if (Number.isNaN(x) || Number.isNaN(y)) continue;
    if (!inRange(pinned(x, xRange), xRange) || !inRange(pinned(y, yRange), yRange)) outside++;
    else if (!Number.isFinite(x) || !Number.isFinite(y)) infinite++;
  }
  if (outside > 0) sheet.notes.add(`${plural(outside, 'point lies', 'points lie')} outside the axes.`);
  if (infinite > 0)
    sheet.notes.add(`${plural(infinite, 'point', 'points')} with an infinite value drawn at the edge.`);
}

function drawCurves(sheet: Sheet, figure: ScatterFigure, clip: Box, [x, y]: Scale[], filled: boolean): void {
  for (const curve of figure.curves ?? []) {
    if (Boolean(curve.filled) !== filled) continue;
    // A curve follows its series when the user recolours that.
    const owner = figure.series.find((series) => series.colour === curve.colour);
    const colour = sheet.colourOf(owner ?? { name: '', colour: curve.colour });
    const path = curve.points
      .filter((point) => point.every(Number.isFinite))
      .map((point): Point => [x(point[0]), y(point[1])]);
    if (filled) sheet.polygons([path], { role: 'band', fill: colour, fillOpacity: 0.14, clip });
    else sheet.lines([path], { role: 'curve', stroke: colour, lineWidth: 1.4 * sheet.lineWidth, clip });
  }
}

function drawTags(sheet: Sheet, { tags = [] }: ScatterFigure, plot: Box, [x, y]: Scale[]): void {
  const radius = 0.7 * sheet.em;
  const halo = { role: 'halo', fill: sheet.colours.paper, fillOpacity: 0.55 } as const;
  const drawn: Box[] = [];
  for (const tag of tags) {
    const text = sheet.nameOf(tag.text);
    const half = Math.max(
      radius,
      sheet.widest([text], { ...sheet.smallFont, bold: true }) / 2 + 0.1 * sheet.em,
    );
    const isWord = half > 1.3 * radius;
    const boxAt = (centre: Point): Box => boxAround(centre, 2 * half, 1.7 * radius);
    // A word would hide a small cluster, and stands beside it.
    const at = (isWord ? [-2, 2, 0, -3, 3] : [0])
      .map((step): Point => [clamp(x(tag.x), plot.left + half, plot.right - half), y(tag.y) + step * radius])
      .find(
        (centre) =>
          contains(plot, x(tag.x), centre[1]) && !drawn.some((other) => overlaps(other, boxAt(centre))),
      );
    if (!at) continue;
    const box = boxAt(at);
    drawn.push(box);
    if (isWord) sheet.boxes([box], halo);
    else sheet.dots([at], { ...halo, radius });
    sheet.text(text, at, { role: 'tag', bold: true, size: sheet.smallFont.size });
  }
}

function makeInteractive(sheet: Sheet, figure: ScatterFigure, cloud: Cloud): void {
  const { names, pointsAre: kind } = figure;
  sheet.zoomable = { box: cloud.plot, leastX: figure.categories ? 1 : 1e-3, leastY: 1e-3 };
  sheet.selectWithin = (box, outline) => {
    const points = pointsWithin(cloud, box).filter(
      (point) => !outline || encloses(outline, cloud.x[point], cloud.y[point]),
    );
    return { kind, names: [...new Set(points.map((point) => names[point]))] };
  };
  sheet.findPart((at) => {
    const point = nearestPoint(cloud, at, 0.7 * sheet.em);
    if (point === undefined) return undefined;
    const { name } = figure.series[figure.seriesOf[point]];
    return {
      part: { is: 'series', name, point: names[point] },
      box: boxAround([cloud.x[point], cloud.y[point]], sheet.em),
    };
  });
  sheet.find((at) => {
    const point = nearestPoint(cloud, at, 0.7 * sheet.em);
    if (point === undefined) return undefined;
    const { shading } = figure;
    const shade = shading?.values[point] ?? NaN;
    const lines = [
      ...(shading
        ? [Number.isNaN(shade) ? figure.series[0].name : `${shading.label}: ${formatNumber(shade)}`]
        : []),
      ...(figure.series.length > 1 ? [figure.series[figure.seriesOf[point]].name] : []),
      `${figure.xLabel}: ${figure.categories?.[Math.round(figure.x[point])] ?? formatNumber(figure.x[point])}`,
      `${figure.yLabel}: ${formatNumber(figure.y[point])}`,
    ];
    return { title: names[point], lines, selects: { kind, names: [names[point]] } };
  });
}

/** Gives the room that is left. */
export function drawScatterKey(sheet: Sheet, figure: ScatterFigure, whole: Box): Box {
  const swatches = figure.series.map((series, index) => ({
    name: series.name,
    colour: sheet.colourOf(series),
    shape: shapeOf(figure, index),
  }));
  return drawLegend(
    sheet,
    whole,
    shadingKeys(sheet, figure, swatches) ??
      (swatches.length > 1 ? [{ swatches: inOrder(swatches, sheet.style, ({ name }) => name) }] : []),
  );
}

export function drawScatter(sheet: Sheet, figure: ScatterFigure, whole: Box): void {
  const { style, frame } = sheet;
  const { categories } = figure;
  const area = drawScatterKey(sheet, figure, whole);
  const painted = paintedAs(sheet, figure);
  const [wholeX, wholeY] = [rangeOf(sheet, figure, 'x'), rangeOf(sheet, figure, 'y')];
  noteHidden(sheet, figure, wholeX, wholeY);
  const zoom = frame.zoom ?? WHOLE;
  const [xRange, yRange] = [partOf(wholeX, ...zoom.x), partOf(wholeY, 1 - zoom.y[1], 1 - zoom.y[0])];
  const { plot, draw: drawAxes } = fitAxes(sheet, inset(area, { top: 0.5 * sheet.em }), {
    left: titled(sheet, 'left', style.yLabel ?? figure.yLabel, valueAxis(sheet, 'left', yRange)),
    bottom: titled(
      sheet,
      'bottom',
      style.xLabel ?? figure.xLabel,
      categories
        ? categoryAxis(sheet, 'bottom', { names: categories, mostDepth: heightOf(area) / 3 })
        : valueAxis(sheet, 'bottom', xRange),
    ),
  });
  const scales = { x: scaleAlong(plot, 'bottom', xRange), y: scaleAlong(plot, 'left', yRange) };
  const x = figure.x.map((value) => scales.x(pinned(value, wholeX)));
  const y = figure.y.map((value) => scales.y(pinned(value, wholeY)));
  const reach = inset(plot, { left: -1e-6, top: -1e-6, right: -1e-6, bottom: -1e-6 });
  const shown: number[] = [];
  for (let point = 0; point < x.length; point++)
    if (
      contains(reach, x[point], y[point]) &&
      !inGap(figure.x[point], xRange) &&
      !inGap(figure.y[point], yRange)
    )
      shown.push(point);
  const key = JSON.stringify([plot, { ...xRange }, { ...yRange }, painted.key]);
  const cloud = { plot, x, y, shown, key, radius: dotRadius(sheet, shown.length) };

  drawCurves(sheet, figure, plot, [scales.x, scales.y], true);
  drawCloud(sheet, painted.figure, cloud);
  drawCurves(sheet, figure, plot, [scales.x, scales.y], false);
  drawAxes();
  drawTags(sheet, figure, plot, [scales.x, scales.y]);
  drawLimits(sheet, figure, plot, scales.y, yRange);
  const crowding = crowdingOf(cloud);
  const guides = (figure.guides ?? []).map((guide) => ({ ...guide, at: scales[guide.axis](guide.value) }));
  const obstacles = drawGuides(sheet, plot, guides, crowding);
  const rules = guides.map((guide) => ruleOf(plot, guide));
  makeInteractive(sheet, figure, cloud);
  drawLabels(sheet, figure, cloud, { plot, obstacles, rules, crowding, radius: cloud.radius, em: sheet.em });
  if (shown.length === 0 && !frame.zoom) drawNothing(sheet, plot, 'No points to show');
}
