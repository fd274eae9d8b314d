import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Engine } from '../../../src/engine/engine.ts';
import { openFolder, runJob } from '../engine/jobs.ts';
import { timed, timedOnce, type Suite, type Timing } from '../suite.ts';

const SIZE = 'usual';
/** G00100 to G00199. */
const HUNDRED_SYMBOLS = 'G001??';

interface ExportJob {
  job: string;
  goal?: Timing['goal'];
  /** `folder` is new and empty. */
  run(engine: Engine, resultId: string, folder: string): Promise<unknown>;
}

const JOBS: ExportJob[] = [
  ...['tiff', 'pdf'].map((ending): ExportJob => ({
    job: `volcano-${ending}`,
    goal: { seconds: 3 },
    run: (engine, resultId, folder) =>
      engine.call('export.figure', {
        resultId,
        figureId: 'volcano',
        file: join(folder, `volcano.${ending}`),
      }),
  })),
  ...(['tiff', 'pdf'] as const).map((format): ExportJob => ({
    job: `100-box-plots-${format}`,
    goal: { seconds: 20 },
    async run(engine, resultId, folder) {
      const { files } = await engine.call('export.symbols', {
        resultId,
        folder,
        search: HUNDRED_SYMBOLS,
        figureFormats: [format],
      });
      if (files.length !== 100) throw new Error(`${files.length} box plots were written`);
    },
  })),
  {
    job: 'excel',
    run: (engine, resultId, folder) =>
      engine.call('export.table', { resultId, file: join(folder, 'table.xlsx') }),
  },
  { job: 'pack', run: (engine, resultId, folder) => engine.call('export.pack', { resultId, folder }) },
];

export const suite: Suite = {
  title: 'Export',
  method: `Each time is that of the engine call that the window makes, from a finished comparison of two groups to the files on disk. Figures have their suggested size at 300 dpi: the volcano has 20,000 points, and each box plot 200. The rule is a run to warm up, then the median of three, or a single run if it takes 3 s or more. \`volcano-first\` is the first export after the engine starts, which also loads the libraries.`,
  async run(bench) {
    const jobs = [{ ...JOBS[0], job: 'volcano-first' }, ...JOBS].filter(({ job }) => bench.wants(SIZE, job));
    const timings: Timing[] = [];
    if (jobs.length === 0) return { timings };
    const engine = new Engine();
    const root = mkdtempSync(join(tmpdir(), 'stars-bench-'));
    try {
      await openFolder(engine, bench.folder(SIZE));
      const resultId = await runJob(engine, { analysis: 'compare', by: 'Arm', parameters: {} });
      for (const { job, goal, run } of jobs) {
        const once = (): Promise<unknown> => run(engine, resultId, mkdtempSync(join(root, 'run-')));
        const seconds = await (job === 'volcano-first' ? timedOnce : timed)(once);
        timings.push({ size: SIZE, job, goal, seconds });
      }
    } finally {
      await engine.close();
      rmSync(root, { recursive: true });
    }
    return { timings };
  },
};
