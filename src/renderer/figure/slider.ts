import type { Span, Zoom } from '../../figures/frame.ts';
import { heightOf, inset, widthOf, type Box } from '../../figures/geometry.ts';

/** A copy of what a plot showed at one zoom. */
export interface Snapshot {
  image: HTMLCanvasElement;
  zoom: Zoom;
}

type Rectangle = [x: number, y: number, width: number, height: number];

/** The axes lie on the plot's edge, and must stay where they are. */
const AXIS_ROOM = 2;

/** In device pixels. */
function interiorOf(plot: Box, ratio: number): Rectangle {
  const box = inset(plot, { left: AXIS_ROOM, top: AXIS_ROOM, right: AXIS_ROOM, bottom: AXIS_ROOM });
  return [box.left, box.top, widthOf(box), heightOf(box)].map((length) =>
    Math.max(1, Math.round(length * ratio)),
  ) as Rectangle;
}

export function snapshotOf(canvas: HTMLCanvasElement, plot: Box, zoom: Zoom, ratio: number): Snapshot {
  const [x, y, width, height] = interiorOf(plot, ratio);
  const image = Object.assign(document.createElement('canvas'), { width, height });
  image.getContext('2d')?.drawImage(canvas, -x, -y);
  return { image, zoom };
}

/** Where what was drawn over `start` and `length` for the span `then` belongs, now that they show the span `now`. */
function moved(start: number, length: number, then: Span, now: Span): [number, number] {
  const pixels = length / (now[1] - now[0]);
  return [Math.round(start + (then[0] - now[0]) * pixels), Math.round((then[1] - then[0]) * pixels)];
}

/** Fills the plot with snapshots, moved and stretched to `zoom`. Later ones replace earlier ones where they reach. */
export function slide(
  canvas: HTMLCanvasElement,
  plot: Box,
  zoom: Zoom,
  ratio: number,
  snapshots: readonly Snapshot[],
): void {
  const context = canvas.getContext('2d');
  if (!context) return;
  const interior = interiorOf(plot, ratio);
  context.save();
  context.resetTransform();
  context.globalAlpha = 1;
  context.imageSmoothingEnabled = false;
  context.beginPath();
  context.rect(...interior);
  context.clip();
  context.clearRect(...interior);
  for (const snapshot of snapshots) {
    const [x, width] = moved(interior[0], interior[2], snapshot.zoom.x, zoom.x);
    const [y, height] = moved(interior[1], interior[3], snapshot.zoom.y, zoom.y);
    context.clearRect(x, y, width, height);
    context.drawImage(snapshot.image, x, y, width, height);
  }
  context.restore();
}
