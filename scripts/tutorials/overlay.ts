/** The pointer, clicks and outlines, as vector drawings in ASS subtitles, which ffmpeg burns in. */
import { CAPTION_STRIP, FPS, SCREEN, timestamp, type Point, type Span, type Timeline } from './timeline.ts';

const HEADER = `[Script Info]
ScriptType: v4.00+
PlayResX: ${SCREEN.width}
PlayResY: ${SCREEN.height + CAPTION_STRIP}

[V4+ Styles]
Format: Name, Fontsize, Alignment, BorderStyle, ScaleX, ScaleY
Style: Default,20,7,1,100,100

[Events]
Format: Layer, Start, End, Style, Text
`;

/** ASS writes colours as blue, green, red. */
const AMBER = '&H0C9FF5&';
const ARROW = 'm 0 0 l 0 25 6 20 10 29 15 27 11 18 18 18';

function drawing(layer: number, { start, end }: Span, { x, y }: Point, tags: string, shape: string): string {
  const [from, to] = [start, end].map((seconds) => timestamp(seconds).slice(1, -1));
  return `Dialogue: ${layer},${from},${to},Default,{\\pos(${x.toFixed(1)},${y.toFixed(1)})${tags}\\p1}${shape}`;
}

/** Calls `draw` for each frame, with how far the span has come, up to 1. */
function animate({ start, end }: Span, draw: (frame: Span, progress: number) => string): string[] {
  const count = Math.round((end - start) * FPS);
  return Array.from({ length: count }, (_, index) =>
    draw({ start: start + index / FPS, end: start + (index + 1) / FPS }, (index + 1) / count),
  );
}

function pointer({ moves, duration }: Timeline): string[] {
  const arrow = (span: Span, at: Point): string =>
    drawing(2, span, at, '\\1c&H1A1A1A&\\3c&HFFFFFF&\\bord2', ARROW);
  return moves.flatMap(({ from, to, ...span }, index) => [
    ...(index === 0 ? [arrow({ start: 0, end: span.start }, from)] : []),
    ...animate(span, (frame, progress) => {
      const eased = progress * progress * (3 - 2 * progress);
      return arrow(frame, { x: from.x + eased * (to.x - from.x), y: from.y + eased * (to.y - from.y) });
    }),
    arrow({ start: span.end, end: moves.at(index + 1)?.start ?? duration }, to),
  ]);
}

function ripple(click: Span & Point): string[] {
  return animate(click, (frame, progress) => {
    const r = Math.round(10 + 16 * progress);
    const k = Math.round((4 * r) / 3);
    const disc = `m ${-r} 0 b ${-r} ${-k} ${r} ${-k} ${r} 0 b ${r} ${k} ${-r} ${k} ${-r} 0`;
    return drawing(1, frame, click, `\\1c${AMBER}\\1a&H70&\\bord0`, disc);
  });
}

function outline({ x, y, width, height, ...span }: Timeline['outlines'][number]): string {
  const within = (value: number, size: number): number => Math.round(Math.min(size - 4, Math.max(4, value)));
  const [left, right] = [x - 4, x + width + 4].map((value) => within(value, SCREEN.width));
  const [top, bottom] = [y - 1, y + height + 1].map((value) => within(value, SCREEN.height));
  const shape = `m ${left} ${top} l ${right} ${top} ${right} ${bottom} ${left} ${bottom}`;
  return drawing(0, span, { x: 0, y: 0 }, `\\1a&HFF&\\3c${AMBER}\\bord2.5`, shape);
}

export function overlayOf(timeline: Timeline): string {
  const events = [
    ...timeline.outlines.map(outline),
    ...timeline.clicks.flatMap(ripple),
    ...pointer(timeline),
  ];
  return `${HEADER}${events.join('\n')}\n`;
}
