import { join } from 'node:path';
import { expect, test } from 'vitest';
import { chooseSteps, type StepOptions } from '../../src/cli/step-options.ts';
import { writeIntensities } from '../analysis/preparation/studies.ts';
import { csvOf, importFolder, projectOf, scratchFolder, startEngine } from '../support/engine.ts';
import { definition } from '../../src/analysis/analyses/compare/definition.ts';

const STEPS = { log2: true, normalise: 'median', impute: 'down-shift' };

async function openIntensities() {
  const home = scratchFolder();
  const file = join(home, 'proteins.starsdata');
  const engine = startEngine();
  await importFolder(engine, writeIntensities(join(home, 'proteins')), {
    name: 'Proteins',
    file,
    groupsFrom: 'Dose',
  });
  const groups = (await projectOf(engine)).configuration.groups.slice(0, 2);
  return {
    engine,
    home,
    file,
    compare: () => engine.call('analysis.run', { analysis: 'compare', groups, parameters: {} }),
    outOfDate: async () => (await projectOf(engine)).results[0].outOfDate,
  };
}

test('steps put results out of date, can be undone, and are saved', async () => {
  const { engine, file, compare, outOfDate } = await openIntensities();
  const resultId = await compare();
  await engine.call('preparation.set', { steps: STEPS });
  expect(await outOfDate()).toBe('The preparation has changed.');
  await engine.call('workspace.travel', { direction: 'undo' });
  expect(await outOfDate()).toBeNull();
  await engine.call('workspace.travel', { direction: 'redo' });
  await engine.call('analysis.rerun', { resultId });
  await engine.call('workspace.open', { file });
  expect(await outOfDate()).toBeNull();
  expect((await projectOf(engine)).preparations['']).toMatchObject({ ...STEPS, imputeSeed: 1 });

  // S3 is in neither group, but was normalised with them.
  await engine.call('project.excludeSamples', { samples: ['S3'], reason: 'failed' });
  expect(await outOfDate()).toBe('The excluded samples have changed.');
});

test('intensities are prepared by default, until the user takes the steps away', async () => {
  const { engine, file, compare, outOfDate } = await openIntensities();
  const stepsOf = async (analysis: string) => {
    const resultId = await engine.call('analysis.run', {
      analysis,
      groups: [],
      parameters: {},
      preview: true,
    });
    return (await engine.call('result.outline', { resultId })).request.preparation;
  };
  expect(await stepsOf('pca')).toEqual({ zerosMissing: true, log2: true, logOffset: 0 });
  expect(await stepsOf('describe')).toEqual({ zerosMissing: true });
  expect(await stepsOf('quantifiability')).toEqual({});
  await compare();
  await engine.call('preparation.set', { steps: {} });
  await engine.call('workspace.open', { file });
  expect(await outOfDate()).toBe('The preparation has changed.');
  expect(await stepsOf('pca')).toEqual({});
});

test('a result keeps its own steps for its explanations, plots and recipe', async () => {
  const { engine, home, compare } = await openIntensities();
  await engine.call('preparation.set', { steps: STEPS });
  const resultId = await compare();
  await engine.call('preparation.set', { steps: {} });

  const { steps } = await engine.call('result.explain', {
    resultId,
    tableId: 'comparison',
    row: 120,
    key: 'p',
  });
  expect(steps[1].text).toMatch(/^onlyHigh was not measured in S1, S2, S4/);
  expect((await engine.call('result.figure', { resultId, figureId: 'symbol:onlyHigh' })).legend).toContain(
    'Open points are imputed.',
  );
  const folder = join(home, 'pack');
  await engine.call('export.pack', { resultId, folder, figures: { formats: [] } });
  expect(await csvOf(engine, await engine.call('recipe.run', { file: join(folder, 'recipe.json') }))).toEqual(
    await csvOf(engine, resultId),
  );
});

test('a scale that the values contradict is warned of in the result', async () => {
  const { engine, compare } = await openIntensities();
  await engine.call('project.setScale', { dataType: '', scale: 'log2' });
  const { notes } = await engine.call('result.outline', { resultId: await compare() });
  expect(notes[0].text).toMatch(/look unlogged, but are treated as log2/);
});

test('the command’s options go on top of the stored or the suggested steps', async () => {
  const { engine } = await openIntensities();
  await engine.call('preparation.set', { steps: { log2: true } });
  const stepsFor = (options: StepOptions) =>
    chooseSteps((name, input) => engine.call(name, input), definition, options);
  expect(await stepsFor({ normalise: 'quantile' })).toEqual({
    log2: true,
    logOffset: 0,
    normalise: 'quantile',
  });
  expect(await stepsFor({ prepare: 'none' })).toEqual({});
  expect(await stepsFor({ prepare: 'suggested', logOffset: 1 })).toEqual({ log2: true, logOffset: 1 });
  await expect(stepsFor({ imputeSeed: 3 })).rejects.toThrow('--impute-seed does nothing without --impute');
});
