import { inset, overlaps, widthOf, type Box } from '../geometry.ts';
import type { Sheet } from '../sheet.ts';
import { shorten, textWidth } from '../text/measure.ts';

export interface Guide {
  axis: 'x' | 'y';
  /** In pixels. */
  at: number;
  label?: string;
}

export function ruleOf(plot: Box, { axis, at }: Guide): Box {
  return axis === 'x' ? { ...plot, left: at, right: at } : { ...plot, top: at, bottom: at };
}

/**
 * Dashed threshold lines. Each label takes the corner of its line that no other crosses and where it hides the least;
 * their boxes are returned with a margin, so that no other label reads as a part of them.
 */
export function drawGuides(sheet: Sheet, plot: Box, guides: Guide[], crowding: (box: Box) => number): Box[] {
  const { smallFont, colours } = sheet;
  const gap = 0.3 * sheet.em;
  const taken: Box[] = [];
  const shown = guides.filter(({ axis, at }) =>
    axis === 'x' ? at >= plot.left && at <= plot.right : at >= plot.top && at <= plot.bottom,
  );
  const isStruck = (box: Box): boolean => shown.some((guide) => overlaps(box, ruleOf(plot, guide)));
  const labels: [string, Box][] = [];
  for (const { axis, at, label } of shown) {
    const ends = axis === 'x' ? [plot.top, plot.bottom] : [plot.left, plot.right];
    sheet.lines([ends.map((end) => (axis === 'x' ? [at, end] : [end, at]))], {
      role: 'guide',
      stroke: colours.muted,
      lineWidth: 0.8 * sheet.lineWidth,
      dashed: true,
    });
    if (!label) continue;
    const text = shorten(label, 0.6 * widthOf(plot), smallFont);
    const [width, height] = [textWidth(text, smallFont), 1.2 * smallFont.size];
    const lefts = axis === 'x' ? [at + gap, at - gap - width] : [plot.right - width, plot.left + gap];
    const tops =
      axis === 'x' ? [plot.top, plot.bottom - height - gap] : [at - height - gap / 3, at + gap / 3];
    const [box] = tops
      .flatMap((top) => lefts.map((left) => ({ left, top, right: left + width, bottom: top + height })))
      .filter((place) => place.left >= plot.left && place.right <= plot.right + 1e-6)
      .filter((place) => place.top >= plot.top && place.bottom <= plot.bottom)
      .filter((place) => !taken.some((other) => overlaps(place, other)))
      .sort((a, b) => Number(isStruck(a)) - Number(isStruck(b)) || crowding(a) - crowding(b));
    if (!box) continue;
    taken.push(box);
    labels.push([text, box]);
  }
  sheet.boxes(taken.filter(isStruck), { role: 'label-ground', fill: colours.paper });
  for (const [text, box] of labels)
    sheet.text(text, [box.left, (box.top + box.bottom) / 2], {
      role: 'guide-label',
      align: 'left',
      colour: colours.muted,
      ...smallFont,
    });
  const [across, down] = [-smallFont.size, -0.4 * smallFont.size];
  return taken.map((box) => inset(box, { left: across, right: across, top: down, bottom: down }));
}
