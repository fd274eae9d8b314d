import { sampleFolder } from '../support/samples.ts';
import {
  answer,
  button,
  expect,
  expectAccessible,
  expectDrawn,
  groupRows,
  menuItem,
  panel,
  rowOf,
  test,
} from './fixture.ts';

test('a cell is corrected, a value excluded, a level renamed and a column derived', async ({
  stars: { page, willPick },
}) => {
  await willPick(sampleFolder('clinical-trial'));
  await button(page, 'Open a data folder').click();
  await button(page, 'Import and compare').click();
  await expectDrawn(page);
  await page.getByRole('radiogroup', { name: 'Section' }).getByText('Data').click();
  const [dialog, edits] = [page.getByRole('dialog'), panel(page, 'Edits')];

  await rowOf(page, 1).getByText('56', { exact: true }).click();
  await page.keyboard.type('57\n');
  await expect(edits).toContainText('56 → 57');
  await rowOf(page, 2).getByText('64', { exact: true }).click({ button: 'right' });
  await menuItem(page, 'Exclude this value…').click();
  await answer(page, 'Not in the notes');
  await expect(rowOf(page, 2).locator('.excluded')).toHaveText('64');

  await button(page, 'Change Arm').click();
  await menuItem(page, 'Edit the column…').click();
  await dialog.getByLabel('Name of the level Treated').fill('Drug');
  await button(dialog, 'Move Treated up').click();
  await expectAccessible(page);
  await button(dialog, 'Save').click();
  await expect(groupRows(page).first()).toContainText('Drug');

  await button(page, 'Derive a column').click();
  await dialog.getByRole('textbox', { name: 'Formula' }).fill('Age * 12');
  await expect(panel(page, 'Preview')).toContainText('684');
  await dialog.getByLabel('Name of the column').fill('Age in months');
  await button(dialog, 'Add the column').click();
  await expect(rowOf(page, 1)).toContainText('684');
  await button(edits, 'Take back: Age, P001').click();
  await expect(rowOf(page, 1)).toContainText('672');
});
