import { expect, test } from 'vitest';
import type { ParameterValues } from '../../src/analysis/base/parameters.ts';
import { openTrial, projectOf, csvOf } from '../support/engine.ts';

test('a changed option gives what a new run gives, and skips the tests only where it can', async () => {
  const { engine } = await openTrial();
  let { groups } = (await projectOf(engine)).configuration;
  async function run(parameters: ParameterValues, revises?: string) {
    let hasWorked = false;
    const resultId = await engine.call(
      'analysis.run',
      { analysis: 'volcano', groups, parameters, revises },
      { onProgress: ({ label }) => void (hasWorked ||= label === 'Testing symbols') },
    );
    const { summary, notes, methods, approach } = await engine.call('result.outline', { resultId });
    const figure = await engine.call('result.figure', { resultId, figureId: 'volcano' });
    return {
      resultId,
      hasWorked,
      shown: [summary, notes, methods, approach, figure, await csvOf(engine, resultId)],
    };
  }
  let { resultId } = await run({});
  async function isTestedAgain(parameters: ParameterValues): Promise<boolean> {
    const revised = await run(parameters, resultId);
    const anew = await run(parameters);
    expect(anew.hasWorked).toBe(true);
    expect(revised.shown).toEqual(anew.shown);
    resultId = anew.resultId;
    return revised.hasWorked;
  }

  expect(await isTestedAgain({ correct: 'bonferroni' })).toBe(false);
  expect(await isTestedAgain({ level: 0.01, leastChange: 0.5 })).toBe(false);
  expect(await isTestedAgain({ test: 'welch' })).toBe(true);
  expect(await isTestedAgain({ test: 'mann-whitney' })).toBe(true);
  groups = groups.toReversed();
  expect(await isTestedAgain({ test: 'mann-whitney' })).toBe(true);
  await engine.call('project.excludeSamples', { samples: ['S1'], reason: 'Degraded' });
  expect(await isTestedAgain({ test: 'welch' })).toBe(true);
});
