import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { DrivenApp } from '../../scripts/window/launch.ts';
import { range } from '../analysis/bench/studies.ts';
import { randomSource } from '../support/random.ts';
import { sampleFolder } from '../support/samples.ts';
import { button, expect, expectDrawn, menuItem, resultOf, startAnalysis, test } from './fixture.ts';

function cellsOf(folder: string, file: string): string[][] {
  const lines = readFileSync(join(sampleFolder(folder), file), 'utf8')
    .trim()
    .split('\n');
  return lines.map((line) => line.split(','));
}

async function paste({ app, page }: DrivenApp, rows: string[][]): Promise<void> {
  await app.evaluate(
    ({ clipboard }, text) => clipboard.writeText(text),
    rows.map((row) => row.join('\t')).join('\n'),
  );
  await button(page, 'Type or paste numbers').waitFor();
  await page.keyboard.press('ControlOrMeta+V');
  const same = page.getByRole('button', { name: /^Yes/ });
  await button(page, 'Make the figure').or(same).first().waitFor();
  if (await same.isVisible()) await same.click();
  await button(page, 'Make the figure').click();
}

async function pasteAndDraw(driven: DrivenApp, rows: string[][]): Promise<void> {
  await paste(driven, rows);
  await expectDrawn(driven.page);
}

async function exported({ page, willPick }: DrivenApp, home: string, name: string): Promise<string> {
  await expectDrawn(page);
  await page.screenshot({ path: test.info().outputPath(`${name}.png`) });
  await button(page, 'Export the figure').click();
  await page.getByRole('dialog').getByLabel('Format').selectOption('svg');
  await willPick(join(home, `${name}.svg`));
  await button(page.getByRole('dialog'), 'Export…').click();
  await expect(page.getByText(`Exported ${name}.svg`)).toBeVisible();
  return readFileSync(join(home, `${name}.svg`), 'utf8');
}

test('pasted doses are compared with the vehicle, also within each sex', async ({ stars, home }) => {
  const { page } = stars;
  await pasteAndDraw(stars, cellsOf('doses-in-mice', 'Glucose.csv'));
  await page.getByText('Analysis', { exact: true }).first().click();
  await page.getByRole('main').getByText('One-way ANOVA', { exact: true }).click();
  await page.getByLabel('Compare each with a control (Dunnett)').check();
  await expect(page.getByRole('main')).toContainText('Dunnett’s test');
  expect(await exported(stars, home, 'dunnett')).toContain('Dunnett');
  await startAnalysis(page, 'Two-way ANOVA');
  await page.getByLabel('Second factor', { exact: true }).selectOption('Sex');
  await page.getByLabel('Control', { exact: true }).selectOption('Vehicle');
  await expect(resultOf(page)).toContainText('interaction, p = 0.04');
  expect(await exported(stars, home, 'two-way')).toContain('Female');
});

test('pasted neurons count as their mice, in a SuperPlot', async ({ stars, home }) => {
  await pasteAndDraw(stars, cellsOf('neurons-in-mice', 'Neurons.csv'));
  expect(await exported(stars, home, 'neurons')).toContain('p = 0.061');
});

test('pasted tumours, a column for each day, get the mixed model', async ({ stars, home }) => {
  const mice = Map.groupBy(cellsOf('tumour-growth', 'Tumours.csv').slice(1), ([mouse]) => mouse);
  const days = [0, 4, 8, 12, 16, 20, 24, 28];
  await pasteAndDraw(stars, [
    ['Mouse', 'Treatment', ...days.map((day) => `Day ${day}`)],
    ...Array.from(mice.values(), (own) => [
      ...own[0].slice(0, 2),
      ...days.map((_, at) => own[at]?.[3] ?? ''),
    ]),
  ]);
  await expect(resultOf(stars.page)).toContainText('interaction, p = 8.55');
  await stars.page.getByLabel('Control', { exact: true }).selectOption('Vehicle');
  await expect(async () => expect(await exported(stars, home, 'tumours')).toContain('***')).toPass();
});

test('pasted means, SDs and n are tested', async ({ stars, home }) => {
  await pasteAndDraw(
    stars,
    ['Group Mean SD n', 'Control 10 2 6', 'Low 12 2.2 6', 'High 15 1.9 5'].map((row) => row.split(' ')),
  );
  await expect(resultOf(stars.page)).toContainText('p = 0.00445');
  expect(await exported(stars, home, 'means')).toContain('Mean ± SD');
});

test('pasted replicates that stand side by side are one measurement', async ({ stars, home }) => {
  await pasteAndDraw(stars, [
    ['Treatment', 'Rep 1', 'Rep 2', 'Rep 3'],
    ['Vehicle', '5.1', '4.7', '5.4'],
    ['Drug', '7.2', '6.6', '7.9'],
  ]);
  // t.test(c(5.1, 4.7, 5.4), c(7.2, 6.6, 7.9), paired = TRUE) in R, as the replicates were said to be the same.
  await expect(resultOf(stars.page)).toContainText('p = 0.00656');
  expect(await exported(stars, home, 'replicates')).toContain('Vehicle');
});

test('pasted mice that share cages are asked about, and few controls keep their own variance', async ({
  stars,
  home,
}) => {
  const { page } = stars;
  const { normal } = randomSource(2);
  const mice = range(30).map((mouse) => {
    const [cage, isControl] = [Math.floor(mouse / 3), mouse < 9];
    const weight = 25 + (isControl ? 0 : 3) + 0.5 * (cage % 3) + normal() * (isControl ? 2 : 1);
    return [
      `K${100 + mouse}`,
      `C${cage + 1}`,
      isControl ? 'Control' : 'Drug',
      `B${(mouse % 3) + 1}`,
      weight.toFixed(1),
    ];
  });
  await paste(stars, [['Mouse', 'Cage', 'Treatment', 'Batch', 'Weight'], ...mice]);
  await button(page, 'Their members').first().waitFor();
  await page.screenshot({ path: test.info().outputPath('question.png') });
  await button(page, 'Their members').first().click();
  const sentence = page.getByRole('group', { name: 'What was done' });
  await expect(sentence).toContainText('a variance for each group, as n ranges from 9 to 21');
  expect(await exported(stars, home, 'cages')).toContain('Control');
  await sentence.getByRole('button', { name: /a variance for each group/ }).hover();
  await menuItem(page, 'Use one variance').click();
  await expect(sentence).not.toContainText('a variance for each group');
});
