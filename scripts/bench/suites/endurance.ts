import type { CDPSession, Page } from '@playwright/test';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { launchApp, type DrivenApp } from '../../window/launch.ts';
import { expectDrawn, importAndCompare, LEUKAEMIA, panel, startAnalysis } from '../../window/steps.ts';
import { medianOfThree, type Check, type Suite, type Timing } from '../suite.ts';

const KINDS = [
  'Group comparison',
  'Principal component analysis',
  'Volcano',
  'Hierarchical clustering',
  'One-way ANOVA',
  'Sample correlation',
  'Most changed',
  'Descriptive statistics',
  'Linear discriminant analysis',
  'Housekeeping',
];
const ANALYSES = 200;
/** Until then code is still being loaded and compiled, and caches filled. */
const WARM_UP = 20;
const READ_EVERY = 20;
/** The engine's threads collect their garbage after half a second of rest. */
const REST_MS = 1500;

type Memory = Record<'engine' | 'page' | 'heap', number>;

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

async function reopen({ page, menu }: DrivenApp): Promise<number> {
  await menu('close-workspace');
  const entry = panel(page, 'Recent workspaces').getByText('large', { exact: true });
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
      return medianOfThree(() => reopen(driven));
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

async function memoryOf({ app, page }: DrivenApp, devtools: CDPSession): Promise<Memory> {
  await page.waitForTimeout(REST_MS);
  await devtools.send('HeapProfiler.collectGarbage');
  const { usedSize } = await devtools.send('Runtime.getHeapUsage');
  const processes = await app.evaluate(({ app }) => app.getAppMetrics());
  function resident(wanted: string): number {
    const found = processes.find(({ name, type }) => (name ?? type) === wanted);
    if (!found) throw new Error(`The app has no process “${wanted}”`);
    return 1024 * found.memory.workingSetSize;
  }
  return { engine: resident('Stars engine'), page: resident('Tab'), heap: usedSize };
}

async function checkGrowth(driven: DrivenApp): Promise<Check[]> {
  const { page } = driven;
  await importAndCompare(driven, LEUKAEMIA);
  const devtools = await page.context().newCDPSession(page);
  const readings: Memory[] = [];
  for (let done = 1; done <= WARM_UP + ANALYSES; done++) {
    await startAnalysis(page, KINDS[done % KINDS.length]);
    await expectDrawn(page);
    if (done >= WARM_UP && done % READ_EVERY === 0) readings.push(await memoryOf(driven, devtools));
  }
  const parts: [keyof Memory, string][] = [
    ['engine', 'the engine and its workers, resident'],
    ['page', 'the window, resident'],
    ['heap', 'the window’s JavaScript heap'],
  ];
  return parts.map(([part, name]) => {
    const [first, last] = [readings.slice(0, 3), readings.slice(-3)].map(
      (three) => three.map((reading) => reading[part] / 1e6).sort((a, b) => a - b)[1],
    );
    return {
      name: `Memory over ${ANALYSES} analyses: ${name}`,
      measured: `${Math.round(first)} MB, then ${Math.round(last)} MB`,
      goal: 'no growth (within 10%)',
      met: last <= 1.1 * first,
    };
  });
}

export const suite: Suite = {
  title: 'Starting, reopening and long use',
  method: `The real app, drawn without a GPU. Each time is the median of three, with the files in the system's cache. "Start" runs from launching the process, with new settings and so no code cache, to the painted welcome screen, which waits for the engine; it includes attaching the test driver. "Reopen" runs from the click on a recent workspace to its painted figure, and "start and reopen" from launching to the same figure.

For memory, ${KINDS.length} kinds of analysis are run in turn from the window on the leukaemia sample, each until its figure is drawn. After ${WARM_UP} to warm up, memory is read at rest after every ${READ_EVERY}; the table has the medians of the first three readings and of the last three.`,
  async run(bench) {
    const timings: Timing[] = [];
    if (bench.wants('empty', 'start')) {
      const seconds = await medianOfThree(() => inNewHome((home) => start(home, '#root button')));
      timings.push({ size: 'empty', job: 'start', seconds, goal: { seconds: 2 } });
    }
    if (bench.wants('large', 'reopen')) timings.push(...(await timeLarge(bench.folder('large'))));
    const checks = bench.wants('leukaemia', 'memory')
      ? await inNewHome((home) => withApp(home, checkGrowth))
      : [];
    return { timings, checks };
  },
};
