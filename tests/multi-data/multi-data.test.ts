import { join } from 'node:path';
import { expect, test } from 'vitest';
import { importFolder, projectOf, scratchFolder, startEngine } from '../support/engine.ts';
import { bundledLibrary } from '../support/genes.ts';
import { analyse, requestOf, rowsOf, studyOf, type Choice } from '../support/study.ts';
import { inlineCompute } from '../../src/common/compute.ts';
import { runAnalysis } from '../../src/analysis/analyses/run-analysis.ts';
import { mismatchesOf } from '../../src/engine/mismatches.ts';
import { EMPTY_CONFIGURATION } from '../../src/workspace/document.ts';
import { RNA_AND_PROTEIN, threeTypes } from './sample.ts';

function fromRna(analysis: string, choice: Choice = {}, study = threeTypes()) {
  const request = { ...requestOf(study, analysis, choice), dataType: 'RNA' };
  return runAnalysis(study, request, inlineCompute, bundledLibrary);
}

async function openSample() {
  const engine = startEngine();
  await importFolder(engine, RNA_AND_PROTEIN, { name: 'Mice', groupsFrom: 'Group' });
  return { engine, groups: (await projectOf(engine)).configuration.groups };
}

test('symbols are matched by name, and a type’s units give it no weight', async () => {
  const study = studyOf({ A: [1, 2, 3, 4], B: [4, 1, 3, 2] });
  const [protein] = studyOf({ b: [-400, -100, -300, -200], A: [100, 200, 300, 400] }).datasets;
  study.datasets.push({ ...protein, dataType: 'PROT' });
  const firstRows = async (analysis: string, table: number) =>
    rowsOf(
      (
        await runAnalysis(
          study,
          { analysis, dataType: '', groups: [], exclusions: [], parameters: {} },
          inlineCompute,
        )
      ).tables[table],
    );
  expect(await firstRows('cross-correlate', 0)).toMatchObject([
    { symbol: 'A', r: 1 },
    { symbol: 'B', r: -1 },
  ]);
  for (const { percent_1, percent_2 } of await firstRows('joint-pca', 1))
    expect(percent_1).toBeCloseTo(Number(percent_2), 9);
});

test('one type alone is refused', async () => {
  await expect(analyse(studyOf({ A: [1, 2, 3] }), 'joint-pca')).rejects.toThrow('needs two types');
});

test('a result follows the preparation of the other type', async () => {
  const { engine, groups } = await openSample();
  const resultId = await engine.call('analysis.run', {
    analysis: 'cross-compare',
    dataType: 'RNA',
    groups,
    parameters: {},
  });
  await engine.call('preparation.set', { dataType: 'PROT', steps: { normalise: 'median' } });
  expect((await projectOf(engine)).results[0].outOfDate).toContain('another data type');
  await engine.call('analysis.rerun', { resultId });
  expect((await projectOf(engine)).results[0].outOfDate).toBeNull();
  const { notes } = await engine.call('result.outline', { resultId });
  expect(notes.map(({ text }) => text)).toContainEqual(expect.stringMatching(/^PROT: .*median/));
});

test('a sample outside the groups counts where only the other type is prepared', async () => {
  const { engine, groups } = await openSample();
  const few = { kind: 'category' as const, attribute: 'Subject_title' };
  const levels = [3, 4, 5, 6, 7, 8, 9, 10].map((mouse) => `Mouse ${mouse}`);
  const narrowed = groups.map((group) => ({ ...group, allOf: [...group.allOf, { ...few, levels }] }));
  await engine.call('configuration.change', { change: { groups: narrowed }, label: 'edit' });
  await engine.call('preparation.set', { dataType: 'PROT', steps: { normalise: 'quantile' } });
  const request = { analysis: 'cross-compare', dataType: 'RNA', groups: narrowed, parameters: {} };
  const resultId = await engine.call('analysis.run', request);
  const table = async () => [...(await engine.call('export.tableLines', { resultId }))];
  const before = await table();
  await engine.call('project.excludeSamples', { samples: ['S1'], reason: 'haemolysed' });
  const { outOfDate } = (await projectOf(engine)).results[0];
  await engine.call('analysis.rerun', { resultId });
  expect(await table()).not.toEqual(before);
  expect(outOfDate).toBe('The excluded samples have changed.');
});

test('a recipe warns where the other type looks like another scale', async () => {
  const { engine, groups } = await openSample();
  const { scale } = (await projectOf(engine)).datasets.find(({ dataType }) => dataType === 'PROT')!;
  const otherTypes = [{ dataType: 'PROT', scale: scale === 'log2' ? 'linear' : 'log2', preparation: {} }];
  const request = { analysis: 'cross-correlate', dataType: 'RNA', groups, otherTypes };
  const folder = scratchFolder({
    'recipe.json': JSON.stringify({ format: 'stars-recipe', version: 1, request }),
  });
  const resultId = await engine.call('recipe.run', { file: join(folder, 'recipe.json') });
  const { notes } = await engine.call('result.outline', { resultId });
  expect(notes.map(({ text }) => text)).toContainEqual(
    expect.stringContaining("The recipe's scale for PROT"),
  );
});

test('a search by gene name is no mismatch where one type has that gene', () => {
  const configuration = {
    ...EMPTY_CONFIGURATION,
    search: 'EGFR, ALB, NOSUCHGENE',
    options: { correlate: { symbol: 'ACTB' } },
  };
  expect(mismatchesOf(configuration, threeTypes(), bundledLibrary)).toEqual([
    'Search: not found: NOSUCHGENE.',
  ]);
});

