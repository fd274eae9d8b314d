import type { Series } from '../../../analysis/results/figure.ts';
import { colourAt } from '../../../common/colours.ts';
import { formatNumber, plural } from '../../../common/wording.ts';
import { clamp } from '../../geometry.ts';
import type { CategoryPlot } from '../../parts/category-plot.ts';
import { inRange } from '../../parts/scale.ts';
import { discLayer, discPicture, MOST_VECTOR_POINTS } from '../../raster/discs.ts';
import type { Sheet } from '../../sheet.ts';
import { strew } from './swarm.ts';

/** A subject's mean is a value, and its cells are the value's parts. */
export interface Parted {
  symbol: string;
  group: Series;
  colour: string;
  samples: string[];
  values: number[];
  subjects?: string[];
  parts?: number[][];
  /** Those of the whole panel. */
  subjectOrder: string[];
}

/**
 * A SuperPlot's points: each subject's mean, large, over the values behind it. Subjects stand side by side, unless they
 * recur in the other groups. Then they stand in one line, for joining, and are told apart by colour.
 */
export function drawParts(
  sheet: Sheet,
  cell: Parted,
  { plot, centre }: { plot: CategoryPlot; centre: number },
  thickness: number,
): void {
  const { parts = [], values, subjects, samples } = cell;
  const { em } = sheet;
  const lane = subjects ? thickness : thickness / values.length;
  const middleOf = (at: number): number =>
    subjects ? centre : centre + (at - (values.length - 1) / 2) * lane;
  const colourOf = (at: number): string =>
    subjects ? colourAt(cell.subjectOrder.indexOf(subjects[at])) : cell.colour;
  const count = parts.reduce((sum, { length }) => sum + length, 0);
  const radius = sheet.pointSize * clamp(0.45 * em * count ** -0.22, 0.07 * em, 0.2 * em);
  const offsets = strew(new Array<number>(count).fill(0.38 * lane));
  let next = 0;
  const layers = parts.map((own, at) => {
    const centres = own
      .filter((value) => inRange(value, plot.range))
      .map((value) => plot.point(middleOf(at) + offsets[next++], plot.scale(value)));
    return { colour: colourOf(at), centres };
  });
  if (count > MOST_VECTOR_POINTS[sheet.frame.medium]) {
    const key = JSON.stringify([cell.symbol, cell.group.name, centre, plot.range, { ...plot.range }]);
    const discs = layers.map(({ colour, centres }) => discLayer(colour, centres));
    sheet.marks.push(discPicture(plot.strip(centre, thickness), key, radius, 0.25, discs));
  } else
    for (const { colour, centres } of layers)
      sheet.dots(centres, { role: 'points', radius, fill: colour, fillOpacity: 0.35 });

  const large = sheet.pointSize * clamp(0.5 * lane, 0.24 * em, 0.4 * em);
  const means = values.map((value, at) => plot.point(middleOf(at), plot.scale(value)));
  for (const [at, point] of means.entries())
    if (inRange(values[at], plot.range))
      sheet.dots([point], { role: 'points', radius: large, fill: colourOf(at), stroke: sheet.colours.ink });
  sheet.notes.add('Large points are the subjects’ means, which n counts.');
  sheet.find(([x, y]) => {
    const at = means.findLastIndex((point) => Math.hypot(point[0] - x, point[1] - y) <= large + 1.5);
    if (at < 0) return undefined;
    return {
      title: samples[at],
      lines: [cell.group.name, `Mean of ${plural(parts[at].length, 'value')}: ${formatNumber(values[at])}`],
    };
  });
}
