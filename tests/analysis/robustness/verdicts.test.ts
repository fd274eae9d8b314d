import { expect, test } from 'vitest';
import { analysisNamed, preparedInput } from '../../../src/analysis/analyses/run-analysis.ts';
import { assessRobustness } from '../../../src/analysis/shared/robustness/assess.ts';
import { storyOf, verdictsBySymbol } from '../../../src/analysis/shared/robustness/report.ts';
import type { ComparisonInput } from '../../../src/analysis/shared/two-groups/parameters.ts';
import { inlineCompute } from '../../../src/common/compute.ts';
import { Contrasts } from '../../../src/analysis/stats/model/contrasts.ts';
import { Deletion } from '../../../src/analysis/stats/model/deletion.ts';
import { LinearModel } from '../../../src/analysis/stats/model/linear-model.ts';
import type { Output } from '../../../src/analysis/results/result.ts';
import { rowOf, type Study } from '../../../src/study/dataset.ts';
import { randomSource } from '../../support/random.ts';
import { openRequest } from '../../support/results.ts';
import { rowsOf, studyOf, tableOf } from '../../support/study.ts';
import { drawStudy, requestOn, runOn, truthOf, type Scenario } from './studies.ts';

const small = (scenario: Scenario) => drawStudy({ symbols: 300, unevenness: 0, ...scenario });
const hitIn = (output: Output, symbol: string) =>
  rowsOf(output.tables[0]).find((row) => row.symbol === symbol);
const variantsIn = (output: Output) => rowsOf(tableOf(output, 'variants')).map(({ variant }) => variant);

/** G20 does not change. */
function withG20(study: Study, valueOf: (sample: number) => number): Study {
  const values = rowOf(study.datasets[0].matrix, 20);
  values.set(values.map((_, sample) => valueOf(sample)));
  return study;
}

test.each([
  ['batches', [0, 0, 0, 1, 1, 1, 0, 1, 2, 1], false],
  ['pairs', [0, 1, 2, 3, 4, 0, 1, 2, 3, 4], false],
  ['random subjects', [0, 1, 2, 3, 4, 0, 1, 5, 6, 7], true],
] as const)('with %s, updating the fit gives what fitting again does', (name, blocks, random) => {
  const { normal, uniform } = randomSource(3);
  const blockOf = Int32Array.from(blocks);
  const draw = (value: (sample: number) => number) =>
    Float64Array.from(blockOf, (_, sample) => value(sample));
  const design = { blockOf, random, columns: [draw((sample) => Number(sample >= 5)), draw(normal)] };
  const [values, weights] = [draw(normal), draw(() => (random ? 1 : 0.5 + uniform()))];
  function fit(own: Float64Array) {
    const model = new LinearModel(design).weigh(own, random ? 0.6 : 0);
    return { contrasts: new Contrasts(model, [[1]]), variance: model.fit(values) };
  }
  const whole = fit(weights);
  const subjects =
    name === 'batches' ? [[0], [8], [2, 5]] : [...Map.groupBy(blockOf.keys(), (at) => blockOf[at]).values()];
  for (const samples of subjects) {
    const updated = new Deletion(whole.contrasts, 2).leaveOut(samples, whole.variance);
    const { contrasts, variance } = fit(
      weights.map((weight, sample) => (samples.includes(sample) ? 0 : weight)),
    );
    expect(updated.df).toBe(contrasts.model.df);
    expect(updated.estimate).toBeCloseTo(contrasts.estimate(0), 10);
    expect(updated.unscaledVariance).toBeCloseTo(contrasts.unscaledVariances[0], 10);
    expect(updated.variance).toBeCloseTo(variance, 10);
  }
});

test('at 3 against 3, strong changes are robust, and a hit of one wild sample rests on it', async () => {
  const study = withG20(
    drawStudy({ sizes: [3, 3], symbols: 1500, unevenness: 0 }),
    (sample) => [10, 10, 10, 10.4, 13.4, 10.4][sample],
  );
  const { output, plot } = await openRequest(study, requestOn(study, 'robustness'));
  expect(output.tables[0].columns.map(({ key }) => key).join()).toBe(
    'symbol,log2_fc,p_adj,survives,verdict,because',
  );
  const strong = rowsOf(output.tables[0]).filter(
    ({ symbol }) => truthOf(Number(String(symbol).slice(1))) === 'strong',
  );
  expect(
    strong.filter(({ verdict, survives }) => verdict === 'robust' && survives === 1).length,
  ).toBeGreaterThanOrEqual(0.9 * 75);
  expect(hitIn(output, 'G20')).toMatchObject({ verdict: 'fragile', because: 'rests on sample S5' });
  expect(variantsIn(output)).not.toContain('With a rank test');
  expect(output.methods).toContain(`tried in ${variantsIn(output).length} variants`);
  expect(await plot('G20')).toMatchObject({
    rows: expect.arrayContaining([
      expect.objectContaining({
        name: 'Without sample S5',
        estimate: expect.closeTo(0.4, 1),
        counts: ['lost'],
      }),
    ]),
  });
  await expect(plot('G21')).rejects.toThrow('is no hit');
});

