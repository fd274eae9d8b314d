import type { HeatMapFigure } from '../../../analysis/results/figure.ts';
import { quantile } from '../../../analysis/stats/descriptives.ts';
import { formatNumber } from '../../../common/wording.ts';
import { along, MISSING_COLOUR, RAMPS } from '../../colour.ts';
import { clamp } from '../../geometry.ts';
import type { Gradient } from '../../parts/legend.ts';
import { extentOf, isUsable, paddedRange, type Range } from '../../parts/scale.ts';

const SHADES = 255;
const MOST_SAMPLED = 20_000;

export interface ColourScale {
  /** From low to high, and then the colour of a missing value. */
  palette: string[];
  shadeOf(value: number): number;
  gradient: Gradient;
  hasMissing: boolean;
}

/** Widened to ends of about two digits. */
function rounded([least, most]: Range): Range {
  const step = 10 ** Math.floor(Math.log10((most - least) / 4));
  return [Math.floor(least / step + 1e-9) * step, Math.ceil(most / step - 1e-9) * step];
}

/** Diverging colours end at the 99th percentile of size, so that one outlier cannot wash out the rest. */
function automaticRange({ values, colours }: HeatMapFigure, extent: Range): Range {
  if (colours === 'sequential') return rounded(isUsable(extent) ? extent : paddedRange(extent));
  const count = Math.min(values.length, MOST_SAMPLED);
  // The golden ratio picks cells evenly, whatever the number of columns.
  const picked =
    count === values.length
      ? values
      : new Float64Array(count).map(
          (_, index) => values[Math.floor(((index * 0.6180339887) % 1) * values.length)],
        );
  const reach =
    quantile(picked.filter(Number.isFinite).map(Math.abs).sort(), 0.99) || Math.max(-extent[0], extent[1]);
  return reach > 1e-300 ? rounded([-reach, reach]) : [-1, 1];
}

function scaleFor(figure: HeatMapFigure): ColourScale {
  const extent = extentOf(figure.values);
  const [least, most] =
    figure.range && isUsable(figure.range) ? figure.range : automaticRange(figure, extent);
  const ramp = RAMPS[figure.colours];
  const reach = Math.max(-least, most);
  // Zero stays white even between uneven ends.
  const colourAt = (share: number): string =>
    along(
      ramp,
      figure.colours === 'diverging' ? 0.5 + (least + share * (most - least)) / (2 * reach) : share,
    );
  const stops = Array.from({ length: SHADES }, (_, shade) => colourAt(shade / (SHADES - 1)));
  const digits = clamp(3 + Math.ceil(Math.log10(reach / (most - least))), 3, 12);
  const slack = 1e-9 * (most - least);
  return {
    palette: [...stops, MISSING_COLOUR],
    shadeOf: (value) =>
      Number.isNaN(value) ? SHADES : Math.round(clamp((value - least) / (most - least), 0, 1) * (SHADES - 1)),
    gradient: {
      stops,
      labels: [
        `${extent[0] < least - slack ? '≤ ' : ''}${formatNumber(least, digits)}`,
        ...(least === -most ? ['0'] : []),
        `${extent[1] > most + slack ? '≥ ' : ''}${formatNumber(most, digits)}`,
      ],
    },
    hasMissing: figure.values.includes(NaN),
  };
}

const scales = new WeakMap<HeatMapFigure, ColourScale>();

/** Remembered, since it reads every cell and each step of a zoom asks again. */
export function colourScaleOf(figure: HeatMapFigure): ColourScale {
  const scale = scales.get(figure) ?? scaleFor(figure);
  scales.set(figure, scale);
  return scale;
}
