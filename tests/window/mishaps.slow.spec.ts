import type { Page } from '@playwright/test';
import { chmodSync, copyFileSync, readFileSync, renameSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from '../../scripts/setup/shell.js';
import type { DrivenApp } from '../../scripts/window/launch.ts';
import { Workspace } from '../../src/workspace/workspace.ts';
import { isLinux, OBEYING_MODES, smallDisk } from '../support/disk.ts';
import { writeTrial } from '../support/trial.ts';
import {
  answer,
  button,
  expect,
  expectAccessible,
  expectDrawn,
  importAndCompare,
  LEUKAEMIA,
  menuItem,
  panel,
  resultOf,
  startAnalysis,
  test,
} from './fixture.ts';

const alertOf = (page: Page, text: string) => page.getByRole('alert').filter({ hasText: text });
const comeBack = (page: Page) => page.evaluate(() => window.dispatchEvent(new Event('focus')));

async function rename(page: Page, name: string) {
  await button(page, /^Project: /).click();
  await menuItem(page, 'Rename…').click();
  await answer(page, name);
}

async function saveAs({ page, willPick }: DrivenApp, file: string) {
  await willPick(file);
  await button(page, 'Save as…').click();
  await expect(page.getByText('Autosaved')).toBeVisible();
}

function projectIn(file: string) {
  const workspace = Workspace.open(file, { readOnly: true });
  workspace.close();
  return workspace.document.projects[0].name;
}

/** Resolves to the question, which it answers with "Keep Stars open". */
const tryTo = ({ app }: DrivenApp, leave: 'close' | 'quit') =>
  app.evaluate(
    ({ app, dialog, BrowserWindow }, how) =>
      new Promise<string>((asked) => {
        const usual = dialog.showMessageBoxSync;
        dialog.showMessageBoxSync = (_: unknown, question?: { message: string }) => {
          dialog.showMessageBoxSync = usual;
          asked(question!.message);
          return 0;
        };
        if (how === 'quit') app.quit();
        else BrowserWindow.getAllWindows()[0].close();
      }),
    leave,
  );

test('work survives a read-only file, a full disk, a moved file and a second writer', async ({
  launch,
  home,
}) => {
  test.skip(!isLinux);
  const locked = join(home, 'locked.starsdata');
  copyFileSync(join(root, 'tests/stored/1/trial.starsdata'), locked);
  chmodSync(locked, 0o444);
  const bytes = readFileSync(locked);
  const launcher = join(home, 'stars.sh');
  writeFileSync(launcher, `#!/bin/sh\nexec ${OBEYING_MODES.join(' ')} "$STARS_ELECTRON" "$@"\n`, {
    mode: 0o755,
  });
  const stars = await launch({ packaged: launcher, args: [join(root, 'out/node'), locked] });
  const { app, page, menu, willPick } = stars;

  await expect(alertOf(page, '“locked.starsdata” is read-only')).not.toContainText('not saved');
  await expect(page.getByText('Autosaved')).toBeHidden();
  await expectDrawn(page);
  await expectAccessible(page);
  await rename(page, 'One');
  await expect(alertOf(page, 'is read-only')).toContainText('Your latest changes are not saved');
  expect(await tryTo(stars, 'close')).toBe('Your latest changes are not saved.');

  const disk = smallDisk(home);
  try {
    const file = join(disk.folder, 'work.starsdata');
    await saveAs(stars, file);
    expect([projectIn(file), readFileSync(locked).equals(bytes)]).toEqual(['One', true]);
    disk.fill(
      await app.evaluate(({ app }) => app.getAppMetrics().find(({ name }) => name === 'Stars engine')!.pid),
    );
    await rename(page, 'Two');
    await expect(alertOf(page, 'not saved')).toContainText('the disk is full');
    await willPick(join(disk.folder, 'table.csv'));
    await button(page, 'Export the table').click();
    await menuItem(page, 'CSV…').click();
    await expect(alertOf(page, '“table.csv” could not be written')).toContainText('the disk is full');
    disk.free();
    await button(page, 'Try again').click();
    await expect(page.getByRole('alert').filter({ hasText: 'the disk is full' })).toHaveCount(0);
    expect(projectIn(file)).toBe('Two');

    renameSync(file, `${file}.moved`);
    await comeBack(page);
    await expect(alertOf(page, 'Your work is not being saved')).toContainText('moved, renamed or deleted');
    await menu('close-workspace');
    await button(page.getByRole('dialog'), 'Cancel').click();
    await saveAs(stars, join(home, 'shared.starsdata'));
  } finally {
    disk.remove();
  }

  const other = Workspace.open(join(home, 'shared.starsdata'));
  other.takeOver();
  other.change({ projects: [{ ...other.document.projects[0], name: 'Theirs' }] });
  other.close();
  await rename(page, 'Mine');
  await expect(alertOf(page, 'not saved')).toContainText('changed by another copy of Stars');
  await button(page, 'Open again').click();
  await button(page, 'Leave').click();
  await expect(button(page, 'Project: Theirs')).toBeVisible();

  const cut = join(home, 'cut.starsdata');
  writeFileSync(cut, bytes);
  truncateSync(cut, bytes.length / 2);
  await willPick(cut);
  await menu('open-workspace');
  await expect(alertOf(page, '“cut.starsdata” is damaged or was cut off')).toBeVisible();
  await expect(button(page, 'Project: Theirs')).toBeVisible();
});

test('a refusal goes with its cause; a running analysis is asked about, and outlives a switch of project', async ({
  stars,
  home,
}) => {
  const { page, menu, willPick } = stars;
  await importAndCompare(stars, writeTrial(join(home, 'trial')));

  await button(page, 'Actions on Control').click();
  await menuItem(page, 'Delete').click();
  await button(page, 'Run again').click();
  await expect(alertOf(page, 'Make it again')).toBeVisible();
  await button(page, 'Undo delete group').click();
  await expect(alertOf(page, 'Make it again')).toBeHidden();

  await willPick(LEUKAEMIA);
  await menu('add-project');
  await button(page, 'Import and compare').click();
  await button(page, 'Project: leukaemia').waitFor();
  await expectDrawn(page);
  await startAnalysis(page, 'Hierarchical clustering');
  await expectDrawn(page);
  await page.getByLabel('Symbols', { exact: true }).fill('3*');
  await page.getByRole('group', { name: 'Running job' }).waitFor();
  expect(await tryTo(stars, 'quit')).toBe('An analysis is still running.');
  await button(page, 'Project: leukaemia').click();
  await menuItem(page, 'trial').click();
  // Giving up an import stops that import alone.
  await menu('import-again');
  await button(page.getByRole('dialog'), 'Close').click();
  await expect(page.getByText(/is ready, among the results of the project “leukaemia”/)).toBeVisible({
    timeout: 120000,
  });
  await expect(resultOf(page)).toContainText('Treated against Control');
  await expect(panel(page, 'Latest results').getByRole('listitem')).toHaveCount(1);
  await button(page, 'Project: trial').click();
  await menuItem(page, 'leukaemia').click();
  await expect(page.getByLabel('Symbols', { exact: true })).toHaveValue('3*');

  await page.getByLabel('Symbols', { exact: true }).fill('3*, 40*');
  await page.getByRole('group', { name: 'Running job' }).waitFor();
  await menu('close-workspace');
  await button(page, 'Stop it and leave').click();
  await expect(button(page, 'Open a data folder')).toBeVisible();
});
