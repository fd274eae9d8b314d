import { describe, expect, test } from 'vitest';
import { runAnalysis } from '../../../src/analysis/analyses/run-analysis.ts';
import type { ParameterValues } from '../../../src/analysis/base/parameters.ts';
import { numbersOf, type Output } from '../../../src/analysis/results/result.ts';
import { inlineCompute } from '../../../src/common/compute.ts';
import type { StarsError } from '../../../src/common/errors.ts';
import { designOfRequest } from '../../../src/engine/design.ts';
import type { Study } from '../../../src/study/dataset.ts';
import { NO_EDITS, withMeanings } from '../../../src/study/edits.ts';
import { questionOf, type Question } from '../../../src/study/questions.ts';
import { understand } from '../../../src/study/understand.ts';
import { sample } from '../../support/samples.ts';
import { requestOf, type Choice } from '../../support/study.ts';
import { simulate } from './studies.ts';

const GROUP = 'A A A A A A A A B B B B B B B B';
const UNEVEN = 'x x x x x x y y x x y y y y y y';

function run(study: Study, analysis = 'compare', choice: Choice = { by: 'Group' }): Promise<Output> {
  const request = requestOf(study, analysis, choice);
  return runAnalysis(study, { ...request, design: designOfRequest(study, request) }, inlineCompute);
}

const questionIn = (output: Promise<Output>): Promise<Question | undefined> =>
  output.then(
    () => undefined,
    (error: unknown) => questionOf(error as StarsError) ?? Promise.reject(error as Error),
  );

const withColumn = (name: string, cells: string, effect = 1): Study =>
  simulate({
    columns: { Group: GROUP, [name]: cells },
    design: {},
    effects: { [name]: effect },
    symbols: 600,
  });

describe('an uneven column with no role', () => {
  test.each([
    ['Prep', UNEVEN],
    ['Day', '1 1 1 1 1 2 2 3 1 2 2 3 3 3 3 3'],
    ['X1', 'x x x x x x x x x x x y y y y y'],
  ])('called %s is asked about once, and as a batch gives 5% false alarms', async (name, cells) => {
    const study = withColumn(name, cells);
    const question = await questionIn(run(study));
    expect(question).toMatchObject({ code: 'uneven-column', place: { column: name } });
    const [asBatch, asTrait, ignored] = await Promise.all(
      question!.choices.map(async ({ action }) => {
        const { tables } = await run(understand(study, withMeanings(NO_EDITS, action.meanings!)));
        return (
          numbersOf(tables[0], 'p')
            .slice(60)
            .filter((p) => p < 0.05).length / 540
        );
      }),
    );
    expect(Math.max(asBatch, asTrait)).toBeLessThan(0.08);
    expect(ignored).toBeGreaterThan(0.15);
  });

  test.each([
    ['explains nothing', 'Prep', UNEVEN, 0],
    ['restates the groups', 'X1', 'x x x x x x x x y y y y y y y y', 1],
    ['splits each group', 'X1', 'p p p p q q q q r r r r s s s s', 1],
    ['is named as an outcome', 'Response', UNEVEN, 1],
    ['holds outcomes', 'X1', UNEVEN.replaceAll('x', 'resistant').replaceAll('y', 'sensitive'), 1],
  ])('that %s is not asked about', async (_, name, cells, effect) => {
    expect(await questionIn(run(withColumn(name, cells, effect)))).toBeUndefined();
  });

  test('is not found in the leukaemia sample, whose subtypes lie unevenly in its lineages', async () => {
    const study = await sample('leukaemia')();
    for (const choice of [{ by: 'Lineage' }, { by: 'Subtype', levels: ['NEG', 'BCR/ABL'] }])
      expect(await questionIn(run(study, 'compare', choice))).toBeUndefined();
  });
});

test.each(['compare', 'anova'])(
  '%s asks before a covariate’s blanks remove most of a group',
  async (analysis) => {
    const study = withColumn('Age', '31 45.5 _ _ _ _ _ 55 41 36 63 50 44 58 29 47', 0);
    const adjusted = (parameters: ParameterValues = {}): Promise<Output> =>
      run(study, analysis, { by: 'Group', parameters: { adjust: 'Age', ...parameters } });
    const question = await questionIn(adjusted());
    expect(question).toMatchObject({ code: 'mostly-missing', place: { column: 'Age' } });
    const [without, fewer] = await Promise.all(
      question!.choices.map(({ action }) => adjusted(action.parameters)),
    );
    expect(without.methods).not.toContain('not tested');
    expect(fewer.methods).toContain('5 samples were not tested');
  },
);
