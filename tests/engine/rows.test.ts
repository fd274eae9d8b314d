import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { importFolder, projectOf, scratchFolder, startEngine } from '../support/engine.ts';

const HEADER = 'Age,Sex,Weight,CRP,Days,Status';
const PATIENTS = Array.from({ length: 40 }, (_, at) =>
  [
    30 + at,
    at % 2 ? 'F' : 'M',
    60.5 + ((at * 7) % 40),
    1.25 + ((at * 11) % 40),
    100 + 13 * ((at * 17) % 40),
    at % 3 ? 1 : 0,
  ].join(),
);

/** Excludes the row at `place`, imports `later`, and gives that row's cells as they are then. */
async function excludedAfter(first: string[], place: number, later: string[]) {
  const folder = scratchFolder({ 'trial.csv': first.join('\n') });
  const engine = startEngine();
  await importFolder(engine, folder, { name: 'Trial' });
  const rows = async () =>
    [...(await engine.call('samples.asUnderstood', {})).lines].slice(1).map((line) => line.trim().split(','));
  const [sample] = (await rows())[place];
  await engine.call('project.excludeSamples', { samples: [sample], reason: 'withdrew consent' });
  writeFileSync(join(folder, 'trial.csv'), later.join('\n'));
  await engine.call('import.previewAgain', {});
  const { mismatches } = await engine.call('import.asUpdate', {});
  const [{ sample: now }] = (await projectOf(engine)).exclusions;
  return {
    cells: (await rows())
      .find(([id]) => id === now)
      ?.slice(2)
      .join(),
    id: now,
    mismatches,
  };
}

const SHEET = [HEADER, ...PATIENTS];
const corrected = PATIENTS[5].replace(',F,', ',M,');

test.each([
  ['sorted', [HEADER, ...PATIENTS.toReversed()], PATIENTS[5]],
  ['given a new first row', [HEADER, '29,F,70.5,3.25,90,1', ...PATIENTS], PATIENTS[5]],
  [
    'given a new column',
    SHEET.map((line, at) => `${line},${at ? 'north' : 'Clinic'}`),
    `${PATIENTS[5]},north`,
  ],
  [
    'sorted, with a cell of that row corrected',
    [HEADER, ...PATIENTS.with(5, corrected).toReversed()],
    corrected,
  ],
])('an exclusion stays with its patient when a sheet with no ids is %s', async (_, later, cells) => {
  expect(await excludedAfter(SHEET, 5, later)).toMatchObject({ cells, mismatches: [] });
});

test('the exclusion of a patient who was replaced lands on nobody, and that is said', async () => {
  const { cells, mismatches } = await excludedAfter(SHEET, 5, [
    HEADER,
    ...PATIENTS.with(5, '35,F,71.5,9.25,88,1'),
  ]);
  expect([cells, mismatches]).toEqual([undefined, [expect.stringContaining('no longer')]]);
});

test('answers that many could give do not identify a row whose cells changed', async () => {
  const answers = Array.from({ length: 16 }, (_, at) =>
    [at & 1, (at >> 1) & 1, (at >> 2) & 1, at >> 3].join(),
  );
  const header = 'Status,Sex,Smoker,Arm';
  const { cells } = await excludedAfter([header, ...answers], 0, [header, ...answers.with(0, '0,0,0,2')]);
  expect(cells).toBeUndefined();
});

test('a visit is named by its subject, whatever its values become', async () => {
  const header = 'Patient,Visit,Age,Score';
  const first = [header, 'A,Week 0,50,1.5', 'A,Week 4,50,2.5', 'B,Week 0,61,3.5', 'B,Week 4,61,4.5'];
  const later = [header, 'B,Week 4,61,4.5', 'B,Week 0,61,3.5', 'A,Week 4,51,9.5', 'A,Week 0,50,1.5'];
  expect(await excludedAfter(first, 1, later)).toMatchObject({ id: 'A / Week 4', cells: 'Week 4,51,9.5' });
});

test('an edit puts out of date only the results that rest on its column', async () => {
  const engine = startEngine();
  await importFolder(engine, scratchFolder({ 'trial.csv': SHEET.join('\n') }), {
    name: 'Trial',
    groupsFrom: 'Sex',
  });
  const { groups } = (await projectOf(engine)).configuration;
  await engine.call('analysis.run', {
    analysis: 'cox',
    groups: [],
    parameters: { time: 'Days', event: 'Status', predictors: 'Age' },
  });
  await engine.call('analysis.run', { analysis: 'chart', groups, parameters: { symbols: 'CRP' } });
  await engine.call('analysis.run', { analysis: 'compare', groups, parameters: {} });
  const staleAfter = async (column: string) => {
    await engine.call('study.edit', { meanings: [{ column, meaning: { label: 'Another name' } }] });
    const stale = (await projectOf(engine)).results.filter(({ outOfDate }) => outOfDate);
    await engine.call('workspace.travel', { direction: 'undo' });
    return stale.map(({ analysis }) => analysis).sort();
  };
  expect(await staleAfter('Age')).toEqual(['compare', 'cox']);
  expect(await staleAfter('CRP')).toEqual(['chart', 'compare']);
  expect(await staleAfter('Sex')).toEqual(['chart', 'compare']);
  expect(await staleAfter('Weight')).toEqual(['compare']);
  expect((await projectOf(engine)).results.filter(({ outOfDate }) => outOfDate)).toEqual([]);
});
