import { describe, expect, test } from 'vitest';
import type { Compute } from '../../../src/common/compute.ts';
import type { Study } from '../../../src/study/dataset.ts';
import { ellipseOf } from '../../../src/analysis/shared/explore/ellipse.ts';
import type { HeatMapFigure, ScatterFigure } from '../../../src/analysis/results/figure.ts';
import { numbersOf, rowCountOf, textsOf } from '../../../src/analysis/results/result.ts';
import { randomSource } from '../../support/random.ts';
import { openResult } from '../../support/results.ts';
import { analyse, rowsOf, studyOf, tableOf, type Choice } from '../../support/study.ts';
import { noise, recorded } from './studies.ts';

describe('PCA', () => {
  test('says on every figure that symbols were chosen by group, and offers all of them', async () => {
    const study = noise(400, 12, 1);
    const chosen = await analyse(study, 'pca', { by: 'Group', parameters: { use: 'significant' } });
    for (const { subtitle } of chosen.figures) expect(subtitle).toContain('chosen by group (p < 0.05)');
    const all = await analyse(study, 'pca', {
      by: 'Group',
      parameters: chosen.notes[0].choices![0].action.parameters,
    });
    expect(all.figures[0].subtitle).toBe('400 symbols, centred');
    expect(all.notes).toEqual([]);
    expect(all.tables).toEqual((await analyse(study, 'pca')).tables);
    expect(all.tables).toEqual((await analyse(study, 'pca', { by: 'Group' })).tables);
    expect((all.figures[0] as ScatterFigure).curves).toHaveLength(2);
  });

  test('draws every loading up to 1,000 symbols, and above that only those outside the ellipse', async () => {
    const drawnOf = async (symbols: number) => {
      const output = await analyse(noise(symbols, 8, 2), 'pca');
      expect(rowCountOf(tableOf(output, 'loadings'))).toBe(symbols);
      return (output.figures[2] as ScatterFigure).names.length;
    };
    expect(await drawnOf(1000)).toBe(1000);
    expect(Math.abs((await drawnOf(1001)) - 50)).toBeLessThan(20);
  });

  test('gives a second component of zeros where the data lie on a line', async () => {
    const [scores] = (await analyse(studyOf({ A: [1, 4], B: [9, 5], C: [2, 2] }), 'pca')).tables;
    expect(rowsOf(scores)).toEqual([
      { sample: 'S1', PC1: expect.closeTo(2.5, 12), PC2: 0 },
      { sample: 'S2', PC1: expect.closeTo(-2.5, 12), PC2: 0 },
    ]);
  });

  test('gives the reason for each symbol that is left out', async () => {
    const loadings = tableOf(
      await analyse(recorded('wide'), 'pca', { by: 'Group', parameters: { use: 'significant' } }),
      'loadings',
    );
    const reasons = textsOf(loadings, 'reason');
    expect([reasons[2], reasons[8]]).toEqual(['Cannot be tested between the groups', 'Has missing values']);
    expect(reasons.map(Boolean)).toEqual([...numbersOf(loadings, 'PC1')].map(Number.isNaN));
  });
});

test('an ellipse holds 95% of correlated normal points, and points on a line have none', () => {
  const { normal } = randomSource(1);
  const x = Float64Array.from({ length: 20_000 }, () => 5 + 3 * normal());
  const y = x.map((value) => normal() - value);
  const ellipse = ellipseOf(x, y)!;
  expect(x.filter((value, at) => ellipse.reach(value, y[at]) <= 1).length / x.length).toBeCloseTo(0.95, 2);
  for (const point of ellipse.points) expect(ellipse.reach(...point)).toBeCloseTo(1, 10);
  expect(
    ellipseOf(
      x,
      x.map((value) => 2 * value),
    ),
  ).toBeUndefined();
});

