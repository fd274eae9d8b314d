import type { Locator, Page } from '@playwright/test';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Bridge } from '../../../src/main/messages.ts';
import { launchApp, type DrivenApp } from '../../window/launch.ts';
import {
  button,
  expectDrawn,
  importAndCompare,
  panel,
  rowOf,
  search,
  startAnalysis,
} from '../../window/steps.ts';
import { benchFolder } from '../folders.ts';
import { medianOfThree, timed, type Report, type Suite, type Timing } from '../suite.ts';
import { latency } from '../window/latency.ts';
import { timeOptions } from '../window/options.ts';

const SIZE = '60,000 × 200';
const FIRST_ROW = '[role=row][aria-rowindex="2"]';

async function longestTaskWhileScrolling(page: Page, grid: Locator): Promise<number> {
  const tasks = await page.evaluateHandle(() => {
    const durations: number[] = [];
    new PerformanceObserver((list) =>
      durations.push(...list.getEntries().map(({ duration }) => duration)),
    ).observe({ type: 'longtask' });
    return durations;
  });
  await grid.hover();
  for (let turn = 0; turn < 150; turn++) await page.mouse.wheel(0, turn % 10 === 9 ? 60_000 : 240);
  await page.waitForTimeout(300);
  return Math.max(0, ...(await tasks.jsonValue()));
}

async function measure(driven: DrivenApp): Promise<Report> {
  const { page, menu } = driven;
  const timings: Timing[] = [];
  const note = (job: string, goal: number, seconds: number): void =>
    void timings.push({ size: SIZE, job, seconds, goal: { seconds: goal } });
  await importAndCompare(driven, benchFolder('tall', { symbols: 60_000, samples: 200 }));

  const ask = (): Promise<unknown> =>
    page.evaluate(() =>
      (window as unknown as { stars: Bridge }).stars.call('search', 'symbols.search', {
        query: 'g1*7, *999, G00042, nothing',
        most: 0,
      }),
    );
  note('search', 0.05, await timed(ask));

  const sort = (round: number): Promise<number> =>
    latency(page, () => button(page, 'Symbol').click(), FIRST_ROW, round % 2 === 0 ? 'G00001' : 'G60000');
  note('sort the table', 0.2, await medianOfThree(sort));

  await button(page, 'Filter Symbol').click();
  const filter = (round: number): Promise<number> =>
    latency(page, () => page.getByLabel('Contains').fill(`G${round + 1}`), FIRST_ROW, `G${round + 1}0000`);
  note('filter the table', 0.2, await medianOfThree(filter));
  await button(page, 'Done').click();
  await button(page, 'Show all').click();
  await rowOf(page, 1).getByText('G00001').waitFor();
  const longest = await longestTaskWhileScrolling(page, page.getByRole('grid'));

  async function volcano(): Promise<number> {
    await button(page, 'Top symbols').click();
    await page.locator('[data-drawn]:not([data-drawn=volcano])').waitFor();
    return latency(page, () => button(page, 'Volcano').click(), '[data-drawn=volcano]');
  }
  note('draw the volcano', 1, await medianOfThree(volcano));

  await menu('show-display');
  await search(page, 'G00*, G01*, G02000');
  await expectDrawn(page);
  await button(page, 'Save result').click();
  async function heatMap(): Promise<number> {
    await menu('show-data');
    await page.getByRole('tab', { name: 'Samples' }).waitFor();
    return latency(
      page,
      () => panel(page, 'Saved results').getByRole('listitem').getByRole('button').first().click(),
      '[data-drawn]',
    );
  }
  note('draw a 2,000 × 200 heat map', 1, await medianOfThree(heatMap));

  await startAnalysis(page, 'Hierarchical clustering');
  await expectDrawn(page);
  async function cancel(round: number): Promise<number> {
    // Clustering 10,000 symbols takes some seconds.
    await (round === 0
      ? page.getByLabel('Symbols', { exact: true }).fill('G0*')
      : button(page, 'Run it again').click());
    return latency(
      page,
      () => button(page.getByRole('group', { name: 'Running job' }), 'Cancel').click(),
      'main',
      'Cancelled',
    );
  }
  note('cancel a job', 0.5, await medianOfThree(cancel));

  const measured = longest === 0 ? 'under 50 ms' : `${Math.round(longest)} ms`;
  return {
    timings,
    checks: [
      {
        name: 'Longest main-thread task while scrolling',
        measured,
        goal: 'at most 100 ms',
        met: longest <= 100,
      },
    ],
  };
}

async function inNewWindow<Outcome>(job: (driven: DrivenApp) => Promise<Outcome>): Promise<Outcome> {
  const home = mkdtempSync(join(tmpdir(), 'stars-bench-'));
  const driven = await launchApp(home);
  try {
    driven.page.setDefaultTimeout(30_000);
    await driven.resize(1920, 1080);
    return await job(driven);
  } finally {
    await driven.app.close();
    rmSync(home, { recursive: true, force: true });
  }
}

export const suite: Suite = {
  title: 'Window',
  method: `The real app, in a 1920 × 1080 window drawn without a GPU, on the 100 pairs of the whole command and on a folder of 60,000 symbols × 200 samples. Each time is the median of three, from the click or keystroke to the painted frame that shows its outcome. The verdicts of the result before are under way each time, but have arrived before a column is adjusted for. They fit the model with each usual covariate (here RIN, weight and BMI), so only another column needs a new moderated fit. To ask if the effect differs by a trait needs one too, and for a new smallest group the counts are filtered and scaled again. Of the other tests, the verdicts may have fitted the linear model; the paired t-test and the signed-rank test go through every gene when first tried. Search is the round trip from the page to the engine for four terms, two with wildcards. The heat map is opened as a saved result, so its time leaves out the clustering.`,
  async run(bench) {
    const options = bench.wants('pairs', 'options') ? await inNewWindow(timeOptions) : [];
    const report = bench.wants('tall', 'window') ? await inNewWindow(measure) : { timings: [] };
    return { ...report, timings: [...options, ...report.timings] };
  },
};
