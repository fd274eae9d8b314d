import {
  addConstraint,
  button,
  expect,
  expectAccessible,
  expectDrawn,
  groupRows,
  menuItem,
  resultOf,
  test,
} from './fixture.ts';

test('a group is built from every kind of constraint, and a test of overlapping groups is refused', async ({
  trial: { page, menu },
}) => {
  await menu('new-group');
  const dialog = page.getByRole('dialog');
  const count = dialog.getByRole('status');
  await expect(count).toHaveText('24 samples');

  await addConstraint(page, 'All of (dependent)', 'Sex');
  await dialog.getByRole('combobox', { name: 'Sex is' }).click();
  await page.getByRole('option', { name: 'F', exact: true }).click();
  await dialog.getByLabel('Name').click();
  await expect(count).toHaveText('12 samples');

  await addConstraint(page, 'Any of (independent)', 'Age');
  await dialog.getByLabel('Age at most').fill('25');
  await expect(count).toHaveText('3 samples');
  await addConstraint(page, 'Any of (independent)', 'Seen');
  await dialog.getByLabel('Seen from').fill('2024-01-19');
  await expect(dialog.getByRole('group', { name: 'Members' })).toContainText('S1, S3, S5, S19, S21 and S23');
  await expect(dialog).toContainText('Shares samples with Control (3) and Treated (3).');

  await addConstraint(page, 'All of (dependent)', 'A symbol’s value');
  await dialog.getByRole('combobox', { name: 'Symbol' }).fill('UP2');
  await dialog.getByLabel('Name').fill('Responders');
  await dialog.getByLabel('Symbol at least').fill('11,5');
  await expect(count).toHaveText('3 samples');
  await expectAccessible(page);
  await button(dialog, 'Add the group').click();

  await button(page, 'Actions on Responders').click();
  await menuItem(page, 'Move up').click();
  await expect(groupRows(page)).toHaveText([/^Control12/, /^Responders.*3$/, /^Treated.*12$/]);

  await page.getByLabel('Reference group').selectOption({ label: 'Responders (3)' });
  await expect(page.getByRole('alert')).toContainText('The groups share 3 samples (S19, S21 and S23)');
  await page.getByLabel('Compared group').selectOption({ label: 'Control (12)' });
  await expect(resultOf(page)).toContainText('The groups were defined by UP2');

  await menu('new-group');
  await addConstraint(page, 'All of (dependent)', 'Age');
  // Typed key by key, this passes through 1, which must not become the bound.
  await dialog.getByLabel('Age at least').pressSequentially('1,000');
  await button(dialog, 'Add the group').click();
  await expect(dialog.getByLabel('Age at least')).toBeFocused();
  await expect(dialog).toContainText('Write a number such as');
  await dialog.getByLabel('Age at least').fill('30');
  await button(dialog, 'Add the group').click();
  await page.getByLabel('Reference group').selectOption({ label: 'Age ≥ 30 (15)' });
  await button(page, 'Leave the shared samples out').click();
  await expectDrawn(page);
  await expect(resultOf(page)).toContainText('3 samples were left out');
});
