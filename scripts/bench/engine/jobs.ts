import { groupsFromColumn } from '../../../src/study/groups/from-column.ts';
import type { ParameterValues } from '../../../src/analysis/base/parameters.ts';
import type { Engine } from '../../../src/engine/engine.ts';
import type { Size, Timing } from '../suite.ts';

export interface AnalysisJob {
  job: string;
  goal: Timing['goal'];
  analysis: string;
  /** The metadata column whose levels are the groups. */
  by?: keyof typeof LEVELS;
  parameters: ParameterValues;
  only?: Size;
}

const LEVELS = { Arm: ['Control', 'Treated'], Dose: ['D0', 'D1', 'D2', 'D3'] };
/** G00001 to G02000, the rows that the peers take. */
const FIRST_2000 = 'G00*, G01*, G02000';

export const ANALYSIS_JOBS: AnalysisJob[] = [
  { job: 't-test', goal: { speedup: 1 }, analysis: 'compare', by: 'Arm', parameters: { test: 'student' } },
  { job: 'automatic', goal: { speedup: 10 }, analysis: 'compare', by: 'Arm', parameters: { test: 'auto' } },
  {
    job: 'moderated',
    goal: { speedup: 4 },
    analysis: 'compare',
    by: 'Arm',
    parameters: { test: 'moderated' },
  },
  {
    job: 'anova-tukey',
    goal: { speedup: 50 },
    analysis: 'anova',
    by: 'Dose',
    parameters: { test: 'fisher', tukey: true },
  },
  { job: 'pca-10', goal: { speedup: 1 }, analysis: 'pca', parameters: { components: 10 } },
  // Every component, as the peer finds, and not only those up to 90% of the variance.
  { job: 'pca-all', goal: { speedup: 0.5 }, analysis: 'pca', parameters: { components: 1000 } },
  {
    job: 'correlation-2000',
    goal: { speedup: 0.5 },
    analysis: 'correlation-matrix',
    parameters: { symbols: FIRST_2000 },
  },
  {
    job: 'cluster-2000',
    goal: { speedup: 2 },
    analysis: 'cluster',
    parameters: { symbols: FIRST_2000, items: 'symbols', scaling: 'none' },
  },
  { job: 'all', goal: { seconds: 3 }, analysis: 'all', by: 'Arm', parameters: {}, only: 'usual' },
];

export async function openFolder(engine: Engine, folder: string): Promise<void> {
  await engine.call('import.preview', { folder });
  await engine.call('import.asProject', { name: 'Benchmark', into: 'new-workspace' });
}

/** The call that the window makes, on the values as read, as the peers take them. The engine keeps no result that a later call could reuse. */
export function runJob(
  engine: Engine,
  { analysis, by, parameters }: Omit<AnalysisJob, 'job' | 'goal'>,
): Promise<string> {
  const groups = by
    ? groupsFromColumn({ ids: [], attributes: [{ name: by, type: 'category', values: LEVELS[by] }] }, by)
    : [];
  return engine.call('analysis.run', { analysis, groups, parameters, scale: 'log2', preparation: {} });
}
