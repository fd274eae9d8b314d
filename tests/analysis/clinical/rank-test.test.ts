import { expect, test } from 'vitest';
import { numbersOf } from '../../../src/analysis/results/result.ts';
import type { Study } from '../../../src/study/dataset.ts';
import { range } from '../bench/studies.ts';
import { analyse } from '../../support/study.ts';
import { dividedFew, noisyControls } from '../model/noisy-few.ts';

const COUNT = 1000;
const AT_ONCE = 200;
const SIZES = [[[15, 60]], [[15, 60, 60]]];

/** Nothing differs on average, so these are false positives. */
async function rateOf(study: Study, analysis: 'table-one' | 'likert', more = {}): Promise<number> {
  const [key, id] = analysis === 'likert' ? ['items', 'comparisons'] : ['variables', 'table-one'];
  const p: number[] = [];
  for (let first = 0; first < COUNT; first += AT_ONCE) {
    const names = range(AT_ONCE).map((at) => `Y${first + at}`);
    const { tables } = await analyse(study, analysis, {
      by: 'Arm',
      parameters: { [key]: names.join(', '), ...more },
    });
    p.push(
      ...numbersOf(
        tables.find((table) => table.id === id)!,
        'p',
      ).filter((own) => own >= 0),
    );
  }
  expect(p).toHaveLength(COUNT);
  return p.filter((own) => own < 0.05).length / COUNT;
}

test.each(SIZES)('Table 1 allows for a small, wide group: %j', async (sizes) => {
  const study = noisyControls(sizes, COUNT);
  const summary = 'median';
  expect(await rateOf(study, 'table-one', { summary })).toBeLessThan(0.075);
  expect(await rateOf(study, 'table-one', { summary, rankTest: 'classical' })).toBeGreaterThan(0.1);
  const { methods } = await analyse(study, 'table-one', {
    by: 'Arm',
    parameters: { variables: 'Y1?', summary },
  });
  expect(methods).toMatch(sizes.length > 2 ? /Welch’s ANOVA of the ranks/ : /Brunner-Munzel/);
});

test.each(SIZES)('Likert questions allow for a small, divided group: %j', async (sizes) => {
  expect(await rateOf(dividedFew(sizes, COUNT), 'likert')).toBeLessThan(0.075);
});
