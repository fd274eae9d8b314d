import type { ScatterFigure } from '../../../analysis/results/figure.ts';
import { clamp, contains, heightOf, widthOf, type Box, type Point } from '../../geometry.ts';
import { DOT_SHAPES, type DotShape } from '../../marks.ts';
import { pointPaint } from '../../parts/series-paint.ts';
import { discPicture, MOST_VECTOR_POINTS } from '../../raster/discs.ts';
import type { Sheet } from '../../sheet.ts';

/** A scatter's points, in pixels. */
export interface Cloud {
  plot: Box;
  x: Float64Array;
  y: Float64Array;
  /** The points that lie within the plot. */
  shown: number[];
  radius: number;
  /** Changes whenever the points move. */
  key: string;
}

/** One path is filled once, so overlaps show only between paths. */
const LAYERS = 8;

export function dotRadius(sheet: Sheet, count: number): number {
  return sheet.pointSize * sheet.em * clamp(0.62 / Math.max(1, count) ** 0.15, 0.15, 0.32);
}

/** Groups of samples differ in shape too, which survives printing in grey. */
export function shapeOf(figure: ScatterFigure, series: number): DotShape {
  const shaped =
    !figure.round && figure.pointsAre === 'sample' && figure.names.length <= MOST_VECTOR_POINTS.screen;
  return DOT_SHAPES[shaped ? series % DOT_SHAPES.length : 0];
}

export function drawCloud(sheet: Sheet, figure: ScatterFigure, cloud: Cloud): void {
  const { x, y, shown, radius, plot } = cloud;
  const colours = figure.series.map((series) => sheet.colourOf(series));
  const members = figure.series.map((): number[] => []);
  for (const point of shown) members[figure.seriesOf[point]]?.push(point);
  const opacity = shown.length > 500 ? 0.7 : 0.88;

  if (shown.length > MOST_VECTOR_POINTS[sheet.frame.medium]) {
    const layers = members.map((points, series) => ({ colour: colours[series], x, y, members: points }));
    sheet.marks.push(discPicture(plot, cloud.key, radius, opacity, layers));
    return;
  }
  for (const [series, points] of members.entries()) {
    const paint = pointPaint(sheet, figure.series[series], shapeOf(figure, series));
    for (let layer = 0; layer < LAYERS; layer++) {
      const centres = points
        .filter((_, at) => at % LAYERS === layer)
        .map((point): Point => [x[point], y[point]]);
      sheet.dots(centres, {
        role: 'points',
        radius,
        fillOpacity: opacity,
        stroke: shown.length <= 500 ? sheet.colours.paper : undefined,
        lineWidth: sheet.lineWidth / (paint.stroke ? 1 : 2),
        ...paint,
      });
    }
  }
}

export function nearestPoint({ x, y, shown }: Cloud, [atX, atY]: Point, reach: number): number | undefined {
  let nearest: number | undefined;
  let least = reach * reach;
  for (const point of shown) {
    const squared = (x[point] - atX) ** 2 + (y[point] - atY) ** 2;
    if (squared <= least) [nearest, least] = [point, squared];
  }
  return nearest;
}

export function pointsWithin({ x, y, shown }: Cloud, box: Box): number[] {
  return shown.filter((point) => contains(box, x[point], y[point]));
}

/** Gives how many small squares under a box hold a point, in constant time from a summed-area table. */
export function crowdingOf({ plot, x, y, shown, radius }: Cloud): (box: Box) => number {
  const size = Math.max(2, radius);
  const [columns, rows] = [widthOf(plot), heightOf(plot)].map((length) => Math.ceil(length / size) + 2);
  const columnOf = (at: number): number => clamp(Math.floor((at - plot.left) / size) + 1, 1, columns - 1);
  const rowOf = (at: number): number => clamp(Math.floor((at - plot.top) / size) + 1, 1, rows - 1) * columns;
  const sums = new Int32Array(columns * rows);
  for (const point of shown) sums[rowOf(y[point]) + columnOf(x[point])] = 1;
  for (let start = columns; start < sums.length; start += columns)
    for (let at = start + 1, inRow = 0; at < start + columns; at++)
      sums[at] = sums[at - columns] + (inRow += sums[at]);
  return (box) => {
    const [left, right] = [columnOf(box.left - radius / 2) - 1, columnOf(box.right + radius / 2)];
    const [top, bottom] = [rowOf(box.top - radius / 2) - columns, rowOf(box.bottom + radius / 2)];
    return sums[bottom + right] - sums[bottom + left] - sums[top + right] + sums[top + left];
  };
}
