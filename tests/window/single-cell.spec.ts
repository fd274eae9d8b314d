import type { Page } from '@playwright/test';
import { sampleFolder } from '../support/samples.ts';
import {
  answer,
  button,
  expect,
  expectAccessible,
  expectDrawn,
  groupRows,
  importAndCompare,
  menuItem,
  panel,
  resultOf,
  rowOf,
  test,
} from './fixture.ts';

const SAMPLE = sampleFolder('simulated-cells');

/** Drags through points that are given as shares of the figure, and resolves to the number of cells selected. */
async function lasso(page: Page, corners: number[][]): Promise<number> {
  const figure = panel(page, 'Figure').locator('.figure-surface');
  await figure.press('Escape');
  await expect(button(page, /^Group \d+ cells?…$/)).toBeHidden();
  const { x, y, width, height } = (await figure.boundingBox())!;
  for (const [index, [across, down]] of corners.entries()) {
    await page.mouse.move(x + across * width, y + down * height);
    if (index === 0) await page.mouse.down();
  }
  await page.mouse.up();
  return Number(/\d+/.exec(await button(page, /^Group \d+ cells?…$/).innerText()));
}

test('cells are lassoed into a group, clusters are named, and conditions are compared within one', async ({
  stars,
}) => {
  const { page } = stars;
  await importAndCompare(stars, SAMPLE);
  await expect(resultOf(page)).toContainText('form 5 clusters');

  // Two triangles with the same bounding box, which together cover the plot.
  const [near, far] = [0.01, 0.99];
  const diagonal = [
    [near, near],
    [far, far],
  ];
  const upper = await lasso(page, [...diagonal, [far, near]]);
  const lower = await lasso(page, [...diagonal, [near, far]]);
  expect(upper + lower).toBe(600);
  await button(page, `Group ${lower} cells…`).click();
  await answer(page, 'Lower left');
  await expect(groupRows(page).last()).toHaveText(new RegExp(`^Lower left.*${lower}$`));
  await expect(page.locator('[data-drawn=groups]')).toBeVisible();
  await expect(page.getByRole('grid', { name: 'Group markers' })).toContainText('Lower left');
  await expect(resultOf(page)).toContainText('600 of 600 cells');

  const gene = page.getByRole('combobox', { name: 'Show a gene' });
  await gene.fill('GEN');
  await expect(page.getByRole('main').getByRole('alert')).toBeVisible();
  await gene.fill('GENE25');
  await expect(page.locator('[data-drawn=gene]')).toBeVisible();
  await gene.blur();

  await button(page, 'Name the clusters…').click();
  await page.getByLabel('Name of cluster 2').fill('B cells');
  await expectAccessible(page);
  await button(page, 'Use these names').click();
  await expect(button(page, 'Name the clusters…')).toBeEnabled();
  await button(page, 'Compare conditions within').click();
  await menuItem(page, /^B cells/).click();
  await expect(resultOf(page)).toContainText('Treated against Control, pseudobulk, within B cells');
  await expectDrawn(page);
  await expect(groupRows(page)).toHaveCount(4);

  const sizeIn = async (label) =>
    Number(
      /\((\d+)\)$/.exec(await page.getByLabel(label, { exact: true }).locator(':checked').innerText())[1],
    );
  expect((await sizeIn('Reference group')) + (await sizeIn('Compared group'))).toBe(await sizeIn('Within'));

  await page.getByLabel('Within', { exact: true }).selectOption({ label: 'All cells' });
  await expect(resultOf(page)).not.toContainText('within B cells');
  await expect(resultOf(page)).toContainText('pseudobulk');
});

test('cells are called cells, their automatic filter is not “None”, and no section is a dead end', async ({
  stars,
}) => {
  const { page, menu } = stars;
  await importAndCompare(stars, SAMPLE);
  await expect(page.getByRole('textbox', { name: 'Fewest genes in a cell' })).toHaveAttribute(
    'placeholder',
    'Automatic',
  );
  await button(page, 'Markers').click();
  await expect(page.getByRole('grid', { name: /markers/i })).toContainText('GENE');
  await rowOf(page, 1).getByRole('gridcell').first().click();
  await button(page, '1 selected').click();
  await expect(menuItem(page, 'Chart them in Display')).toHaveCount(0);
  await menuItem(page, 'Save as a list').click();
  await answer(page, 'Markers');
  await menu('show-display');
  await button(page, 'Lists').click();
  await menuItem(page, 'Delete “Markers”').click();
  await expect(button(page, 'Lists')).toBeHidden();

  for (const section of ['show-prepare', 'show-display'] as const) {
    await menu(section);
    await button(page, 'Go to Analysis').click();
    await expect(resultOf(page)).toContainText('form 5 clusters');
  }
  await menu('show-data');
  await page.getByRole('tab', { name: 'Import receipt' }).click();
  await expect(page.getByRole('tabpanel', { name: 'Import receipt' })).toContainText(
    '600 symbols × 600 cells',
  );
});
