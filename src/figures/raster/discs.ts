import { rgbOf } from '../colour.ts';
import { heightOf, inset, snapped, widthOf, type Box, type Point } from '../geometry.ts';
import type { Picture, Pixels } from '../marks.ts';

export const MOST_VECTOR_POINTS = { screen: 1500, print: 5000 };

/** Lays a smooth-edged, translucent disc over the pixels for each call of the function that it gives. */
function discBrush(
  { width, height, data }: Pixels,
  colour: string,
  opacity: number,
  radius: number,
): (x: number, y: number) => void {
  const [red, green, blue] = rgbOf(colour);
  const pixels = new Int32Array(data.buffer);
  // In a crowd, most pixels have this already, which another disc would not change.
  const [full] = new Int32Array(Uint8Array.of(red, green, blue, 255).buffer);
  const reach = radius + 0.5;
  const solid = Math.max(0, radius - 0.5) ** 2;
  return (x, y) => {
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
  };
}

export interface DiscLayer {
  colour: string;
  /** Asked for only when the picture is painted. */
  centres(): readonly Point[];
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
      const [across, down] = [width / widthOf(box), height / heightOf(box)];
      for (const { colour, centres } of layers) {
        const brush = discBrush(pixels, colour, opacity, radius * across);
        for (const [x, y] of centres()) brush((x - box.left) * across, (y - box.top) * down);
      }
      return pixels;
    },
    asDots: () =>
      layers.map(({ colour, centres }) => ({
        type: 'dots',
        role: 'points',
        centres: centres(),
        radius,
        fill: colour,
        fillOpacity: opacity,
      })),
  };
}