describe('correlations', () => {
  const study = studyOf({ X: [1, 2, 3, 4, 5, 6], Y: [2, 1, 4, 3, 7, NaN], Flat: [1, 1, 1, 1, 1, 1] });

  test('explain a p-value by its pairs, its test and its correction', async () => {
    const { explain } = await openResult(study, 'correlate', { parameters: { symbol: 'X' } });
    const { values, leftOut, steps } = await explain('correlations', 0, 'p');
    expect(values.map((side) => side.values)).toEqual([
      [1, 2, 3, 4, 5],
      [2, 1, 4, 3, 7],
    ]);
    expect(leftOut).toEqual([{ sample: 'S6', reason: 'no value for Y' }]);
    // cor.test(1:5, c(2, 1, 4, 3, 7))
    expect(steps[0].text).toContain('r = 0.8242. Its 95% interval, by Fisher’s z, runs from −0.213 to 0.988');
    expect(steps[1].text).toContain('t = 2.521 on 3 degrees of freedom: two-sided p = 0.0861');
    expect((await explain('correlations', 1, 'p')).steps[0].title).toBe('Not tested');
  });

  test('explain a pair of the matrix', async () => {
    const { explain } = await openResult(study, 'correlation-matrix', {
      parameters: { symbols: '*', method: 'spearman' },
    });
    // cor.test(1:5, c(2, 1, 4, 3, 7), method = "spearman")
    expect((await explain('pairs', 0, 'p')).steps[1].text).toContain(
      'every ordering of the ranks was counted: two-sided p = 0.133',
    );
  });

  test('plot a symbol with its least-squares line and band', async () => {
    const { plot } = await openResult(study, 'correlate', { parameters: { symbol: 'X' } });
    const [band, line] = ((await plot('y')) as ScatterFigure).curves!;
    // predict(lm(y ~ x), data.frame(x = c(1, 5)), interval = "confidence")
    expect([line.points[0], line.points.at(-1)].flat()).toEqual(
      [1, 1, 5, 5.8].map((value) => expect.closeTo(value, 10)),
    );
    expect(band.points.at(-1)).toEqual([1, expect.closeTo(-2.711338, 5)]);
    expect(((await plot('Flat')) as ScatterFigure).curves).toEqual([]);
  });

  test('keep the keys of a matrix apart when a symbol is called “symbol”', async () => {
    const [table] = (await analyse(studyOf({ symbol: [1, 2, 4], B: [3, 1, 2] }), 'correlation-matrix'))
      .tables;
    expect(table.columns.map(({ key }) => key)).toEqual(['symbol_', 'symbol', 'B']);
  });

  test.each([
    ['correlate', { symbol: 'X' }],
    ['correlation-matrix', {}],
  ])('%s counts two samples of one subject once', async (id, parameters) => {
    const rows = { X: [1, 3, 3, 5, 9, 11, 0, 2], Y: [2, 0, 4, 2, 4, 6, 8, 6] };
    const visits = studyOf(rows, { Subject_title: [...'aabbccdd'] });
    const { tables } = await analyse(visits, id, { parameters, designed: true });
    // The subjects' means are (2, 1), (4, 3), (10, 5) and (1, 7); with n = 4, p is 1 − |r|.
    const r = 3 / Math.sqrt(48.75 * 20);
    expect(rowsOf(tables.at(-1)!)).toMatchObject([
      { n: 4, r: expect.closeTo(r, 12), p: expect.closeTo(1 - r, 12) },
    ]);
  });

  test('warn of a sample that was entered twice', async () => {
    const twice = noise(50, 5, 1);
    const { values } = twice.datasets[0].matrix;
    for (let at = 0; at < values.length; at += 5) values[at + 3] = values[at];
    expect((await analyse(twice, 'sample-correlation')).notes[0].text).toContain(
      'S1 and S4 each correlate perfectly',
    );
  });
});

test('a heat map with unclustered samples shows them group by group, each with its own values', async () => {
  const study = studyOf({ X: [1, 2, 3, 4], Y: [8, 7, 6, 5] }, { Group: ['A', 'B', 'A', 'B'] });
  const output = await analyse(study, 'cluster', {
    by: 'Group',
    parameters: { items: 'symbols', scaling: 'none' },
  });
  const { columns, values, tracks } = output.figures[0] as HeatMapFigure;
  expect(columns.names).toEqual(['S1', 'S3', 'S2', 'S4']);
  expect([...values]).toEqual([1, 3, 2, 4, 8, 6, 7, 5]);
  expect(tracks).toMatchObject([{ levelOf: [0, 0, 1, 1] }]);
});

