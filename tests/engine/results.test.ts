import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import type { Engine } from '../../src/engine/engine.ts';
import { csvOf, openTrial, projectOf } from '../support/engine.ts';
import { writeTrial } from '../support/trial.ts';

async function editGroup(engine: Engine, change: object) {
  const [first, ...rest] = (await projectOf(engine)).configuration.groups;
  await engine.call('configuration.change', {
    change: { groups: [{ ...first, ...change }, ...rest] },
    label: 'edit',
  });
}

test('the sixth unsaved result pushes out the oldest, and never a saved one', async () => {
  const { engine, compare } = await openTrial();
  const saved = await compare();
  await engine.call('result.save', { resultId: saved });
  const ids = [];
  for (let run = 0; run < 6; run++) ids.push(await compare());
  const { results } = await projectOf(engine);
  expect(results.map(({ id }) => id)).toEqual([...ids.slice(1).reverse(), saved]);
  expect(results.filter(({ goesNext }) => goesNext).map(({ id }) => id)).toEqual([ids[1]]);
});

test('new options replace an unsaved result, and leave a saved one as it was', async () => {
  const { engine, compare } = await openTrial();
  const first = await compare();
  expect(await compare({ test: 'welch' }, first)).toBe(first);
  await engine.call('result.save', { resultId: first });
  expect(await compare({ test: 'student' }, first)).not.toBe(first);
  expect((await engine.call('result.outline', { resultId: first })).request.parameters.test).toBe('welch');
});

test('a title written for one comparison does not carry over to another, though the look does', async () => {
  const { engine, compare } = await openTrial();
  const resultId = await compare();
  await engine.call('result.style', {
    resultId,
    figureId: 'volcano',
    change: { title: 'Treated is higher', fontSize: 9 },
  });
  const groups = (await projectOf(engine)).configuration.groups.toReversed();
  await engine.call('analysis.run', { analysis: 'compare', groups, parameters: {}, revises: resultId });
  expect((await engine.call('result.outline', { resultId })).styles).toEqual({ volcano: { fontSize: 9 } });
});

describe('a result goes out of date, and running it again brings it back', () => {
  const changes: [string, (trial: Awaited<ReturnType<typeof openTrial>>) => Promise<unknown>][] = [
    [
      'samples in “Control”',
      ({ engine }) => engine.call('project.excludeSamples', { samples: ['S1'], reason: 'clotted' }),
    ],
    [
      'samples in “Control”',
      ({ engine }) => editGroup(engine, { anyOf: [{ kind: 'range', attribute: 'Age', min: 25, max: null }] }),
    ],
    ['new name or colour', ({ engine }) => editGroup(engine, { name: 'Placebo' })],
    ['scale', ({ engine }) => engine.call('project.setScale', { dataType: '', scale: 'linear' })],
    [
      'data files',
      async ({ engine, folder }) => {
        writeTrial(folder, { seed: 2 });
        await engine.call('import.previewAgain', {});
        await engine.call('import.asUpdate', {});
      },
    ],
  ];
  test.each(changes)('after a change of the %s', async (reason, change) => {
    const trial = await openTrial();
    const { engine, compare } = trial;
    const resultId = await compare();
    const state = async () => (await projectOf(engine)).results[0].outOfDate;
    expect(await state()).toBeNull();
    await change(trial);
    expect(await state()).toContain(reason);
    await engine.call('analysis.rerun', { resultId });
    expect(await state()).toBeNull();
    expect(await csvOf(engine, resultId)).toEqual(await csvOf(engine, await compare()));
  });
});

test('a new name of one group does not hide a change of samples in the other', async () => {
  const { engine, compare } = await openTrial();
  await compare();
  await editGroup(engine, { name: 'Placebo' });
  await engine.call('project.excludeSamples', { samples: ['S24'], reason: 'clotted' });
  expect((await projectOf(engine)).results[0].outOfDate).toBe('The samples in “Treated” have changed.');
});

test('a result that uses another goes out of date with it, and takes its new name with its symbols', async () => {
  const { engine, compare } = await openTrial();
  const source = await compare();
  const sets = [
    {
      name: 'Treated against Control, up',
      symbols: [],
      source: { resultId: source, direction: 'up' as const },
    },
    { name: 'Mine', symbols: ['UP1', 'DOWN1'] },
  ];
  const resultId = await engine.call('analysis.run', { analysis: 'venn', groups: [], parameters: { sets } });
  const state = async () => (await projectOf(engine)).results.find(({ id }) => id === resultId)?.outOfDate;
  expect(await state()).toBeNull();

  const groups = (await projectOf(engine)).configuration.groups.toReversed();
  await engine.call('analysis.run', { analysis: 'compare', groups, parameters: {}, revises: source });
  expect(await state()).toBe('It uses “Control against Treated”, which has changed.');
  await engine.call('analysis.rerun', { resultId });
  expect(await state()).toBeNull();
  expect((await engine.call('result.outline', { resultId })).request.parameters.sets).toMatchObject([
    { name: 'Control against Treated, up', symbols: expect.arrayContaining(['DOWN1', 'DOWN2', 'DOWN3']) },
    { name: 'Mine' },
  ]);

  await engine.call('project.excludeSamples', { samples: ['S1'], reason: 'clotted' });
  await engine.call('analysis.rerun', { resultId });
  expect(await state()).toContain('run that again first');
});

test('a result names its data type where a project has several', async () => {
  const { engine, folder, compare } = await openTrial();
  const [header, ...rows] = readFileSync(join(folder, 'Data.csv'), 'utf8').trim().split('\n');
  const tagged = rows.map((row, index) => `${row},${index < 100 ? 'PROT' : 'RNA'}`);
  writeFileSync(join(folder, 'Data.csv'), [`${header},DataType`, ...tagged].join('\n'));
  await compare();
  await engine.call('import.previewAgain', {});
  await engine.call('import.asUpdate', {});
  const { groups } = (await projectOf(engine)).configuration;
  await engine.call('analysis.run', { analysis: 'compare', dataType: 'RNA', groups, parameters: {} });
  expect((await projectOf(engine)).results.map(({ name }) => name)).toEqual([
    'Treated against Control (RNA)',
    'Treated against Control',
  ]);
});

test('a p-value is not explained from data other than its own', async () => {
  const { engine, folder, compare } = await openTrial();
  const resultId = await compare();
  writeTrial(folder, { seed: 2 });
  await engine.call('import.previewAgain', {});
  await engine.call('import.asUpdate', {});
  await expect(
    engine.call('result.explain', { resultId, tableId: 'comparison', row: 0, key: 'p' }),
  ).rejects.toThrow(/has been replaced/);
});

test('a cancelled analysis leaves no result, and the next one runs', async () => {
  const { engine, compare } = await openTrial();
  const { groups } = (await projectOf(engine)).configuration;
  const controller = new AbortController();
  const running = engine.call(
    'analysis.run',
    { analysis: 'compare', groups, parameters: {} },
    { signal: controller.signal, onProgress: () => controller.abort() },
  );
  await expect(running).rejects.toMatchObject({ code: 'cancelled' });
  expect((await projectOf(engine)).results).toEqual([]);
  await compare();
  expect((await projectOf(engine)).results).toHaveLength(1);
});
