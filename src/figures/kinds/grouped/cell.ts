import type { GroupedFigure } from '../../../analysis/results/figure.ts';
import { summarise, type Summary } from '../../../analysis/stats/descriptives.ts';
import { formatCount, formatNumber } from '../../../common/wording.ts';
import { selectedNames } from '../../frame.ts';
import { clamp, contains, inset, type Point } from '../../geometry.ts';
import type { CategoryPlot } from '../../parts/category-plot.ts';
import { inRange } from '../../parts/scale.ts';
import { bodyPaint, drawBodies, pointPaint } from '../../parts/series-paint.ts';
import { discLayer, discPicture, MOST_VECTOR_POINTS } from '../../raster/discs.ts';
import type { Sheet } from '../../sheet.ts';
import { drawParts, type Parted } from './parts.ts';
import { errorBarOf, outlineOf, whiskersOf, widthAt, type Outline } from './statistics.ts';
import { MOST_SWARMED, strew, swarm } from './swarm.ts';

/** One symbol in one group. */
export interface Cell extends Parted {
  /** The samples whose value was filled in. */
  imputed: ReadonlySet<string>;
  /** Of each value, where lines join them. Their points then stand in one line, and are not spread. */
  subjects?: string[];
  summary: Summary;
  outline?: Outline;
}

/** Where a cell is drawn, in pixels across the categories. */
export interface Place {
  plot: CategoryPlot;
  centre: number;
  slot: number;
}

export const showsMeans = ({ mark }: GroupedFigure): boolean =>
  mark !== 'box' && mark !== 'violin' && mark !== 'before-after';

/** A bar, box or violin, which takes the group's fill. Where there is none, the points take it. */
export const hasBody = ({ mark }: GroupedFigure): boolean =>
  ['bar', 'column', 'box', 'violin'].includes(mark);

type Panel = GroupedFigure['panels'][number];
type Derived = Pick<Cell, 'samples' | 'values' | 'subjects' | 'summary' | 'outline'>;

/** Densities of thousands of values are too slow to work out again for each resize or selection. */
const derived = new WeakMap<Panel['cells'][number], Derived>();

function derive(cell: Panel['cells'][number]): Derived {
  const values = cell.values.filter(Number.isFinite);
  const samples = cell.samples.filter((_, at) => Number.isFinite(cell.values[at]));
  const summary = summarise(values);
  const subjects = cell.subjects?.filter((_, at) => Number.isFinite(cell.values[at]));
  const result = { samples, values, subjects, summary, outline: outlineOf(values, summary) };
  derived.set(cell, result);
  return result;
}

export function cellsOf(sheet: Sheet, figure: GroupedFigure, { symbol, cells, imputed }: Panel): Cell[] {
  if (imputed?.length) sheet.notes.add('Open points are imputed.');
  const subjectOrder = [...new Set(cells.flatMap(({ subjects = [] }) => subjects))];
  return figure.groups.map((group, index) => {
    const cell = derived.get(cells[index]) ?? derive(cells[index]);
    if (cell.values.length < cells[index].values.length) sheet.notes.add('Infinite values are left out.');
    const shaped = figure.mark === 'violin' || cell.values.length > MOST_SWARMED;
    return {
      ...cell,
      parts: cells[index].parts,
      subjectOrder,
      symbol: figure.across?.symbol ?? symbol,
      imputed: new Set(imputed),
      group,
      colour: sheet.colourOf(group),
      outline: shaped ? cell.outline : undefined,
    };
  });
}

function thicknessOf(sheet: Sheet, { mark }: GroupedFigure, slot: number): number {
  return mark === 'violin' ? Math.min(0.88 * slot, 6 * sheet.em) : Math.min(0.68 * slot, 4.5 * sheet.em);
}

