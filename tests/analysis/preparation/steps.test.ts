import { describe, expect, test } from 'vitest';
import { inlineCompute, type Compute } from '../../../src/common/compute.ts';
import type { Scale } from '../../../src/study/dataset.ts';
import { cancelled } from '../../../src/common/errors.ts';
import type { ParameterValues } from '../../../src/analysis/base/parameters.ts';
import { scaleWarnings } from '../../../src/analysis/prepare/scale-warnings.ts';
import { textsOf } from '../../../src/analysis/results/result.ts';
import { mean, standardDeviation } from '../../../src/analysis/stats/descriptives.ts';
import { Pool } from '../../../src/engine/pool/pool.ts';
import { analyse, rowsOf, studyOf } from '../../support/study.ts';
import { bAgainstA, noise, twoGroups } from '../two-groups/studies.ts';
import { intensityStudy, prepared } from './studies.ts';

const EVERY_STEP = {
  zerosMissing: true,
  minValid: 50,
  validBy: 'Dose',
  log2: true,
  normalise: 'quantile',
  mostVariable: 80,
  impute: 'knn',
  removeBatch: 'Batch',
};
const HIGH_AGAINST_NONE = { by: 'Dose', levels: ['none', 'high'] };

test('the data as read are never changed', async () => {
  const study = intensityStudy();
  await prepared(study, EVERY_STEP);
  expect(study).toEqual(intensityStudy());
});

test('the number of workers changes no bit', async () => {
  const pool = new Pool(3);
  try {
    for (const steps of [EVERY_STEP, { log2: true, normalise: 'tmm', impute: 'down-shift' }])
      expect(await prepared(intensityStudy(), steps, pool.compute())).toEqual(
        await prepared(intensityStudy(), steps),
      );
  } finally {
    await pool.close();
  }
});

test('a preparation is computed once, and one that was cancelled does not fail another caller', async () => {
  const study = intensityStudy();
  const failing: Compute = { run: () => Promise.reject(cancelled()) };
  const [first, second] = await Promise.allSettled([
    prepared(study, EVERY_STEP, failing),
    prepared(study, EVERY_STEP),
  ]);
  expect([first.status, second.status]).toEqual(['rejected', 'fulfilled']);
  expect((await prepared(study, EVERY_STEP, failing)).dataset.symbols.length).toBeGreaterThan(50);
});

test('an excluded sample takes no part', async () => {
  const study = studyOf({ X: [1, 3, 900], Y: [2, 4, 900] });
  const { dataset } = await prepared(study, { normalise: 'median' }, inlineCompute, [
    { sample: 'S3', reason: 'failed' },
  ]);
  expect([...dataset.matrix.values]).toEqual([2, 2, NaN, 3, 3, NaN]);
});

test('the filter counts within levels, and not what the logarithm will lose', async () => {
  const study = twoGroups(
    { oneSide: [1, 2, 3, NaN, NaN, NaN], scattered: [1, NaN, NaN, 2, 3, NaN], zeros: [0, 0, 1, 0, 0, 1] },
    {},
    'linear',
  );
  const kept = async (steps: ParameterValues) => (await prepared(study, steps)).dataset.symbols;
  expect(await kept({ minValid: 50 })).toEqual(['oneSide', 'scattered', 'zeros']);
  expect(await kept({ minValid: 70, validBy: 'Group' })).toEqual(['oneSide', 'zeros']);
  expect(await kept({ minValid: 70, validBy: 'Group', log2: true })).toEqual(['oneSide']);
});

test('values that are equal on paper tie after normalisation', async () => {
  const { dataset } = await prepared(studyOf({ X: [0.1, 0.3], M: [0.3, 0.5], Y: [0.7, 0.9] }), {
    normalise: 'median',
  });
  expect([...dataset.matrix.values]).toEqual([0.2, 0.2, 0.4, 0.4, 0.8, 0.8]);
});

describe('imputation', () => {
  test('half the minimum is the same on either scale, and an empty symbol stays empty', async () => {
    const study = studyOf({ X: [8, NaN, 16], empty: [NaN, NaN, NaN] }, {}, 'linear');
    const linear = (await prepared(study, { impute: 'half-minimum' })).dataset;
    expect([...linear.matrix.values]).toEqual([8, 4, 16, NaN, NaN, NaN]);
    expect([...linear.imputed!]).toEqual([0, 1, 0, 0, 0, 0]);
    expect((await prepared(study, { log2: true, impute: 'half-minimum' })).dataset.matrix.values[1]).toBe(2);
  });

  test('down-shift has the stated distribution, and follows its seed', async () => {
    const rows = Object.entries(noise(8000, 2)).map(
      ([symbol, values], row) => [symbol, row % 2 ? [NaN, values[1]] : values] as const,
    );
    const study = studyOf(Object.fromEntries(rows));
    const firstSample = async (imputeSeed: number, filled: number) =>
      (await prepared(study, { impute: 'down-shift', imputeSeed })).dataset.matrix.values.filter(
        (_, at) => at % 4 === 2 * filled,
      );
    const [measured, drawn] = [await firstSample(1, 0), await firstSample(1, 1)];
    expect((mean(measured) - mean(drawn)) / standardDeviation(measured)).toBeCloseTo(1.8, 1);
    expect(standardDeviation(drawn) / standardDeviation(measured)).toBeCloseTo(0.3, 1);
    expect(await firstSample(2, 1)).not.toEqual(drawn);
    expect(await firstSample(1, 1)).toEqual(drawn);
  });

  test('is marked in tables and box plots, and hidden from quantifiability', async () => {
    const study = twoGroups({ X: [5, 5.1, NaN, NaN, 9, 9.1, 9.2, 9.3], Y: [1, 2, 3, 4, 1, 2, 3, 4] });
    const choice = { ...bAgainstA({ test: 'welch' }), preparation: { impute: 'half-minimum' } };
    const { tables, figures } = await analyse(study, 'compare', choice);
    expect(textsOf(tables[0], 'imputed')).toEqual(['2 of 8', '']);
    expect(figures[1]).toMatchObject({ panels: [{ symbol: 'X', imputed: ['S3', 'S4'] }] });
    expect(await analyse(study, 'quantifiability', { ...choice, parameters: {} })).toEqual(
      await analyse(study, 'quantifiability', bAgainstA()),
    );
  });
});

