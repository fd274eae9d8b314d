import type { Track } from '../../analysis/results/figure.ts';
import { formatNumber } from '../../common/wording.ts';
import { along, RAMPS } from '../colour.ts';
import { widthOf, type Box } from '../geometry.ts';
import type { Sheet } from '../sheet.ts';
import { shorten } from '../text/measure.ts';
import type { Key } from './legend.ts';
import { extentOf } from './scale.ts';

/** In font sizes. */
const STEP = 1.05;
const GAP = 0.2;

export interface Strip {
  name: string;
  key: Key;
  /** Undefined where the value is missing. */
  colourAt(column: number): string | undefined;
  textAt(column: number): string;
}

export function stripsOf(sheet: Sheet, tracks: Track[]): Strip[] {
  let gradients = 0;
  return tracks.map((track): Strip => {
    const { name } = track;
    if ('levels' in track) {
      const swatches = track.levels.map((level) => ({ name: level.name, colour: sheet.colourOf(level) }));
      return {
        name,
        key: { title: name, swatches },
        colourAt: (column) => swatches[track.levelOf[column]]?.colour,
        textAt: (column) => swatches[track.levelOf[column]]?.name ?? '',
      };
    }
    const stops = RAMPS.tracks[gradients++ % RAMPS.tracks.length];
    const [least, most] = extentOf(track.numbers);
    const labels = [least, most].map((end) => formatNumber(end, 3));
    return {
      name,
      key: least <= most ? { title: name, gradient: { stops, labels } } : {},
      colourAt: (column) =>
        Number.isFinite(track.numbers[column])
          ? along(stops, (track.numbers[column] - least) / (most - least || 1))
          : undefined,
      textAt: (column) => formatNumber(track.numbers[column]),
    };
  });
}

export function stripLines(strips: Strip[], column: number): string[] {
  return strips.map((strip) => `${strip.name}: ${strip.textAt(column) || 'missing'}`);
}

export function stripsHeight(sheet: Sheet, strips: Strip[]): number {
  return strips.length === 0 ? 0 : (strips.length * STEP + GAP) * sheet.em;
}

/** The room that the strips' names need beside them. */
export function stripNamesDepth(sheet: Sheet, strips: Strip[], most: number): number {
  const names = strips.map(({ name }) => name);
  return names.length === 0
    ? 0
    : Math.min(most, sheet.widest(names, { ...sheet.smallFont, bold: true }) + 0.4 * sheet.em);
}

/** Down from the top of the box, with a cell for each of these columns. */
export function drawStrips(
  sheet: Sheet,
  strips: Strip[],
  box: Box,
  columns: readonly number[],
  names: { side: 'left' | 'right'; depth: number },
): void {
  const { em } = sheet;
  const font = { ...sheet.smallFont, bold: true };
  const edge = (rank: number): number => box.left + (rank / columns.length) * widthOf(box);
  for (const [index, strip] of strips.entries()) {
    const top = box.top + (index * STEP + GAP) * em;
    const bottom = top + (STEP - GAP) * em;
    const colours = columns.map(strip.colourAt);
    // Neighbours of one colour are joined, or a seam would show between them.
    const starts = [...colours.keys()].filter((rank) => rank === 0 || colours[rank] !== colours[rank - 1]);
    const runs = starts.map((rank, at) => ({
      colour: colours[rank],
      box: { left: edge(rank), right: edge(starts[at + 1] ?? columns.length), top, bottom },
    }));
    for (const [fill, alike] of Map.groupBy(runs, (run) => run.colour))
      if (fill)
        sheet.boxes(
          alike.map((run) => run.box),
          { role: 'track', fill },
        );
    const x = names.side === 'left' ? box.left - 0.35 * em : box.right + 0.35 * em;
    sheet.text(shorten(strip.name, names.depth - 0.35 * em, font), [x, (top + bottom) / 2], {
      role: 'track-name',
      align: names.side === 'left' ? 'right' : 'left',
      ...font,
    });
  }
}
