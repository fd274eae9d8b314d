import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { starsIn } from '../support/commands.ts';
import { scratchFolder, startEngine } from '../support/engine.ts';

const TABLE = 'Probe;Gene;wt_1;wt_2;blank;odd\np1;A;1.000;3;0;-999\np2;A;5;5;0;7\n';

test('the options of stars import are stored, and importing again repeats them', async () => {
  const folder = scratchFolder({ 'plate.txt': TABLE, 'other.txt': TABLE });
  const options =
    '--data plate.txt --metadata-from-names --decimal comma --role Gene=symbol --role blank=skip --match odd=ko_1 --duplicates sum --missing=-999 --data-type RNA';
  expect(starsIn(folder, 'import', '.', '-o', 'a.starsdata', ...options.split(' '))).toMatchObject({
    status: 0,
  });

  const engine = startEngine();
  await engine.call('workspace.open', { file: join(folder, 'a.starsdata') });
  const { receipt, survey } = await engine.call('import.previewAgain', {});
  expect(receipt.datasets).toMatchObject([{ dataType: 'RNA', symbols: 1, samples: 3, missing: 0 }]);
  expect(survey.sampleIds).toEqual(['wt_1', 'wt_2', 'ko_1']);
  expect(survey.tables[0].columns?.map(({ role }) => role)).toEqual([
    'annotation',
    'symbol',
    'values',
    'values',
    'skip',
    'values',
  ]);
  expect(await engine.call('import.asUpdate', {})).toMatchObject({ changed: false });

  await engine.call('import.previewAgain', { choices: { ...survey.choices, duplicates: 'first' } });
  expect(await engine.call('import.asUpdate', {})).toMatchObject({ changed: true });
  writeFileSync(join(folder, 'plate.txt'), `${TABLE}p3;B;1;2;3;4\n`);
  expect((await engine.call('import.previewAgain', {})).receipt.datasets).toMatchObject([
    { symbols: 2, missing: 1 },
  ]);

  const outside = { dataFiles: [join(scratchFolder({ 'Data.csv': TABLE }), 'Data.csv')] };
  await expect(engine.call('import.previewAgain', { choices: outside })).rejects.toThrow(/It has no table/);
});

test('a refused import exits with 2, and writes nothing', () => {
  const folder = scratchFolder({ 'plate.txt': TABLE });
  const { status, stderr } = starsIn(folder, 'import', 'plate.txt', '-o', 'a.starsdata');
  expect({ status, files: readdirSync(folder) }).toEqual({ status: 2, files: ['plate.txt'] });
  expect(stderr).toMatch(
    /^stars: plate.txt, row 2, column C .*\n {2}It is 1: --decimal point\n {2}It is 1000: --decimal comma\n$/,
  );
});
