import type { CDPSession } from '@playwright/test';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { DrivenApp } from '../../window/launch.ts';
import { expectDrawn, importAndCompare, LEUKAEMIA, startAnalysis } from '../../window/steps.ts';
import type { Check } from '../suite.ts';
import { liveBytes } from './live-bytes.ts';
import { ANALYSES, KINDS, REST_MS, WARM_UP } from './plan.ts';

export const READ_EVERY = 20;

const named = (part: string): string => `Memory over ${ANALYSES} analyses: ${part}`;

function liveCheck(part: string, first: number, last: number): Check {
  return {
    name: named(part),
    measured: `${(first / 1e6).toFixed(2)} MB, then ${(last / 1e6).toFixed(2)} MB`,
    goal: 'no growth (under 1 kB an analysis)',
    met: last - first < 1000 * ANALYSES,
  };
}

/** Runs the analyses from the window, and reads at rest: after the warm-up, and then after every `every`. */
async function readingsOf<Reading>(
  driven: DrivenApp,
  every: number,
  read: (devtools: CDPSession) => Promise<Reading>,
): Promise<Reading[]> {
  const { page } = driven;
  await importAndCompare(driven, LEUKAEMIA);
  const devtools = await page.context().newCDPSession(page);
  const readings: Reading[] = [];
  for (let done = 1 - WARM_UP; done <= ANALYSES; done++) {
    await startAnalysis(page, KINDS[(done + WARM_UP) % KINDS.length][1]);
    await expectDrawn(page);
    if (done < 0 || done % every !== 0) continue;
    await page.waitForTimeout(REST_MS);
    await devtools.send('HeapProfiler.collectGarbage');
    readings.push(await read(devtools));
  }
  return readings;
}

export async function checkResident(driven: DrivenApp): Promise<Check[]> {
  const readings = await readingsOf(driven, READ_EVERY, () =>
    driven.app.evaluate(({ app }) => app.getAppMetrics()),
  );
  const parts = { 'Stars engine': 'the engine and its workers, resident', Tab: 'the window, resident' };
  return Object.entries(parts).map(([wanted, part]) => {
    const megabytes = readings.map((processes) => {
      const found = processes.find(({ name, type }) => (name ?? type) === wanted);
      if (!found) throw new Error(`The app has no process “${wanted}”`);
      return (1024 * found.memory.workingSetSize) / 1e6;
    });
    const [first, last] = [megabytes.slice(0, 3), megabytes.slice(-3)].map(
      (three) => three.sort((a, b) => a - b)[1],
    );
    return {
      name: named(part),
      measured: `${Math.round(first)} MB, then ${Math.round(last)} MB`,
      goal: 'no growth (within 10%)',
      met: last <= 1.1 * first,
    };
  });
}

/** Needs a launch of its own, since taking a snapshot swells the resident size. */
export async function checkWindowHeap(driven: DrivenApp): Promise<Check[]> {
  const [first, last] = await readingsOf(driven, ANALYSES, async (devtools) => {
    let json = '';
    const collect = ({ chunk }: { chunk: string }): void => void (json += chunk);
    devtools.on('HeapProfiler.addHeapSnapshotChunk', collect);
    await devtools.send('HeapProfiler.takeHeapSnapshot');
    devtools.off('HeapProfiler.addHeapSnapshotChunk', collect);
    return { bytes: liveBytes(json), ...(await devtools.send('Memory.getDOMCounters')) };
  });
  return [
    liveCheck('the window, live data', first.bytes, last.bytes),
    {
      name: named('the window’s DOM nodes and listeners'),
      measured: `${first.nodes} and ${first.jsEventListeners}, then ${last.nodes} and ${last.jsEventListeners}`,
      goal: 'no growth',
      met: last.nodes <= first.nodes && last.jsEventListeners <= first.jsEventListeners,
    },
  ];
}

export function checkEngineHeap(folder: string): Check {
  const files = ['first', 'last'].map((name) => join(folder, `${name}.heapsnapshot`));
  execFileSync(process.execPath, [join(import.meta.dirname, 'engine-snapshots.ts'), ...files]);
  const [first, last] = files.map((file) => liveBytes(readFileSync(file, 'utf8')));
  return liveCheck('the engine, live data', first, last);
}
