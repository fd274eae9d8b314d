import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { answerScale } from '../../src/study/cells/answer-scales.ts';
import { projectOf, scratchFolder, startEngine } from '../support/engine.ts';

const WEIGHTS = [20.1, 21.4, 19.6, 20.9, 20.7, 22.3, 23.2, 25.1, 24.4, 25.6, 22.8, 24.9];
const SHEET = [
  'Mouse,Diet,Day,Weight',
  ...WEIGHTS.map((weight, row) =>
    [`m${row >> 1}`, row < 6 ? 'Chow' : 'Fat', row % 2 ? 'post' : 'pre', weight].join(),
  ),
].join('\n');

test('a sheet’s one measurement is one test, its pack counts animals, and its ids have a plain heading', async () => {
  const engine = startEngine();
  await engine.call('import.preview', {
    folder: scratchFolder({ 'mice.csv': SHEET }),
    choices: { oneSheet: true },
  });
  await engine.call('import.asProject', { name: 'Mice', into: 'new-workspace', groupsFrom: 'Diet' });
  const { groups } = (await projectOf(engine)).configuration;
  const resultId = await engine.call('analysis.run', { analysis: 'compare', groups, parameters: {} });
  expect((await engine.call('result.outline', { resultId })).isOneTest).toBe(true);

  const folder = join(scratchFolder(), 'pack');
  await engine.call('export.pack', { resultId, folder });
  const methods = readdirSync(folder).find((name) => /^methods/i.test(name))!;
  expect(readFileSync(join(folder, methods), 'utf8')).toContain('n = 3 subjects, with 6 samples');

  const { columns } = await engine.call('table.columns', { source: { kind: 'metadata', of: 'project' } });
  expect(columns[0].label).toBe('ID');
});

test('hundreds of distinct values are no scale of answers', () => {
  const bands = (length: number): string[] =>
    Array.from({ length }, (_, band) => `${10 * band}-${10 * band + 9}`);
  expect(answerScale(bands(20))).toEqual(bands(20));
  expect(answerScale(bands(500))).toBeUndefined();
});
