import { PCA } from 'ml-pca';
import { describe, expect, test } from 'vitest';
import { rowOf } from '../../../src/study/dataset.ts';
import { numbersOf, textsOf } from '../../../src/analysis/results/result.ts';
import { expectEqualToR } from '../../support/agreement.ts';
import { analyse, tableOf } from '../../support/study.ts';
import { allNumbers, ANSWERS, noise, recorded } from './studies.ts';

describe('PCA', () => {
  test.each(ANSWERS.pca)(
    'equals prcomp: $study by $by, $parameters',
    async ({ study, by, parameters, ...inR }) => {
      const output = await analyse(recorded(study), 'pca', {
        by: by ?? undefined,
        parameters: { use: 'significant', ...parameters, loadings: 20 },
      });
      const [scores, variance, loadings] = output.tables;
      const topic = 'PCA | prcomp';
      expect(scores.columns.map(({ key }) => key)).toEqual([
        'sample',
        ...inR.scores.map((_, index) => `PC${index + 1}`),
      ]);
      expect(textsOf(loadings, 'symbol').filter((_, row) => !textsOf(loadings, 'reason')[row])).toEqual(
        inR.used,
      );
      expectEqualToR(topic, 'value', allNumbers(scores), inR.scores.flat());
      expectEqualToR(topic, 'value', numbersOf(variance, 'percent'), inR.percent);
      expectEqualToR(
        topic,
        'value',
        allNumbers(loadings).filter((value) => !Number.isNaN(value)),
        inR.loadings.flat(),
      );
    },
  );

  test.each([
    [1500, 45],
    [45, 1500],
    [130, 127],
  ])('equals the full decomposition of ml-pca on %i symbols × %i samples', async (symbols, samples) => {
    const study = noise(symbols, samples, 5, { shift: 1 });
    const { matrix } = study.datasets[0];
    const data = Array.from({ length: samples }, (_, sample) =>
      Array.from({ length: symbols }, (_, row) => rowOf(matrix, row)[sample]),
    );
    const full = new PCA(data);
    const [scores, loadings] = [full.predict(data), full.getEigenvectors()];
    const ours = (await analyse(study, 'pca', { parameters: { components: 44 } })).tables[0];
    for (let component = 0; component < 44; component++) {
      const sign = Math.sign(
        loadings.getColumn(component).reduce((a, b) => (Math.abs(b) > Math.abs(a) ? b : a)),
      );
      const errors = numbersOf(ours, `PC${component + 1}`).map((score, sample) =>
        Math.abs(score - sign * scores.get(sample, component)),
      );
      expect(Math.max(...errors), `PC${component + 1}`).toBeLessThan(1e-9);
    }
  });
});

test.each(ANSWERS.correlate)(
  'correlate equals cor.test: $study, $parameters',
  async ({ study, parameters, ...inR }) => {
    const [table] = (await analyse(recorded(study), 'correlate', { parameters })).tables;
    const rows = inR.symbols.map((symbol) => textsOf(table, 'symbol').indexOf(symbol));
    const column = (key: string) => rows.map((row) => numbersOf(table, key)[row]);
    const topic = `${parameters.method === 'pearson' ? 'Pearson' : 'Spearman'} correlation | cor.test`;
    expect(column('n')).toEqual(inR.n);
    expectEqualToR(topic, 'value', column('r'), inR.r);
    expectEqualToR(topic, 'p', column('p'), inR.p);
    expectEqualToR(topic, 'p', column('p_adj'), inR.adjusted);
    expect(textsOf(table, 'reason').map(Boolean)).toEqual([...numbersOf(table, 'p')].map(Number.isNaN));
  },
);

test.each(ANSWERS.matrices)(
  '$method matrices equal pairwise-complete cor',
  async ({ method, symbols, samples }) => {
    const study = recorded('wide');
    const names = study.datasets[0].symbols.slice(0, 24).join(',');
    const ofSymbols = await analyse(study, 'correlation-matrix', { parameters: { method, symbols: names } });
    const ofSamples = await analyse(study, 'sample-correlation', { parameters: { method } });
    expectEqualToR('Correlation matrices | cor', 'value', allNumbers(ofSymbols.tables[0]), symbols);
    expectEqualToR('Correlation matrices | cor', 'value', allNumbers(ofSamples.tables[0]), samples);
  },
);

test.each(ANSWERS.trees.map((tree) => ({ ...tree.parameters, tree })))(
  'clustering equals hclust: $tree.study, $items, $linkage, $distance',
  async ({ tree }) => {
    const parameters = { samplesBy: 'shown', ...tree.parameters, sampleClusters: 4, symbolClusters: 4 };
    const [leaves, merges] = (await analyse(recorded(tree.study), 'cluster', { parameters })).tables;
    expectEqualToR('Hierarchical clustering | hclust', 'value', numbersOf(merges, 'height'), tree.height);
    expect([...numbersOf(leaves, 'cluster')]).toEqual(tree.clusters);
    expect(tree.order.map((leaf) => numbersOf(leaves, 'position')[leaf - 1])).toEqual(
      tree.order.map((_, place) => place + 1),
    );
  },
);

test('LDA without shrinkage equals MASS, fitted and left one out', async () => {
  const output = await analyse(recorded('tall'), 'lda', {
    by: 'Group',
    parameters: { shrinkage: 0, folds: 90 },
  });
  const table = tableOf(output, 'samples');
  const topic = 'Linear discriminant analysis | MASS::lda';
  expectEqualToR(
    topic,
    'value',
    [...numbersOf(table, 'LD1'), ...numbersOf(table, 'LD2')],
    ANSWERS.lda.scores.flat(),
  );
  expectEqualToR(topic, 'value', numbersOf(table, 'probability'), ANSWERS.lda.probability);
  expect(textsOf(table, 'predicted')).toEqual(ANSWERS.lda.predicted);
});
