/**
 * Records workspaces, profiles, a recipe and a licence file as this version writes them, for later versions to open:
 * `node tests/stored/record.ts NUMBER`. Run it when a format changes, and never over an earlier number.
 */
import { cpSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { writeSimulatedCells } from '../../scripts/samples/simulate-cells.ts';
import { Engine } from '../../src/engine/engine.ts';
import { activationFile } from '../../src/engine/licensing/activation-file.ts';
import { Licensee } from '../../src/licensing/licensee.ts';
import { startTestPortal } from '../support/portal.ts';
import { writeTrial } from '../support/trial.ts';

const folder = join(import.meta.dirname, process.argv[2]);
mkdirSync(folder);

const trial = writeTrial(join(tmpdir(), 'trial'));
const engine = new Engine();
await engine.call('import.preview', { folder: trial });
await engine.call('import.asProject', { name: 'Trial', into: 'new-workspace', groupsFrom: 'Arm' });
const { groups } = (await engine.call('workspace.view', {}))!.project!.configuration;
const young = {
  ...{ id: 'young', name: 'Young or late', colour: '#009e73' },
  allOf: [{ kind: 'symbol' as const, symbol: 'UP2', min: 0, max: null }],
  anyOf: [
    { kind: 'range' as const, attribute: 'Age', min: null, max: 23 },
    { kind: 'dates' as const, attribute: 'Seen', from: '2024-01-23', to: null },
  ],
};
const change = {
  groups: [...groups, young],
  search: 'UP*',
  lists: [{ name: 'Falling', symbols: ['DOWN1', 'DOWN2'] }],
};
await engine.call('configuration.change', { change, label: 'edit' });
await engine.call('project.excludeSamples', { samples: ['S12'], reason: 'haemolysed' });
for (const [analysis, parameters] of Object.entries({
  chart: { symbols: 'UP*' },
  pca: { components: 2 },
  compare: { test: 'welch' },
})) {
  const resultId = await engine.call('analysis.run', { analysis, groups, parameters });
  await engine.call('result.save', { resultId });
  if (analysis !== 'compare') continue;
  await engine.call('result.style', { resultId, figureId: 'volcano', change: { title: 'Figure 1' } });
  await engine.call('export.table', { resultId, file: join(folder, 'comparison.csv') });
}
await engine.call('profile.saveAs', { name: 'Arms' });
await engine.call('profile.export', { file: join(folder, 'arms.starsprofile') });
await engine.call('workspace.saveAs', { file: join(folder, 'trial.starsdata'), replace: false });

const cells = writeSimulatedCells(join(tmpdir(), 'cells'), { cells: 180, genes: 120, types: 2, depth: 200 });
await engine.call('import.preview', { folder: cells });
await engine.call('import.asProject', { name: 'Cells', into: 'new-workspace', groupsFrom: 'Condition' });
const parameters = { gene: 'GENE1', names: '1 = T cells' };
const map = await engine.call('analysis.run', { analysis: 'cells', groups: [], parameters });
await engine.call('clusters.addGroups', { resultId: map, cluster: '1' });
const [control, treated, within] = (await engine.call('workspace.view', {}))!.project!.configuration.groups;
const request = { analysis: 'pseudobulk', groups: [control, treated], within, parameters: {} };
const pooled = await engine.call('analysis.run', request);
await engine.call('export.table', { resultId: pooled, file: join(folder, 'pseudobulk.csv') });
await engine.call('export.pack', { resultId: pooled, folder: join(cells, 'pack'), figures: { formats: [] } });
cpSync(join(cells, 'pack/recipe.json'), join(folder, 'cells-recipe.json'));
await engine.call('profile.saveAs', { name: 'Cells' });
await engine.call('profile.export', { file: join(folder, 'cells.starsprofile') });
await engine.call('workspace.saveAs', { file: join(folder, 'cells.starsdata'), replace: false });
await engine.close();
rmSync(cells, { recursive: true });
rmSync(trial, { recursive: true });

const portal = await startTestPortal();
const device = { id: 'recorded-device', name: 'Laptop', os: 'Linux' };
const store = activationFile(join(folder, 'licence.json'));
await new Licensee({ vendor: portal, device, store, appVersion: '', now: Date.now }).activate(
  portal.demoKey!,
);
writeFileSync(join(folder, 'vendor.json'), `${JSON.stringify({ url: '', publicKeys: portal.publicKeys })}\n`);
await portal.stop();
