import { describe, expect, test } from 'vitest';
import type { Scale, Study } from '../../src/study/dataset.ts';
import type { GroupedFigure, HeatMapFigure, PieFigure } from '../../src/analysis/results/figure.ts';
import type { ParameterValues } from '../../src/analysis/base/parameters.ts';
import { numbersOf } from '../../src/analysis/results/result.ts';
import { analyse, requestOf, rowsOf, studyOf } from '../support/study.ts';
import { openRequest, openResult } from '../support/results.ts';
import { awkwardStudy, countsStudy, linearStudy, visitsStudy } from './anova/studies.ts';

const byDose = (study: Study, parameters: ParameterValues) =>
  openResult(study, 'chart', { by: 'Dose', parameters });
const close = (values: number[]) =>
  values.map((value) => (Number.isNaN(value) ? NaN : expect.closeTo(value, 10)));

describe('the type', () => {
  test.each([
    [awkwardStudy, 'NULL0, NULL1, NULL2, NULL3', { mark: 'box' }],
    [awkwardStudy, 'NULL0, NULL1, NULL2, NULL3, NULL4', { kind: 'heat-map' }],
    [linearStudy, 'L1', { mark: 'column', errorBars: 'sd' }],
  ])('is chosen from the symbols, the scale and the groups (%#)', async (study, symbols, figure) => {
    expect((await byDose(study(), { symbols })).output.figures).toMatchObject([figure]);
  });

  test.each<[ParameterValues, RegExp]>([
    [{ symbols: '' }, /No symbol is chosen/],
    [{ symbols: 'EMPTY' }, /no values to draw for EMPTY/],
    [{ symbols: 'NULL*', type: 'pie' }, /up to 10 symbols, and the search finds 25/],
    [{ symbols: 'PLAIN, NO_B', type: 'pie' }, /NO_B has no mean in “Dose B”/],
    [{ symbols: 'PLAIN', type: 'scatter' }, /needs two symbols, not 1/],
    [{ symbols: 'PLAIN', type: 'scatter', against: 'Sex' }, /“M” in sample S1, which is not a number/],
    [{ symbols: '*', track: 'Subject_title' }, /22 different values/],
    [
      { symbols: 'PLAIN', values: 'ratio', relativeTo: 'baseline' },
      /No subject has a sample both in “Dose C”/,
    ],
    [{ symbols: 'PLAIN', values: 'ratio', relativeTo: 'symbols' }, /Name the reference symbols/],
    [
      { symbols: 'PLAIN', values: 'ratio', relativeTo: 'symbols', referenceSymbols: 'TIES, ACTB' },
      /has no ACTB/,
    ],
  ])('refuses %j', async (parameters, message) => {
    await expect(byDose(awkwardStudy(), parameters)).rejects.toThrow(message);
  });

  test('refuses too many rows to cluster, and says what would fit', async () => {
    const study = studyOf(
      Object.fromEntries(Array.from({ length: 10_001 }, (_, row) => [`G${row}`, [row, 1, 2]])),
    );
    await expect(analyse(study, 'chart', { parameters: { symbols: '*' } })).rejects.toMatchObject({
      code: 'too-large',
      details: { count: 10_001, most: 10_000 },
    });
    const { figures } = await analyse(study, 'chart', { parameters: { symbols: '*', cluster: 'columns' } });
    expect((figures[0] as HeatMapFigure).values).toHaveLength(30_003);
  });
});

test('lists the symbols that were not found', async () => {
  const { output } = await byDose(awkwardStudy(), { symbols: 'plain, NOPE, X*' });
  expect(output.notes).toContainEqual({ level: 'warning', text: 'Not found in the data: NOPE and X*.' });
});