test('no test sees batch removal, and every figure that does says so', async () => {
  const study = intensityStudy();
  const run = (analysis: string, removeBatch: string, parameters = {}) =>
    analyse(study, analysis, { ...HIGH_AGAINST_NONE, parameters, preparation: { log2: true, removeBatch } });
  for (const [analysis, parameters] of [
    ['compare'],
    ['anova'],
    ['lda'],
    ['chart', { symbols: 'P0', test: 'auto' }],
  ] as [string, ParameterValues?][])
    expect((await run(analysis, 'Batch', parameters)).tables, analysis).toEqual(
      (await run(analysis, '', parameters)).tables,
    );
  expect(
    (await run('compare', 'Batch')).notes.flatMap(({ choices }) => choices?.[0].action.parameters ?? []),
  ).toContainEqual({ adjust: 'Batch', test: 'recommended' });
  for (const [analysis, parameters] of [
    ['pca'],
    ['cluster'],
    ['sample-correlation'],
    ['chart', { symbols: 'P0', test: 'none' }],
    ['chart', { symbols: 'P0' }],
  ] as [string, ParameterValues?][]) {
    const { tables, figures } = await run(analysis, 'Batch', parameters);
    expect(tables, analysis).not.toEqual((await run(analysis, '', parameters)).tables);
    for (const { subtitle } of figures) expect(subtitle).toContain('Effect of Batch removed');
  }
});

test('a symbol seen in one group only is listed, though a filter removes it', async () => {
  const { tables } = await analyse(intensityStudy(), 'compare', {
    ...HIGH_AGAINST_NONE,
    preparation: { minValid: 70, log2: true },
  });
  expect(textsOf(tables[0], 'symbol')).not.toContain('onlyHigh');
  expect(rowsOf(tables[1])).toContainEqual({
    symbol: 'onlyHigh',
    group: 'high',
    seen: 4,
    n: 4,
    mean: 406_500,
  });
});

test('a symbol that was filtered out is not called unknown', async () => {
  const run = (symbols: string) =>
    analyse(intensityStudy(), 'chart', {
      parameters: { symbols },
      preparation: { minValid: 70, log2: true },
    });
  await expect(run('onlyHigh')).rejects.toThrow('The preparation filtered out onlyHigh');
  expect((await run('P0, onlyHigh')).notes.map(({ text }) => text)).toContain(
    'Filtered out by the preparation: onlyHigh.',
  );
});

test.each<[Scale, ParameterValues, RegExp]>([
  ['log2', { log2: true }, /log2 already/],
  ['counts', { log2: true }, /depth would pass for biology/],
  ['counts', { zerosMissing: true }, /count of 0 is a measurement/],
  ['linear', { impute: 'down-shift' }, /Turn on “Take log2”/],
  ['linear', { normalise: 'median' }, /median is 0 or less in S1/],
  ['linear', { normalise: 'total' }, /S2 have no meaningful total/],
  ['log2', { minValid: 100, zerosMissing: true }, /leaves nothing/],
  ['log2', { minValid: 101 }, /at most 100/],
  ['log2', { normalize: 'median' }, /no option “normalize”/],
  ['log2', { removeBatch: 'Lot' }, /“Lot” is blank for S2/],
  ['log2', { removeBatch: 'Subject_title', keepEffectOf: 'Subject_title' }, /confounded/],
])('%s with %j is refused', async (scale, steps, message) => {
  const study = twoGroups({ X: [0, -1, 3, 4], Y: [0, 2, 5, 6] }, { Lot: ['a', '', 'b', 'b'] }, scale);
  await expect(prepared(study, steps)).rejects.toThrow(message);
});

test.each<[Scale, Scale, ParameterValues, RegExp | undefined]>([
  ['counts', 'linear', {}, /raw sequencing counts/],
  ['counts', 'linear', { normalise: 'tmm' }, undefined],
  ['log2', 'linear', { log2: true }, /logged again/],
  ['log2', 'linear', {}, /treated as linear/],
  ['linear', 'log2', {}, /unlogged/],
  ['linear', 'counts', {}, undefined],
])('values that look %s, taken as %s with %j', (scale, chosen, steps, warning) => {
  const texts = scaleWarnings({ scale, scaleReason: 'a reason' }, chosen, steps).map(({ text }) => text);
  expect(texts).toEqual(warning ? [expect.stringMatching(warning)] : []);
});
