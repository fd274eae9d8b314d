import { join } from 'node:path';
import { writeTrial } from '../support/trial.ts';
import {
  answer,
  button,
  expect,
  expectAccessible,
  expectDrawn,
  groupRows,
  menuItem,
  panel,
  resultOf,
  rowOf,
  test,
} from './fixture.ts';

test('projects are added, renamed, switched and removed, and removal is undone', async ({
  trial: { page, willPick, menu },
  home,
}) => {
  await willPick(writeTrial(join(home, 'second'), { samples: 18 }));
  await menu('add-project');
  await page.getByRole('radio', { name: /^Sex/ }).click();
  await button(page, 'Import and compare').click();
  await expect(resultOf(page)).toContainText('M against F');

  await button(page, 'Project: second').click();
  await menuItem(page, 'Rename…').click();
  await page.getByRole('dialog').getByRole('textbox').fill('trial');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('alert')).toContainText('Another project is called “trial”');
  await answer(page, 'Pilot');

  await button(page, 'Project: Pilot').click();
  await menuItem(page, 'trial').click();
  await expect(resultOf(page)).toContainText('Treated against Control');
  await button(page, 'Project: trial').click();
  await menuItem(page, 'Remove…').click();
  await button(page, 'Remove').click();
  await expect(panel(page, 'Data')).toContainText('18 samples');

  await button(page, 'Undo remove project').click();
  await expect(resultOf(page)).toContainText('Treated against Control');
  await menu('redo');
  await expect(button(page, 'Project: Pilot')).toBeVisible();
});

test('a new project is compared on its own groups, however late the window hears of it', async ({
  trial: { app, page, willPick, menu },
  home,
}) => {
  await app.evaluate(({ BrowserWindow }) => {
    const [{ webContents }] = BrowserWindow.getAllWindows();
    const send = webContents.send.bind(webContents);
    webContents.send = (...message) =>
      void setTimeout(() => webContents.isDestroyed() || send(...message), 60);
  });
  await willPick(writeTrial(join(home, 'second'), { samples: 18 }));
  await menu('add-project');
  await page.getByRole('radio', { name: /^Sex/ }).click();
  await button(page, 'Import and compare').click();
  await expect(resultOf(page)).toContainText('M against F');
});

test('an excluded sample and changed files put a result out of date, and it runs again', async ({
  trial: { page, menu },
  home,
}) => {
  await menu('show-data');
  await rowOf(page, 3).getByText('S3', { exact: true }).click();
  await button(page, 'Exclude 1 sample…').click();
  await answer(page, 'haemolysed');
  await expect(panel(page, 'Excluded samples')).toContainText('S3haemolysed');
  await expect(button(page, 'Exclude 1 sample…')).toBeHidden();
  await expect(groupRows(page)).toHaveText(['Control11', 'Treated12']);
  await expectAccessible(page);
  await page.getByRole('tab', { name: 'Values' }).click();
  await expect(page.getByRole('grid')).toHaveAttribute('aria-rowcount', '201');

  await menu('show-analysis');
  await expect(resultOf(page)).toContainText('out of date. The samples in “Control” have changed.');
  await expectAccessible(page);
  await button(page, 'Run again').click();
  await expect(resultOf(page)).not.toContainText('out of date');
  await page.getByRole('tab', { name: 'Methods' }).click();
  await expect(panel(page, 'Methods')).toContainText('S3 (excluded: haemolysed)');

  writeTrial(join(home, 'trial'), { seed: 2, samples: 20 });
  await menu('import-again');
  await button(page, 'Import').click();
  await expect(groupRows(page)).toHaveText(['Control11', 'Treated8']);
  await expect(resultOf(page)).toContainText('The data files have changed.');
  await button(page, 'Run again').click();
  await expect(panel(page, 'Latest results')).not.toContainText('Out of date');
  await expectDrawn(page);
});

test('a profile is saved, marked when changed, updated, reverted, exported and imported onto other data', async ({
  trial: { page, willPick, menu },
  home,
}) => {
  await button(page, 'Profile: No profile').click();
  await menuItem(page, 'Save as…').click();
  await answer(page, 'Arms');
  const deleteGroup = async (name: string) => {
    await button(page, `Actions on ${name}`).click();
    await menuItem(page, 'Delete').click();
    await expect(page.getByText('Unsaved changes')).toBeVisible();
  };
  const choose = async (item: string) => {
    await button(page, /^Profile: /).click();
    await menuItem(page, item).click();
  };
  await deleteGroup('Control');
  await choose('Revert to saved');
  await expect(groupRows(page)).toHaveCount(2);
  await deleteGroup('Control');
  await button(page, 'UPDATE').click();
  await expect(page.getByText('Unsaved changes')).toBeHidden();

  const file = join(home, 'arms.starsprofile');
  await willPick(file);
  await choose('Export…');
  await expect(page.getByText('The profile, as last saved')).toBeVisible();
  await choose('Delete');
  await expect(button(page, 'Profile: No profile')).toBeVisible();

  await willPick(writeTrial(join(home, 'controls'), { samples: 12 }));
  await menu('add-project');
  await page.getByRole('radio', { name: /No groups yet/ }).click();
  await button(page, 'Import').click();
  await expect(button(page, 'Project: controls')).toBeVisible();
  await willPick(file);
  await choose('Import…');
  await expect(page.getByRole('dialog', { name: /does not fit/ })).toContainText('Treated');
});
