import { expect, test } from 'vitest';
import type { Output } from '../../../src/analysis/results/result.ts';
import { analyse, rowsOf } from '../../support/study.ts';
import { followed, sheetOf } from '../bench/studies.ts';
import { randomSource } from '../../support/random.ts';
import { noisyNormals, noisyStrain } from './diverging.ts';
import { fewPairs, noisyControls, noisyMice, noisyTopDose, wideAndSkewed } from './noisy-few.ts';

const COUNT = 3000;

function rateIn({ tables: [table] }: Output, key: string): number {
  const ps = rowsOf(table).map((row) => Number(row[key]));
  expect(ps.filter((p) => p >= 0)).toHaveLength(COUNT);
  return ps.filter((p) => p < 0.05).length / COUNT;
}

const [byArm, plain] = [
  { factor: 'Day', compare: 'none' },
  { factor: 'Sex', compare: 'none' },
];

test.each([
  ['compare', 'in batches', noisyControls([5, 15], COUNT), {}, 'variances', 'p'],
  ['compare', 'with a few pairs', fewPairs(COUNT, 2.5), {}, 'variances', 'p'],
  ['compare', 'of counts over time', noisyStrain(COUNT, 'counts'), { differsBy: 'Day' }, 'variances', 'p'],
  ['compare', 'of intensities over time', noisyStrain(COUNT), { differsBy: 'Day' }, 'variances', 'p'],
  ['compare', 'of partly paired intensities', noisyNormals(COUNT), {}, 'variances', 'p'],
  ['anova', 'in batches', noisyControls([4, 8, 12], COUNT), {}, 'variances', 'p'],
  ['two-way-anova', 'in batches', noisyControls([8, 22], COUNT), plain, 'cellVariances', 'p_interaction'],
  [
    'two-way-anova',
    'alone',
    noisyControls([8, 22], COUNT),
    { ...plain, ignore: 'Batch' },
    'cellVariances',
    'p_group',
  ],
  ['two-way-anova', 'between mice', noisyMice(COUNT), byArm, 'cellVariances', 'p_group'],
  ['two-way-anova', 'within mice', noisyMice(COUNT), byArm, 'cellVariances', 'p_interaction'],
  ['trend', 'of doses', noisyTopDose(COUNT), { column: 'Dose' }, 'variances', 'p'],
])(
  '%s %s keeps to about one in twenty false positives, which one variance does not',
  async (id, _, study, options, option, key) => {
    const run = (more: object) =>
      analyse(study, id, {
        by: id === 'trend' ? undefined : 'Arm',
        designed: true,
        parameters: { ...options, ...more },
      });
    const rate = rateIn(await run({}), key);
    expect(rate).toBeGreaterThan(0.025);
    expect(rate).toBeLessThan(0.075);
    expect(rateIn(await run({ [option]: 'equal' }), key)).toBeGreaterThan(0.12);
  },
);

test.each([
  ['two pairs among single samples', fewPairs(COUNT, 1), { variances: 'equal' }, 0.075],
  ['a small group that is skewed and wide', wideAndSkewed(COUNT), { test: 'mann-whitney' }, 0.11],
])('%s give about one in twenty false positives', async (_, study, pooled, pooledRate) => {
  const rateWith = async (parameters: Record<string, string>) =>
    rateIn(await analyse(study, 'compare', { by: 'Arm', designed: true, parameters }), 'p');
  const rate = await rateWith({});
  expect(rate).toBeGreaterThan(0.025);
  expect(rate).toBeLessThan(0.07);
  expect(await rateWith(pooled)).toBeGreaterThan(pooledRate);
});

test('the F test of two strains on each day, one of four noisy mice, has under one in ten false positives', async () => {
  const study = noisyMice(COUNT, Infinity, true);
  const rateWith = async (parameters: Record<string, string>) =>
    rateIn(await analyse(study, 'anova', { by: 'Group', designed: true, parameters }), 'p');
  expect(await rateWith({})).toBeLessThan(0.1);
  expect(await rateWith({ variances: 'equal' })).toBeGreaterThan(0.17);
});

test('with nothing else in the model, own variances give Welch’s test', async () => {
  // t.test(extra ~ group, sleep[-(1:4), ]) in R.
  const extra = [-0.1, 3.4, 3.7, 0.8, 0, 2, 1.9, 0.8, 1.1, 0.1, -0.1, 4.4, 5.5, 1.6, 4.6, 3.4];
  const study = sheetOf(extra.map((Extra, at) => ({ Arm: at < 6 ? 'Control' : 'Drug', Extra })));
  const parameters = { test: 'linear-model', variances: 'own' };
  const [row] = rowsOf((await analyse(study, 'compare', { by: 'Arm', parameters })).tables[0]);
  expect(row.df).toBeCloseTo(12.287861345, 8);
  expect(row.p).toBeCloseTo(0.467669276858, 8);
});

test('a small group on both sides of a large one gets Brunner and Munzel’s test', async () => {
  // scipy.stats.brunnermunzel of the same values.
  const small = [1, 2, 3, 4, 40, 41, 43, 44, 45, 900];
  const large = [5, 5, 6, 6, 7, 7, 8, 8, 9, 9, 10, 10, 11, 12, 13, 15, 18, 22, 30, 42];
  const study = sheetOf(
    [...small, ...large].map((Level, at) => ({ Arm: at < 10 ? 'Control' : 'Drug', Level })),
  );
  const [row] = rowsOf((await analyse(study, 'compare', { by: 'Arm' })).tables[0]);
  expect(row.test).toBe('brunner-munzel');
  expect(row.statistic).toBeCloseTo(-0.5589930325671664, 12);
  expect(row.p).toBeCloseTo(0.5897000298149381, 12);
});

test('what was resolved gives the same numbers again', async () => {
  const study = noisyControls([5, 15], 2);
  const first = await analyse(study, 'compare', { by: 'Arm', designed: true });
  const again = await analyse(study, 'compare', { by: 'Arm', designed: true, parameters: first.resolved });
  expect(first.resolved).toMatchObject({ test: 'linear-model', variances: 'own' });
  expect(again.tables).toEqual(first.tables);
});

test('a time course gives groups of unequal size their own variances, and groups of equal size one', async () => {
  const variancesWith = async (sizes: number[]) => {
    const rows = followed(randomSource(4), { course: 'diverging', sizes, leave: 'at random' });
    return (await analyse(sheetOf(rows), 'time-course', { by: 'Treatment', designed: true })).resolved
      ?.variances;
  };
  expect([await variancesWith([5, 10]), await variancesWith([8, 8])]).toEqual(['own', 'equal']);
});
