import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { editedResult } from '../support/edited.ts';
import { csvOf, scratchFolder, startEngine } from '../support/engine.ts';
import { filesIn } from './setting.ts';

test.each([
  ['a matrix', true],
  ['a sheet', false],
])('the pack of %s holds the data as read, and its recipe gives the same numbers', async (_, withMatrix) => {
  const { engine, resultId } = await editedResult(withMatrix);
  const folder = scratchFolder();
  await engine.call('export.pack', { resultId, folder, figures: { formats: [] } });
  const read = (name: string) => readFileSync(join(folder, name), 'utf8');
  expect(filesIn(folder).includes('data/Data.csv')).toBe(withMatrix);
  expect(read('data/Metadata.csv')).toMatch(/,Arm,.*,End\r?\n(.*\r?\n){4}S5,P5,low,a,999,/);

  const methods = read('methods.txt');
  expect(methods).toContain('Age of S2 from ');
  expect(methods).toMatch(/excluded \(Haemolysed\sstop\("run"\)\): .*Marker of S11/);
  expect(methods).toContain(
    withMatrix
      ? 'Marker was derived as [IL-6] / Age + ACTB.'
      : 'divided by its mean in the samples whose Arm β is',
  );
  expect(methods).not.toMatch(/Pain|Score/);

  const file = join(folder, 'recipe.json');
  const other = startEngine();
  const { source = '', sourceChoices } = await other.call('recipe.read', { file });
  await other.call('import.preview', { folder: join(folder, source), choices: sourceChoices });
  await other.call('import.asProject', { name: 'Pack', into: 'new-workspace' });
  const again = await other.call('recipe.run', { file });
  expect(await csvOf(other, again)).toBe(await csvOf(engine, resultId));
  const notesOf = async (id: string, of = other) =>
    (await of.call('result.outline', { resultId: id })).notes.map(({ text }) => text);
  expect(await notesOf(again)).toEqual(await notesOf(resultId, engine));

  if (withMatrix) return;
  const changed = scratchFolder({
    'new.csv': read('data/Metadata.csv').replace(/^(S2,P2,low,b,)[\d.]+/m, '$144'),
  });
  await other.call('import.preview', { folder: changed, choices: { oneSheet: true } });
  await other.call('import.asProject', { name: 'New', into: 'new-workspace' });
  expect((await notesOf(await other.call('recipe.run', { file })))[0]).toMatch(
    /“Age” of “S2” was not applied.*now has “44”/,
  );
});
