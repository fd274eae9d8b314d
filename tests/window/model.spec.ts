import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { rowOf as valuesOf } from '../../src/study/dataset.ts';
import { simulate } from '../analysis/model/studies.ts';
import {
  expect,
  expectAccessible,
  expectDrawn,
  importAndCompare,
  menuItem,
  resultOf,
  rowOf,
  test,
} from './fixture.ts';

const twice = (words: string): string => words.replace(/\S+/g, '$& $&');

function writeMice(folder: string): string {
  const columns = {
    Group: twice('A A A A A A B B B B B B'),
    Mouse: twice('K01 K02 K03 K04 K05 K06 K07 K08 K09 K10 K11 K12'),
    Batch: twice('x x x x y y x x y y y y'),
    Sex: twice('F M F M F M F M F M F M'),
  };
  const { samples, datasets } = simulate({
    columns,
    design: {},
    effects: { Mouse: 0.3, Batch: 0.5 },
    limit: 6.5,
    off: 8,
  });
  const write = (name: string, rows: unknown[][]): void =>
    writeFileSync(join(folder, name), rows.map((row) => row.join(',').replaceAll('NaN', '')).join('\n'));
  mkdirSync(folder);
  write('Metadata.csv', [
    ['Sample_ID', ...Object.keys(columns)],
    ...samples.ids.map((id, at) => [id, ...samples.attributes.slice(1).map(({ values }) => values[at])]),
  ]);
  const [{ symbols, matrix }] = datasets;
  write('Data.csv', [
    ['Symbol', ...samples.ids],
    ...symbols.map((symbol, row) => [symbol, ...valuesOf(matrix, row)]),
  ]);
  return folder;
}

test('the result says what was done, and a part of that is one click to change', async ({ stars, home }) => {
  const { page } = stars;
  await importAndCompare(stars, writeMice(join(home, 'mice')));
  const sentence = page.getByRole('group', { name: 'What was done' });
  await expect(sentence).toContainText(/24 samples come from 12 subjects.*adjusted for Batch/);
  await expectAccessible(page);
  await rowOf(page, 1).locator('.explainable').first().click();
  await expect(page.getByRole('dialog')).toContainText(/averaged as technical replicates.*S1 \+ S2/);
  await page.keyboard.press('Escape');

  await sentence.getByRole('button', { name: /adjusted for Batch/ }).hover();
  await menuItem(page, 'Leave Batch out').click();
  await expect(sentence).toContainText('without Batch, as chosen');

  await page.getByLabel('Does the effect differ by').selectOption('Sex');
  await expect(resultOf(page)).toContainText('The effect differs by Sex');
  await expectDrawn(page);
});
