import { join } from 'node:path';
import { writeIntensities } from '../analysis/preparation/studies.ts';
import { hasPublicData, PUBLIC_DATA } from '../support/public-data.ts';
import {
  button,
  expect,
  expectAccessible,
  expectDrawn,
  importAndCompare,
  panel,
  resultOf,
  startAnalysis,
  test,
} from './fixture.ts';

test('steps are on by default, show what they did, mark what they filled in, reach the results and can be undone', async ({
  stars,
  home,
}) => {
  const { page, menu } = stars;
  await importAndCompare(stars, writeIntensities(join(home, 'proteins')));
  await button(page, 'Prepared in 2 steps').click();
  await expectDrawn(page);
  const steps = panel(page, 'Steps');
  await expect(steps.getByRole('status')).toHaveText([/zeros now missing/, /log2/]);
  await expectAccessible(page);

  await steps.getByLabel('Least valid values').fill('500');
  await expect(steps.getByRole('alert')).toContainText('at most 100');
  await steps.getByLabel('Fill in missing values').selectOption('down-shift');
  await button(page, 'Prepared values').click();
  await expect(page.locator('[role=gridcell][title$="(filled in)"]').first()).toBeVisible();
  await expectAccessible(page);

  await steps.getByLabel('Take log2').click();
  await expect(page.getByRole('main').getByRole('alert')).toContainText('Turn on “Take log2”');
  await button(page, 'Undo change preparation').click();
  await expect(steps.getByLabel('Take log2')).toBeChecked();

  await menu('show-analysis');
  await expect(resultOf(page)).toContainText('The preparation has changed.');
  await button(page, 'Run again').click();
  await expect(resultOf(page)).toContainText('Filled-in values were tested as if measured');
  await page.getByRole('tab', { name: 'Methods' }).click();
  await expect(page.getByRole('tabpanel', { name: 'Methods' })).toContainText(
    '1.8 SD below the sample’s mean',
  );
  await expect(button(page, 'Prepared in 3 steps')).toBeVisible();
});

test('the design is above the result, one click from its editor', async ({ stars, home }) => {
  const { page } = stars;
  await importAndCompare(stars, writeIntensities(join(home, 'proteins')));
  await button(resultOf(page), '12 independent samples, in 2 batches').click();
  const dialog = page.getByRole('dialog', { name: 'Design of the study' });
  await dialog.getByRole('combobox', { name: 'Batches' }).press('Backspace');
  await expect(dialog.getByRole('status')).toHaveText('12 independent samples');
  await expectAccessible(page);
  await button(dialog, 'Use this design').click();
  await expect(resultOf(page)).toContainText('The design has changed.');
});

test('the MaxQuant study gives a volcano with no option touched', async ({ stars }) => {
  test.skip(!hasPublicData);
  const { page } = stars;
  await importAndCompare(stars, join(PUBLIC_DATA, 'proteomics_lfqanalyst'));
  await startAnalysis(page, 'Group comparison');
  await expectDrawn(page);
  await expect(resultOf(page)).toContainText('CD34Low against CD34High');
  await expect(button(page, 'Prepared in 2 steps')).toBeVisible();
});
