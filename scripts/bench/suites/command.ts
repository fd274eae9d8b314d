import { spawnSync } from 'node:child_process';
import { closeSync, cpSync, mkdtempSync, openSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import Papa from 'papaparse';
import { median } from '../../../src/analysis/stats/descriptives.ts';
import { formatCount } from '../../../src/common/wording.ts';
import { fail, root } from '../../setup/shell.js';
import { countsFolder } from '../command/counts.ts';
import { peerEnvironment } from '../engine/peers.ts';
import { HEADLINE, type Check, type Report, type Suite, type Timing } from '../suite.ts';

const JOBS = [
  { job: 'pairs-in-batches', design: 'pairs', goal: { speedup: 20 } },
  { job: 'two-groups', design: 'groups', goal: undefined },
] as const;
const ROUNDS = 5;
const PEER = join(import.meta.dirname, '../command/voom.R');

/** What npm would install. With no source beside it, the command does not look whether to build itself. */
function install(folder: string): string {
  const { files, bin } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8')) as {
    files: string[];
    bin: { stars: string };
  };
  for (const file of [...files, 'package.json'])
    cpSync(join(root, file), join(folder, file), { recursive: true });
  symlinkSync(join(root, 'node_modules'), join(folder, 'node_modules'), 'junction');
  return join(folder, bin.stars);
}

/** From the start of the process to its end, with its table written to a file. */
function secondsOf(program: string, args: string[], table: string, env = process.env): number {
  const file = openSync(table, 'w');
  const start = performance.now();
  const { status, stderr } = spawnSync(program, args, { env, stdio: ['ignore', file, 'pipe'] });
  const seconds = (performance.now() - start) / 1000;
  closeSync(file);
  if (status !== 0) fail(`${program} ${args.join(' ')} failed:\n${String(stderr)}`);
  return seconds;
}

function hitsIn(table: string, adjustedP: string): Set<string> {
  const { data } = Papa.parse<Record<string, string>>(readFileSync(table, 'utf8'), { header: true });
  return new Set(data.filter((row) => parseFloat(row[adjustedP]) < 0.05).map(({ symbol }) => symbol));
}

function sameHits(job: string, ours: Set<string>, theirs: Set<string>): Check {
  return {
    name: `Genes with adjusted p < 0.05, ${job}`,
    measured: `${formatCount(ours.size)}, of which limma has ${formatCount(ours.intersection(theirs).size)}`,
    goal: `limma’s ${formatCount(theirs.size)}`,
    met: ours.size > 0 && ours.symmetricDifference(theirs).size === 0,
  };
}

export const suite: Suite = {
  title: HEADLINE,
  method:
    'The installed `stars compare FOLDER --by Visit --a Before --b After` on counts of 20,000 genes × 200 samples, from the start of its process to the written table. The pairs are 100 subjects in 4 batches, which Stars finds by itself. The peer is one R process that is told the design: `fread`, `filterByExpr`, `calcNormFactors`, `voom`, `lmFit`, `eBayes`, `topTable` and `fwrite`. The two take turns, and each time is the median of five, after one run of Stars that fills Node’s cache of compiled code. The scripts are in `scripts/bench/command`.',
  async run(bench): Promise<Report> {
    const timings: Timing[] = [];
    const checks: Check[] = [];
    const scratch = mkdtempSync(join(tmpdir(), 'stars-command-'));
    const [ourTable, peerTable] = ['stars.csv', 'limma.csv'].map((name) => join(scratch, name));
    try {
      const stars = install(scratch);
      for (const { job, design, goal } of JOBS.filter(({ job }) => bench.wants('usual', job))) {
        const folder = countsFolder(design);
        const words = [stars, 'compare', folder, '--by', 'Visit', '--a', 'Before', '--b', 'After'];
        const ours = (): number => secondsOf(process.execPath, words, ourTable);
        const theirs = (): number => secondsOf('Rscript', [PEER, folder], peerTable, peerEnvironment());
        ours();
        const rounds = Array.from({ length: ROUNDS }, () => [ours(), bench.withPeers ? theirs() : NaN]);
        const [seconds, peerSeconds] = [0, 1].map((side) => median(rounds.map((round) => round[side])));
        const peer = bench.withPeers ? { name: 'R: voom and limma', seconds: peerSeconds } : undefined;
        timings.push({ size: 'usual', job, seconds, goal, peer });
        if (peer) checks.push(sameHits(job, hitsIn(ourTable, 'p_adj'), hitsIn(peerTable, 'adj.P.Val')));
      }
      return { timings, checks };
    } finally {
      rmSync(scratch, { recursive: true });
    }
  },
};
