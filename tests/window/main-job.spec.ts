import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { writeTrial } from '../support/trial.ts';
import {
  button,
  expect,
  expectAccessible,
  expectDrawn,
  LEUKAEMIA,
  resultOf,
  rowOf,
  test,
} from './fixture.ts';

test('a data folder becomes a comparison that equals R, and is still there after a restart', async ({
  launch,
  home,
}) => {
  const { page, app, willPick } = await launch();
  await expect(page.getByRole('heading', { name: 'Stars' })).toBeVisible();
  await expectAccessible(page);

  await willPick(LEUKAEMIA);
  await button(page, 'Open a data folder').click();
  await expect(page.getByText('12,625 symbols × 128 samples')).toBeVisible();
  await expect(page.getByRole('radio', { name: /Lineage.*B \(95\), T \(33\)/ })).toBeChecked();
  await expect(page.getByLabel('Scale')).toHaveValue('log2');
  await page.getByRole('tab', { name: 'Data', exact: true }).click();
  await expect(rowOf(page, 1)).toContainText('1000_at');
  await expectAccessible(page);
  await button(page, 'Import and compare').click();

  // The numbers are limma’s on this sample, normalised by the median ratio.
  await expectDrawn(page);
  await expect(resultOf(page)).toContainText('3,071 of 12,625');
  await expect(rowOf(page, 1)).toContainText('38319_at');
  await expect(rowOf(page, 1)).toContainText('1.05e−67');
  await rowOf(page, 1).getByText('38319_at').click();
  await expectDrawn(page, 'Selected symbol');
  await expectAccessible(page);

  await rowOf(page, 1).getByText('1.05e−67').click();
  const explanation = page.getByRole('dialog');
  await expect(explanation).toContainText('Moderation');
  await expect(explanation).toContainText('T (n = 33)');
  await expectAccessible(page);
  await page.keyboard.press('Escape');

  await app.close();
  expect(readdirSync(join(home, 'Documents/Stars'))).toEqual(['leukaemia.starsdata']);
  const again = await launch();
  await expectDrawn(again.page);
  await expect(resultOf(again.page)).toContainText('3,071 of 12,625');
  await expect(again.page.getByRole('region', { name: 'Groups' }).getByRole('listitem')).toHaveText([
    'B95',
    'T33',
  ]);
});

test('a bad folder is refused with its place, leaves no workspace, and imports once it is mended', async ({
  stars: { page, willPick },
  home,
}) => {
  const folder = writeTrial(join(home, 'trial'));
  const file = join(folder, 'Data.csv');
  const good = readFileSync(file, 'utf8');
  const bad = good.replace(/^UP3,[^,]+/m, 'UP3,high');
  writeFileSync(file, bad);
  await willPick(folder);
  await button(page, 'Open a data folder').click();
  await expect(page.getByRole('alert')).toContainText(/Data\.csv.*4.*high/);
  await expectAccessible(page);
  expect(readFileSync(file, 'utf8')).toBe(bad);
  expect(existsSync(join(home, 'Documents/Stars/trial.starsdata'))).toBe(false);

  writeFileSync(file, good);
  await button(page, 'Read it again').click();
  await expect(page.getByText('200 symbols × 24 samples')).toBeVisible();
  await button(page, 'Cancel').click();
  await expect(page.getByRole('dialog')).toBeHidden();
  expect(existsSync(join(home, 'Documents/Stars/trial.starsdata'))).toBe(false);
});

test('a dropped folder is imported, and a closed workspace is offered among the recent ones', async ({
  stars: { page, menu },
  home,
}) => {
  await expect(button(page, 'Open a data folder')).toBeVisible();
  const devtools = await page.context().newCDPSession(page);
  const data = { items: [], files: [writeTrial(join(home, 'trial'))], dragOperationsMask: 1 };
  for (const type of ['dragEnter', 'dragOver', 'drop'] as const)
    await devtools.send('Input.dispatchDragEvent', { type, x: 400, y: 300, data });
  await button(page, 'Import and compare').click();
  await expectDrawn(page);
  await menu('close-workspace');
  await page.getByRole('region', { name: 'Recent workspaces' }).getByText('trial', { exact: true }).click();
  await expect(resultOf(page)).toContainText('Treated against Control');
});
