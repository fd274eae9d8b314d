import { afterAll, describe, expect, test } from 'vitest';
import { rangeSizeOf, type Compute } from '../../../src/common/compute.ts';
import { rowOf, type Study } from '../../../src/study/dataset.ts';
import { cancelled } from '../../../src/common/errors.ts';
import { numbersOf, type Table } from '../../../src/analysis/results/result.ts';
import { seededUniform, shuffled } from '../../../src/analysis/stats/random.ts';
import { Pool } from '../../../src/engine/pool/pool.ts';
import { randomSource } from '../../support/random.ts';
import { analyse, rowsOf, studyOf, tableOf, type Choice } from '../../support/study.ts';
import { noise } from './studies.ts';
import type { ScatterFigure } from '../../../src/analysis/results/figure.ts';

const RUNS: [string, Choice][] = [
  ['pca', { by: 'Group', parameters: { use: 'all' } }],
  ['lda', { by: 'Group', parameters: { top: 200, folds: 3 } }],
  ['correlate', { parameters: { symbol: 'G1', method: 'spearman' } }],
  ['correlation-matrix', { parameters: { top: 210 } }],
  ['sample-correlation', { by: 'Group' }],
  ['cluster', { parameters: { top: 400, distance: 'correlation' } }],
];

describe('on worker threads', () => {
  const pools = [new Pool(1), new Pool(3)];
  afterAll(() => Promise.all(pools.map((pool) => pool.close())));
  const study = noise(2300, 100, 1, { shift: 1, missing: 0.0005 });

  test.each(RUNS)(
    '%s gives the same bits with any number of workers',
    { timeout: 60_000 },
    async (id, choice) => {
      const inline = JSON.stringify(await analyse(study, id, choice));
      for (const pool of pools)
        expect(JSON.stringify(await analyse(study, id, choice, pool.compute())) === inline).toBe(true);
    },
  );

  test.each(RUNS)('%s stops when it is cancelled', async (id, choice) => {
    const control = new AbortController();
    const compute = pools[1].compute({ signal: control.signal, onProgress: () => control.abort() });
    await expect(analyse(study, id, choice, compute)).rejects.toMatchObject({ code: 'cancelled' });
  });
});

test.each([
  ['pca', 'spectrum'],
  ['pca', 'cross-product-slice'],
  ['cluster', 'link-tree'],
  ['sample-correlation', 'correlation-tree'],
  ['lda', 'lda-solve'],
])('%s can be stopped in the middle of its step %s', async (id, step) => {
  const stopping: Compute = {
    async run(kernel, input, job) {
      const size = rangeSizeOf(job);
      return Array.from({ length: Math.ceil(job.count / size) }, (_, range) => {
        let passed = 0;
        const runRange = kernel.prepare(input, () => {
          if (kernel.name === step && ++passed === 2) throw cancelled();
        });
        return runRange(range * size, Math.min(job.count, (range + 1) * size));
      });
    },
  };
  const run = analyse(noise(1200, 12, 1), id, { by: id === 'lda' ? 'Group' : undefined }, stopping);
  await expect(run).rejects.toMatchObject({ code: 'cancelled' });
});

/** The same data with its symbols and samples in another order. */
function rearranged({ samples, datasets: [{ symbols, matrix }] }: Study): Study {
  const uniform = seededUniform(3);
  const order = shuffled([...samples.ids.keys()], uniform);
  const rows = shuffled([...symbols.keys()], uniform).map((row) => [
    symbols[row],
    order.map((sample) => rowOf(matrix, row)[sample]),
  ]);
  const study = studyOf(Object.fromEntries(rows), {
    Group: order.map((sample) => samples.attributes[1].values[sample]),
  });
  study.samples.ids = order.map((sample) => samples.ids[sample]);
  return study;
}

function byFirstColumn(table: Table) {
  return new Map(rowsOf(table).map((row) => [row[table.columns[0].key], row]));
}

test.each<[string, string, Choice]>([
  ['pca', 'scores', {}],
  ['pca', 'loadings', { by: 'Group', parameters: { use: 'significant' } }],
  ['lda', 'symbols', { by: 'Group', levels: ['A', 'B'], parameters: { folds: 24 } }],
  ['correlate', 'correlations', { parameters: { symbol: 'G1' } }],
  ['correlation-matrix', 'matrix', { parameters: { method: 'spearman' } }],
  ['sample-correlation', 'samples', {}],
])('%s: the %s do not depend on the order of symbols or samples', async (id, tableId, choice) => {
  const study = noise(150, 24, 2, { shift: 1.5, missing: 0.003 });
  const first = byFirstColumn(tableOf(await analyse(study, id, choice), tableId));
  const second = byFirstColumn(tableOf(await analyse(rearranged(study), id, choice), tableId));
  expect(second.size).toBe(first.size);
  for (const [name, row] of first) {
    const close = Object.entries(row).map(([key, value]) => [
      key,
      typeof value === 'number' && !Number.isNaN(value) ? expect.closeTo(value, 9) : value,
    ]);
    expect(second.get(name)).toEqual(Object.fromEntries(close));
  }
});

