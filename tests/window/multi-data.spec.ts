import { RNA_AND_PROTEIN } from '../multi-data/sample.ts';
import {
  button,
  expect,
  expectAccessible,
  expectDrawn,
  importAndCompare,
  resultOf,
  rowOf,
  startAnalysis,
  test,
} from './fixture.ts';

test('a gene is found in both data types, drawn side by side, and the types are compared', async ({
  stars,
}) => {
  const { page, menu } = stars;
  await importAndCompare(stars, RNA_AND_PROTEIN);
  await expect(page.getByText('200 symbols × 14 of 16 samples')).toBeVisible();

  await menu('show-display');
  await page.getByLabel('Search symbols').fill('GENE100');
  await expect(page.getByRole('option', { name: /^GENE100/ })).toHaveText([
    'GENE100 (PROT)',
    'GENE100 (RNA)',
  ]);
  await page.getByRole('option', { name: 'GENE100 (RNA)' }).click();
  await expect(button(page, '1 in RNA')).toHaveAttribute('aria-pressed', 'true');
  await expectDrawn(page);
  await expectAccessible(page);

  await button(page, 'Show side by side').click();
  await expect(resultOf(page)).toContainText('GENE100 in RNA and PROT');
  await expectDrawn(page);

  await startAnalysis(page, 'Fold change against fold change');
  await expect(resultOf(page)).toContainText('Treated against Control in RNA and PROT');
  await expect(page.getByLabel('Other data type')).toHaveValue('PROT');
  await page.getByLabel('First data type').selectOption('PROT');
  await expect(resultOf(page)).toContainText('Treated against Control in PROT and RNA');
  await expect(page.getByLabel('Other data type')).toHaveValue('RNA');
  await expectDrawn(page);
  await rowOf(page, 1)
    .getByText(/^GENE\d+$/)
    .click();
  await expectDrawn(page, 'Selected symbol');
});