test('a subject is left out with all of its rows', async () => {
  const study = withG20(
    drawStudy({ sizes: [3, 3], replicates: 2, symbols: 1500, unevenness: 0 }),
    (sample) => (sample >= 10 ? 13.4 : sample >= 6 ? 10.4 : 10),
  );
  const output = await runOn(study, 'robustness', { otherChoices: false });
  expect(variantsIn(output)).toHaveLength(6);
  expect(hitIn(output, 'G20')?.because).toBe('rests on subject M6 (samples S11 and S12)');
  const pairs = await runOn(small({ sizes: [4, 4], paired: true }), 'robustness', { otherChoices: false });
  expect(variantsIn(pairs)[0]).toBe('Without subject M1 (samples S1 and S5)');
});

test('an uneven batch is never dropped, and no test is tried that cannot allow for it', async () => {
  const variants = variantsIn(await runOn(small({ sizes: [9, 9], batches: true }), 'robustness')).join();
  expect(variants).toContain('ordinary t-test');
  expect(variants).not.toMatch(/Batch|rank|Welch/);
});

test('a hit that age explains rests on not adjusting for it', async () => {
  const ages = [30, 35, 41, 44, 52, 38, 47, 33, 50, 55, 61, 58, 45, 66, 49, 63];
  const study = withG20(small({ sizes: [8, 8] }), (sample) => ages[sample] / 20);
  study.samples.attributes.push({ name: 'Age', type: 'numeric', values: ages.map(String) });
  const output = await runOn(study, 'robustness');
  expect(hitIn(output, 'G20')).toMatchObject({
    verdict: 'fragile',
    because: 'rests on not adjusting for Age',
  });
  expect(hitIn(output, 'G0')?.verdict).toBe('robust');
});

test('a symbol that one group lacks is not lost for want of values', async () => {
  const study = withG20(small({ sizes: [4, 4], limit: 6 }), (sample) =>
    sample < 4 ? 13 + sample / 10 : NaN,
  );
  expect(hitIn(await runOn(study, 'robustness'), 'G20')?.verdict).toBe('robust');
});

test('an interaction is robust where all its samples show it, and fragile where one does', async () => {
  const drawn = drawStudy({ sizes: [6, 6], symbols: 300, unevenness: 0 });
  const sex = { name: 'Sex', type: 'category' as const, values: [...'fffmmmfffmmm'] };
  const study = { ...drawn, samples: { ...drawn.samples, attributes: [...drawn.samples.attributes, sex] } };
  withG20(study, (sample) => (sample === 11 ? 14 : sample >= 9 ? 11 : 10));
  for (let row = 21; row < 51; row++)
    for (const sample of [9, 10, 11]) rowOf(study.datasets[0].matrix, row)[sample] += 3;
  const request = requestOn(study, 'compare', { differsBy: 'Sex' });
  const { input } = await preparedInput(analysisNamed('compare'), study, request, inlineCompute);
  const assessment = await assessRobustness(input as ComparisonInput, {}, inlineCompute);
  const verdicts = verdictsBySymbol(assessment);
  expect(verdicts.get('G21')?.verdict).toBe('robust');
  expect(verdicts.get('G20')).toMatchObject({ verdict: 'fragile', because: 'rests on sample S12' });
  expect(assessment.reruns.map(({ variant }) => variant.label).join()).not.toMatch(/Welch|rank|Sex/);
});

test('without a subject, a hit of Welch’s test keeps about Welch’s interval', async () => {
  const few = [10, 16, 13, 19, 14];
  const many = [20.1, 20.9, 21.4, 20.5, 21.1, 19.8, 20.7, 21.6, 20.3, 20.8, 21.2, 20.4, 20.6, 21, 19.9];
  const study = studyOf(
    { Y: [...few, ...many] },
    { Group: [...few.map(() => 'A'), ...many.map(() => 'B')] },
    'log2',
  );
  const request = requestOn(study, 'compare', { test: 'welch' });
  const { input } = await preparedInput(analysisNamed('compare'), study, request, inlineCompute);
  const { subjects } = storyOf(await assessRobustness(input as ComparisonInput, {}, inlineCompute), 'Y');
  // t.test(few, many[-1]) in R has 4.16, and with one variance 1.86.
  expect(Math.abs(subjects[5].margin / 4.16 - 1)).toBeLessThan(0.1);
});