test('ids of different kinds are matched by gene, and a third type does not stand in the way', async () => {
  const choice = { by: 'Group', parameters: { with: 'PROT' } };
  const { tables, methods } = await fromRna('cross-correlate', choice);
  expect(rowsOf(tables[0])).toMatchObject([
    { symbol: 'ENSG00000141510', r: expect.closeTo(1, 12) },
    { symbol: 'ENSG00000111640', r: expect.closeTo(-1, 12) },
  ]);
  expect(methods).toContain('looked up for the ids of RNA');
  await expect(fromRna('cross-correlate')).rejects.toThrow('from PROT and PHOS');
  expect((await fromRna('data-map')).summary).toBe('2 of 6 samples and 1 of 5 symbols are in every type.');
});

test('a gene with two rows in one type is not guessed at', async () => {
  const study = threeTypes();
  study.datasets[1] = { ...study.datasets[1], symbols: ['GAPDH', 'TP53', 'Tp53'] };
  const { tables } = await fromRna('cross-correlate', { parameters: { with: 'PROT' } }, study);
  expect(rowsOf(tables[0]).map(({ symbol }) => symbol)).toEqual(['ENSG00000111640']);
});

test('names that only letter case tells apart are not taken for each other', async () => {
  // In the fly, Dl is Delta and dl is dorsal.
  const study = threeTypes();
  study.datasets[0] = { ...study.datasets[0], symbols: ['Dl', 'dl', 'H', 'Act5C'] };
  study.datasets[1] = { ...study.datasets[1], symbols: ['Dl', 'ACT5C', 'act5c'] };
  const { tables } = await fromRna('cross-correlate', { parameters: { with: 'PROT' } }, study);
  expect(rowsOf(tables[0]).map(({ symbol }) => symbol)).toEqual(['Dl']);
});

test('a correlation across types cites its test and its correction', async () => {
  const { references } = await fromRna('cross-correlate', { parameters: { with: 'PROT' } });
  expect(references.map((text) => text.split(' ')[0])).toEqual(['Pearson', 'Benjamini']);
});

test('side by side draws a symbol in each type that has it', async () => {
  const { figures, notes } = await fromRna('cross-chart', { parameters: { find: 'TP53, ALB, NOTHING' } });
  const panel = (symbol: string, values: number[]) => ({ symbol, cells: [{ values }] });
  expect(figures).toMatchObject([
    {
      panels: [panel('RNA', [1, 2, 3, 4, 5, 7]), panel('PROT', [2, 4, 6, 8, 10, 14]), panel('PHOS', [1, 2])],
    },
    { panels: [panel('PROT', [1, 2, 4, 3, 8]), panel('PHOS', [3, 5])], subtitle: 'RNA: Not in the data' },
  ]);
  expect(notes).toContainEqual({ level: 'warning', text: expect.stringContaining('NOTHING') });
});

test('types on different scales label their own axes', async () => {
  const study = threeTypes();
  study.datasets[1] = { ...study.datasets[1], scale: 'linear' };
  const { figures } = await fromRna('cross-chart', { parameters: { find: 'TP53' } }, study);
  expect(figures).toMatchObject([
    { panels: ['Value (log2)', 'Value', 'Value (log2)'].map((valueLabel) => ({ valueLabel })) },
  ]);
});

test('the design of each type is checked', async () => {
  const study = threeTypes();
  study.datasets[1] = { ...study.datasets[1], measured: [false, true, true, true, true, true] };
  const { notes } = await fromRna(
    'cross-compare',
    { by: 'Group', parameters: { with: 'PROT', test: 'welch' } },
    study,
  );
  expect(notes.map(({ text }) => text)).toContainEqual(
    expect.stringMatching(/^PROT: A \(n = 2\) is too small/),
  );
});

test('filled-in values and preparation steps are told of the type that has them', async () => {
  const { engine, groups } = await openSample();
  await engine.call('preparation.set', { dataType: 'PROT', steps: { impute: 'half-minimum' } });
  for (const [dataType, protein] of [
    ['RNA', 1],
    ['PROT', 0],
  ] as const) {
    const resultId = await engine.call('analysis.run', {
      analysis: 'cross-compare',
      dataType,
      groups,
      parameters: {},
    });
    const figure = await engine.call('result.figure', { resultId, figureId: 'symbol:GENE2' });
    const panels = figure.kind === 'grouped' ? figure.panels : [];
    expect([panels[protein].imputed, panels[1 - protein].imputed]).toEqual([['S6'], []]);
    const stepsOf = async (type: number) =>
      (
        await engine.call('result.explain', { resultId, tableId: 'changes', row: 1, key: `p_${type + 1}` })
      ).steps.map(({ title }) => title);
    expect(await stepsOf(protein)).toContain('Filled in');
    expect(await stepsOf(1 - protein)).not.toContain('Preparation steps');
  }
});

test('the search covers every type, and tells a symbol apart by type', async () => {
  const { engine } = await openSample();
  expect(await engine.call('symbols.searchTypes', { query: 'GENE1, GENE3, NOTHING' })).toEqual({
    types: [
      { dataType: 'PROT', count: 1 },
      { dataType: 'RNA', count: 2 },
    ],
    notFound: ['NOTHING'],
  });
  expect((await engine.call('symbols.suggestInTypes', { text: 'gene3' })).slice(0, 1)).toEqual([
    { symbol: 'GENE3', dataType: 'RNA' },
  ]);
  expect(await engine.call('symbols.suggestInTypes', { text: 'GENE100' })).toEqual([
    { symbol: 'GENE100', dataType: 'PROT' },
    { symbol: 'GENE100', dataType: 'RNA' },
  ]);
});
