import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Engine } from '../../../src/engine/engine.ts';
import { openFolder } from '../engine/jobs.ts';
import { runR } from '../engine/peers.ts';
import { timed, type Check, type Suite } from '../suite.ts';

const JOB = 'paired-voom';
const SCRIPTS = join(import.meta.dirname, '../model');

export const suite: Suite = {
  title: 'Model',
  method:
    'Counts of 20,000 genes in 100 subjects, each before and after, in 4 batches; a fifth of the pairs are split between two. Stars is given the two groups and nothing else: it finds the subjects and batches at import, and its time is that of the engine call, with the filter, TMM, table and figures. The peer is told the design, and runs `filterByExpr`, `calcNormFactors`, `voom`, `lmFit` and `eBayes` on counts that are in memory. The scripts are in `scripts/bench/model`.',
  async run(bench) {
    if (!bench.wants('usual', JOB)) return { timings: [] };
    const folder = mkdtempSync(join(tmpdir(), 'stars-model-'));
    const engine = new Engine();
    try {
      runR(join(SCRIPTS, 'make-pairs.R'), folder);
      await openFolder(engine, folder);
      const groups = await engine.call('groups.fromColumn', { column: 'Visit' });
      let resultId = '';
      const seconds = await timed(async () => {
        resultId = await engine.call('analysis.run', { analysis: 'compare', groups, parameters: {} });
      });
      const timing = { size: 'usual', job: JOB, goal: { speedup: 10 }, seconds };
      if (!bench.withPeers) return { timings: [timing] };
      const [peerSeconds, hits] = runR(join(SCRIPTS, 'voom.R'), folder).split(' ').map(Number);
      const { summary } = await engine.call('result.outline', { resultId });
      const found = Number(summary.split(' ')[0].replaceAll(',', ''));
      const sameHits: Check = {
        name: 'Genes with adjusted p < 0.05',
        measured: String(found),
        goal: `limma’s ${hits}`,
        met: found === hits,
      };
      return {
        timings: [{ ...timing, peer: { name: 'R: voom and limma', seconds: peerSeconds } }],
        checks: [sameHits],
      };
    } finally {
      await engine.close();
      rmSync(folder, { recursive: true });
    }
  },
};
