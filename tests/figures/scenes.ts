import type { Figure, FigureStyle } from '../../src/analysis/results/figure.ts';
import type { Frame } from '../../src/figures/frame.ts';
import type { Point } from '../../src/figures/geometry.ts';
import { layOut } from '../../src/figures/lay-out.ts';
import type { Label, Mark, Scene } from '../../src/figures/marks.ts';
import { textWidth } from '../../src/figures/text/measure.ts';

export const screen = (width: number, height: number): Frame => ({
  width,
  height,
  theme: 'light',
  medium: 'screen',
});

/** In millimetres. */
export function paper({ width, height }: { width: number; height: number }): Frame {
  return { ...screen((width * 96) / 25.4, (height * 96) / 25.4), medium: 'print' };
}

export function sceneOf(figure: Figure, style: FigureStyle = {}, frame: Partial<Frame> = {}): Scene {
  return layOut(figure, style, { ...screen(800, 600), ...frame });
}

export function marksOf<Type extends Mark['type']>(scene: Scene, type: Type, role?: string) {
  return scene.marks.filter(
    (mark): mark is Extract<Mark, { type: Type }> => mark.type === type && (!role || mark.role === role),
  );
}

export const textsOf = (scene: Scene, role?: string) => marksOf(scene, 'label', role).map(({ text }) => text);
export const pathsOf = (scene: Scene, role: string) =>
  marksOf(scene, 'paths', role).flatMap(({ paths }) => paths);
export const dotsOf = (scene: Scene, role: string) =>
  marksOf(scene, 'dots', role).flatMap(({ centres }) => centres);
export const footnoteOf = (scene: Scene) => textsOf(scene, 'footnote').join(' ').replaceAll('\u00a0', ' ');

/** Reads a value off an axis as a person would: from the printed numbers and where they stand. */
export function axisReader(scene: Scene, side: 'left' | 'bottom'): (point: Point) => number {
  const along = side === 'left' ? 1 : 0;
  const ticks = marksOf(scene, 'label', `${side}-tick`);
  const [first, last] = [ticks[0], ticks.at(-1)!];
  const [from, to] = [first, last].map(({ text }) => Number(text.replace('−', '-').replaceAll(',', '')));
  return (point) =>
    from + ((point[along] - first.at[along]) / (last.at[along] - first.at[along])) * (to - from);
}

/** The corners of a label's ink. Asterisks fill only the top of their line. */
export function inkOf(label: Label): Point[] {
  const width = textWidth(label.text, label);
  const left = { left: 0, center: -width / 2, right: -width }[label.align];
  const [top, bottom] = (/^\*+$/.test(label.text) ? [-0.38, 0] : [-0.42, 0.5]).map(
    (share) => share * label.size,
  );
  const turn = (-(label.angle ?? 0) * Math.PI) / 180;
  return [
    [left, top],
    [left + width, top],
    [left + width, bottom],
    [left, bottom],
  ].map(([x, y]) => [
    label.at[0] + x * Math.cos(turn) - y * Math.sin(turn),
    label.at[1] + x * Math.sin(turn) + y * Math.cos(turn),
  ]);
}

/** Two rectangles are apart if their shadows on the direction of some side are. */
function touch(one: Point[], other: Point[]): boolean {
  return [one, other].every((corners) =>
    [1, 3].every((next) => {
      const [dx, dy] = [corners[next][0] - corners[0][0], corners[next][1] - corners[0][1]];
      const [a, b] = [one, other].map((shape) => shape.map(([x, y]) => x * dx + y * dy));
      return Math.max(...a) > Math.min(...b) && Math.max(...b) > Math.min(...a);
    }),
  );
}

/** Labels on top of each other or off the page, and marks with no proper place. */
export function faultsOf(scene: Scene, { width, height }: Frame): string[] {
  const labels = marksOf(scene, 'label').map((label) => ({
    name: `${label.role} "${label.text}"`,
    ink: inkOf(label),
  }));
  const isOn = ([x, y]: Point) => x >= 0 && x <= width && y >= 0 && y <= height;
  const faults = labels.flatMap(({ name, ink }, index) => [
    ...(ink.every(isOn) ? [] : [`${name} leaves the page`]),
    ...(/NaN|undefined|Infinity/.test(name) ? [`${name} is not for reading`] : []),
    ...labels
      .slice(0, index)
      .filter((other) => touch(ink, other.ink))
      .map((other) => `${name} lies on ${other.name}`),
  ]);
  for (const mark of scene.marks) {
    const points = mark.type === 'paths' ? mark.paths.flat() : mark.type === 'dots' ? mark.centres : [];
    if (!points.every((point) => (mark.clip ? point.every(Number.isFinite) : isOn(point))))
      faults.push(`${mark.role} leaves the page`);
  }
  return faults;
}
