import { rgbOf } from '../colour.ts';
import { heightOf, inset, snapped, widthOf, type Box, type Point } from '../geometry.ts';
import type { Picture, Pixels } from '../marks.ts';

export const MOST_VECTOR_POINTS = { screen: 1500, print: 5000 };

/** Where the discs lie. Both lists are in pixels, and `members` says which of them are drawn. */
export interface DiscLayer {
  colour: string;
  x: Float64Array;
  y: Float64Array;
  members: readonly number[];
}

export function discLayer(colour: string, centres: readonly Point[]): DiscLayer {
  const [x, y] = [0, 1].map((axis) => Float64Array.from(centres, (centre) => centre[axis]));
  return { colour, x, y, members: [...centres.keys()] };
}

/** Lays smooth-edged, translucent discs over the pixels, which show `box`. */
function paintDiscs(
  { width, height, data }: Pixels,
  box: Box,
  layer: DiscLayer,
  size: number,
  opacity: number,
): void {
  const [across, down] = [width / widthOf(box), height / heightOf(box)];
  const [red, green, blue] = rgbOf(layer.colour);
  const pixels = new Int32Array(data.buffer);
  // In a crowd, most pixels have this already, which another disc would not change.
  const [full] = new Int32Array(Uint8Array.of(red, green, blue, 255).buffer);
  const radius = size * across;
  const reach = radius + 0.5;
  const solid = Math.max(0, radius - 0.5) ** 2;
  for (const member of layer.members) {
    const x = (layer.x[member] - box.left) * across;
    const y = (layer.y[member] - box.top) * down;
    const lastRow = Math.min(height - 1, Math.floor(y + radius));
    for (let row = Math.max(0, Math.floor(y - radius)); row <= lastRow; row++) {
      const rise = (row + 0.5 - y) ** 2;
      const half = Math.sqrt(reach * reach - rise) - 0.5;
      const last = Math.min(width - 1, Math.floor(x + half));
      for (let column = Math.max(0, Math.floor(x - half)); column <= last; column++) {
        if (pixels[row * width + column] === full) continue;
        const squared = rise + (column + 0.5 - x) ** 2;
        const cover = squared <= solid ? opacity : opacity * (reach - Math.sqrt(squared));
        if (cover <= 0) continue;
        const at = 4 * (row * width + column);
        const alpha = cover + (data[at + 3] / 255) * (1 - cover);
        const share = cover / alpha;
        data[at] += (red - data[at]) * share;
        data[at + 1] += (green - data[at + 1]) * share;
        data[at + 2] += (blue - data[at + 2]) * share;
        data[at + 3] = 255 * alpha;
      }
    }
  }
}

/** Points whose centres lie within the box. `key` changes whenever they move within it. */
export function discPicture(
  within: Box,
  key: string,
  radius: number,
  opacity: number,
  layers: DiscLayer[],
): Picture {
  const margin = -Math.ceil(radius);
  const box = snapped(inset(within, { left: margin, top: margin, right: margin, bottom: margin }));
  return {
    type: 'picture',
    role: 'points',
    box,
    key: JSON.stringify([key, within, radius, layers.map(({ colour }) => colour)]),
    paint(width, height) {
      const pixels = { width, height, data: new Uint8ClampedArray(4 * width * height) };
      for (const layer of layers) paintDiscs(pixels, box, layer, radius, opacity);
      return pixels;
    },
    asDots: () =>
      layers.map(({ colour, x, y, members }) => ({
        type: 'dots',
        role: 'points',
        centres: members.map((member): Point => [x[member], y[member]]),
        radius,
        fill: colour,
        fillOpacity: opacity,
      })),
  };
}
