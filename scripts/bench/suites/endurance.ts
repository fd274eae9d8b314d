import type { Page } from '@playwright/test';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { launchApp, type DrivenApp } from '../../window/launch.ts';
import { importAndCompare, panel } from '../../window/steps.ts';
import { checkEngineHeap, checkResident, checkWindowHeap, READ_EVERY } from '../endurance/growth.ts';
import { KINDS, WARM_UP } from '../endurance/plan.ts';
import { medianOfThree, type Check, type Suite, type Timing } from '../suite.ts';

async function inNewHome<Value>(work: (home: string) => Promise<Value>): Promise<Value> {
  const home = mkdtempSync(join(tmpdir(), 'stars-bench-'));
  try {
    return await work(home);
  } finally {
    rmSync(home, { recursive: true, force: true });
  }
}

async function withApp<Value>(home: string, work: (driven: DrivenApp) => Promise<Value>): Promise<Value> {
  const driven = await launchApp(home);
  try {
    driven.page.setDefaultTimeout(120_000);
    return await work(driven);
  } finally {
    await driven.app.close();
  }
}

/** Seconds from `began` until a frame with `selector` is painted. */
async function secondsUntil(page: Page, selector: string, began: number): Promise<number> {
  await page.waitForFunction((wanted) => document.querySelector(wanted), selector);
  await page.evaluate(() => new Promise((painted) => setTimeout(painted)));
  return (performance.now() - began) / 1000;
}

function start(home: string, selector: string): Promise<number> {
  const began = performance.now();
  return withApp(home, ({ page }) => secondsUntil(page, selector, began));
}

async function reopen({ page, menu }: DrivenApp, name: string): Promise<number> {
  await menu('close-workspace');
  const entry = panel(page, 'Recent workspaces').getByText(name, { exact: true });
  await entry.hover();
  await page.mouse.down();
  const began = performance.now();
  await page.mouse.up();
  return secondsUntil(page, '[data-drawn]', began);
}

function timeLarge(folder: string): Promise<Timing[]> {
  return inNewHome(async (home) => {
    const seconds = await withApp(home, async (driven) => {
      await importAndCompare(driven, folder);
      return medianOfThree(() => reopen(driven, basename(folder)));
    });
    return [
      { size: 'large', job: 'reopen', seconds, goal: { seconds: 2 } },
      {
        size: 'large',
        job: 'start and reopen',
        seconds: await medianOfThree(() => start(home, '[data-drawn]')),
      },
    ];
  });
}

async function checkGrowth(): Promise<Check[]> {
  return [
    await inNewHome(async (home) => checkEngineHeap(home)),
    ...(await inNewHome((home) => withApp(home, checkWindowHeap))),
    ...(await inNewHome((home) => withApp(home, checkResident))),
  ];
}

export const suite: Suite = {
  title: 'Starting, reopening and long use',
  method: `The real app, drawn without a GPU. Each time is the median of three, with the files in the system's cache. "Start" runs from launching the process, with new settings and so no code cache, to the painted welcome screen, which waits for the engine; it includes attaching the test driver. "Reopen" runs from the click on a recent workspace to its painted figure, and "start and reopen" from launching to the same figure.

For memory, ${KINDS.length} kinds of analysis are run in turn from the window on the leukaemia sample, each until its figure is drawn. The count begins after ${WARM_UP} to warm up. "Live data" is all of a heap snapshot but compiled code, with array buffers; the engine's is that of its main thread, run with no window and no file, so that nothing can leave memory. What grows there is the history and the steps of undo, which stop at 2,000 and 100. Resident size also moves with the allocator and the compiler: it is read at rest after every ${READ_EVERY}, and the table has the medians of the first three readings and of the last three. The window's live data also counts the optimiser's lists and Chromium's capped buffers of performance entries, which are still filling after the warm-up, and it moves by about 0.1 MB between readings. That can miss the goal while the number of the app's own objects stays level.`,
  async run(bench) {
    const timings: Timing[] = [];
    if (bench.wants('empty', 'start')) {
      const seconds = await medianOfThree(() => inNewHome((home) => start(home, '#root button')));
      timings.push({ size: 'empty', job: 'start', seconds, goal: { seconds: 2 } });
    }
    if (bench.wants('large', 'reopen')) timings.push(...(await timeLarge(bench.folder('large'))));
    const checks = bench.wants('leukaemia', 'memory') ? await checkGrowth() : [];
    return { timings, checks };
  },
};
