import { describe, expect, test } from 'vitest';
import type { Study } from '../../../src/study/dataset.ts';
import type { ParameterValues } from '../../../src/analysis/base/parameters.ts';
import { numbersOf, textsOf } from '../../../src/analysis/results/result.ts';
import { formatP } from '../../../src/common/wording.ts';
import { openResult } from '../../support/results.ts';
import { analyse, rowsOf, studyOf, type Choice } from '../../support/study.ts';
import { awkwardStudy, bAgainstA, noise, twoGroups } from './studies.ts';

async function behind(study: Study, id: string, choice: Choice) {
  const { output, explain, plot } = await openResult(study, id, choice);
  const [table] = output.tables;
  return {
    table,
    plot,
    explain: (symbol: string) => explain(table.id, textsOf(table, 'symbol').indexOf(symbol), 'p'),
  };
}

describe('refusals name the cause', () => {
  test.each<[Record<string, (string | number)[]>, ParameterValues, RegExp]>([
    [{ Group: ['A', 'B', 'B', 'B', 'B', 'B'] }, {}, /“A” has 1 sample/],
    [{ Sex: ['F', '', '', 'F', 'M', 'M'] }, { adjust: 'Sex' }, /“A” has 1 sample with a value in “Sex”/],
    [{ Batch: [1, 1, 1, 2, 2, 3] }, { adjust: 'Batch' }, /“Batch” is confounded with the groups/],
    [{ Batch: [1, 1, 1, 1, 1, 1] }, { adjust: 'Batch' }, /“Batch” is “1” in every sample/],
    [
      { Age: [30.5, 40, 50, 30.5, 40, 50] },
      { adjust: 'Age', paired: true },
      /“Age” is confounded with the subjects/,
    ],
    [{ Cage: [1, 2, 3, 3, 4, 5] }, { adjust: 'Cage' }, /“Cage” in the model, 6 samples are too few/],
    [{ Batch: [1, 2, 1, 2, 1, 2] }, { adjust: 'Batch', test: 'welch' }, /cannot adjust for “Batch”/],
    [{ Sex: ['F', 'M', 'F', 'M', 'F', 'M'] }, { adjust: 'Sex', adjustAs: 'slope' }, /“F” is not a number/],
    [
      { Subject_title: ['x', 'x', 'y', 'x', 'y', 'z'] },
      { paired: true },
      /“x” is twice in the group “A” \(S1 and S2\)/,
    ],
    [{ Subject_title: ['a', 'b', 'c', 'd', 'e', 'f'] }, { paired: true }, /No subject has a sample in both/],
  ])('%j %j', async (metadata, parameters, message) => {
    await expect(analyse(twoGroups(noise(5, 6), metadata), 'compare', bAgainstA(parameters))).rejects.toThrow(
      message,
    );
  });

  test('a negative count', async () => {
    const study = twoGroups({ X: [30, 40, 50, 60], Y: [20, 20, -1, 20] }, {}, 'counts');
    await expect(analyse(study, 'compare', bAgainstA())).rejects.toThrow(/Y in sample S3 is negative/);
  });
});

test('each symbol that cannot be tested says why', async () => {
  const rows = rowsOf(
    (await analyse(awkwardStudy('3-3'), 'compare', bAgainstA({ test: 'welch' }))).tables[0],
  );
  expect(Object.fromEntries(rows.map(({ symbol, reason }) => [symbol, reason]))).toMatchObject({
    normal: '',
    constant: 'All values are equal',
    step: 'No variation within the groups',
    one_in_b: 'Fewer than 2 values in a group',
  });
});

test('Hedges’ g has the exact small-sample factor', async () => {
  // The SD is 1 and the difference 3. For 4 degrees of freedom the factor is Γ(2) / (√2 Γ(1.5)) = √(2/π).
  const [row] = rowsOf(
    (await analyse(twoGroups({ X: [1, 2, 3, 4, 5, 6] }), 'compare', bAgainstA())).tables[0],
  );
  expect(row.hedges_g).toBeCloseTo(3 * Math.sqrt(2 / Math.PI), 12);
});