describe('relative values', () => {
  const rows = { G: [2, 8, 16, 4, 6], R1: [1, 2, 4, 1, NaN], R2: [4, 2, 4, 16, 1] };
  const metadata = {
    Visit: ['Pre', 'Pre', 'Post', 'Post', 'Post'],
    Subject_title: ['P', 'Q', 'Q', 'P', 'R'],
  };
  const drawn = async (
    scale: Scale,
    parameters: ParameterValues,
    linear: Record<string, number[]> = rows,
  ) => {
    const values = Object.entries(linear).map(([name, row]) => [
      name,
      scale === 'log2' ? row.map(Math.log2) : row,
    ]);
    const study = studyOf(Object.fromEntries(values), metadata, scale);
    const { tableOf, output } = await openResult(study, 'chart', {
      by: 'Visit',
      parameters: { symbols: 'G', ...parameters },
    });
    const row = Object.values(rowsOf(tableOf('values'))[0]).slice(1);
    const { cells } = (output.figures[0] as GroupedFigure).panels[0];
    expect(cells.flatMap((cell) => cell.values)).toEqual(row.filter((value) => !Number.isNaN(value)));
    return row;
  };

  test('to a group use its mean on the scale of the data', async () => {
    expect(await drawn('linear', { values: 'ratio' })).toEqual(close([0.4, 1.6, 3.2, 0.8, 1.2]));
    expect(await drawn('log2', { values: 'ratio' })).toEqual(close([0.5, 2, 4, 1, 1.5]));
  });

  test.each(['linear', 'log2'] as const)(
    'to the baseline and to symbols are the same from %s values',
    async (scale) => {
      expect(await drawn(scale, { values: 'percent', relativeTo: 'baseline' })).toEqual(
        close([100, 100, 200, 200, NaN]),
      );
      expect(
        await drawn(scale, { values: 'log2-ratio', relativeTo: 'symbols', referenceSymbols: 'R?' }),
      ).toEqual(close([0, 2, 2, 0, NaN]));
    },
  );

  test('are empty where the reference is not positive', async () => {
    const parameters = { values: 'ratio', relativeTo: 'baseline' };
    expect(await drawn('linear', parameters, { G: [0, 2, -1, 4, 6] })).toEqual([NaN, 1, -0.5, NaN, NaN]);
  });

  test('have a mean of exactly 0 in the reference group, as log ratios', async () => {
    const { tableOf } = await byDose(awkwardStudy(), {
      symbols: 'NULL*',
      type: 'box',
      values: 'log2-ratio',
      reference: 'Dose A',
    });
    const reference = rowsOf(tableOf('summary')).filter(({ group }) => group === 'Dose A');
    expect(reference.map(({ mean }) => mean)).toEqual(Array(25).fill(0));
  });

  test('of counts are free of sequencing depth', async () => {
    const { tableOf } = await byDose(countsStudy(), {
      symbols: 'G2?',
      type: 'box',
      values: 'log2-ratio',
      reference: 'Dose A',
    });
    const deep = rowsOf(tableOf('summary')).filter(({ group }) => group === 'Dose C');
    expect(Math.abs(deep.reduce((sum, { mean }) => sum + Number(mean), 0) / deep.length)).toBeLessThan(0.2);
  });
});

test('draws a gene that the filter of counts would drop, with a warning', async () => {
  const { output, tableOf } = await byDose(countsStudy(), { symbols: 'G90' });
  expect([...numbersOf(tableOf('summary'), 'n')]).toEqual([8, 6, 5, 3]);
  expect(output.notes).toContainEqual({
    level: 'warning',
    text: expect.stringMatching(/^G90 had few reads/),
  });
});

describe('tests', () => {
  test('of each pair are the comparison’s of that name, adjusted over the chart', async () => {
    const choice = { by: 'Dose', levels: ['Dose A', 'Dose C'] };
    const [compared] = (await analyse(linearStudy(), 'compare', { ...choice, parameters: { test: 'auto' } }))
      .tables;
    const { output, tableOf } = await openResult(linearStudy(), 'chart', {
      ...choice,
      parameters: { symbols: '*', type: 'bar', test: 'auto' },
    });
    for (const key of ['p', 'p_adj'])
      expect(numbersOf(tableOf('tests'), key)).toEqual(numbersOf(compared, key));
    const { panels, bracketsShow } = output.figures[0] as GroupedFigure;
    expect(panels.map(({ brackets }) => brackets[0].p)).toEqual([...numbersOf(compared, 'p_adj')]);
    expect(bracketsShow).toBe('Benjamini-Hochberg adjusted p');
  });

  test('name their correction in the methods', async () => {
    const { output } = await byDose(awkwardStudy(), {
      symbols: 'PLAIN',
      test: 'auto',
      correct: 'bonferroni',
    });
    expect(output.methods).toContain('adjusted by the Bonferroni method');
  });

  test('do not change when values are shown relative to a group', async () => {
    const run = async (values: string) =>
      (await byDose(awkwardStudy(), { symbols: 'PLAIN, GAPS', values })).tableOf('tests');
    expect(await run('percent')).toEqual(await run('absolute'));
  });

  test('are paired when values are relative to the baseline', async () => {
    const parameters = { symbols: 'IL6', values: 'ratio', relativeTo: 'baseline', test: 'student' };
    const result = await openResult(visitsStudy(), 'chart', { by: 'Visit', parameters });
    expect(rowsOf(result.tableOf('tests')).map((row) => row.test)).toEqual([
      'paired-t',
      'paired-t',
      'paired-t',
    ]);
    const { values, leftOut } = await result.explain('tests', 0, 'p');
    expect(values.map((side) => side.values.length)).toEqual([6, 6]);
    expect(leftOut).toHaveLength(3);
  });

  test('are skipped if automatic, and refused if chosen, between groups that overlap', async () => {
    const study = awkwardStudy();
    const groups = ['Dose', 'Sex'].map((by) => requestOf(study, 'chart', { by }).groups[0]);
    const run = (chosen: string) =>
      openRequest(study, {
        ...requestOf(study, 'chart', { parameters: { symbols: 'PLAIN', test: chosen } }),
        groups,
      });
    const { output } = await run('auto');
    expect(output.tables.map(({ id }) => id)).toEqual(['summary', 'values']);
    expect(output.notes[0].text).toMatch(/^The groups share .* No test was made\.$/);
    await expect(run('welch')).rejects.toMatchObject({ details: { question: { code: 'groups-overlap' } } });
  });
});

