import type { Page } from '@playwright/test';
import type { DrivenApp } from '../../window/launch.ts';
import { button, expectDrawn, importAndCompare, startAnalysis } from '../../window/steps.ts';
import { medianOfThree, type Timing } from '../suite.ts';
import { latency } from './latency.ts';
import { pairsWithColumns, TRAITS, UNUSUAL, USUAL } from './pairs.ts';

const VOLCANO = '[data-drawn=volcano]';
/** As a user would, who reads a result before changing it. Its verdicts are then under way. */
const READING_MS = 1000;
/** A list has opened by then. */
const CHOOSING_MS = 300;

/** A style leaves no trace in the page, so the canvas is marked when it is next painted. */
async function markNextPainting(page: Page): Promise<void> {
  await page.locator(`${VOLCANO} canvas`).evaluate((canvas: HTMLCanvasElement) => {
    const context = canvas.getContext('2d');
    if (!context) throw new Error('The figure has no canvas to watch');
    delete canvas.dataset.painted;
    context.clearRect = (...box) => {
      canvas.dataset.painted = '';
      CanvasRenderingContext2D.prototype.clearRect.apply(context, box);
    };
  });
}

/** Changes the options of a comparison of 100 pairs in 4 batches. The volcano's legend tells when it is the new one. */
export async function timeOptions(driven: DrivenApp): Promise<Timing[]> {
  const { page } = driven;
  const timings: Timing[] = [];
  async function time(job: string, change: (round: number) => Promise<number>): Promise<void> {
    const seconds = await medianOfThree(async (round) => {
      await expectDrawn(page);
      await page.waitForTimeout(READING_MS);
      return change(round);
    });
    timings.push({ size: '100 pairs', job, seconds, goal: { seconds: 0.2 } });
  }
  const choose = (label: string, value: string, legend: string): Promise<number> =>
    latency(page, () => page.getByLabel(label, { exact: true }).selectOption(value), VOLCANO, legend);
  await importAndCompare(driven, pairsWithColumns());

  const corrections = [
    ['bonferroni', 'have Bonferroni'],
    ['none', 'have unadjusted'],
    ['bh', 'have Benjamini'],
  ];
  await time('change the correction', (round) =>
    choose('Correction for many tests', corrections[round][0], corrections[round][1]),
  );
  await time('swap the groups', (round) =>
    latency(
      page,
      () => button(page, 'Swap').click(),
      VOLCANO,
      `higher in ${round % 2 === 0 ? 'Before' : 'After'}`,
    ),
  );
  const tests = [
    ['linear-model', 'linear model'],
    ['student', 'paired t-test'],
    ['mann-whitney', 'signed-rank'],
  ];
  for (const job of ['try another test', 'return to a test'])
    await time(job, (round) => choose('Test', tests[round][0], tests[round][1]));
  await choose('Test', 'recommended', 'moderated');

  /** Each round starts from the first model, whose verdicts have arrived. */
  async function adjustFor(column: string): Promise<number> {
    const field = page.getByRole('combobox', { name: 'Adjust for', exact: true });
    await page.getByRole('note', { name: 'Robustness' }).getByText('robust').waitFor();
    await field.click();
    await page.waitForTimeout(CHOOSING_MS);
    const option = page.getByRole('listbox').getByRole('option', { name: column, exact: true });
    const seconds = await latency(page, () => option.click(), VOLCANO, column);
    await field.press('Backspace');
    await field.press('Tab');
    await page.locator(VOLCANO).filter({ hasNotText: column }).waitFor();
    return seconds;
  }
  await time('adjust for a usual covariate', (round) => adjustFor(USUAL[round]));
  await time('adjust for another column', (round) => adjustFor(UNUSUAL[round]));
  await time('ask if the effect differs', (round) =>
    choose('Does the effect differ by', TRAITS[round], TRAITS[round]),
  );

  await startAnalysis(page, 'Volcano');
  await time('change a threshold', (round) => {
    const level = `0.0${round + 1}`;
    return latency(page, () => page.getByLabel('Significance level').fill(level), VOLCANO, `p < ${level}`);
  });
  await page.getByRole('tab', { name: 'Figure', exact: true }).click();
  await button(page, 'Legend, text and lines').click();
  await time('change the font size', async (round) => {
    await markNextPainting(page);
    return latency(
      page,
      () => page.getByLabel(/^Font size/).fill(String(9 + round)),
      `${VOLCANO} [data-painted]`,
    );
  });
  return timings;
}
