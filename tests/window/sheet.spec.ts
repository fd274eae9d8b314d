import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { button, expect, expectAccessible, expectDrawn, groupRows, panel, rowOf, test } from './fixture.ts';

/** R's PlantGrowth, as Excel copies it, with a slip in its last cell. */
const PLANTS = [
  'Dry weight (g)\t\t',
  'Control\tTreatment 1\tTreatment 2',
  ...[
    [4.17, 4.81, 6.31],
    [5.58, 4.17, 5.12],
    [5.18, 4.41, 5.54],
    [6.11, 3.59, 5.5],
    [4.5, 5.87, 5.37],
    [4.61, 3.83, 5.29],
    [5.17, 6.03, 4.92],
    [4.53, 4.89, 6.15],
    [5.33, 4.32, 5.8],
    [5.14, 4.69, '5.2b'],
  ].map((row) => row.join('\t')),
  '',
].join('\r\n');

test('a pasted three-group table is corrected, and goes to an exported figure', async ({ stars, home }) => {
  const { app, page } = stars;
  await app.evaluate(({ clipboard }, text) => clipboard.writeText(text), PLANTS);
  await button(page, 'Type or paste numbers').waitFor();
  await page.keyboard.press('ControlOrMeta+V');
  await expect(groupRows(page)).toHaveCount(3);
  await expect(panel(page, 'Next step')).toContainText('“5.2b” is not a number');
  await expectAccessible(page);

  await button(page, 'Row 10 of “Treatment 2”').click();
  await page.keyboard.type('5.26\n');
  await expect(rowOf(page, 10)).toContainText('5.26');
  await button(page, 'Make the figure').click();
  await expectDrawn(page);

  const file = join(home, 'plants.svg');
  await button(page, 'Export the figure').click();
  await page.getByRole('dialog').getByLabel('Format').selectOption('svg');
  await stars.willPick(file);
  await button(page.getByRole('dialog'), 'Export…').click();
  await expect(page.getByText('Exported plants.svg')).toBeVisible();
  const svg = readFileSync(file, 'utf8');
  // The ANOVA's p and Tukey's for the two treatments, as R gives them.
  for (const text of ['Dry weight (g)', 'Treatment 2', 'overall p = 0.016', 'p = 0.012', 'Mean ± SD'])
    expect(svg).toContain(text);
});
