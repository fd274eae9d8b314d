import type { FigureStyle } from '../../analysis/results/figure.ts';
import { clamp } from '../geometry.ts';

export type Range = readonly [number, number];

/** Leaves out what is not finite. With nothing left, the first end exceeds the second. */
export function extentOf(...lists: ArrayLike<number>[]): Range {
  let least = Infinity;
  let most = -Infinity;
  for (const values of lists) {
    for (let index = 0; index < values.length; index++) {
      const value = values[index];
      if (value < least && value !== -Infinity) least = value;
      if (value > most && value !== Infinity) most = value;
    }
  }
  return [least, most];
}

/** Ends that differ by rounding error alone cannot make an axis. */
export function isUsable([least, most]: Range): boolean {
  return most - least > Math.max(1e-305, 1e-12 * Math.max(Math.abs(least), Math.abs(most)));
}

/** A usable range with a margin, whatever the extent. From zero, it holds zero and has no margin there. */
export function paddedRange(extent: Range, { fromZero = false, margin = 0.05 } = {}): Range {
  const [least, most] = fromZero ? [Math.min(0, extent[0]), Math.max(0, extent[1])] : extent;
  if (least > most) return [0, 1];
  if (!isUsable([least, most])) {
    const room = Math.abs(least) > 1e-300 ? Math.abs(least) / 10 : 1;
    return [fromZero ? 0 : least - room, most + room];
  }
  const room = most * margin - least * margin;
  return [fromZero && least === 0 ? 0 : least - room, fromZero && most === 0 ? 0 : most + room];
}

/** The user's limits take the place of the automatic ones; a pair in the wrong order is ignored. */
export function limitedRange(range: Range, style: FigureStyle, axis: 'x' | 'y'): Range {
  const [least, most] = [style[`${axis}Min`], style[`${axis}Max`]].map((limit) =>
    Number.isFinite(limit) ? limit : undefined,
  );
  const chosen: Range = [least ?? range[0], most ?? range[1]];
  if (isUsable(chosen)) return chosen;
  const span = Math.max(range[1] - range[0], Math.abs(least ?? most ?? 0) / 10);
  if (least !== undefined && most === undefined) return [least, least + span];
  if (most !== undefined && least === undefined) return [most - span, most];
  return range;
}

export function inRange(value: number, range: Range): boolean {
  return value >= range[0] && value <= range[1];
}

export type Scale = (value: number) => number;

/** Far enough off any page to be clipped, and near enough for every renderer's arithmetic. */
const FAR = 1e6;

export function linearScale([least, most]: Range, from: number, to: number): Scale {
  return (value) => clamp(from + ((value - least) / (most - least)) * (to - from), -FAR, FAR);
}
