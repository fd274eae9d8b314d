import type { OverlapFigure } from '../../../analysis/results/figure.ts';
import { formatCount } from '../../../common/wording.ts';
import { inkOn, mix } from '../../colour.ts';
import { selectedNames } from '../../frame.ts';
import {
  atMost,
  boxAround,
  centreOf,
  clamp,
  heightOf,
  largest,
  widthOf,
  type Box,
  type Point,
} from '../../geometry.ts';
import { drawNothing } from '../../parts/captions.ts';
import { LINE_HEIGHT, type Sheet } from '../../sheet.ts';
import { textWidth, wrap } from '../../text/measure.ts';
import { regionTarget, setSizes, type Region } from './regions.ts';
import { rimOf, setsAt, spotsOf, VENN_SHAPES } from './venn-shapes.ts';

export const MOST_VENN_SETS = VENN_SHAPES.length;

function regionIn({ regions }: OverlapFigure, sets: number[]): Region {
  const isSame = (region: Region): boolean =>
    region.sets.length === sets.length && sets.every((set) => region.sets.includes(set));
  return regions.find(isSame) ?? { sets, symbols: [] };
}

export function drawVenn(sheet: Sheet, figure: OverlapFigure, whole: Box): void {
  if (figure.sets.length === 0) return drawNothing(sheet, whole);
  const { em } = sheet;
  const shape = VENN_SHAPES[figure.sets.length - 1];
  const colours = figure.sets.map((set) => sheet.colourOf(set));
  const names = setSizes(figure).map((size, set) => {
    const room = shape.names[set].side === 0 ? widthOf(whole) : widthOf(whole) / 2 - 0.6 * em;
    const text = `${figure.sets[set].name} (${formatCount(size)})`;
    return wrap(text, room, { size: em, bold: true }, heightOf(whole) > 24 * em ? 3 : 2);
  });
  const [above, below] = ['top', 'bottom'].map((edge) =>
    largest([...names.keys()], (set) =>
      shape.names[set].edge === edge ? (names[set].length * LINE_HEIGHT + 0.4) * em : 0,
    ),
  );
  const size = clamp(
    (heightOf(whole) - above - below) / shape.height,
    1,
    Math.min(widthOf(whole) - em, 50 * em),
  );
  const area = atMost(whole, size, size * shape.height + above + below);
  const place = ([x, y]: Point): Point => [area.left + x * size, area.top + above + y * size];

  const rims = shape.ellipses.map((ellipse) => rimOf(ellipse).map(place));
  for (const [set, rim] of rims.entries())
    sheet.polygons([rim], { role: 'set', fill: colours[set], fillOpacity: 0.17 });
  for (const [set, rim] of rims.entries()) {
    sheet.polygons([rim], { role: 'rim', stroke: colours[set], lineWidth: 1.4 * sheet.lineWidth });
    const { edge, side } = shape.names[set];
    const half = sheet.widest(names[set], { size: em, bold: true }) / 2;
    const offset = side * clamp(0.27 * size, half + 0.6 * em, widthOf(whole) / 2 - half);
    const lift = (0.4 + (names[set].length * LINE_HEIGHT) / 2) * em;
    const y = edge === 'top' ? area.top + above - lift : area.bottom - below + lift;
    const colour = mix(colours[set], sheet.colours.ink, 0.2);
    sheet.paragraph(names[set], [centreOf(area)[0] + offset, y], { role: 'set-name', bold: true, colour });
  }

  const selected = selectedNames(sheet.frame, 'symbol');
  for (const { sets, at, room } of spotsOf(shape)) {
    const { symbols } = regionIn(figure, sets);
    const text = formatCount(symbols.length);
    const font = {
      size: clamp((2 * room * size) / Math.hypot(textWidth(text, { size: 1 }), 0.7), 0.65 * em, 1.1 * em),
    };
    const isSelected = symbols.some((symbol) => selected.has(symbol));
    const { ink } = sheet.colours;
    if (isSelected)
      sheet.boxes([boxAround(place(at), textWidth(text, font) + 0.6 * em, 1.35 * font.size)], {
        role: 'selected',
        fill: ink,
      });
    sheet.text(text, place(at), { role: 'count', ...font, colour: isSelected ? inkOn(ink) : ink });
  }
  sheet.find(([x, y]) => {
    const sets = setsAt(shape, [(x - area.left) / size, (y - area.top - above) / size]);
    return sets.length > 0 ? regionTarget(figure, regionIn(figure, sets)) : undefined;
  });
}