test.each(['average', 'complete', 'ward'])(
  'the heights of a %s tree rise, whatever the order of the data',
  async (linkage) => {
    const study = noise(120, 10, 4);
    const choice = { parameters: { symbols: '*', linkage } };
    const heightsOf = async (data: Study) => [
      ...numbersOf(tableOf(await analyse(data, 'cluster', choice), 'symbol-tree'), 'height'),
    ];
    const heights = await heightsOf(study);
    expect(heights).toEqual(heights.toSorted((a, b) => a - b));
    expect(await heightsOf(rearranged(study))).toEqual(heights.map((height) => expect.closeTo(height, 10)));
  },
);

test.each(['pearson', 'spearman'])('on noise, 5%% of %s correlations have p < 0.05', async (method) => {
  const [table] = (await analyse(noise(6001, 20, 5), 'correlate', { parameters: { symbol: 'G1', method } }))
    .tables;
  // Three standard errors either side.
  expect(Math.abs(numbersOf(table, 'p').filter((p) => p < 0.05).length / 6000 - 0.05)).toBeLessThan(0.0085);
});

describe('LDA', () => {
  const run = (study: Study, parameters = {}) => analyse(study, 'lda', { by: 'Group', parameters });
  const accuracyOf = async (study: Study) =>
    numbersOf(tableOf(await run(study), 'accuracy'), 'accuracy').at(-1)!;

  test('is near chance on noise, although its fitted scores part the groups perfectly', async () => {
    let sum = 0;
    for (let seed = 0; seed < 20; seed++) sum += await accuracyOf(noise(1000, 20, seed));
    // One study's accuracy has an SD of about 0.15, so this is three standard errors.
    expect(Math.abs(sum / 20 - 0.5)).toBeLessThan(0.1);

    const output = await run(noise(1000, 20, 0));
    for (const { group, LD1 } of rowsOf(output.tables[0]))
      expect(Math.sign(Number(LD1))).toBe(group === 'A' ? -1 : 1);
    expect(output.notes[0]).toMatchObject({
      level: 'warning',
      text: expect.stringContaining('not clearly above'),
    });
  });

  test('draws no separation of noise, and does draw a real one', async () => {
    const inOrder = async (study: Study): Promise<number> => {
      const rows = rowsOf((await run(study)).tables[0]);
      const [a, b] = ['A', 'B'].map((name) =>
        rows.filter(({ group }) => group === name).map((row) => Number(row.held_out_LD1)),
      );
      return a.flatMap((low) => b.filter((high) => low < high)).length / (a.length * b.length);
    };
    let sum = 0;
    for (let seed = 0; seed < 20; seed++) sum += await inOrder(noise(500, 20, seed));
    expect(Math.abs(sum / 20 - 0.5)).toBeLessThan(0.13);
    expect(await inOrder(noise(500, 20, 1, { shift: 2 }))).toBe(1);

    const study = noise(500, 21, 1);
    study.samples.attributes.push({
      name: 'Three',
      type: 'category',
      values: study.samples.ids.map((_, at) => 'ABC'[at % 3]),
    });
    const { figures, tables } = await analyse(study, 'lda', { by: 'Three' });
    expect(figures.map(({ id }) => id)).toEqual(['predictions', 'scores', 'weights']);
    expect([...(figures[1] as ScatterFigure).y]).toEqual([...numbersOf(tables[0], 'held_out_LD2')]);
  });

  test('finds a real difference among more symbols than samples', async () => {
    expect(await accuracyOf(noise(1000, 20, 1, { shift: 1.5 }))).toBe(1);
  });

  test('deals the same folds for the same seed, and gives each fold its share of each group', async () => {
    const study = noise(30, 20, 1);
    const foldsOf = async (seed: number) => [
      ...numbersOf((await run(study, { seed, folds: 5 })).tables[0], 'fold'),
    ];
    const folds = await foldsOf(1);
    expect(await foldsOf(1)).toEqual(folds);
    expect(await foldsOf(2)).not.toEqual(folds);
    expect(folds.filter((_, sample) => sample % 2).toSorted()).toEqual([1, 1, 2, 2, 3, 3, 4, 4, 5, 5]);
  });

  test('holds out a subject’s samples together, so that replicates cannot pass for accuracy', async () => {
    const { normal } = randomSource(1);
    const subjects = Array.from({ length: 60 }, (_, sample) => sample % 20);
    const replicated = () => {
      const levels = Array.from({ length: 20 }, normal);
      return subjects.map((subject) => levels[subject] + 0.1 * normal());
    };
    const study = studyOf(
      Object.fromEntries(Array.from({ length: 300 }, (_, row) => [`G${row}`, replicated()])),
      {
        Subject_title: subjects.map((subject) => `P${subject}`),
        Group: subjects.map((subject) => 'AB'[subject % 2]),
      },
    );
    const output = await run(study);
    const folds = [...numbersOf(output.tables[0], 'fold')];
    expect(folds).toEqual(subjects.map((subject) => folds[subject]));
    expect(output.methods).toContain('Samples of one subject were kept in one fold');
    expect(await accuracyOf(study)).toBeLessThan(0.8);
  });
});

test('samples are clustered on all symbols, however few the heat map shows', async () => {
  const treeBy = async (parameters: Choice['parameters']) =>
    tableOf(await analyse(noise(300, 10, 1), 'cluster', { parameters }), 'sample-tree');
  expect(await treeBy({ top: 5 })).toEqual(await treeBy({ symbols: '*' }));
  expect(await treeBy({ top: 5 })).not.toEqual(await treeBy({ top: 5, samplesBy: 'shown' }));
});
