import { cpSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ANALYSES } from '../../src/analysis/analyses/index.ts';
import type { Engine } from '../../src/engine/engine.ts';
import { ELITE, ELITE_PLUS, THE_EXPERIENCE, type Tier } from '../../src/licensing/plans.ts';
import { importFolder, licenseeOn, projectOf, scratchFolder, startEngine } from '../support/engine.ts';
import { RNA_AND_PROTEIN } from './sample.ts';

const IDS = ANALYSES.filter(({ definition }) => definition.section === 'several-types').map(
  ({ definition }) => definition.id,
);
const NUMBER_COLUMNS: Record<string, string[]> = {
  'data-map': ['values_1', 'values_2'],
  'cross-chart': ['mean'],
  'cross-compare': ['p_1', 'p_2'],
  'cross-correlate': ['r'],
  'joint-pca': ['PC1'],
};
const REFUSED = { message: expect.stringContaining('Elite Plus') };

const engineOn = (plan: Tier) => startEngine({ licensee: licenseeOn(plan) });

async function open(engine: Engine, folder: string, file?: string) {
  await importFolder(engine, folder, { name: 'Mice', file, groupsFrom: 'Group' });
}

async function run(engine: Engine, analysis: string, preview = false) {
  const { groups } = (await projectOf(engine)).configuration;
  const chosen = analysis === 'data-map' ? [] : groups;
  return engine.call('analysis.run', { analysis, dataType: 'RNA', groups: chosen, parameters: {}, preview });
}

async function contentsOf(engine: Engine, resultId: string) {
  const { figures, tables, summary, plotsSymbols, request } = await engine.call('result.outline', {
    resultId,
  });
  const figureIds = [figures[0].id, ...(plotsSymbols ? ['symbol:GENE1'] : [])];
  return {
    summary,
    figures: await Promise.all(
      figureIds.map((figureId) => engine.call('result.figure', { resultId, figureId })),
    ),
    page: await engine.call('table.page', {
      source: { kind: 'result', resultId, tableId: tables[0].id },
      keys: NUMBER_COLUMNS[request.analysis],
      start: 0,
      count: 5,
    }),
  };
}

test('only Elite Plus runs them, and every plan can view what it saved', async () => {
  const file = join(scratchFolder(), 'mice.starsdata');
  const owner = engineOn(ELITE_PLUS);
  await open(owner, RNA_AND_PROTEIN, file);
  const saved = new Map<string, unknown>();
  for (const analysis of IDS) {
    const resultId = await run(owner, analysis);
    await owner.call('result.save', { resultId });
    saved.set(resultId, await contentsOf(owner, resultId));
  }
  await owner.close();

  for (const tier of [THE_EXPERIENCE, ELITE]) {
    const engine = engineOn(tier);
    await engine.call('workspace.open', { file });
    for (const [resultId, contents] of saved) {
      expect(await contentsOf(engine, resultId)).toEqual(contents);
      await expect(engine.call('analysis.rerun', { resultId })).rejects.toMatchObject(REFUSED);
    }
    for (const analysis of IDS)
      for (const preview of [false, true])
        await expect(run(engine, analysis, preview)).rejects.toMatchObject(REFUSED);
    await engine.close();
  }
});

test('files that split one type by samples and by symbols merge on the free plan', async () => {
  const lines = readFileSync(join(RNA_AND_PROTEIN, 'Data_RNA.csv'), 'utf8').trim().split('\n');
  const [header, ...rows] = lines.map((line) => line.split(','));
  const early = (cells: string[]) => cells.slice(0, 9);
  const late = (cells: string[]) => [...cells.slice(0, 2), ...cells.slice(9)];
  const compared = async (files: Record<string, string[][]>) => {
    const folder = join(scratchFolder(), 'study');
    mkdirSync(folder);
    cpSync(join(RNA_AND_PROTEIN, 'Metadata.csv'), join(folder, 'Metadata.csv'));
    for (const [name, table] of Object.entries(files)) writeFileSync(join(folder, name), table.join('\n'));
    const engine = engineOn(THE_EXPERIENCE);
    await open(engine, folder);
    expect((await projectOf(engine)).datasets).toMatchObject([{ symbolCount: 300, sampleCount: 14 }]);
    const resultId = await run(engine, 'compare');
    const { tables } = await engine.call('result.outline', { resultId });
    const source = { kind: 'result', resultId, tableId: tables[0].id } as const;
    return (await engine.call('table.page', { source, keys: ['symbol', 'p'], start: 0, count: 300 })).rows;
  };
  expect(
    await compared({
      'Data_1.csv': [header, ...rows.slice(0, 100)].map(early),
      'Data_2.csv': [header, ...rows.slice(0, 100)].map(late),
      'Data_3.csv': [header, ...rows.slice(100)],
    }),
  ).toEqual(await compared({ 'Data.csv': [header, ...rows] }));
});
