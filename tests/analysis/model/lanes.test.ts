import { expect, test } from 'vitest';
import { weighValues } from '../../../src/analysis/shared/model/kernels.ts';
import { LaneRows } from '../../../src/analysis/shared/model/lane-rows.ts';
import { plainLog, rowReader } from '../../../src/analysis/prepare/read-rows.ts';
import { mean } from '../../../src/analysis/stats/descriptives.ts';
import { indexedCurve } from '../../../src/analysis/stats/lowess.ts';
import { Contrasts } from '../../../src/analysis/stats/model/contrasts.ts';
import { LANES } from '../../../src/analysis/stats/model/lane-model.ts';
import { LinearModel, type Design } from '../../../src/analysis/stats/model/linear-model.ts';
import { seededUniform } from '../../../src/analysis/stats/random.ts';
import { createMatrix } from '../../../src/study/dataset.ts';

function setting(seed: number, samples: number, perBlock: number, terms: number) {
  const uniform = seededUniform(seed);
  const draw = (length: number, scale = 1) => Float64Array.from({ length }, () => scale * uniform());
  const matrix = createMatrix(LANES, samples);
  // The rows lie below, along and above the trend.
  matrix.values.set(draw(LANES * samples).map((value, at) => value + 2 * Math.floor(at / samples)));
  const design: Design = {
    blockOf: Int32Array.from({ length: samples }, (_, sample) => sample % Math.ceil(samples / perBlock)),
    columns: Array.from({ length: terms }, (_, term) => draw(samples, 10 ** term)),
  };
  const trend = indexedCurve({
    x: draw(30, 10)
      .map((x) => x + 3)
      .sort(),
    y: draw(30).map((y) => y + 0.2),
  });
  const input = { source: { matrix }, columns: Int32Array.from(design.blockOf.keys()), design };
  return { input, voom: { trend, logMillions: draw(samples) }, groupWeights: draw(samples) };
}

const SHAPES = [
  [6, 6, 1],
  [21, 2, 4],
  [40, 3, 7],
  [4, 2, 2],
  [900, 1.1, 60],
];

test.each(SHAPES.flatMap((shape) => ['voom', 'shared', 'logged'].map((kind) => [...shape, kind] as const)))(
  'lanes give the digits of the linear model: %i samples in blocks of %i, %i terms, %s',
  (...all) => {
    const [samples, perBlock, terms, kind] = all as [number, number, number, string];
    const { input, groupWeights, ...rest } = setting(samples, samples, perBlock, terms);
    const voom = kind === 'voom' ? rest.voom : undefined;
    const source = { ...input.source, transform: kind === 'logged' ? plainLog(input.columns) : undefined };
    // The third adds nothing to the first two.
    const asked = terms > 1 ? [[1], [0, 1], [1, -1]] : [[1]];
    const lanes = LaneRows.of({ ...input, source, voom, groupWeights, contrasts: asked })!;
    for (let row = 0; row < LANES; row++) lanes.add(row);
    expect(lanes.fit()).toBe(LANES);
    const { isFullRank, variances, df, estimates, unscaledVariances, jointSquares, jointDf } = lanes.model;
    for (let row = 0; row < LANES; row++) {
      const values = rowReader(source)(row);
      const model = new LinearModel(input.design);
      const weights = new Float64Array(samples);
      weighValues(values, weights, model, voom);
      const variance = model.weigh(weights.map((weight, unit) => weight * groupWeights[unit])).fit(values);
      const contrasts = new Contrasts(model, asked).span();
      expect([isFullRank[row], variances[row], df]).toEqual([1, variance, model.df]);
      expect(lanes.meansOfValues()[row]).toBe(mean(values));
      expect([jointSquares[row], jointDf[row]]).toEqual([contrasts.jointSquares(), Math.min(terms, 2)]);
      expect(
        asked.map((_, at) => [estimates[at * LANES + row], unscaledVariances[at * LANES + row]]),
      ).toEqual(asked.map((_, at) => [contrasts.estimate(at), contrasts.unscaledVariances[at]]));
    }
  },
);

test('a missing value, and a column that depends on the others, are left to the linear model', () => {
  const { input, voom } = setting(1, 12, 2, 2);
  const { columns } = input.design;
  const twice = { ...input.design, columns: [...columns, columns[0]] };
  expect(LaneRows.of({ ...input, design: twice, contrasts: [[1]] })).toBeUndefined();

  input.source.matrix.values[5] = NaN;
  // Only the first sample tells the two columns apart, and it has next to no weight.
  columns[1] = columns[0].with(0, 5);
  const lanes = LaneRows.of({ ...input, voom, groupWeights: new Float64Array(12).fill(1).with(0, 1e-20) })!;
  expect([lanes.add(0), lanes.add(1), lanes.fit()]).toEqual([false, true, 1]);
  expect(lanes.model.isFullRank[0]).toBe(0);
});

test('a column that the blocks imply is dropped, with the digits of the linear model', () => {
  const { input, voom } = setting(2, 12, 2, 2);
  const { blockOf, columns } = input.design;
  const design = {
    blockOf,
    columns: columns.toSpliced(
      1,
      0,
      Float64Array.from(blockOf, (at) => at % 2),
    ),
  };
  const asked = [[0, 0, 1], [1]];
  const lanes = LaneRows.of({ ...input, design, voom, contrasts: asked, tested: 1 })!;
  lanes.add(3);
  lanes.fit();
  const [values, weights] = [rowReader(input.source)(3), new Float64Array(12)];
  const model = new LinearModel(design);
  weighValues(values, weights, model, voom);
  const variance = model.weigh(weights).fit(values);
  const contrasts = new Contrasts(model, asked, 1).span();
  const { variances, df, estimates, jointSquares, jointDf } = lanes.model;
  expect([variances[0], df, jointDf[0], jointSquares[0]]).toEqual([variance, 4, 1, contrasts.jointSquares()]);
  expect([estimates[0], estimates[LANES]]).toEqual([contrasts.estimate(0), contrasts.estimate(1)]);
});

test('all pairs of many terms span no more than the terms', () => {
  const { input } = setting(3, 40, 40, 12);
  const columns = input.design.columns.map((column) => column.map((value) => value / Math.max(...column)));
  const pairs = columns.flatMap((_, first) =>
    [...columns.keys()]
      .slice(0, first)
      .map((second) => [...columns.keys()].map((at) => Number(at === first) - Number(at === second))),
  );
  const design = { ...input.design, columns };
  const lanes = LaneRows.of({ ...input, design, contrasts: pairs })!;
  lanes.add(0);
  lanes.fit();
  const model = new LinearModel(design);
  model.fit(rowReader(input.source)(0));
  const contrasts = new Contrasts(model, pairs).span();
  expect([lanes.model.jointDf[0], lanes.model.jointSquares[0]]).toEqual([11, contrasts.jointSquares()]);
  expect(lanes.model.estimates[65 * LANES]).toBe(contrasts.estimate(65));
});

test('a value with no logarithm is left to the linear model', () => {
  const { input } = setting(1, 12, 2, 2);
  input.source.matrix.values[5] = 0;
  const lanes = LaneRows.of({ ...input, source: { ...input.source, transform: plainLog(input.columns) } })!;
  expect([lanes.add(0), lanes.add(1)]).toEqual([false, true]);
});