test('the figures of a clustering count only the symbols that took part', async () => {
  const study = studyOf({ X: [1, 2, 3, 4], Y: [8, 7, 5, 6], Flat: [1, 1, 1, 1] });
  const { figures, methods } = await analyse(study, 'cluster', { parameters: { symbols: '*' } });
  for (const text of [methods, ...figures.map(({ legend }) => legend)]) expect(text).toContain(' 2 symbols ');
});

describe('refusals', () => {
  const noWork: Compute = { run: () => Promise.reject(new Error('Work was started')) };
  const [manySymbols, manySamples] = [noise(40_000, 3, 1), noise(3, 12_000, 1)];

  test.each<[string, Study, Choice['parameters'], string]>([
    [
      'correlation-matrix',
      manySymbols,
      { symbols: '*' },
      '40,000 symbols come to 13 GB.* Up to 5,000 symbols would fit',
    ],
    ['correlation-matrix', manySymbols, { top: 5001 }, 'Up to 5,000 symbols would fit'],
    ['cluster', manySymbols, { symbols: '*' }, 'Up to 10,000 symbols would fit'],
    ['cluster', manySamples, {}, 'Up to 10,000 samples would fit'],
    ['sample-correlation', manySamples, {}, 'Up to 5,000 samples would fit'],
  ])(
    '%s refuses what would not fit before any work, and says what would (%#)',
    async (id, study, parameters, message) => {
      await expect(analyse(study, id, { parameters }, noWork)).rejects.toMatchObject({
        code: 'too-large',
        message: expect.stringMatching(message),
      });
    },
  );

  const flat = studyOf(
    { A: [1, 1, 1, 1, 1, 1], B: [2, 2, 2, 2, 2, 2], C: [3, 3, 3, 3, 3, 3] },
    { Group: [...'XXXYYY'] },
  );
  const small = noise(20, 5, 1);
  test.each<[string, Study, Choice, string]>([
    ['pca', flat, {}, 'No symbol varies'],
    ['pca', flat, { by: 'Group', parameters: { use: 'significant' } }, 'Fewer than two symbols qualify'],
    ['pca', small, { by: 'Group', levels: ['A'], parameters: { use: 'significant' } }, 'one group'],
    ['pca', small, { parameters: { yComponent: 5 } }, 'no component 5'],
    ['pca', small, { parameters: { yComponent: 1 } }, 'Both axes'],
    ['pca', noise(9, 1, 1), {}, 'two samples'],
    ['lda', small, { by: 'Group' }, '“B” has 2 samples'],
    ['lda', flat, { by: 'Group' }, 'No symbol varies within the groups'],
    ['lda', noise(20, 8, 1), { by: 'Group', parameters: { shrinkage: 0 } }, 'Leave the shrinkage empty'],
    ['correlate', small, {}, 'Choose what to correlate with'],
    ['correlate', small, { parameters: { symbol: 'G1', column: 'Group' } }, 'Clear one'],
    ['correlate', small, { parameters: { column: 'Group' } }, '“A” in sample S1, which is not a number'],
    ['correlate', recorded('counts'), { parameters: { symbol: 'G01' } }, 'too few reads'],
    ['correlation-matrix', flat, { parameters: { symbols: '*' } }, 'all equal'],
    ['correlation-matrix', small, { parameters: { symbols: 'G1' } }, 'At least two symbols'],
    ['sample-correlation', small, { parameters: { symbols: 'G1, G2' } }, 'at least three'],
    ['cluster', flat, {}, 'Fewer than two symbols vary'],
  ])('%s says what is wrong (%#)', async (id, study, choice, message) => {
    await expect(analyse(study, id, choice)).rejects.toMatchObject({
      code: 'bad-input',
      message: expect.stringContaining(message),
    });
  });
});
