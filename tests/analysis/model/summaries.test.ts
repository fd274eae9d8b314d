import { describe, expect, test } from 'vitest';
import { runAnalysis } from '../../../src/analysis/analyses/run-analysis.ts';
import type { ParameterValues } from '../../../src/analysis/base/parameters.ts';
import type { ScatterFigure } from '../../../src/analysis/results/figure.ts';
import { numbersOf, type Output } from '../../../src/analysis/results/result.ts';
import { inlineCompute } from '../../../src/common/compute.ts';
import { rowOf } from '../../../src/study/dataset.ts';
import { analyse, requestOf, rowsOf, studyOf } from '../../support/study.ts';
import { PLOTS, requestFor, simulate } from './studies.ts';

describe('with technical replicates', () => {
  const study = studyOf(
    { X: [1, 3, 4, NaN, 5, 7, 10, 10, 20, NaN], Y: [1, 1, NaN, NaN, 1, 1, 1, 1, 1, 1] },
    { Group: [...'AAAAAABBBB'], Mouse: [...'aabbccddee'] },
  );
  const design = { subject: 'Mouse', batches: [], covariates: [] };
  const run = (analysis: string, parameters: ParameterValues = {}, by?: string): Promise<Output> =>
    runAnalysis(study, { ...requestOf(study, analysis, { by, parameters }), design }, inlineCompute);

  test('a description is of the subjects’ means', async () => {
    const { tables, summary } = await run('describe', {}, 'Group');
    // The mice of A have 2, 4 and 6.
    expect(rowsOf(tables[0])[0]).toMatchObject({ n: 3, mean: 4, sd: 2, sem: 2 / Math.sqrt(3) });
    expect(summary).toBe('2 symbols in 5 subjects (A, n = 3; B, n = 2).');
    expect(rowsOf((await run('describe')).tables[0])[0]).toMatchObject({ n: 5, mean: 8.4 });
  });

  test('the note’s choice, and a request with no design, count every sample', async () => {
    const [{ choices }] = (await run('describe', {}, 'Group')).notes;
    const chosen = await run('describe', choices![0].action.parameters, 'Group');
    for (const { tables } of [chosen, await analyse(study, 'describe', { by: 'Group' })])
      expect(rowsOf(tables[0])[0]).toMatchObject({ n: 5, mean: 4 });
  });

  test('groups that overlap each count their own subjects', async () => {
    const request = requestOf(study, 'describe', { by: 'Group', levels: ['A'] });
    const groups = [
      ...request.groups,
      ...requestOf(study, 'describe', { by: 'Mouse', levels: ['a'] }).groups,
    ];
    const { tables } = await runAnalysis(study, { ...request, groups, design }, inlineCompute);
    expect([...numbersOf(tables[0], 'n')]).toEqual([3, 1, 2, 1]);
  });

  test('a symbol is usable in a share of the subjects, and each sample keeps its own count', async () => {
    const { tables } = await run('quantifiability', {}, 'Group');
    expect([...numbersOf(tables[0], 'usable_A')]).toEqual([3, 2]);
    expect(numbersOf(tables[0], 'percent')[1]).toBe(80);
    expect([...numbersOf(tables[1], 'usable')]).toEqual([2, 2, 1, 0, 2, 2, 2, 2, 2, 1]);
  });

  test('a chart counts subjects that have a value, with or without groups', async () => {
    const parameters = { symbols: 'Y', type: 'bar', test: 'none' };
    expect((await run('chart', parameters, 'Group')).summary).toContain('(A, n = 2; B, n = 2)');
    expect(rowsOf((await run('chart', parameters)).tables[0])[0]).toMatchObject({ n: 4 });
  });
});

test('a faint symbol that one group lacks by chance has no fold change, and is not drawn at 0', async () => {
  const plot = { ...PLOTS.switchedOff, symbols: 2000, limit: 9 };
  const study = simulate(plot);
  const { tables, figures } = await runAnalysis(study, requestFor(study, plot), inlineCompute);
  const faint = rowsOf(tables[0]).filter((row) => row.test === 'absence' && Number.isNaN(row.log2_fc));
  expect(faint.length).toBeGreaterThan(1);
  expect(faint.filter(({ p }) => Number(p) < 0.05)).toEqual([]);
  const { x, legend } = figures[0] as ScatterFigure;
  expect(x.filter((value) => value === 0)).toHaveLength(0);
  expect(legend).toContain(`${faint.length} symbols that one group lacks are too faint`);
});

test('where one sample lacks most symbols, PCA places the samples as the whole data would', async () => {
  const plot = { columns: { Group: 'A A A A B B B B' }, design: {}, symbols: 600 };
  const [whole, gappy] = [simulate(plot), simulate(plot)];
  const { matrix } = gappy.datasets[0];
  // Every symbol that changes has a gap.
  for (let row = 0; row < 560; row++) rowOf(matrix, row)[row < 30 || row >= 60 ? 0 : 5] = NaN;
  const first = async (study: typeof whole, parameters = {}): Promise<Float64Array> =>
    numbersOf((await analyse(study, 'pca', { parameters })).tables[0], 'PC1');
  const [truth, estimated, few] = [
    await first(whole),
    await first(gappy),
    await first(gappy, { gaps: 'leave-out' }),
  ];
  const cosine = (scores: Float64Array): number =>
    Math.abs(scores.reduce((sum, score, at) => sum + score * truth[at], 0)) /
    Math.hypot(...scores) /
    Math.hypot(...truth);
  expect(cosine(estimated)).toBeGreaterThan(0.98);
  expect(cosine(few)).toBeLessThan(0.8);
  const { notes } = await analyse(gappy, 'pca');
  expect(
    notes.flatMap(({ choices = [] }) => choices.flatMap(({ action }) => action.exclusions ?? [])),
  ).toMatchObject([{ sample: gappy.samples.ids[0] }]);
});