test('a pie shows shares of linear values, never of logarithms', async () => {
  const study = studyOf({ A: [1, 1], B: [3, 3] });
  const { figures, tables } = await analyse(study, 'chart', { parameters: { symbols: '*', type: 'pie' } });
  expect((figures[0] as PieFigure).pies[0].values).toEqual([2, 8]);
  expect([...numbersOf(tables[0], 'share')]).toEqual([20, 80]);
});

test('a pie of log2 ratios calls its values ratios, which they are again', async () => {
  const study = studyOf({ A: [1, 4], B: [3, 3] }, { Dose: ['Low', 'High'] });
  const { tables } = (await byDose(study, { symbols: '*', type: 'pie', values: 'log2-ratio' })).output;
  expect(tables[1].title).toBe('Ratio to Low');
  expect([...numbersOf(tables[1], 'S2')]).toEqual([8, 1]);
});

test.each([
  ['absolute', 'A (log2)'],
  ['ratio', 'A (ratio to Low (1 mg))'],
])('a scatter plot of %s values has the unit on its axis', async (values, xLabel) => {
  const study = studyOf({ A: [1, 4], B: [3, 3] }, { Dose: ['Low (1 mg)', 'High'] });
  const { figures } = (await byDose(study, { symbols: '*', type: 'scatter', values })).output;
  expect(figures).toMatchObject([{ xLabel }]);
});

describe('a heat map', () => {
  const study = studyOf(
    { UP: [1, 3, 2], FLAT: [5, 5, NaN], ALSO_UP: [10, 50, 30] },
    { Dose: [...'ABA'], Sex: ['F', '', 'M'], Age: [30, 40, 50] },
  );
  const draw = async (parameters: ParameterValues) =>
    (await byDose(study, { symbols: '*', type: 'heat-map', ...parameters })).output
      .figures[0] as HeatMapFigure;

  test('keeps values and tracks with their samples, group by group', async () => {
    const { columns, rows, values, tracks } = await draw({
      cluster: 'rows',
      track: 'Sex',
      secondTrack: 'Age',
    });
    expect(columns).toEqual({ are: 'sample', names: ['S1', 'S3', 'S2'], tree: undefined });
    expect([...values]).toEqual([-1, 0, 1, 0, NaN, 0, -1, 0, 1]);
    expect(tracks).toMatchObject([
      { levelOf: [0, 0, 1] },
      { levelOf: [0, 1, -1] },
      { numbers: [30, 50, 40] },
    ]);
    expect([rows.tree!.left[0], rows.tree!.right[0], rows.tree!.height[0]]).toEqual([0, 2, 0]);
  });

  test('of group means scales the samples first', async () => {
    expect([...(await draw({ columns: 'groups' })).values]).toEqual([-0.5, 1, 0, 0, -0.5, 1]);
  });

  test('shows relative values as they are', async () => {
    expect(await draw({ values: 'log2-ratio' })).toMatchObject({
      valueLabel: 'Log2 ratio to A',
      colours: 'diverging',
    });
  });
});
