import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openTrial, projectOf, scratchFolder } from '../support/engine.ts';

test('a recipe holds what was resolved, while the result stays fresh and keeps what was asked', async () => {
  const { engine, compare } = await openTrial();
  const resultId = await compare();
  const folder = join(scratchFolder(), 'pack');
  await engine.call('export.pack', { resultId, folder, figures: { formats: ['svg'] } });
  const { request } = JSON.parse(readFileSync(join(folder, 'recipe.json'), 'utf8')) as {
    request: { parameters: object };
  };
  expect(request.parameters).toMatchObject({ subjects: 'independent', variances: 'equal', absent: 'tested' });
  expect(Object.values(request.parameters)).not.toContain('recommended');
  expect((await engine.call('result.outline', { resultId })).request.parameters.test).toBe('recommended');
  expect((await projectOf(engine)).results[0].outOfDate).toBeFalsy();
});
