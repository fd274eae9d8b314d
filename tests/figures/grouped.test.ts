import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import type { Bracket, ErrorBars, GroupedFigure } from '../../src/analysis/results/figure.ts';
import { summarise } from '../../src/analysis/stats/descriptives.ts';
import type { Point } from '../../src/figures/geometry.ts';
import { stack, starsOf } from '../../src/figures/kinds/grouped/brackets.ts';
import { lettersOf } from '../../src/figures/kinds/grouped/letters.ts';
import { bandwidthOf, densityAt } from '../../src/figures/kinds/grouped/statistics.ts';
import { swarm } from '../../src/figures/kinds/grouped/swarm.ts';
import answers from '../reference/figures/answers.json' with { type: 'json' };
import { expectEqualToR } from '../support/agreement.ts';
import { grouped } from '../support/figures.ts';
import { sparse } from './hard-cases.ts';
import { axisReader, dotsOf, footnoteOf, marksOf, pathsOf, sceneOf, textsOf } from './scenes.ts';

const span = (values: number[]) => [Math.min(...values), Math.max(...values)];

/** The values that a reader would take from the drawing. */
function drawn(mark: GroupedFigure['mark'], values: number[], errorBars: ErrorBars = 'none') {
  const cells = [{ values, samples: values.map((_, index) => `S${index}`) }];
  const figure = {
    ...grouped(mark, { groupCount: 1 }),
    errorBars,
    panels: [{ symbol: 'TP53', cells, brackets: [] }],
  };
  const scene = sceneOf(figure);
  const read = axisReader(scene, mark === 'bar' ? 'bottom' : 'left');
  return { scene, read, spanOf: (role: string) => span(pathsOf(scene, role).flat().map(read)) };
}

describe.each(Object.entries(answers))('%s, read off the axis', (_, r) => {
  test('a box has the quartiles and whiskers of R, under every value', () => {
    const { scene, read, spanOf } = drawn('box', r.values);
    const [q1, q3] = spanOf('box');
    const topic = 'Boxes and whiskers as drawn | quantile';
    expectEqualToR(
      topic,
      'value',
      [q1, spanOf('median')[0], q3, ...spanOf('whiskers')],
      [...r.quartiles, ...r.whiskers],
    );
    expectEqualToR(topic, 'value', dotsOf(scene, 'points').map(read), r.values);
  });

  test.each([
    ['column', 'sd', 'Mean ± SD.'],
    ['bar', 'sem', 'Mean ± SEM.'],
    ['line', 'ci', 'Mean with its 95% confidence interval.'],
  ] as const)('a %s has the mean and %s of R, and names them', (mark, errorBars, name) => {
    const { scene, read, spanOf } = drawn(mark, r.values, errorBars);
    const topic = 'Error bars as drawn | sd, t.test';
    expectEqualToR(topic, 'value', spanOf('error-bar'), r[errorBars]);
    if (mark === 'line') expectEqualToR(topic, 'value', dotsOf(scene, 'mean').map(read), [r.mean]);
    else expectEqualToR(topic, 'value', spanOf('bar'), span([0, r.mean]));
    expect(footnoteOf(scene)).toBe(name);
  });

  test('a violin has the density of R, from the least value to the greatest', () => {
    const bandwidth = bandwidthOf(summarise(r.values));
    const densities = r.at.map((at) => densityAt(at, r.values, bandwidth));
    expectEqualToR(
      'Violin densities | bw.nrd0, dnorm',
      'value',
      [bandwidth, ...densities],
      [r.bandwidth, ...r.density],
    );
    const { scene, spanOf } = drawn('violin', r.values);
    expectEqualToR('Violin densities | bw.nrd0, dnorm', 'value', spanOf('violin'), span(r.values));
    const [outline] = pathsOf(scene, 'violin');
    const widthAt = (step: number) => outline[outline.length - 1 - step][0] - outline[step][0];
    expect(widthAt(0) / widthAt(outline.length / 2 - 1)).toBeCloseTo(r.density[0] / r.density[8], 5);
  });
});

test('groups too small for a box, an error bar or a violin keep their points', () => {
  const scenes = {
    box: sceneOf(sparse('box')),
    column: sceneOf(sparse('column')),
    violin: sceneOf(sparse('violin')),
  };
  for (const scene of Object.values(scenes)) {
    expect(dotsOf(scene, 'points')).toHaveLength(14);
    expect(textsOf(scene, 'empty')).toEqual(['no data']);
    expect(textsOf(scene, 'stars')).toEqual([]);
  }
  expect(marksOf(scenes.box, 'paths', 'box')).toHaveLength(3);
  expect(marksOf(scenes.column, 'paths', 'error-bar')).toHaveLength(3);
  expect(marksOf(scenes.violin, 'paths', 'violin')).toHaveLength(1);
});

