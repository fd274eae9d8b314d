import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { MARKERS_PER_TYPE, writeSimulatedCells } from '../../scripts/samples/simulate-cells.ts';
import { inlineCompute } from '../../src/common/compute.ts';
import type { GroupDefinition } from '../../src/study/groups/group.ts';
import { attributeNamed } from '../../src/study/lookup.ts';
import type { ParameterValues } from '../../src/analysis/base/parameters.ts';
import { runAnalysis } from '../../src/analysis/analyses/run-analysis.ts';
import { ELITE, THE_EXPERIENCE } from '../../src/licensing/plans.ts';
import { starsIn } from '../support/commands.ts';
import { csvOf, importFolder, licenseeOn, projectOf, scratchFolder, startEngine } from '../support/engine.ts';
import { analyse, requestOf, rowsOf } from '../support/study.ts';
import { pickedGroup, simulatedCells, SMALL } from './simulated.ts';

const study = await simulatedCells();
const { ids } = study.samples;
const ofType = (type: number) =>
  ids.filter((_, cell) => attributeNamed(study.samples, 'Type').values[cell] === `Type ${type}`);
const run = (analysis: string, groups: GroupDefinition[], parameters: ParameterValues = {}) =>
  runAnalysis(study, { ...requestOf(study, analysis, { parameters }), groups }, inlineCompute);

async function openCells(parameters: ParameterValues = {}) {
  const folder = writeSimulatedCells(scratchFolder(), SMALL);
  const file = join(scratchFolder(), 'cells.starsdata');
  const engine = startEngine();
  await importFolder(engine, folder, { name: 'Cells', file, groupsFrom: 'Condition' });
  const groups = async () => (await projectOf(engine)).configuration.groups;
  const resultId = await engine.call('analysis.run', { analysis: 'cells', groups: [], parameters });
  return { engine, folder, file, groups, resultId };
}

test('picked cells are marked on the same map, with the genes of their type and no p-values', async () => {
  const output = await run('cells', [pickedGroup('Lasso', ofType(2))], { useGroups: 'mark' });
  expect(output.tables[0]).toEqual((await analyse(study, 'cells')).tables[0]);
  const table = output.tables.find(({ id }) => id === 'group-markers')!;
  expect(table.columns.some(({ kind }) => kind === 'p')).toBe(false);
  const best = rowsOf(table).slice(0, MARKERS_PER_TYPE);
  expect(best.map(({ symbol }) => symbol).sort()).toEqual(study.datasets[0].symbols.slice(20, 40));
  const map = output.figures.find(({ id }) => id === 'groups')!;
  expect(map.kind === 'scatter' && map.names.filter((_, cell) => map.seriesOf[cell] === 1)).toEqual(
    ofType(2),
  );
  expect(output.notes.filter(({ level }) => level === 'warning')).toEqual([]);
});

test('whoever is about to take cells for replicates, or to test what was picked, is told so', async () => {
  const warningsOf = ({ notes }: Awaited<ReturnType<typeof run>>) =>
    notes.flatMap(({ level, text }) => (level === 'warning' ? text : [])).join();
  const conditions = await analyse(study, 'cells', { by: 'Condition', parameters: { useGroups: 'mark' } });
  expect(warningsOf(conditions)).toContain('not replicates');
  const picked = [1, 2].map((type) => pickedGroup(`Lasso ${type}`, ofType(type)));
  expect(warningsOf(await run('pseudobulk', picked))).toContain('differ by construction');
  await expect(run('compare', picked)).rejects.toThrow('not replicates');

  const attributes = [...study.samples.attributes, { name: 'Barcode', type: 'text' as const, values: ids }];
  const byCell = { by: 'Condition', parameters: { subject: 'Barcode', minCells: 1 } };
  await expect(analyse({ ...study, samples: { ids, attributes } }, 'pseudobulk', byCell)).rejects.toThrow(
    'names cells and no subjects',
  );
});

