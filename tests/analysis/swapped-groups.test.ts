import { expect, test } from 'vitest';
import type { Output } from '../../src/analysis/results/result.ts';
import { inlineCompute, type Compute } from '../../src/common/compute.ts';
import type { Scale } from '../../src/study/dataset.ts';
import { randomSource } from '../support/random.ts';
import { analyse, studyOf } from '../support/study.ts';

const SAMPLES = [...Array(16).keys()];
const DESIGNS = {
  independent: { Arm: SAMPLES.map((at) => (at < 8 ? 'Control' : 'Drug')) },
  'in batches': {
    Arm: SAMPLES.map((at) => (at < 8 ? 'Control' : 'Drug')),
    Batch: SAMPLES.map((at) => `B${at % 3}`),
  },
  paired: {
    Arm: SAMPLES.map((at) => (at < 8 ? 'Control' : 'Drug')),
    Subject_title: SAMPLES.map((at) => `P${at < 8 ? at : 15 - at}`),
  },
  'partly paired': {
    Arm: SAMPLES.map((at) => (at < 8 ? 'Control' : 'Drug')),
    Subject_title: SAMPLES.map((at) => `P${at < 12 ? at % 8 : at}`),
  },
};

/** With gaps, and symbols that one group lacks, unless they are counts. */
function valuesOf(scale: Scale, noiseOfDrug = 1): Record<string, number[]> {
  const { normal, uniform } = randomSource(3);
  const rowOf = (row: number) =>
    SAMPLES.map((at) => {
      const log = 4 + (row % 7) + (at >= 8 ? (row % 5) / 4 + 0.3 * noiseOfDrug * normal() : 0.3 * normal());
      if (scale === 'counts') return Math.round(2 ** log * (1 + (at % 3)));
      if (row % 9 === 0 && (row % 27 === 0 ? at < 8 : uniform() < 0.1)) return NaN;
      return scale === 'log2' ? log : 2 ** log;
    });
  return Object.fromEntries(Array.from({ length: 80 }, (_, row) => [`G${row}`, rowOf(row)]));
}

function expectAlike(found: unknown, wanted: unknown, place: string): void {
  if (typeof wanted === 'number' && Number.isFinite(wanted)) {
    if (!(Math.abs((found as number) - wanted) <= 1e-9 * Math.abs(wanted) + 1e-12))
      expect(found, place).toBe(wanted);
  } else if (typeof wanted === 'object' && wanted !== null) {
    if (Object.keys(found as object).length !== Object.keys(wanted).length)
      expect(found, place).toEqual(wanted);
    for (const [key, value] of Object.entries(wanted))
      expectAlike((found as Record<string, unknown>)[key], value, `${place}.${key}`);
  } else if (!Object.is(found, wanted)) expect(found, place).toBe(wanted);
}

/** Whether the swap, as a revision, went through the symbols again. It must say what a first run says. */
async function isSwapRefitted(
  values: Record<string, number[]>,
  design: keyof typeof DESIGNS,
  scale: Scale,
  test: string,
): Promise<boolean> {
  const run = (study: ReturnType<typeof studyOf>, levels: string[], compute?: Compute): Promise<Output> =>
    analyse(study, 'compare', { by: 'Arm', levels, designed: true, parameters: { test } }, compute);
  const study = studyOf(values, DESIGNS[design], scale);
  await run(study, ['Control', 'Drug']);
  const labels: string[] = [];
  const revised = await run(study, ['Drug', 'Control'], {
    isRevision: true,
    run: (kernel, input, job) => (labels.push(job.label), inlineCompute.run(kernel, input, job)),
  });
  expectAlike(revised, await run(studyOf(values, DESIGNS[design], scale), ['Drug', 'Control']), 'output');
  expect(labels).not.toContain('Scaling libraries');
  return labels.includes('Testing symbols');
}

test.each(
  (['counts', 'log2', 'linear'] as const).flatMap((scale) =>
    (Object.keys(DESIGNS) as (keyof typeof DESIGNS)[]).flatMap((design) =>
      [
        'recommended',
        'linear-model',
        ...(design === 'independent' || design === 'paired' ? ['welch'] : []),
      ].map((test) => [scale, design, test] as const),
    ),
  ),
)('swapped groups need no new fit: %s, %s, %s', async (scale, design, test) => {
  expect(await isSwapRefitted(valuesOf(scale), design, scale, test)).toBe(false);
});

test('they get one where a rank statistic, or a variance of each group, would not just be mirrored', async () => {
  expect(await isSwapRefitted(valuesOf('counts'), 'paired', 'counts', 'mann-whitney')).toBe(true);
  expect(await isSwapRefitted(valuesOf('log2', 3), 'independent', 'log2', 'recommended')).toBe(true);
});

test('counts that were scaled in another order have the very digits of a first run', async () => {
  const run = (study: ReturnType<typeof studyOf>, levels: string[]) =>
    analyse(study, 'compare', { by: 'Arm', levels, designed: true });
  const [study, untouched] = [0, 1].map(() => studyOf(valuesOf('counts'), DESIGNS.paired, 'counts'));
  await run(study, ['Control', 'Drug']);
  expect(await run(study, ['Drug', 'Control'])).toEqual(await run(untouched, ['Drug', 'Control']));
});
