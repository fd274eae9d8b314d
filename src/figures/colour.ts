import { NEUTRAL_COLOUR } from '../common/colours.ts';
import { clamp } from './geometry.ts';

export type Rgb = readonly [number, number, number];

export function isColour(text: unknown): text is string {
  return typeof text === 'string' && /^#([\da-f]{3}|[\da-f]{6})$/i.test(text);
}

export function rgbOf(colour: string): Rgb {
  const digits = (isColour(colour) ? colour : NEUTRAL_COLOUR).slice(1);
  const value = parseInt(digits.length === 3 ? digits.replace(/./g, '$&$&') : digits, 16);
  return [value >> 16, (value >> 8) & 255, value & 255];
}

export function mix(from: string, to: string, share: number): string {
  const end = rgbOf(to);
  const channels = rgbOf(from).map((start, index) => Math.round(start + (end[index] - start) * share));
  return `#${channels.map((channel) => channel.toString(16).padStart(2, '0')).join('')}`;
}

/** From 0 for black to 1 for white. */
export function brightness(colour: string): number {
  const [red, green, blue] = rgbOf(colour);
  return (0.299 * red + 0.587 * green + 0.114 * blue) / 255;
}

export function inkOn(colour: string): string {
  return brightness(colour) > 0.55 ? '#000000' : '#ffffff';
}

/** The colour at this share of the way along evenly spaced stops. */
export function along(stops: readonly string[], share: number): string {
  const position = clamp(share, 0, 1) * (stops.length - 1);
  const index = Math.min(stops.length - 2, Math.floor(position));
  return mix(stops[index], stops[index + 1], position - index);
}

/** ColorBrewer's RdBu and viridis, both safe for colour-blind readers. */
export const RAMPS = {
  diverging: [
    '#2166ac',
    '#4393c3',
    '#92c5de',
    '#d1e5f0',
    '#f7f7f7',
    '#fddbc7',
    '#f4a582',
    '#d6604d',
    '#b2182b',
  ],
  sequential: [
    '#440154',
    '#472d7b',
    '#3b528b',
    '#2c728e',
    '#21908c',
    '#27ad81',
    '#5dc863',
    '#aadc32',
    '#fde725',
  ],
  /** Magma, from light to dark, which stands out from the grey of points with no value. */
  rising: ['#fdd79b', '#fea16e', '#f1605d', '#b73779', '#721f81', '#2c115f'],
  tracks: [
    ['#e3f1df', '#00602d'],
    ['#ebe8f4', '#4a1486'],
    ['#feebd7', '#8c2d04'],
  ],
};

export const MISSING_COLOUR = '#a0a0a0';