const shifted = twoGroups(
  Object.fromEntries(
    Object.entries(noise(100, 16)).map(([symbol, values], row) => [
      symbol,
      values.map((value, sample) => value + (sample < 8 ? 0 : row / 50)),
    ]),
  ),
);

test.each(['bh', 'bonferroni', 'none'])(
  'the volcano’s line parts the hits from the rest (%s)',
  async (correct) => {
    const { figures, hits, tables } = await analyse(shifted, 'compare', bAgainstA({ correct }));
    const [volcano, top] = figures;
    if (volcano.kind !== 'scatter' || top.kind !== 'grouped') throw new Error('wrong kinds of figure');
    expect(volcano.xLabel).toContain('B against A');
    expect(volcano.names.filter((_, row) => volcano.y[row] > volcano.guides![0].value)).toEqual(hits?.all);
    const best = rowsOf(tables[0])
      .filter(({ p }) => Number(p) < 0.05)
      .sort((first, second) => Number(first.p) - Number(second.p));
    expect(best.length).toBeGreaterThan(10);
    expect(top.panels.map(({ symbol }) => symbol)).toEqual(best.slice(0, 10).map(({ symbol }) => symbol));
  },
);

describe('explaining a p-value', () => {
  test('gives the checks in order, then the test and the correction', async () => {
    const { explain } = await behind(
      twoGroups({ X: [1, 2, 3, NaN, 4, 5, 6, 7] }),
      'compare',
      bAgainstA({ test: 'auto' }),
    );
    const { values, leftOut, steps } = await explain('X');
    expect(values[0]).toEqual({ name: 'A', samples: ['S1', 'S2', 'S3'], values: [1, 2, 3] });
    expect(leftOut).toEqual([{ sample: 'S4', reason: 'no value' }]);
    expect(steps.map(({ title }) => title)).toEqual([
      'Normality of A',
      'Normality of B',
      'Equal variances',
      'Student’s t-test',
      'Correction for many tests',
    ]);
  });

  test('keeps pairs together, and names those that broke', async () => {
    const study = twoGroups(
      { X: [1, 2, 3, NaN, 9, 7, 8, 5, 6, 7] },
      { Subject_title: ['a', 'b', 'c', 'd', 'e', 'd', 'c', 'b', 'a', 'f'] },
    );
    const { values, leftOut } = await (
      await behind(study, 'compare', bAgainstA({ paired: true }))
    ).explain('X');
    expect(values.map((side) => side.values)).toEqual([
      [1, 2, 3],
      [6, 5, 8],
    ]);
    expect(leftOut.map(({ sample, reason }) => `${sample}: ${reason}`)).toEqual([
      'S4: no value',
      'S6: its partner has no value',
      'S5: no partner in the other group',
      'S10: no partner in the other group',
    ]);
  });

  test.each<[string, string, Choice]>([
    ['compare', '8-11', bAgainstA()],
    ['compare', '2-3', bAgainstA({ paired: true })],
    ['compare', '8-11', bAgainstA({ adjust: 'Site' }, 'linear')],
    ['most-changed', 'counts-3-3', bAgainstA()],
    ['housekeeping', '8-11', bAgainstA({ mostChange: 0.3 })],
    ['one-sample', '8-11', { parameters: { reference: 3 } }],
  ])('quotes the table’s own numbers: %s of %s', async (id, name, choice) => {
    const { table, explain, plot } = await behind(awkwardStudy(name), id, choice);
    for (const { symbol, p, p_adj: adjusted, reason } of rowsOf(table)) {
      const text = (await explain(String(symbol))).steps.map((step) => step.text).join(' ');
      expect(text).not.toMatch(/NaN|undefined|= [.,:]/);
      if (Number.isNaN(p)) expect(text).toContain(reason);
      else for (const value of [p, adjusted]) expect(text).toContain(formatP(Number(value)));
      const figure = await plot(String(symbol));
      if (figure.kind !== 'grouped') throw new Error('not a box plot');
      if (id !== 'one-sample')
        expect(figure.panels[0].brackets.map((bracket) => bracket.p)).toEqual(
          Number.isNaN(p) ? [] : [adjusted],
        );
    }
  });
});

