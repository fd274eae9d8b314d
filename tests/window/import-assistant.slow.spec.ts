import type { Page } from '@playwright/test';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { hasPublicData, PUBLIC_DATA } from '../support/public-data.ts';
import {
  button,
  expect,
  expectAccessible,
  expectDrawn,
  groupRows,
  importAndCompare,
  rowOf,
  test,
} from './fixture.ts';

const PLATE = 'Probe;Gene;wt_1;wt_2;wt_3;ko_1;ko_2;ko_3\np1;IL6;1;2;3;11;12;14\np2;TNF;5;6;8;5;-999;7\n';
const status = (page: Page) => page.getByRole('dialog').getByRole('status');
const field = (page: Page, name: string) => page.getByRole('combobox', { name, exact: true });

function folderWith(home: string, files: Record<string, string>): string {
  const folder = join(home, 'study');
  mkdirSync(folder);
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  return folder;
}

test('a file is picked, its columns corrected and its metadata made from names', async ({
  stars: { page, willPick },
  home,
}) => {
  await willPick(folderWith(home, { 'plate 1.txt': PLATE, 'plate 2.txt': PLATE }));
  await button(page, 'Open a data folder').click();
  await expect(page.getByRole('alert')).toContainText('Which is the data file?');
  await button(page, 'Adjust the import…').click();
  await expect(button(page, 'Continue')).toBeDisabled();
  await field(page, 'Data files').click();
  await page.getByRole('listbox').getByRole('option', { name: 'plate 1.txt' }).click();
  await page.getByRole('tab', { name: 'Columns' }).click();
  await field(page, 'Role of Gene').selectOption('Symbols');
  await expect(field(page, 'Role of Probe')).toHaveValue('annotation');
  await field(page, 'Other codes for a missing value').fill('-999');
  await page.keyboard.press('Enter');
  await expectAccessible(page);
  await field(page, 'Metadata').selectOption('Made from the sample names');
  await expect(status(page)).toHaveText('2 symbols × 6 samples');
  await button(page, 'Continue').click();
  await expect(page.getByRole('dialog')).toContainText('1 missing value');
  await field(page, 'Scale').selectOption('log2');
  await button(page, 'Adjust the import…').click();
  await button(page, 'Continue').click();
  await expect(field(page, 'Scale')).toHaveValue('log2');
  await button(page, 'Import and compare').click();
  await expectDrawn(page);
  await expect(groupRows(page)).toContainText(['wt', 'ko']);
  await expect(rowOf(page, 1)).toContainText('IL6');
});

test('metadata is typed, and a misspelt sample matched', async ({ stars: { page, willPick }, home }) => {
  await willPick(folderWith(home, { 'Data.csv': PLATE.replace('-999', '6') }));
  await button(page, 'Open a data folder').click();
  await button(page, 'Adjust the import…').click();
  await field(page, 'Metadata').selectOption('Typed or pasted');
  const table = page.getByRole('textbox', { name: 'Your table of samples' });
  await expect(table).toHaveValue(/^Sample_ID,Group\nwt_1,\nwt_2,/);
  await table.fill('Tube\tDiet\nwt_1\tChow\nwt_2\tChow\nwt_3\tChow\nko_1\tFat\nko_2\tFat\nknockout 3\tFat');
  await expect(status(page)).toContainText('2 symbols × 5 samples');
  await field(page, 'Sample for ko_3').click();
  await page.getByRole('option', { name: 'knockout 3' }).click();
  await expect(status(page)).toHaveText('2 symbols × 6 samples');
  await expectAccessible(page);
  await page.getByRole('tab', { name: 'Metadata' }).click();
  await field(page, 'Type of Diet').selectOption('Numbers');
  await expect(page.getByRole('alert')).toContainText('“Chow” cannot be read as a number');
  await field(page, 'Type of Diet').selectOption('Detected');
  await button(page, 'Continue').click();
  await button(page, 'Import and compare').click();
  await expect(groupRows(page)).toContainText(['Chow', 'Fat']);
});