function drawBody(sheet: Sheet, figure: GroupedFigure, cell: Cell, { plot, centre, slot }: Place): void {
  const { summary, colour, outline } = cell;
  const thickness = thicknessOf(sheet, figure, slot);
  const { clip } = plot;
  const drawBox = (role: string, from: number, to: number): void =>
    drawBodies(sheet, cell.group, 'light', [plot.bar(centre, thickness, from, to)], { role, clip });
  if (figure.mark === 'bar' || figure.mark === 'column') drawBox('bar', 0, summary.mean);
  else if (figure.mark === 'box' && summary.n > 1) {
    const whiskers = plot.interval(centre, 0.4 * thickness, ...whiskersOf(cell.values, summary));
    sheet.lines(whiskers, { role: 'whiskers', stroke: colour, clip: plot.clip });
    drawBox('box', summary.q1, summary.q3);
  } else if (figure.mark === 'violin' && outline) {
    const sides = outline.values.map((value, at) => plot.rung(centre, thickness * outline.widths[at], value));
    const path = [...sides.map(([near]) => near), ...sides.map(([, far]) => far).reverse()];
    sheet.polygons([path], { role: 'violin', ...bodyPaint(sheet, cell.group, 'light'), clip });
  }
}

/** Drawn over the points, which could otherwise hide it. */
function drawSummary(sheet: Sheet, figure: GroupedFigure, cell: Cell, { plot, centre, slot }: Place): void {
  const { summary, outline } = cell;
  const { clip } = plot;
  const thickness = thicknessOf(sheet, figure, slot);
  if (figure.mark === 'before-after') return;
  if (figure.mark === 'dots')
    sheet.lines([plot.rung(centre, thickness, summary.mean)], {
      role: 'mean',
      lineWidth: 1.8 * sheet.lineWidth,
      clip,
    });
  if (showsMeans(figure)) {
    const ends = errorBarOf(summary, figure.errorBars);
    if (ends.every(Number.isFinite))
      sheet.lines(plot.interval(centre, Math.min(0.45 * thickness, 1.4 * sheet.em), ...ends), {
        role: 'error-bar',
        lineWidth: 1.2 * sheet.lineWidth,
        clip,
      });
    if (figure.mark === 'line' && inRange(summary.mean, plot.range))
      sheet.dots([plot.point(centre, plot.scale(summary.mean))], {
        role: 'mean',
        shape: 'square',
        radius: Math.min(0.36 * sheet.em, slot / 4),
        fill: cell.colour,
        stroke: sheet.colours.ink,
      });
    return;
  }
  const violin = figure.mark === 'violin' ? outline : undefined;
  const rung = (value: number): Point[] =>
    plot.rung(centre, thickness * (violin ? widthAt(violin, value) : 1), value);
  sheet.lines([rung(summary.median)], { role: 'median', lineWidth: 1.8 * sheet.lineWidth, clip });
  if (violin)
    sheet.lines([summary.q1, summary.q3].map(rung), {
      role: 'quartiles',
      lineWidth: 0.7 * sheet.lineWidth,
      dashed: true,
      clip,
    });
}

function drawPoints(sheet: Sheet, figure: GroupedFigure, cell: Cell, place: Place, most: number): void {
  const { plot, centre, slot } = place;
  const { em } = sheet;
  const thickness = thicknessOf(sheet, figure, slot);
  const radius =
    sheet.pointSize *
    clamp(
      Math.min(0.5 * em * most ** -0.2, (0.42 * thickness) / Math.sqrt(most)),
      0.09 * em,
      (hasBody(figure) ? 0.27 : 0.32) * em,
    );
  const shown = cell.values.flatMap((value, index) => (inRange(value, plot.range) ? [index] : []));
  const places = shown.map((index) => plot.scale(cell.values[index]));
  const reach = cell.subjects ? 0 : Math.max(0, thickness / 2 - radius) * (sheet.style.jitter ?? 1);
  const reaches = shown.map(
    (index) => reach * (cell.outline ? widthAt(cell.outline, cell.values[index]) : 1),
  );
  const offsets =
    shown.length > MOST_SWARMED || sheet.style.jitter !== undefined
      ? strew(reaches)
      : swarm(places, 2.1 * radius, reach).map((offset, at) => clamp(offset, -reaches[at], reaches[at]));
  const centres = places.map((along, at) => plot.point(centre + offsets[at], along));

  const opacity = figure.mark === 'line' ? 0.5 : 0.85;
  const shape = sheet.shapeOf(cell.group);
  // Open points would be taken for imputed ones, and plain ones vanish on a solid bar.
  const paint =
    hasBody(figure) || cell.imputed.size > 0
      ? {
          shape,
          fill: cell.colour,
          ...(sheet.fillOf(cell.group) === 'solid' && { stroke: sheet.colours.ink }),
        }
      : pointPaint(sheet, cell.group, 'circle');
  // The panels of a figure share what vectors can bear.
  const mostDots = Math.max(MOST_SWARMED, MOST_VECTOR_POINTS[sheet.frame.medium] / figure.panels.length);
  if (centres.length > mostDots) {
    const key = JSON.stringify([cell.symbol, cell.group.name, centre, plot.range, { ...plot.range }]);
    const layers = [discLayer(cell.colour, centres)];
    sheet.marks.push(discPicture(plot.strip(centre, thickness), key, radius, 0.25, layers));
  } else sheet.dots(centres, { role: 'points', radius, ...paint, fillOpacity: opacity });
  const open = centres.filter((_, at) => cell.imputed.has(cell.samples[shown[at]]));
  sheet.dots(open, { role: 'points', radius, shape, fill: sheet.colours.paper, stroke: cell.colour });

  const selected = selectedNames(sheet.frame, 'sample');
  const ringed = centres.filter((_, at) => selected.has(cell.samples[shown[at]]));
  sheet.rings(ringed, radius + 0.12 * em);
  sheet.find(([x, y]) => {
    const at = centres.findLastIndex((point) => Math.hypot(point[0] - x, point[1] - y) <= radius + 1.5);
    if (at < 0) return undefined;
    const sample = cell.samples[shown[at]];
    return {
      title: sample,
      lines: [cell.group.name, `${cell.symbol}: ${formatNumber(cell.values[shown[at]])}`],
      selects: { kind: 'sample', names: [sample] },
    };
  });
}