test('a table of cells, whose import makes each its own subject, takes its subjects from Sample', async () => {
  const attributes = [
    { name: 'Subject_title', type: 'category' as const, values: ids },
    ...study.samples.attributes.map((one) =>
      one.name === 'Subject_title' ? { ...one, name: 'Sample' } : one,
    ),
  ];
  const fromTable = { ...study, samples: { ids, attributes } };
  const { notes } = await analyse(fromTable, 'cells', { by: 'Type', parameters: { useGroups: 'mark' } });
  expect(notes.filter(({ level }) => level === 'warning')).toEqual([]);
  const { methods } = await analyse(fromTable, 'pseudobulk', { by: 'Condition' });
  expect(methods).toContain('summed by subject (Sample)');
});

test('a list from other data is refused, though some barcodes recur, and a few missing cells are named', async () => {
  const strangers = Array.from({ length: 60 }, (_, cell) => `other-${cell}`);
  await expect(run('cells', [pickedGroup('Old', [...ids.slice(0, 20), ...strangers])])).rejects.toThrow(
    'lacks 60 of the 80',
  );
  const { notes } = await run('cells', [pickedGroup('Old', [...ids.slice(0, 100), ...strangers])]);
  expect(notes).toContainEqual({ level: 'warning', text: expect.stringContaining('lacks 60 of the 160') });
});

test('clusters become groups, one for each name, which undo takes back and a workspace keeps', async () => {
  const { engine, file, groups, resultId } = await openCells({ names: '1 = T cells; 3 = T cells' });
  const sizes = (await engine.call('clusters.list', { resultId })).map(({ size }) => size);
  const made = await engine.call('clusters.addGroups', { resultId });
  await engine.call('workspace.travel', { direction: 'undo' });
  expect(await groups()).toHaveLength(2);
  await engine.call('workspace.travel', { direction: 'redo' });
  expect(await engine.call('clusters.addGroups', { resultId })).toEqual(made);

  await engine.call('workspace.open', { file });
  const { groupStatus } = await projectOf(engine);
  expect((await groups()).slice(2).map(({ id, name }) => [name, groupStatus[id].members.length])).toEqual([
    ['T cells', sizes[0] + sizes[2]],
    ['Cluster 2', sizes[1]],
  ]);
  const third = await engine.call('clusters.group', { resultId, cluster: '3' });
  expect(third).toMatchObject({ name: 'Cluster 3', allOf: [{ ids: { length: sizes[2] } }] });
  await expect(engine.call('clusters.group', { resultId, cluster: '4' })).rejects.toThrow('from 1 to 3');
});

test('names follow their cells when the clusters are renumbered, and stay out of the next analysis', async () => {
  const parameters = { names: '1 = Largest; 2 = Middle; 3 = Smallest' };
  const { engine, resultId } = await openCells(parameters);
  const [largest] = (await engine.call('clusters.group', { resultId, cluster: '1' })).allOf;
  const samples = largest.kind === 'picked' ? largest.ids.slice(40) : [];
  await engine.call('project.excludeSamples', { samples, reason: 'doublets' });
  await engine.call('analysis.rerun', { resultId });
  const clusters = await engine.call('clusters.list', { resultId });
  expect(clusters.map(({ name }) => name)).toEqual(['Middle', 'Smallest', 'Largest']);
  expect((await engine.call('result.outline', { resultId })).notes[0].text).toContain(
    'clusters have changed',
  );
  expect((await projectOf(engine)).configuration.options.cells).toBeUndefined();
});

