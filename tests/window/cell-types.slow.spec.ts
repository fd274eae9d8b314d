import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { sampleFolder } from '../support/samples.ts';
import {
  button,
  expect,
  expectAccessible,
  expectDrawn,
  importAndCompare,
  menuItem,
  resultOf,
  test,
} from './fixture.ts';

test('several samples go from their folders to a named map, proportions and changes in each type', async ({
  stars,
  home,
}, info) => {
  test.setTimeout(600_000);
  const { page } = stars;
  const long = { timeout: 200_000 };
  page.setDefaultTimeout(long.timeout);
  async function look(figure: string) {
    await expect(page.locator(`[data-drawn="${figure}"]`)).toBeVisible(long);
    await expectDrawn(page);
    await page.screenshot({ path: info.outputPath(`${figure}.png`) });
  }
  async function ask(question: RegExp) {
    await page
      .getByRole('button', { name: /^Clusters of/ })
      .first()
      .click();
    await button(page, 'What changes').click();
    await menuItem(page, question).click();
  }

  await importAndCompare(stars, sampleFolder('simulated-blood'));
  await look('types');
  await expect(resultOf(page)).toContainText('Their types are CD4 T cells');
  await button(page, 'Name the clusters…').click();
  await expect(page.getByRole('dialog')).toContainText('MS4A1');
  await expectAccessible(page);
  await page.screenshot({ path: info.outputPath('names.png') });
  await button(page, 'Cancel').click();

  const file = join(home, 'cells.h5ad');
  await stars.willPick(file);
  await button(page, 'Export the cells for Scanpy (.h5ad)').click();
  await expect.poll(() => existsSync(file), long).toBe(true);

  await page.getByLabel('Score a list of genes', { exact: true }).fill('ISG15, MX1, IFIT*');
  await page.keyboard.press('Enter');
  await look('score');

  await ask(/proportions/);
  await look('proportions');
  await expect(resultOf(page)).toContainText(/share differs for NK cells/);

  await ask(/Genes and pathways/);
  await look('overview');
  await expect(resultOf(page)).toContainText(/in 2 of 5 cell types.*monocytes.*B cells/);
  await expect(resultOf(page)).toContainText('paired by Donor');

  await ask(/own list/);
  await page.getByLabel('Genes', { exact: true }).fill('ISG15, MX1, IFIT*, CD3D, LYZ');
  await page.keyboard.press('Enter');
  await look('dots');
  await expect(resultOf(page)).toContainText('highest in Classical monocytes, Treated');
});
