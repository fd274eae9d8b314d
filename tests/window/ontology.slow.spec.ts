import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { R } from '../analysis/enrichment/setting.ts';
import {
  button,
  expect,
  expectAccessible,
  expectDrawn,
  menuItem,
  panel,
  resultOf,
  rowOf,
  startAnalysis,
  test,
} from './fixture.ts';

test('the kidney and liver sample goes from counts to GO terms, and back to their genes', async ({
  stars,
  home,
}) => {
  const { page, willPick } = stars;
  await button(page, /Kidney and liver RNA-seq/).click();
  await button(page, 'Import and compare').click();
  await expectDrawn(page);
  await expect(resultOf(page)).toContainText('of 3,233 symbols differ');
  await expect(rowOf(page, 1)).toContainText('ALB');

  await button(page, 'Ontology').click();
  await page.getByLabel(/^Which symbols of/).selectOption('up');
  await expect(resultOf(page).getByRole('heading')).toHaveText(/Gene Ontology: Liver against Kidney, up/);
  await expectDrawn(page);
  await page.getByRole('row').filter({ hasText: 'blood microparticle' }).getByText('GO:0072562').click();
  await expect(button(panel(page, 'Selected term'), 'FGA')).toBeVisible();
  await expectAccessible(page);

  await button(page, 'Show in the volcano').click();
  await expect(resultOf(page).getByRole('heading')).toHaveText('Liver against Kidney');
  await expectDrawn(page);
  await button(page, /^Ontology of \d+ selected$/).click();
  await expect(resultOf(page)).toContainText('The strongest is “blood microparticle”');

  await button(page, 'New analysis').click();
  await page.getByRole('main').getByText('Gene set enrichment (GSEA)').click();
  await expect(page.getByRole('main')).toContainText('press “Pathways” above their result');
  await button(page, 'Add a result or list').click();
  await menuItem(page, 'Liver against Kidney').first().click();
  await expect(resultOf(page).getByRole('heading')).toHaveText(/^GSEA/, { timeout: 90_000 });
  await expectDrawn(page);
  await rowOf(page, 1).getByText(/^GO:/).click();
  await expectDrawn(page, 'Selected term');

  const file = join(home, 'Our sets.gmt');
  writeFileSync(file, `Liver\tOur liver genes\t${R.up.slice(0, 30).join('\t')}\n`);
  await button(page, 'Gene annotations…').click();
  await willPick(file);
  await button(page, 'Import gene sets (GMT)…').click();
  await expect(page.getByRole('dialog')).toContainText('Our sets.gmt');
  await expect(resultOf(page)).toContainText('1 of 1 term is enriched');
  await expectDrawn(page);
  await expectAccessible(page);
  await page.keyboard.press('Escape');
  await rowOf(page, 1).getByText('Liver', { exact: true }).click();
  await button(page, 'Heat map').click();
  await expect(page.getByLabel('Search symbols')).toHaveValue(/^ENSG/);
  await expectDrawn(page);
});

test('a region of a Venn diagram goes to its GO terms', async ({ stars: { page } }) => {
  await button(page, /Kidney and liver RNA-seq/).click();
  await button(page, 'Import and compare').click();
  await expectDrawn(page);
  await startAnalysis(page, 'Venn diagram');
  await button(page, 'Add a result or list').click();
  await menuItem(page, 'Liver against Kidney').first().click();
  await button(page, 'Add a result or list').click();
  await menuItem(page, 'Paste a list…').click();
  await page.getByRole('dialog').getByLabel('Name').fill('Higher in liver');
  await page.getByRole('dialog').getByLabel('Symbols').fill(R.up.join('\n'));
  await button(page, 'Add').click();
  await expect(page.getByRole('dialog')).toBeHidden();
  await expectDrawn(page);

  // The middle of the diagram is what both sets share, which is the whole list.
  await page.locator('[data-drawn]').click();
  await button(page, `Ontology of ${R.up.length.toLocaleString('en-US')} selected`).click();
  await expect(resultOf(page).getByRole('heading')).toHaveText(/^Gene Ontology: Selected in/);
  await expectDrawn(page);
  await expect(page.getByRole('row').filter({ hasText: 'blood microparticle' })).toContainText('GO:0072562');
});
