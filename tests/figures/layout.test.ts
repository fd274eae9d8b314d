import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import type { FigureStyle } from '../../src/analysis/results/figure.ts';
import type { Frame } from '../../src/figures/frame.ts';
import { boundsOf, inset, overlaps } from '../../src/figures/geometry.ts';
import { editableStyle, suggestedSize } from '../../src/figures/index.ts';
import { paddedRange } from '../../src/figures/parts/scale.ts';
import { chooseTicks } from '../../src/figures/parts/ticks.ts';
import { exampleFigures, volcano } from '../support/figures.ts';
import { hardCases } from './hard-cases.ts';
import { faultsOf, inkOf, marksOf, paper, pathsOf, sceneOf, screen, textsOf } from './scenes.ts';

const FRAMES: Record<string, [Frame, FigureStyle?]> = {
  'one column': [paper({ width: 85, height: 85 })],
  'two columns at 12 points': [paper({ width: 175, height: 130 }), { fontSize: 12 }],
  'a small panel': [screen(320, 260)],
  'a low panel': [screen(700, 280)],
  'a window': [screen(1200, 700)],
};

test.each(Object.entries(hardCases()))(
  'with %s, no label lies on another or leaves the page',
  (_, figures) => {
    const faults = figures.flatMap((figure) =>
      Object.entries({ ...FRAMES, suggested: [paper(suggestedSize(figure))] as const }).flatMap(
        ([name, [frame, style]]) =>
          faultsOf(sceneOf(figure, style, frame), frame).map((fault) => `${figure.id} in ${name}: ${fault}`),
      ),
    );
    expect(faults).toEqual([]);
  },
);

test('labels keep apart when many points are selected and labelled', () => {
  const figure = volcano();
  const frame: Frame = {
    ...screen(600, 450),
    selection: { kind: 'symbol', names: figure.names.slice(0, 500) },
  };
  const scene = sceneOf(figure, { labels: figure.names.slice(500, 700) }, frame);
  expect(textsOf(scene, 'point-label').length).toBeGreaterThan(15);
  expect(faultsOf(scene, frame)).toEqual([]);
});

test.each([-3.2, 3.2])('the caption of a threshold keeps clear of another at %d', (value) => {
  const guides = [
    { axis: 'y', value: 1.3, label: 'adjusted p = 0.05' },
    { axis: 'x', value },
  ] as const;
  const scene = sceneOf({ ...volcano(300), guides: [...guides] }, {}, paper({ width: 89, height: 70 }));
  const caption = boundsOf(inkOf(marksOf(scene, 'label', 'guide-label')[0]));
  const [[upright]] = pathsOf(scene, 'guide')[1];
  expect(upright > caption.left && upright < caption.right).toBe(false);
});

test('a label keeps its distance from the caption of a threshold', () => {
  const figure = volcano(300);
  const labels = figure.names.filter((_, point) => figure.y[point] > 1);
  for (let width = 60; width <= 120; width += 5) {
    const scene = sceneOf(figure, { labels }, paper({ width, height: 70 }));
    const [caption] = marksOf(scene, 'label', 'guide-label');
    const [across, down] = [-caption.size, -0.4 * caption.size];
    const near = inset(boundsOf(inkOf(caption)), { left: across, right: across, top: down, bottom: down });
    const crowding = marksOf(scene, 'label', 'point-label').filter((label) =>
      overlaps(boundsOf(inkOf(label)), near),
    );
    expect(crowding, `at ${width} mm`).toEqual([]);
  }
});

test.each(exampleFigures())('$id follows every edit that it offers', (figure) => {
  const offered = editableStyle(figure);
  for (const field of ['title', 'xLabel', 'yLabel'] as const) {
    expect(textsOf(sceneOf(figure, { [field]: 'Edited' })).includes('Edited'), field).toBe(
      offered[field] !== undefined,
    );
    expect(sceneOf(figure, { [field]: offered[field] }).marks.length).toBe(sceneOf(figure).marks.length);
  }
  for (const axis of ['x', 'y'] as const) {
    const ticks = textsOf(
      sceneOf(figure, { [`${axis}Min`]: -700, [`${axis}Max`]: 0, [`${axis}Log`]: false }),
      axis === 'x' ? 'bottom-tick' : 'left-tick',
    );
    expect(ticks.includes('−600') || ticks.includes('−500'), axis).toBe(offered.ranges.includes(axis));
  }
  for (const { name } of offered.colours)
    expect(JSON.stringify(sceneOf(figure, { colours: { [name]: '#123456' } }).marks), name).toContain(
      '#123456',
    );
});

test.each(exampleFigures())('$id survives a panel squeezed to nothing, and senseless edits', (figure) => {
  const senseless = {
    xMin: 5,
    xMax: 5,
    yMin: 1e300,
    yMax: -1e300,
    fontSize: 1e6,
    colours: { Control: 'url(x)' },
  };
  for (const scene of [
    sceneOf(figure, {}, screen(1, 1)),
    sceneOf(figure, {}, screen(900, 20)),
    sceneOf(figure, senseless),
  ])
    expect(JSON.stringify(scene.marks)).not.toMatch(/null|url/);
});

test('every tick is printed as the value that it marks', () => {
  const digits = (power: string) =>
    [...power].map((sign) => (sign === '⁻' ? '-' : '⁰¹²³⁴⁵⁶⁷⁸⁹'.indexOf(sign))).join('');
  const parse = (text: string) =>
    Number(
      text
        .replace('−', '-')
        .replaceAll(',', '')
        .replace(/×10(.+)/, (_, power) => `e${digits(power)}`),
    );
  const whole = fc.integer({ min: -1e6, max: 1e6 });
  fc.assert(
    fc.property(
      whole,
      fc.integer({ min: 0, max: 1e4 }),
      fc.integer({ min: -300, max: 290 }),
      (start, length, power) => {
        const ticks = chooseTicks(
          paddedRange([start * 10 ** power, (start + length) * 10 ** power]),
          300,
          () => 30,
        );
        expect(ticks.length).toBeGreaterThan(1);
        for (const { value, text } of ticks) expect(parse(text)).toBe(value + 0);
      },
    ),
    { numRuns: 500 },
  );
});
