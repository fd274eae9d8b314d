/** Colours that are not a series' own: a gradient, and the fading of the cells outside a selection. */
import type { ScatterFigure, Series } from '../../../analysis/results/figure.ts';
import { formatNumber } from '../../../common/wording.ts';
import { along, mix, RAMPS } from '../../colour.ts';
import type { Frame, Selection } from '../../frame.ts';
import { clamp } from '../../geometry.ts';
import type { Key, Swatch } from '../../parts/legend.ts';
import type { Sheet } from '../../sheet.ts';

/** Finer than the eye tells apart, and few enough for a byte. */
const STEPS = 128;
/** More cells than this are not ringed and named one by one. */
const MOST_RINGED_CELLS = 5;

/** Kept, so that panning does not pass over every point for them again. */
const steps = new WeakMap<ScatterFigure, Uint8Array>();
const faded = new WeakMap<ScatterFigure, { names: Selection['names']; seriesOf: Uint8Array; key: number }>();
let fadings = 0;

/** High values stand out from the paper, so on dark paper they are the light ones. */
function stopsOf({ frame }: Sheet): string[] {
  return frame.theme === 'dark' ? RAMPS.rising.slice(0, -1).toReversed() : RAMPS.rising;
}

function blankColour(sheet: Sheet, blank: Series): string {
  const colour = sheet.colourOf(blank);
  return sheet.frame.theme === 'dark' ? mix(colour, sheet.colours.paper, 0.72) : colour;
}

export function shadingKeys(
  sheet: Sheet,
  { shading, series }: ScatterFigure,
  swatches: Swatch[],
): Key[] | undefined {
  if (!shading) return undefined;
  const { label, values, range } = shading;
  const [least, most] = range.map((end) => formatNumber(end, 2));
  const labels = [least, values.some((value) => value > range[1]) ? `≥ ${most}` : most];
  const blanks = values.some(Number.isNaN) ? [{ ...swatches[0], colour: blankColour(sheet, series[0]) }] : [];
  return [{ title: label, gradient: { stops: stopsOf(sheet), labels }, swatches: blanks }];
}

function shaded(sheet: Sheet, figure: ScatterFigure): ScatterFigure {
  if (!figure.shading) return figure;
  const { values, range } = figure.shading;
  const stepOf = (value: number): number =>
    Math.round((STEPS - 1) * clamp((value - range[0]) / (range[1] - range[0]), 0, 1));
  const seriesOf =
    steps.get(figure) ?? Uint8Array.from(values, (value) => (Number.isNaN(value) ? 0 : 1 + stepOf(value)));
  steps.set(figure, seriesOf);
  const stops = stopsOf(sheet);
  const colours = Array.from({ length: STEPS }, (_, step) => along(stops, step / (STEPS - 1)));
  return { ...figure, seriesOf, series: [blankColour(sheet, figure.series[0]), ...colours].map(exactly) };
}

function exactly(colour: string): Series & { isExact: true } {
  return { name: '', colour, isExact: true };
}

export function fadesOthers({ round, pointsAre, series }: ScatterFigure, { selection }: Frame): boolean {
  const hasRoom = series.length < 256;
  return (
    Boolean(round) && hasRoom && selection?.kind === pointsAre && selection.names.length > MOST_RINGED_CELLS
  );
}

/** The figure with the series that its points are painted in. `key` changes whenever a point's series does. */
export function paintedAs(sheet: Sheet, given: ScatterFigure): { figure: ScatterFigure; key: number } {
  const figure = shaded(sheet, given);
  const { selection } = sheet.frame;
  if (!selection || !fadesOthers(given, sheet.frame)) return { figure, key: 0 };
  let known = faded.get(given);
  if (known?.names !== selection.names) {
    const chosen = new Set(selection.names);
    const seriesOf = figure.seriesOf.map((series, point) =>
      chosen.has(figure.names[point]) ? series + 1 : 0,
    );
    faded.set(given, (known = { names: selection.names, seriesOf, key: ++fadings }));
  }
  const faint = exactly(mix(sheet.colours.paper, sheet.colours.muted, 0.16));
  return {
    figure: { ...figure, series: [faint, ...figure.series], seriesOf: known.seriesOf },
    key: known.key,
  };
}