function summaryLines(
  figure: GroupedFigure,
  { n, mean, sd, sem, lower, upper, median, q1, q3 }: Summary,
): string[] {
  const numbers: Record<string, number[]> = showsMeans(figure)
    ? { Mean: [mean], SD: [sd], SEM: [sem], '95% CI': [lower, upper] }
    : { Median: [median], Quartiles: [q1, q3] };
  const lines = Object.entries(numbers)
    .filter(([, values]) => values.every(Number.isFinite))
    .map(([name, values]) => `${name}: ${values.map((value) => formatNumber(value)).join(' to ')}`);
  return [`n = ${formatCount(n)}`, ...lines];
}

/** `most` is the size of the largest group, so that all groups' points are alike. */
export function drawCell(sheet: Sheet, figure: GroupedFigure, cell: Cell, place: Place, most: number): void {
  const { plot, centre, slot } = place;
  sheet.target(plot.strip(centre, slot), () => ({
    title: cell.symbol,
    lines: [cell.group.name, ...summaryLines(figure, cell.summary)],
    selects: { kind: 'symbol', names: [cell.symbol] },
    isBackdrop: figure.panels.length === 1 || figure.across !== undefined,
  }));
  if (cell.values.length === 0) {
    const foot = plot.scale(plot.range[0]) + (plot.horizontal ? 0.5 : -0.5) * sheet.em;
    const { size } = sheet.smallFont;
    const lettering = { role: 'empty', align: 'left', colour: sheet.colours.muted, size } as const;
    if (slot > size)
      sheet.text('no data', plot.point(centre, foot), { ...lettering, angle: plot.horizontal ? 0 : 90 });
    return;
  }
  const { min, max } = cell.summary;
  const fromZero = figure.mark === 'bar' || figure.mark === 'column';
  const [from, to] = [fromZero ? Math.min(0, min) : min, fromZero ? Math.max(0, max) : max].map((end) =>
    clamp(end, plot.range[0], plot.range[1]),
  );
  const grip = -0.3 * sheet.em;
  const covered = inset(plot.bar(centre, thicknessOf(sheet, figure, slot), from, to), {
    top: grip,
    right: grip,
  });
  // A near miss counts.
  const part = { is: 'series', name: cell.group.name } as const;
  sheet.findPart((at) => (contains(plot.strip(centre, slot), ...at) ? { box: covered, part } : undefined));
  drawBody(sheet, figure, cell, place);
  if (cell.parts) drawParts(sheet, cell, place, Math.min(0.8 * slot, 7 * sheet.em));
  else if (!figure.isSummary) drawPoints(sheet, figure, cell, place, most);
  drawSummary(sheet, figure, cell, place);
}