test.describe('published studies reach a volcano', () => {
  test.skip(!hasPublicData, 'The public data are absent.');

  for (const folder of ['rnaseq_gse60450', 'proteomics_lfqanalyst', 'metabolomics_cachexia'])
    test(folder, ({ stars }) => importAndCompare(stars, join(PUBLIC_DATA, folder)));

  for (const [folder, file, groups] of [
    ['geo_series_matrix', 'GSE42872_series_matrix.txt.gz', ['Control', 'Vemurafenib']],
    ['gct', 'all_aml_train.gct', ['ALL', 'AML']],
  ] as const) {
    test(file, async ({ stars: { page, willPick } }) => {
      await willPick(join(PUBLIC_DATA, folder));
      await button(page, 'Open a data folder').click();
      await button(page, 'Adjust the import…').click();
      await field(page, 'Data files').click();
      await page.getByRole('listbox').getByRole('option', { name: file }).click();
      await page.getByRole('tab', { name: 'Columns' }).click();
      await button(page, 'Continue').click();
      await button(page, 'Import and compare').click();
      await expectDrawn(page);
      await expect(groupRows(page)).toContainText([...groups]);
    });
  }
});

test('a refusal and a note of the receipt are answered with buttons', async ({
  stars: { page, willPick },
  home,
}) => {
  const plate = 'Gene;wt_1;wt_2;ko_1;ko_2\nIL6;1.250;2;11;12\nTNF;5;6;8;7\nTNF;7;8;9;9\n';
  await willPick(folderWith(home, { 'plate 1.txt': plate, 'plate 2.txt': plate }));
  await button(page, 'Open a data folder').click();
  await button(page, 'The data is in plate 1.txt').click();
  await expect(page.getByRole('alert')).toContainText('could be 1.25 or 1250');
  await expectAccessible(page);
  await button(page, 'It is 1250').click();
  await expect(page.getByRole('dialog')).toContainText('3 symbols × 4 samples');
  await button(page, 'Average them').click();
  await expect(page.getByRole('dialog')).toContainText('2 symbols × 4 samples');
});

test('values that could be Ct are asked about, and a lower Ct is then more', async ({
  stars: { page, willPick },
  home,
}) => {
  const panel = [
    'Gene,wt_1,wt_2,wt_3,ko_1,ko_2,ko_3',
    'GAPDH,18.1,18.3,17.9,18,18.2,18.1',
    'IL6,28.2,28.3,27.8,25.1,25.1,25.1',
    'TNF,25.1,25.6,24.8,25.2,25,25.3',
    'IL10,30.1,30.6,29.7,30.4,30,30.1',
  ];
  await willPick(folderWith(home, { 'plate.csv': `${panel.join('\n')}\n` }));
  await button(page, 'Open a data folder').click();
  await expect(button(page, 'Import and compare')).toBeDisabled();
  await expectAccessible(page);
  await button(page, 'Ct values: lower is more (likely)').click();
  await expect(field(page, 'Scale')).toHaveValue('ct');
  await button(page, 'Import and compare').click();
  await expectDrawn(page);
  await expect(rowOf(page, 1)).toContainText('IL6');
});

test('a folder of STAR files asks for its strand, and is compared', async ({
  stars: { page, willPick },
  home,
}) => {
  const files = ['wt_1', 'wt_2', 'wt_3', 'ko_1', 'ko_2', 'ko_3'].map((sample, column): [string, string] => {
    const rows = Array.from({ length: 40 }, (_, gene) => {
      const count = (gene === 0 && column > 2 ? 80 : 10) * (20 + gene + (((gene + 1) * column) % 7));
      return `G${gene}\t${count}\t${count * 0.3}\t${count - count * 0.3}\n`;
    });
    return [`${sample}_ReadsPerGene.out.tab`, `N_unmapped\t9\t9\t9\nN_ambiguous\t1\t1\t1\n${rows.join('')}`];
  });
  await willPick(folderWith(home, Object.fromEntries(files)));
  await button(page, 'Open a data folder').click();
  await expect(page.getByRole('alert')).toContainText('How was the library made?');
  await page.getByRole('button', { name: /^Unstranded/ }).click();
  await expect(page.getByRole('dialog')).toContainText('40 symbols');
  await button(page, 'Import and compare').click();
  await expectDrawn(page);
  await expect(rowOf(page, 1)).toContainText('G0');
});