test('a line breaks at a group without values', () => {
  const figure = grouped('line', { groupCount: 4 });
  figure.panels[0].cells[1] = { samples: [], values: [] };
  expect(pathsOf(sceneOf(figure), 'line')).toHaveLength(1);
});

test('a lone symbol is named even when the title does not name it', () => {
  expect(textsOf(sceneOf({ ...grouped('box'), title: 'Top symbols' }))).toContain('TP53');
});

test('limits that hide points leave the box as it was, and say so', () => {
  const figure = grouped('box', { groupCount: 1 });
  const { values } = figure.panels[0].cells[0];
  const scene = sceneOf(figure, { yMax: 5.5 });
  expect(footnoteOf(scene)).toBe(
    `${values.filter((value) => value > 5.5).length} points lie outside the axes.`,
  );
  expect(axisReader(scene, 'left')(pathsOf(scene, 'median')[0][0])).toBeCloseTo(summarise(values).median, 9);
});

test('a swarm with room keeps its points apart, and one without stays within its reach', () => {
  fc.assert(
    fc.property(fc.array(fc.integer({ min: 0, max: 40 }), { maxLength: 40, size: 'max' }), (places) => {
      const points = swarm(places, 5, Infinity).map((offset, index): Point => [offset, places[index]]);
      const gaps = points.flatMap(([x, y], index) =>
        points.slice(0, index).map((other) => Math.hypot(x - other[0], y - other[1])),
      );
      expect(Math.min(...gaps)).toBeGreaterThan(5 - 1e-6);
      expect(Math.max(...swarm(places, 5, 3).map(Math.abs))).toBeLessThan(3 + 1e-9);
    }),
  );
});

describe('significance', () => {
  const allPairs = fc
    .array(fc.constantFrom(0.001, 0.05, 0.6), { minLength: 15, maxLength: 15 })
    .map((ps): Bracket[] =>
      grouped('box', { groupCount: 6 }).panels[0].brackets.map((bracket, index) => ({
        ...bracket,
        p: ps[index],
      })),
    );

  test('a p on a threshold does not earn its star', () => {
    expect([0.05, 0.0499, 0.01, 0.0099, 0.001, 0.00099, 0].map(starsOf).join(' ')).toBe(
      'ns * * ** ** *** ***',
    );
  });

  test('each bracket spans its own groups and bears its own stars', () => {
    const scene = sceneOf(grouped('box'));
    const groupAt = (x: number) =>
      marksOf(scene, 'label', 'category').find(({ at }) => Math.abs(at[0] - x) < 3)?.text;
    const stars = textsOf(scene, 'stars');
    expect(
      pathsOf(scene, 'bracket').map((path, at) => [groupAt(path[0][0]), groupAt(path[3][0]), stars[at]]),
    ).toEqual([
      ['Control', 'Low dose', 'ns'],
      ['Low dose', 'High dose', '*'],
      ['Control', 'High dose', '**'],
    ]);
    expect(footnoteOf(scene)).toBe(
      'Stars give the Tukey-adjusted p: * < 0.05, ** < 0.01, *** < 0.001; ns, not significant.',
    );
  });

  test('brackets on one level never cross', () => {
    fc.assert(
      fc.property(allPairs, (brackets) => {
        const stacked = stack(brackets.filter(({ p }) => p < 0.05));
        const gapsSpanned = stacked.flatMap(({ a, b, level }) =>
          Array.from({ length: b - a }, (_, gap) => `${level} ${a + gap}`),
        );
        expect(new Set(gapsSpanned).size).toBe(gapsSpanned.length);
      }),
    );
  });

  test('two groups share a letter exactly when they do not differ', () => {
    fc.assert(
      fc.property(allPairs, (brackets) => {
        const letters = lettersOf(brackets, 6)!;
        for (const { a, b, p } of brackets)
          expect([...letters[a]].some((letter) => letters[b].includes(letter))).toBe(p >= 0.05);
      }),
    );
  });

  test('letters replace brackets that do not fit, but only if every pair was tested', () => {
    const figure = grouped('box', { groupCount: 10 });
    expect(textsOf(sceneOf(figure), 'letters').join('')).toBe('aabcdefghi');
    expect(footnoteOf(sceneOf(figure))).toBe('Groups that share no letter differ (Tukey-adjusted p < 0.05).');
    figure.panels[0].brackets.pop();
    const scene = sceneOf(figure);
    expect(textsOf(scene, 'letters')).toEqual([]);
    expect(footnoteOf(scene)).toContain(`Only ${pathsOf(scene, 'bracket').length} of 43 brackets fit`);
    expect(footnoteOf(scene)).toContain('Not every pair was tested.');
  });
});
