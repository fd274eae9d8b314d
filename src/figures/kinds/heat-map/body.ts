import type { HeatMapFigure } from '../../../analysis/results/figure.ts';
import { rgbOf } from '../../colour.ts';
import { cellOf, heightOf, widthOf, type Box } from '../../geometry.ts';
import type { Pixels } from '../../marks.ts';
import type { Sheet } from '../../sheet.ts';
import { colourScaleOf } from './colour-scale.ts';

const MOST_VECTOR_CELLS = 2500;

/** The rows or the columns in view. */
export interface InView {
  /** The rank of the first among them all. */
  first: number;
  /** Their indexes in the figure, in the order drawn. */
  indexes: number[];
}

/** For each pixel, the cell under its middle, or else all the cells that begin within it. */
function coverOf({ indexes }: InView, pixels: number): number[][] {
  const each = indexes.length / pixels;
  return Array.from({ length: pixels }, (_, pixel) =>
    each <= 1
      ? [indexes[Math.floor((pixel + 0.5) * each)]]
      : indexes.slice(Math.round(pixel * each), Math.round((pixel + 1) * each)),
  );
}

/** Cells that share a pixel are averaged; picking one of them would show stripes that are not in the data. */
function paintCells(
  figure: HeatMapFigure,
  rows: InView,
  columns: InView,
  width: number,
  height: number,
): Pixels {
  const { values } = figure;
  const { palette, shadeOf } = colourScaleOf(figure);
  const colours = new Uint32Array(
    Uint8Array.from(palette.flatMap((colour) => [...rgbOf(colour), 255])).buffer,
  );
  const stride = figure.columns.names.length;
  const colourOf = (down: number[], across: number[]): number => {
    let sum = 0;
    let count = 0;
    for (const row of down) {
      for (const column of across) {
        const value = values[row * stride + column];
        if (Number.isNaN(value)) continue;
        sum += value;
        count++;
      }
    }
    return colours[shadeOf(sum / count)];
  };
  const [down, across] = [coverOf(rows, height), coverOf(columns, width)];
  const words = new Uint32Array(width * height);
  for (let y = 0; y < height; y++) {
    const start = y * width;
    if (y > 0 && down[y][0] === down[y - 1][0]) words.copyWithin(start, start - width, start);
    else
      for (let x = 0; x < width; x++)
        words[start + x] =
          x > 0 && across[x][0] === across[x - 1][0] ? words[start + x - 1] : colourOf(down[y], across[x]);
  }
  return { width, height, data: new Uint8ClampedArray(words.buffer) };
}

/** In font sizes: the radius of a dot plot's dot for a share of 1. */
export const FULL_DOT = 0.55;

function drawDots(sheet: Sheet, figure: HeatMapFigure, box: Box, rows: InView, columns: InView): void {
  const { palette, shadeOf } = colourScaleOf(figure);
  const stride = figure.columns.names.length;
  const shown = rows.indexes.flatMap((row) => columns.indexes.map((column) => row * stride + column));
  for (const [cell, at] of shown.entries()) {
    const { left, right, top, bottom } = cellOf(box, cell, columns.indexes.length, rows.indexes.length);
    const radius = FULL_DOT * sheet.em * Math.sqrt(figure.dots?.shares[at] ?? 0);
    if (radius === 0) continue;
    sheet.dots([[(left + right) / 2, (top + bottom) / 2]], {
      role: 'cells',
      radius,
      fill: palette[shadeOf(figure.values[at])],
      stroke: sheet.colours.ink,
      lineWidth: sheet.lineWidth / 4,
    });
  }
}

export function drawBody(sheet: Sheet, figure: HeatMapFigure, box: Box, rows: InView, columns: InView): void {
  if (figure.dots) return drawDots(sheet, figure, box, rows, columns);
  const [height, width] = [rows.indexes.length, columns.indexes.length];
  const smallest = Math.min(widthOf(box) / width, heightOf(box) / height);
  if (width * height > MOST_VECTOR_CELLS || smallest < 0.6 * sheet.em) {
    sheet.marks.push({
      type: 'picture',
      role: 'cells',
      box,
      key: JSON.stringify([box, rows.first, height, columns.first, width]),
      paint: (across, down) => paintCells(figure, rows, columns, across, down),
    });
    return;
  }
  const { palette, shadeOf } = colourScaleOf(figure);
  const stride = figure.columns.names.length;
  const shades = rows.indexes.flatMap((row) =>
    columns.indexes.map((column) => shadeOf(figure.values[row * stride + column])),
  );
  const border = { stroke: sheet.colours.paper, lineWidth: sheet.lineWidth / 2 };
  for (const [shade, cells] of Map.groupBy(shades.keys(), (cell) => shades[cell]))
    sheet.boxes(
      cells.map((cell) => cellOf(box, cell, width, height)),
      { role: 'cells', fill: palette[shade], ...border },
    );
}
