import { Resvg } from '@resvg/resvg-js';
import { pixelsOf } from '../../../analysis/results/figure-files.ts';
import { RESVG_FONTS } from './fonts.ts';
import { sizedSvg, type Page } from './page.ts';

/** Row by row from the top. Journals refuse an alpha channel, so only a transparent figure has one. */
export interface Raster {
  width: number;
  height: number;
  channels: 3 | 4;
  data: Uint8Array;
  dpi: number;
}

function dropAlpha(data: Uint8Array): Uint8Array {
  let to = 0;
  for (let from = 0; from < data.length; from += 4) {
    data[to++] = data[from];
    data[to++] = data[from + 1];
    data[to++] = data[from + 2];
  }
  return data.subarray(0, to);
}

/** resvg's colours come multiplied by their alpha, which would darken every soft edge in a file. */
function straightenAlpha(data: Uint8Array): Uint8Array {
  for (let at = 0; at < data.length; at += 4) {
    const alpha = data[at + 3];
    if (alpha === 0 || alpha === 255) continue;
    for (let channel = at; channel < at + 3; channel++)
      data[channel] = Math.round((data[channel] * 255) / alpha);
  }
  return data;
}

export function rasterOf({ svg, widthMm, heightMm, dpi, transparent }: Page): Raster {
  const { width, height, pixels } = new Resvg(
    sizedSvg(svg, pixelsOf(widthMm, dpi), pixelsOf(heightMm, dpi)),
    {
      font: RESVG_FONTS,
      logLevel: 'off',
      ...(!transparent && { background: '#ffffff' }),
    },
  ).render();
  return transparent
    ? { width, height, dpi, channels: 4, data: straightenAlpha(pixels) }
    : { width, height, dpi, channels: 3, data: dropAlpha(pixels) };
}