test('a comparison within a cluster is that of the same cells by their metadata, in the command too', async () => {
  const { engine, folder, groups, resultId } = await openCells();
  await engine.call('clusters.addGroups', { resultId, cluster: '2' });
  const [control, treated, within] = await groups();
  const request = { analysis: 'pseudobulk', groups: [control, treated], parameters: {} };
  const pooled = await engine.call('analysis.run', { ...request, within });
  const { members } = (await projectOf(engine)).groupStatus[within.id];
  const type = [1, 2, 3].find((one) => ofType(one).includes(members[0]))!;
  const byMetadata = request.groups.map((group) => ({
    ...group,
    allOf: [...group.allOf, { kind: 'category' as const, attribute: 'Type', levels: [`Type ${type}`] }],
  }));
  const expected = await csvOf(engine, await engine.call('analysis.run', { ...request, groups: byMetadata }));
  expect(await csvOf(engine, pooled)).toBe(expected);
  expect(await engine.call('result.outline', { resultId: pooled })).toMatchObject({
    title: 'Treated against Control, pseudobulk, within Cluster 2',
    methods: expect.stringContaining('in cluster 2 of the 3 found among 300 cells'),
  });

  const command = ['pseudobulk', folder, '--by', 'Condition', '--a', 'Control', '--b', 'Treated'];
  const stars = (...args: string[]) => starsIn(folder, ...command, ...args);
  expect(stars('--cluster', 'B cells', '--names', '2 = B cells').stdout).toBe(expected);
  expect(stars('--within', `Type=Type ${type}`).stdout).toBe(expected);
  expect(stars('--resolution', '2')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('--cluster'),
  });

  await engine.call('configuration.change', { change: { groups: [control, treated] }, label: 'delete' });
  const { results } = await projectOf(engine);
  expect(results.find(({ id }) => id === pooled)?.outOfDate).toBe('The group “Cluster 2” was removed.');
}, 60_000);

test('a profile that lists other cells says so', async () => {
  const { engine, resultId } = await openCells();
  const file = join(scratchFolder(), 'cells.starsprofile');
  await engine.call('clusters.addGroups', { resultId, cluster: '1' });
  await engine.call('profile.saveAs', { name: 'Picked' });
  await engine.call('profile.export', { file });
  const text = readFileSync(file, 'utf8');
  writeFileSync(file, text.replaceAll('"AAAA', '"TTTT'));
  expect((await engine.call('profile.import', { file })).mismatches).toEqual([
    expect.stringMatching(/Cluster 1.*Pick the members again/),
  ]);
});

test.each([THE_EXPERIENCE, ELITE])('$name views saved single-cell results, and runs none', async (plan) => {
  const { engine: owner, file, groups, resultId } = await openCells({ gene: 'GENE1' });
  const pair = await groups();
  const pooled = await owner.call('analysis.run', { analysis: 'pseudobulk', groups: pair, parameters: {} });
  for (const id of [resultId, pooled]) await owner.call('result.save', { resultId: id });
  const pack = join(scratchFolder(), 'pack');
  await owner.call('export.pack', { resultId: pooled, folder: pack, figures: { formats: [] } });
  await owner.call('workspace.close', {});

  const engine = startEngine({ licensee: licenseeOn(plan) });
  await engine.call('workspace.open', { file });
  for (const { id, analysis } of (await projectOf(engine)).results) {
    const { figures, tables } = await engine.call('result.outline', { resultId: id });
    for (const figureId of [...figures.map((figure) => figure.id), 'symbol:GENE395'])
      expect(await engine.call('result.figure', { resultId: id, figureId })).toMatchObject({ id: figureId });
    const source = { kind: 'result' as const, resultId: id, tableId: tables[0].id };
    const keys = [analysis === 'cells' ? 'cluster' : 'p'];
    expect((await engine.call('table.page', { source, keys, start: 0, count: 5 })).rows).toHaveLength(5);

    const locked = { code: 'not-licensed', message: expect.stringContaining('Elite Plus') };
    for (const preview of [false, true])
      await expect(
        engine.call('analysis.run', { analysis, groups: pair, parameters: {}, preview }),
      ).rejects.toMatchObject(locked);
    await expect(engine.call('analysis.rerun', { resultId: id })).rejects.toMatchObject(locked);
  }
  await expect(engine.call('recipe.run', { file: join(pack, 'recipe.json') })).rejects.toMatchObject({
    code: 'not-licensed',
  });
  expect((await projectOf(engine)).results).toHaveLength(2);
});

test('the methods count many excluded cells by reason, and name a few', async () => {
  const methodsWithout = async (count: number) => {
    const exclusions = ids
      .slice(0, count)
      .map((sample, at) => ({ sample, reason: at < 2 ? 'debris' : 'doublets' }));
    return (await runAnalysis(study, { ...requestOf(study, 'cells'), exclusions }, inlineCompute)).methods;
  };
  expect(await methodsWithout(1)).toContain(`left out: ${ids[0]} (excluded: debris).`);
  expect(await methodsWithout(120)).toContain('left out: 2 (excluded: debris) and 118 (excluded: doublets).');
});
