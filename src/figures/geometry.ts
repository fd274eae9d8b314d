export type Point = readonly [number, number];

export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

export const widthOf = (box: Box): number => box.right - box.left;
export const heightOf = (box: Box): number => box.bottom - box.top;
export const centreOf = (box: Box): Point => [(box.left + box.right) / 2, (box.top + box.bottom) / 2];

export function clamp(value: number, least: number, most: number): number {
  return Math.max(least, Math.min(most, value));
}

export function boxBetween([x1, y1]: Point, [x2, y2]: Point): Box {
  return { left: Math.min(x1, x2), top: Math.min(y1, y2), right: Math.max(x1, x2), bottom: Math.max(y1, y2) };
}

export function boxAround([x, y]: Point, width: number, height = width): Box {
  return { left: x - width / 2, top: y - height / 2, right: x + width / 2, bottom: y + height / 2 };
}

/** Never turns inside out: margins too large for the box leave a sliver. */
export function inset(box: Box, { left = 0, top = 0, right = 0, bottom = 0 }: Partial<Box>): Box {
  const x = Math.min(box.left + left, box.right - 1);
  const y = Math.min(box.top + top, box.bottom - 1);
  return {
    left: x,
    top: y,
    right: Math.max(x + 1, box.right - right),
    bottom: Math.max(y + 1, box.bottom - bottom),
  };
}

/** The middle of the box, at most this large. */
export function atMost(box: Box, width: number, height = Infinity): Box {
  return boxAround(centreOf(box), Math.min(width, widthOf(box)), Math.min(height, heightOf(box)));
}

/** On whole pixels, where a picture stays sharp. */
export function snapped({ left, top, right, bottom }: Box): Box {
  const [x, y] = [Math.round(left), Math.round(top)];
  return {
    left: x,
    top: y,
    right: Math.max(x + 1, Math.round(right)),
    bottom: Math.max(y + 1, Math.round(bottom)),
  };
}

export function contains(box: Box, x: number, y: number): boolean {
  return x >= box.left && x <= box.right && y >= box.top && y <= box.bottom;
}

/** By the winding rule, so that a lasso which runs past its start, or goes round twice, leaves no hole. */
export function encloses(outline: readonly Point[], x: number, y: number): boolean {
  let turns = 0;
  let from = outline[outline.length - 1];
  for (const to of outline) {
    if (from[1] <= y !== to[1] <= y && x < from[0] + ((y - from[1]) / (to[1] - from[1])) * (to[0] - from[0]))
      turns += to[1] > y ? 1 : -1;
    from = to;
  }
  return turns !== 0;
}

export function boundsOf(points: readonly Point[]): Box {
  const [xs, ys] = [points.map(([x]) => x), points.map(([, y]) => y)];
  return { left: Math.min(...xs), top: Math.min(...ys), right: Math.max(...xs), bottom: Math.max(...ys) };
}

export function overlaps(a: Box, b: Box): boolean {
  return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}

export function cornersOf({ left, top, right, bottom }: Box): Point[] {
  return [
    [left, top],
    [right, top],
    [right, bottom],
    [left, bottom],
  ];
}

/** Cuts the box into a grid, and gives the cell at this index. */
export function cellOf(box: Box, index: number, columns: number, rows: number): Box {
  const width = widthOf(box) / columns;
  const height = heightOf(box) / rows;
  const left = box.left + (index % columns) * width;
  const top = box.top + Math.floor(index / columns) * height;
  return { left, top, right: left + width, bottom: top + height };
}

/** The number of columns that leaves each of `count` cells the most room for this shape (width / height). */
export function bestColumns(box: Box, count: number, shape: number): number {
  const room = (columns: number): number =>
    Math.min(widthOf(box) / columns / shape, heightOf(box) / Math.ceil(count / columns));
  let best = 1;
  for (let columns = 2; columns <= count; columns++) if (room(columns) > room(best)) best = columns;
  return best;
}

/** 0 for no items; takes any number of them, which spreading into Math.max does not. */
export function largest<Item>(items: readonly Item[], size: (item: Item) => number): number {
  return items.reduce((most, item) => Math.max(most, size(item)), 0);
}
