import { describe, expect, test } from 'vitest';
import type { Study } from '../../../src/study/dataset.ts';
import type { ParameterValues } from '../../../src/analysis/base/parameters.ts';
import { analyse, rowsOf } from '../../support/study.ts';
import { awkwardStudy, bAgainstA, noise, twoGroups } from '../two-groups/studies.ts';
import { intensityStudy } from './studies.ts';

const independent = (rows: Record<string, number[]>, metadata = {}) =>
  twoGroups(rows, { Subject_title: [...rows.G0.keys()], ...metadata });

async function warningsOf(study: Study, parameters: ParameterValues = {}, analysis = 'compare') {
  return (await analyse(study, analysis, bAgainstA(parameters))).notes.filter(
    ({ level }) => level === 'warning',
  );
}

function changed(
  rows: Record<string, number[]>,
  change: (value: number, sample: number, row: number) => number,
) {
  return Object.fromEntries(
    Object.entries(rows).map(([symbol, values], row) => [
      symbol,
      values.map((value, sample) => change(value, sample, row)),
    ]),
  );
}

const says = (text: RegExp, offered?: ParameterValues) => [
  expect.objectContaining({
    text: expect.stringMatching(text) as string,
    ...(offered && { choices: [expect.objectContaining({ action: { parameters: offered } }) as object] }),
  }),
];

describe('outlying samples', () => {
  const different = changed(
    noise(200, 12),
    (value, sample, row) => value + (sample < 6 ? 0 : 3 * Math.sin(row)),
  );

  test('sound studies raise no alarm, however much their groups differ', async () => {
    expect(await warningsOf(independent(different))).toEqual([]);
    for (let seed = 1; seed <= 40; seed++)
      expect(
        await warningsOf(independent(noise(60, 6 + 2 * (seed % 5), seed)), { test: 'moderated' }),
      ).toEqual([]);
  });

  test('a noisy sample and a swapped pair are named', async () => {
    const noisy = changed(
      different,
      (value, sample, row) => value + (sample === 2 ? 2 * Math.cos(7 * row) : 0),
    );
    expect(await warningsOf(independent(noisy))).toEqual(says(/One sample .* S3 /));
    expect(await warningsOf(independent(different, { Group: [...'BAAAAAABBBBB'] }))).toEqual(
      says(/2 samples .* S[17] .* S[17] /),
    );
  });

  test('a sample with few values is named', async () => {
    const sparse = changed(different, (value, sample, row) => (sample === 4 && row > 10 ? NaN : value));
    expect(await warningsOf(independent(sparse))).toEqual(says(/seen in S5,/));
  });

  test('a deeper library is not an outlier', async () => {
    const study = awkwardStudy('counts-12-13');
    const { values, columns } = study.datasets[0].matrix;
    for (let at = 0; at < values.length; at += columns) values[at] *= 20;
    expect(await warningsOf(study, { paired: true })).not.toContainEqual(says(/further/)[0]);
  });
});

describe('batches', () => {
  const rows = noise(30, 20);
  const withColumn = (name: string, levels: string) => independent(rows, { [name]: [...levels] });

  test.each(['Batch', 'seq_run', 'PlateID', 'Scan date'])(
    '%s confounded with the groups is named',
    async (name) => {
      expect(await warningsOf(withColumn(name, '11111222223333344444'))).toEqual(
        says(new RegExp(`^${name} is confounded`)),
      );
    },
  );

  test('uneven batches come with an offer, and adjusting ends the warning', async () => {
    const study = withColumn('Batch', '11111111121222222222');
    expect(await warningsOf(study)).toEqual(
      says(/unevenly over Batch/, { adjust: 'Batch', test: 'moderated' }),
    );
    expect(await warningsOf(study, { adjust: 'Batch' })).toEqual([]);
  });

  test.each([
    ['Batch', '12121212121212121212'],
    ['Platelets', '11111111112222222222'],
    ['Run', 'abcdefghijklmnopqrst'],
  ])('%s as %s is no fault', async (name, levels) =>
    expect(await warningsOf(withColumn(name, levels))).toEqual([]),
  );
});

test('repeated subjects are noticed, across groups and within one', async () => {
  const rows = noise(30, 12);
  expect(await warningsOf(twoGroups(rows))).toEqual(
    says(/6 subjects .* more than one group/, { paired: true }),
  );
  expect(await warningsOf(twoGroups(rows), { paired: true })).toEqual([]);
  expect(await warningsOf(twoGroups(rows, { Subject_title: [...'aabbccdefghi'] }), {}, 'anova')).toEqual(
    says(/3 subjects \(a, b and c\) have several samples/),
  );
});

test('groups too small for the chosen test are noticed', async () => {
  expect(await warningsOf(independent(noise(1, 6)), { test: 'mann-whitney' })).toEqual(
    says(/3 against 3 .* below 0.1, so it can find nothing/),
  );
  expect(await warningsOf(independent(noise(1, 8)), { test: 'mann-whitney' })).toEqual([]);
  expect(
    await warningsOf(independent(noise(100, 8)), { test: 'mann-whitney', correct: 'bonferroni' }),
  ).toEqual(says(/none can be significant/));
  expect(await warningsOf(twoGroups(noise(1, 10)), { test: 'auto', paired: true })).toEqual(
    says(/5 pairs.* below 0.063/),
  );
  expect(await warningsOf(independent(noise(1, 4)), { test: 'student' })).toEqual(
    says(/A \(n = 2\) and B \(n = 2\) are too small/),
  );
});

test('the quality check shows the data before and after, and what fits their kind', async () => {
  const figuresOf = async (study: Study) => (await analyse(study, 'quality')).figures.map(({ id }) => id);
  expect(await figuresOf(independent(noise(30, 6)))).toEqual(['before', 'correlation', 'pca']);
  expect(await figuresOf(awkwardStudy('counts-3-3'))).toEqual([
    'after',
    'before',
    'totals',
    'missing',
    'completeness',
    'correlation',
    'pca',
  ]);

  const { tables, figures } = await analyse(intensityStudy(), 'quality', {
    preparation: { log2: true, normalise: 'median' },
  });
  const samples = rowsOf(tables[0]);
  expect(new Set(samples.map((sample) => sample.median_before)).size).toBe(12);
  for (const sample of samples) expect(sample.median_after).toBeCloseTo(Number(samples[0].median_after), 8);
  if (figures[0].kind !== 'scatter') throw new Error('no densities');
  for (const { points } of figures[0].curves!)
    expect(points.reduce((area, [, y]) => area + y * (points[1][0] - points[0][0]), 0)).toBeCloseTo(1, 1);
});

test('the warning about small groups does not deny what ties can give', async () => {
  // wilcox.test(c(2, 2, 2), c(1, 1, 1)) gives p = 0.04685418.
  const study = independent({ G0: [1, 1, 1, 2, 2, 2] });
  for (const test of ['auto', 'mann-whitney']) {
    const { tables, notes } = await analyse(study, 'compare', bAgainstA({ test }));
    expect(rowsOf(tables[0])[0].p).toBeCloseTo(0.04685418, 8);
    expect(notes.at(-1)?.text).toMatch(/below 0.1, so .* Tied values get an approximate p/);
  }
});
