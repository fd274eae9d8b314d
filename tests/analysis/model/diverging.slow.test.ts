import { expect, test } from 'vitest';
import type { Output } from '../../../src/analysis/results/result.ts';
import { analyse, rowsOf } from '../../support/study.ts';
import { sheetOf } from '../assays/studies.ts';
import { noisyCell } from '../bench/studies.ts';
import {
  armsInBatches,
  armsOverHours,
  fanningDoses,
  noisyMales,
  crossover,
  ownSlopes,
  twoStrains,
  unevenResponses,
  withGaps,
} from './diverging.ts';
import { noisyMice } from './noisy-few.ts';

const SYMBOLS = 3000;

function rateIn({ tables: [table] }: Output, contrast?: string, key = 'p'): number {
  const rows = rowsOf(table).filter((row) => row.contrast === contrast && Number(row[key]) >= 0);
  expect(rows.length).toBeGreaterThan(0.9 * SYMBOLS);
  return rows.filter((row) => Number(row[key]) < 0.05).length / rows.length;
}

function expectFivePercent(rate: number): void {
  expect(rate).toBeGreaterThan(0.03);
  expect(rate).toBeLessThan(0.062);
}

test.each(['log2', 'counts'] as const)('repeated conditions of unequal spread, in %s', async (scale) => {
  const study = unevenResponses(SYMBOLS, scale);
  const run = (id: string, parameters = {}) =>
    analyse(study, id, { by: 'Group', designed: true, parameters });
  const pairs = await run('contrasts', { control: 'Control' });
  for (const group of ['Low', 'High']) expectFivePercent(rateIn(pairs, `${group} vs Control`));
  expectFivePercent(rateIn(await run('anova')));
  const assumed = await run('contrasts', { control: 'Control', sphericity: 'assumed' });
  expect(rateIn(assumed, 'High vs Control')).toBeGreaterThan(0.09);
});

test.each(['moderated', 'ordinary'])('pairs within and between random subjects: %s', async (test) => {
  const parameters = { test, control: 'WT late' };
  const output = await analyse(twoStrains(SYMBOLS), 'contrasts', { by: 'Group', designed: true, parameters });
  expect(output.resolved?.subjects).toBe('random');
  for (const group of ['WT early', 'KO late']) expectFivePercent(rateIn(output, `${group} vs WT late`));
});

test.each([
  ['anova', 'Day', 'moderated', { test: 'recommended' }],
  ['anova', 'Day', 'ordinary', { test: 'ordinary' }],
  ['compare', 'Arm', 'moderated', { differsBy: 'Day' }],
  ['compare', 'Arm', 'ordinary', { differsBy: 'Day', test: 'linear-model' }],
])('the F test of %s by %s, in batches: %s', async (id, by, _, parameters) => {
  const run = (sphericity: string) =>
    analyse(armsInBatches(SYMBOLS), id, { by, designed: true, parameters: { ...parameters, sphericity } });
  expectFivePercent(rateIn(await run('auto')));
  expect(rateIn(await run('assumed'))).toBeGreaterThan(0.075);
});

test('the F test of conditions within and between random subjects', async () => {
  expectFivePercent(rateIn(await analyse(twoStrains(SYMBOLS), 'anova', { by: 'Group', designed: true })));
});

test.each([
  ['arms in batches', armsInBatches(SYMBOLS), 'p_interaction'],
  ['a crossover', crossover(SYMBOLS), 'p_group'],
  ['a crossover with gaps', withGaps(crossover(SYMBOLS), 37), 'p_group'],
])('a two-way ANOVA of %s', async (_, study, worst) => {
  const run = (sphericity: string) =>
    analyse(study, 'two-way-anova', { by: 'Arm', designed: true, parameters: { factor: 'Day', sphericity } });
  const output = await run('auto');
  for (const key of ['p_group', 'p_factor', 'p_interaction'])
    expectFivePercent(rateIn(output, undefined, key));
  expect(rateIn(await run('assumed'), undefined, worst)).toBeGreaterThan(0.075);
});

test.each([
  [6, 'moderated', 'log2'],
  [10, 'moderated', 'counts'],
  [10, 'ordinary', 'log2'],
  [30, 'moderated', 'log2'],
] as const)('a slope over %i random subjects that diverge: %s, %s', async (mice, test, scale) => {
  const study = ownSlopes(SYMBOLS, mice, scale);
  const run = (slopes: string) =>
    analyse(study, 'trend', { designed: true, parameters: { column: 'Week', test, slopes } });
  const own = await run('own');
  expect(own.resolved?.subjects).toBe('random');
  expectFivePercent(rateIn(own));
  expect(rateIn(await run('common'))).toBeGreaterThan(0.09);
});

test.each([
  ['compare', armsOverHours, 'Arm', { differsBy: 'Hours' }, { slopes: 'common' }, 'p'],
  ['compare', noisyMales, 'Arm', { differsBy: 'Sex' }, { variances: 'equal' }, 'p'],
  ['two-way-anova', noisyMales, 'Arm', { factor: 'Sex' }, { cellVariances: 'equal' }, 'p_interaction'],
  ['trend', fanningDoses, undefined, { column: 'Dose' }, { variances: 'equal' }, 'p'],
])('%s of %o', async (id, study, by, parameters, naive, key) => {
  const rateWith = async (more = {}) =>
    rateIn(
      await analyse(study(SYMBOLS), id, { by, designed: true, parameters: { ...parameters, ...more } }),
      undefined,
      key,
    );
  expectFivePercent(await rateWith());
  expect(await rateWith(naive)).toBeGreaterThan(0.12);
});

test('a two-way ANOVA whose smallest combination is the noisiest', async () => {
  const study = await sheetOf(noisyCell(1500));
  const rateWith = async (cellVariances: string) => {
    const parameters = { factor: 'Diet', compare: 'none', cellVariances };
    const rows = rowsOf(
      (await analyse(study, 'two-way-anova', { by: 'Genotype', designed: true, parameters })).tables[0],
    );
    return rows.filter((row) => Number(row.p_interaction) < 0.05).length / rows.length;
  };
  expect(await rateWith('auto')).toBeLessThan(0.075);
  expect(await rateWith('equal')).toBeGreaterThan(0.2);
});

test('a time course of 4 noisy mice against 10', async () => {
  const study = noisyMice(400);
  const rateWith = async (variances: string) => {
    let found = 0;
    for (let at = 0; at < 400; at++) {
      const parameters = { outcome: `Y${at}`, time: 'Day', variances };
      const output = await analyse(study, 'time-course', { by: 'Arm', designed: true, parameters });
      found += rowsOf(output.tables[0]).filter(({ p }) => Number(p) < 0.05).length;
    }
    return found / (3 * 400);
  };
  expect(await rateWith('auto')).toBeLessThan(0.08);
  expect(await rateWith('equal')).toBeGreaterThan(0.15);
});
