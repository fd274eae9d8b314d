import { expect, test } from 'vitest';
import { inlineCompute, type Compute } from '../../src/common/compute.ts';
import { cancelled } from '../../src/common/errors.ts';
import { numbersOf } from '../../src/analysis/results/result.ts';
import { analyse, studyOf } from '../support/study.ts';
import { awkwardStudy, countsStudy, linearStudy } from './anova/studies.ts';

const VIEWS = ['compare', 'volcano', 'most-changed', 'housekeeping'];
const OTHERS = ['quantifiability', 'anova', 'pca', 'sample-correlation'];

test.each([linearStudy, countsStudy])('has the tables of each part run alone (%#)', async (makeStudy) => {
  const study = makeStudy();
  const alone = await Promise.all([
    ...VIEWS.map((id) => analyse(study, id, { by: 'Dose', levels: ['Dose C', 'Dose A'] })),
    ...OTHERS.map((id) => analyse(study, id, { by: 'Dose' })),
  ]);
  const { tables, notes } = await analyse(study, 'all', { by: 'Dose' });
  expect(tables.map(({ columns }) => columns)).toEqual(
    alone.flatMap((part) => part.tables.map(({ columns }) => columns)),
  );
  expect(notes[0].text).toContain('Dose A against Dose C');
});

test('does not count a filled-in value as usable', async () => {
  const study = studyOf(
    { GAPS: [1, NaN, 3, NaN, NaN, 6], WHOLE: [1, 2, 3, 5, 7, 6] },
    { Dose: [...'AAABBB'] },
  );
  const { tables } = await analyse(study, 'all', { by: 'Dose', preparation: { impute: 'half-minimum' } });
  const table = tables.find(({ id }) => id === 'quantifiability')!;
  expect([...numbersOf(table, 'usable')]).toEqual([3, 6]);
  expect([...numbersOf(table, 'usable_B')]).toEqual([1, 3]);
});

test('compares the groups once', async () => {
  const kernels: string[] = [];
  const compute: Compute = {
    run(kernel, input, job) {
      kernels.push(kernel.name);
      return inlineCompute.run(kernel, input, job);
    },
  };
  await analyse(awkwardStudy(), 'all', { by: 'Sex' }, compute);
  expect(kernels.filter((name) => name === 'classical-tests')).toHaveLength(1);
});

test('turns a part that is refused into a note', async () => {
  const { tables, notes } = await analyse(linearStudy(), 'all', {
    by: 'Sex',
    parameters: { paired: true, use: 'all' },
  });
  expect(tables[0].id).toBe('quantifiability');
  expect(notes[0].text).toMatch(
    /^Group comparison, Volcano, Most changed and Housekeeping could not run\. No subject/,
  );
});

test('stops when it is cancelled', async () => {
  const compute: Compute = { run: () => Promise.reject(cancelled()) };
  await expect(analyse(linearStudy(), 'all', { by: 'Sex' }, compute)).rejects.toMatchObject({
    code: 'cancelled',
  });
});
