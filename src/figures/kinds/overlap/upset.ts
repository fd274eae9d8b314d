import type { OverlapFigure } from '../../../analysis/results/figure.ts';
import { formatCount } from '../../../common/wording.ts';
import { selectedNames } from '../../frame.ts';
import {
  atMost,
  cellOf,
  clamp,
  heightOf,
  inset,
  largest,
  widthOf,
  type Box,
  type Point,
} from '../../geometry.ts';
import { scaleAlong, titled, valueAxis } from '../../parts/axes.ts';
import { drawNothing } from '../../parts/captions.ts';
import { categoryAxis, slotCentre } from '../../parts/category-axis.ts';
import type { Sheet } from '../../sheet.ts';
import { regionTarget, setSizes, type Region } from './regions.ts';

/** Each set's size, as a bar that grows leftwards with its count at the end. */
function drawSetSizes(sheet: Sheet, figure: OverlapFigure, box: Box): void {
  const { em, smallFont } = sheet;
  const sizes = setSizes(figure);
  const texts = sizes.map(formatCount);
  const font = { size: Math.min(smallFont.size, heightOf(box) / sizes.length) };
  const unit =
    Math.max(0, widthOf(box) - sheet.widest(texts, font) - 0.3 * em) / largest(sizes, (size) => size);
  const half = (0.3 * heightOf(box)) / sizes.length;
  for (const [set, size] of sizes.entries()) {
    const [x, y] = [box.right - size * unit, slotCentre(box, 'left', sizes.length, set)];
    const fill = sheet.colourOf(figure.sets[set]);
    sheet.boxes([{ left: x, right: box.right, top: y - half, bottom: y + half }], { role: 'set-size', fill });
    sheet.text(texts[set], [x - 0.3 * em, y], { role: 'set-count', align: 'right', ...font });
  }
  sheet.text('Set size', [box.right, box.bottom + 0.7 * em], {
    role: 'axis-title',
    align: 'right',
    ...smallFont,
  });
}

function drawMatrix(sheet: Sheet, figure: OverlapFigure, regions: Region[], box: Box): void {
  const count = figure.sets.length;
  const radius = Math.min(
    0.42 * sheet.em,
    (0.36 * heightOf(box)) / count,
    (0.36 * widthOf(box)) / regions.length,
  );
  const at = (region: number, set: number): Point => [
    slotCentre(box, 'bottom', regions.length, region),
    slotCentre(box, 'left', count, set),
  ];
  const every = regions.flatMap((_, region) => figure.sets.map((_, set) => at(region, set)));
  sheet.dots(every, { role: 'absent', radius, fill: sheet.colours.faint });
  sheet.lines(
    regions.map(({ sets }, region) => [at(region, Math.min(...sets)), at(region, Math.max(...sets))]),
    { role: 'joins', lineWidth: 1.5 * sheet.lineWidth },
  );
  for (const [set, series] of figure.sets.entries()) {
    const members = regions.flatMap(({ sets }, region) => (sets.includes(set) ? [at(region, set)] : []));
    sheet.dots(members, { role: 'present', radius, fill: sheet.colourOf(series) });
  }
}

function drawRegionSizes(sheet: Sheet, regions: Region[], area: Box): void {
  const { em, smallFont } = sheet;
  const slot = widthOf(area) / regions.length;
  const texts = regions.map(({ symbols }) => formatCount(symbols.length));
  const widest = sheet.widest(texts, smallFont);
  const level = widest + 0.2 * em <= slot;
  const plot = inset(area, { top: (level ? em : widest) + 0.3 * em });
  const range = [0, regions[0].symbols.length] as const;
  titled(sheet, 'left', 'Symbols', valueAxis(sheet, 'left', range, true))(heightOf(plot)).draw(plot);
  const scale = scaleAlong(plot, 'left', range);
  const bars = regions.map(({ symbols }, index) => {
    const [x, top] = [slotCentre(plot, 'bottom', regions.length, index), scale(symbols.length)];
    const lettering = level ? {} : ({ angle: 90, align: 'left' } as const);
    sheet.text(texts[index], [x, top - (level ? 0.65 : 0.25) * em], {
      role: 'count',
      ...smallFont,
      ...lettering,
    });
    return { left: x - 0.35 * slot, right: x + 0.35 * slot, top, bottom: plot.bottom };
  });
  sheet.boxes(bars, { role: 'bar', fill: sheet.colours.muted });
}

/** After Lex and others (2014): each bar counts the symbols in exactly the sets that are marked below it. */
export function drawUpSet(sheet: Sheet, figure: OverlapFigure, whole: Box): void {
  const { em } = sheet;
  const all = figure.regions
    .filter(({ symbols }) => symbols.length > 0)
    .sort((a, b) => b.symbols.length - a.symbols.length || a.sets.length - b.sets.length);
  if (all.length === 0) return drawNothing(sheet, whole, 'No symbols to show');
  const area = atMost(whole, (all.length * 3.5 + 28) * em);
  const matrixHeight = Math.min(0.55 * heightOf(area), 1.5 * em * figure.sets.length);
  const names = categoryAxis(sheet, 'left', {
    names: figure.sets.map(({ name }) => name),
    mostDepth: 0.28 * widthOf(area),
    bare: true,
  })(matrixHeight);
  const sizesWidth = clamp(0.13 * widthOf(area), 4 * em, 9 * em);
  const bottom = area.bottom - 1.3 * em;
  const left = area.left + Math.max(6 * em, sizesWidth + 0.5 * em + names.depth);
  const matrix = { left, right: area.right, top: bottom - matrixHeight, bottom };
  const regions = all.slice(0, Math.max(1, Math.floor(widthOf(matrix) / (1.1 * em))));
  if (regions.length < all.length)
    sheet.notes.add(`The largest ${regions.length} of ${formatCount(all.length)} intersections are drawn.`);

  names.draw(matrix);
  drawSetSizes(sheet, figure, { ...matrix, left: area.left, right: area.left + sizesWidth });
  drawMatrix(sheet, figure, regions, matrix);
  drawRegionSizes(sheet, regions, { ...matrix, top: area.top, bottom: matrix.top - 0.5 * em });
  const selected = selectedNames(sheet.frame, 'symbol');
  for (const [index, region] of regions.entries()) {
    const column = cellOf({ ...matrix, top: area.top }, index, regions.length, 1);
    if (region.symbols.some((symbol) => selected.has(symbol))) sheet.highlight(column);
    sheet.target(column, () => regionTarget(figure, region));
  }
}