describe('views of the comparison', () => {
  const around = (a: number, b: number, spread = 0.3): number[] => [
    a - spread,
    a,
    a + spread,
    b - spread,
    b,
    b + spread,
  ];
  const study = twoGroups({
    up: around(5, 8),
    exactlyTwofold: around(7.2, 8.2, 0.05),
    slight: around(5, 5.5, 0.01),
    noisy: around(5, 9, 4),
    down: around(9, 7),
    steady: around(5, 5.001, 0.2),
    lessSteady: around(5, 5, 0.6),
    flat: around(5, 5, 0.01),
  });

  test('the volcano needs both size and significance, and a change at the limit counts', async () => {
    expect((await analyse(study, 'volcano', bAgainstA())).hits).toMatchObject({
      up: ['up', 'exactlyTwofold'],
      down: ['down'],
    });
  });

  test('most changed ranks rises and falls apart, and warns of noise', async () => {
    const { tables, notes } = await analyse(study, 'most-changed', bAgainstA({ count: 2 }));
    expect(textsOf(tables[0], 'symbol')).toEqual(['noisy', 'up', 'down']);
    expect([...numbersOf(tables[0], 'rank')]).toEqual([1, 2, 1]);
    const offered = await analyse(
      study,
      'most-changed',
      bAgainstA({ count: 2, ...notes[0].choices?.[0].action.parameters }),
    );
    expect(offered.hits?.up).toEqual(['up', 'exactlyTwofold']);
  });

  test('housekeeping drops flat symbols, and puts the steadiest first', async () => {
    expect(textsOf((await analyse(study, 'housekeeping', bAgainstA())).tables[0], 'symbol')).toEqual([
      'steady',
      'lessSteady',
    ]);
  });

  test('when none passes, the nearest are shown but are not hits', async () => {
    const { tables, hits } = await analyse(study, 'housekeeping', bAgainstA({ leastSd: 1 }));
    expect(rowsOf(tables[0])[0]).toMatchObject({ symbol: 'lessSteady', passes: 'no' });
    expect(hits?.all).toEqual([]);
  });

  test.each(['compare', 'volcano', 'most-changed', 'housekeeping'])(
    '%s copes when nothing can be tested',
    async (id) => {
      const { summary, hits } = await analyse(twoGroups({ X: [1, 1, 1, 1] }), id, bAgainstA());
      expect(summary).toMatch(/^No symbol/);
      expect(hits?.all).toEqual([]);
    },
  );
});

test('one group whose mean equals the reference goes the way of its ranks, which leave zeros out', async () => {
  // wilcox.test(d, alternative = "greater") gives V = 210 and p below 0.001.
  const d = [...new Array<number>(20).fill(1), -20, ...new Array<number>(10).fill(0)];
  const study = studyOf({ UP: d.map((value) => 3 + value), DOWN: d.map((value) => 3 - value) });
  const { hits } = await analyse(study, 'one-sample', { parameters: { reference: 3 } });
  expect(hits).toMatchObject({ up: ['UP'], down: ['DOWN'] });
});

test('where the means are equal, the direction is that of the pairs that differ', async () => {
  // wilcox.test(d, alternative = "greater") gives V = 465 and p = 0.000141916328275.
  const d = [...Array<number>(30).fill(1), -10, -10, -10, ...Array<number>(20).fill(0)];
  const before = d.map(() => 20);
  const study = twoGroups({
    rises: [...before, ...d.map((change) => 20 + change)],
    falls: [...before, ...d.map((change) => 20 - change)],
  });
  const { tables, hits } = await analyse(study, 'compare', bAgainstA({ paired: true }));
  expect(rowsOf(tables[0])[0]).toMatchObject({ test: 'wilcoxon', statistic: 465, difference: 0 });
  expect(hits).toMatchObject({ up: ['rises'], down: ['falls'] });
});

test('the legend of the top symbols gives the n that missing values leave', async () => {
  const study = twoGroups({ X: [1, 2, NaN, 1.5, 8, 9, 8.5, 9.5], Y: [1, 2, 3, 1.5, 8, 9, 8.5, 9.5] });
  const { figures } = await analyse(study, 'compare', bAgainstA());
  expect(figures.find(({ id }) => id === 'top')?.legend).toContain(
    'Missing values leave n = 3 in A, 4 in B for X.',
  );
});
