import { geneSetsOf } from '../../../src/analysis/base/genes/gene-sets.ts';
import { findPack } from '../../../src/analysis/base/genes/pack.ts';
import type { ParameterValues } from '../../../src/analysis/base/parameters.ts';
import { seededUniform, shuffled } from '../../../src/analysis/stats/random.ts';
import { AnnotationStore } from '../../../src/engine/annotation-store.ts';
import { Engine } from '../../../src/engine/engine.ts';
import { timed, timedOnce, type Suite, type Timing } from '../suite.ts';

const SIZE = 'usual';
const LISTED = 1000;

interface Job {
  job: string;
  analysis: string;
  parameters: ParameterValues;
  /** It fails if fewer sets were tested. */
  fewestSets: number;
  goal?: Timing['goal'];
}

/** Every human gene that GO knows, in a random order but for those of the immune response, which lean to the top. */
function jobsOf(): Job[] {
  const pack = findPack(new AnnotationStore().library(), 'go', 'human');
  if (!pack) throw new Error('The human Gene Ontology is missing');
  const { genes, sets } = geneSetsOf(pack);
  const immune = new Set(sets.find(({ id }) => id === 'GO:0006955')?.members);
  const uniform = seededUniform(1);
  const ranked = genes
    .map((symbol, gene) => ({
      symbol,
      score: uniform() + uniform() + uniform() - (immune.has(gene) ? 1 : 1.5),
    }))
    .sort((one, other) => other.score - one.score);
  const symbols = ranked.map(({ symbol }) => symbol);
  const list = [{ name: 'Hits', symbols: symbols.slice(0, LISTED), tested: shuffled(symbols, uniform) }];
  const ranking = [{ name: 'Ranking', symbols, scores: ranked.map(({ score }) => score) }];
  const anySize = { list, minSize: 1, maxSize: genes.length };
  return [
    { job: 'go-first', analysis: 'enrich', parameters: { list }, fewestSets: 10_000 },
    { job: 'go', analysis: 'enrich', parameters: { list }, fewestSets: 10_000, goal: { seconds: 0.3 } },
    {
      job: 'go-any-size',
      analysis: 'enrich',
      parameters: anySize,
      fewestSets: sets.length,
      goal: { seconds: 0.3 },
    },
    {
      job: 'gsea',
      analysis: 'gsea',
      parameters: { ranking, minSize: 15 },
      fewestSets: 5000,
      goal: { seconds: 10 },
    },
  ];
}

export const suite: Suite = {
  title: 'Enrichment',
  method: `Each time is that of the engine call, from the ids to the tables, figures and folded terms, on all three branches of the human Gene Ontology and its 20,000 genes. \`go\` tests a list of ${LISTED} genes in the sets of 5 to 500 genes, and \`go-any-size\` in every term. \`go-first\` is the first run after the engine starts, which also reads the packs. \`gsea\` tests the more than 5,000 sets of 15 to 500 genes, with 10,000 permutations. The rule is a run to warm up, then the median of three, or a single run if it takes 3 s or more.`,
  async run(bench) {
    const timings: Timing[] = [];
    const engine = new Engine();
    try {
      await engine.call('import.nothing', {});
      await engine.call('import.asProject', { name: 'Genes', into: 'new-workspace' });
      for (const { job, analysis, parameters, fewestSets, goal } of jobsOf()) {
        if (!bench.wants(SIZE, job)) continue;
        let resultId = '';
        const once = async (): Promise<void> => {
          resultId = await engine.call('analysis.run', { analysis, groups: [], parameters, preview: true });
        };
        const seconds = await (job === 'go-first' ? timedOnce : timed)(once);
        const { tables } = await engine.call('result.outline', { resultId });
        const tested = tables.find(({ id }) => id === 'terms')?.rowCount ?? 0;
        if (tested < fewestSets) throw new Error(`${job} tested only ${tested} sets`);
        timings.push({ size: SIZE, job, goal, seconds });
      }
    } finally {
      await engine.close();
    }
    return { timings };
  },
};
