import { expect, test } from 'vitest';
import { toReport } from '../../src/common/errors.ts';
import { questionOf } from '../../src/study/questions.ts';
import { importFolder, projectOf, scratchFolder, startEngine } from '../support/engine.ts';

const WEIGHTS = [20.1, 24.3, 22.8, 21.5, 25.2, 23.9, 27.4, 22.6];
const csv = (rows: unknown[][]): string => rows.map((row) => `${row.join(',')}\n`).join('');
const arm = (row: number): string => (row < 4 ? 'Placebo' : 'Drug');

async function open(files: Record<string, string>) {
  const engine = startEngine();
  await importFolder(engine, scratchFolder(files), { name: 'Study', groupsFrom: 'Arm' });
  const { groups } = (await projectOf(engine)).configuration;
  const compare = (design?: 'none') =>
    engine.call('analysis.run', { analysis: 'compare', groups, parameters: {}, design });
  return { engine, compare, designNow: async () => (await projectOf(engine)).design };
}

function folderWith(column: string, label: (row: number) => string | number) {
  const ids = WEIGHTS.map((_, row) => `S${row}`);
  return open({
    'Metadata.csv': csv([
      ['Sample_ID', 'Arm', column, 'Plate', 'Age'],
      ...ids.map((id, row) => [id, arm(row), label(row), 'AB'[row % 2], 30 + 3 * row]),
    ]),
    'Data.csv': csv([
      ['Symbol', ...ids],
      ['Weight', ...WEIGHTS],
    ]),
  });
}

test('a subject in doubt is asked about once, and not at all without a design', async () => {
  const { engine, compare, designNow } = await folderWith('Patient', (row) => `P${1 + (row % 4)}`);
  await compare('none');
  const question = questionOf(await compare().then(() => ({}), toReport));
  expect(question).toMatchObject({
    code: 'same-subject',
    examples: ['Patient P1, Placebo', 'Patient P1, Drug'],
  });
  await engine.call('study.edit', { meanings: question!.choices[0].action.meanings });
  expect((await designNow()).doubt).toBeUndefined();
  const { design } = await engine.call('result.outline', { resultId: await compare() });
  expect(design).toBe('4 patients, each measured twice, in 2 batches (Plate)');
});

test('a change of design puts results out of date, and can be undone', async () => {
  const { engine, compare, designNow } = await folderWith('Donor', (row) => `D${1 + (row % 4)}`);
  await compare();
  await engine.call('design.set', { batches: [], covariates: ['Age'] });
  expect((await designNow()).sentence).toBe('8 independent samples, with Age as a covariate');
  expect((await projectOf(engine)).results[0].outOfDate).toBe('The design has changed.');
  await engine.call('workspace.travel', { direction: 'undo' });
  expect(await designNow()).toMatchObject({ subject: 'Donor', batches: ['Plate'], covariates: [] });
  expect((await projectOf(engine)).results[0].outOfDate).toBeNull();
  await expect(engine.call('design.set', { subject: 'Age', batches: [], covariates: [] })).rejects.toThrow(
    'Choose another column',
  );
});

test('mice of a single sheet that are numbered afresh in each arm are no pairs', async () => {
  const rows = WEIGHTS.map((weight, row) => [1 + (row % 4), arm(row), weight, 10 + row, row % 2]);
  const { designNow } = await open({
    'mice.csv': csv([['Mouse', 'Arm', 'Weight', 'Time', 'Event'], ...rows]),
  });
  expect((await designNow()).sentence).toBe('8 independent samples');
});
