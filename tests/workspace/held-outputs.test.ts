import { join } from 'node:path';
import { expect, test } from 'vitest';
import { projectOf, scratchFolder, startEngine } from '../support/engine.ts';
import { writeTrial } from '../support/trial.ts';

test('undo holds only the latest results that never reached a file, and any that was saved', async () => {
  const engine = startEngine();
  await engine.call('import.preview', { folder: writeTrial(join(scratchFolder(), 'trial')) });
  await engine.call('import.asProject', { name: 'Trial', into: 'new-workspace', groupsFrom: 'Arm' });
  const { groups } = (await projectOf(engine)).configuration;
  const compare = () => engine.call('analysis.run', { analysis: 'compare', groups, parameters: {} });
  const saved = await compare();
  await engine.call('result.save', { resultId: saved });
  await engine.call('result.delete', { resultId: saved });
  const ids = [];
  for (let run = 0; run < 30; run++) ids.push(await compare());

  const cameBack = new Set();
  for (let step = 0; step < 31; step++) {
    for (const { id } of (await projectOf(engine)).results) {
      expect((await engine.call('result.outline', { resultId: id })).title).toBe('Treated against Control');
      cameBack.add(id);
    }
    await engine.call('workspace.travel', { direction: 'undo' });
  }
  // The five that are listed, the one that the last run pushed out, and ten more.
  expect(cameBack).toEqual(new Set(ids.slice(-16)));
  expect((await projectOf(engine)).results).toMatchObject([{ id: saved, saved: true }]);
  expect((await engine.call('result.outline', { resultId: saved })).tables).not.toEqual([]);
});
