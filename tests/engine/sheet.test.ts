import { join } from 'node:path';
import { expect, test } from 'vitest';
import type { SheetChange } from '../../src/formats/typed/change.ts';
import splitPlot from '../reference/anova/split-plot.json' with { type: 'json' };
import { csvOf, projectOf, scratchFolder, startEngine } from '../support/engine.ts';
import { blockOf } from '../support/typed.ts';

const WEIGHTS = 'Weight (g);Control|Drug;21|25;22|26;90|28;20|24';
const MICE = 'Mouse|Diet|Weight;a1|chow|21;a2|chow|22;a3|chow|23;b1|fat|30;b2|fat|31;b3|fat|35';

async function openSheet(text: string, file?: string) {
  const engine = startEngine();
  await engine.call('sheet.start', { name: 'Mice', into: 'new-workspace', file, block: blockOf(text) });
  const change = (made: SheetChange) => engine.call('sheet.change', { change: made });
  const groups = async () => (await projectOf(engine)).configuration.groups;
  return {
    engine,
    change,
    groups,
    type: (row: number, column: number, text: string) =>
      change({ kind: 'cells', cells: [{ row, column, text }] }),
    compare: async () =>
      engine.call('analysis.run', { analysis: 'compare', groups: await groups(), parameters: {} }),
    async excludedCells() {
      const { excluded, sheet } = await engine.call('sheet.view', {});
      return excluded.map(({ row, column }) => sheet.rows[row].cells[column ?? 0]);
    },
  };
}

test('a change is saved at once, is one step to undo, and puts results out of date', async () => {
  const file = join(scratchFolder(), 'mice.starsdata');
  const { engine, type, change, compare } = await openSheet(WEIGHTS, file);
  const resultId = await compare();
  const staleness = async () => (await projectOf(engine)).results[0].outOfDate;
  await change({ kind: 'insert', axis: 'rows', at: 4, count: 1 });
  expect(await staleness()).toBeNull();
  await type(2, 0, '23');
  expect(await staleness()).toBe('The sheet was edited.');

  const other = startEngine();
  await other.call('workspace.open', { file, readOnly: true });
  expect((await other.call('sheet.view', {})).sheet.rows[2].cells).toEqual(['23', '28']);

  await engine.call('workspace.travel', { direction: 'undo' });
  expect(await staleness()).toBeNull();
  await engine.call('workspace.travel', { direction: 'redo' });
  expect(await csvOf(engine, await engine.call('analysis.rerun', { resultId }))).toContain(',21.5,');
});

test('groups follow the headings, and keep their colours', async () => {
  const { type, change, groups } = await openSheet(WEIGHTS);
  const [control, drug] = await groups();
  await type(-1, 1, 'Aspirin');
  await change({ kind: 'insert', axis: 'columns', at: 1, count: 1 });
  await type(0, 1, '22');
  await type(-1, 1, 'Sham');
  expect(await groups()).toMatchObject([
    control,
    { name: 'Sham' },
    { id: drug.id, colour: drug.colour, name: 'Aspirin' },
  ]);
  await change({ kind: 'remove', axis: 'columns', at: 0, count: 1 });
  expect((await groups()).map(({ name }) => name)).toEqual(['Sham', 'Aspirin']);
});

test('with a row for each subject, groups follow a column’s values and name', async () => {
  const { type, groups } = await openSheet(MICE);
  await type(-1, 1, 'Food');
  await type(6, 1, 'sugar');
  expect((await groups()).map(({ allOf }) => allOf)).toEqual(
    ['chow', 'fat', 'sugar'].map((level) => [{ kind: 'category', attribute: 'Food', levels: [level] }]),
  );
});

test('an exclusion stays with its value, and ends with it', async () => {
  const { engine, type, change, excludedCells } = await openSheet(WEIGHTS);
  await engine.call('project.excludeSamples', { samples: ['Control 3'], reason: 'scale not tared' });
  await change({ kind: 'remove', axis: 'rows', at: 0, count: 1 });
  await change({ kind: 'insert', axis: 'columns', at: 0, count: 1 });
  await type(-1, 1, 'Sham');
  expect(await excludedCells()).toEqual(['90']);
  expect((await projectOf(engine)).exclusions).toEqual([{ sample: 'Sham 2', reason: 'scale not tared' }]);
  expect(await type(1, 1, '19')).toEqual([expect.stringContaining('The exclusion of Sham 2 has ended')]);
  expect(await excludedCells()).toEqual([]);
});

test('an excluded subject is found again in a table that is pasted in another order', async () => {
  const { engine, change, excludedCells } = await openSheet(MICE);
  await engine.call('project.excludeSamples', { samples: ['a1'], reason: 'ill' });
  await change({ kind: 'paste', row: 0, column: 0, block: blockOf(MICE).slice(1).reverse() });
  expect(await excludedCells()).toEqual(['a1']);
});

test('meanings, formulas and excluded cells follow a heading', async () => {
  const { engine, type, excludedCells } = await openSheet(MICE);
  await engine.call('study.edit', {
    meanings: [{ column: 'Weight', meaning: { unit: 'g' } }],
    derived: [{ name: 'Double', formula: 'Weight * 2' }],
  });
  await engine.call('study.exclude', { places: [{ row: 'b3', column: 'Weight' }], reason: 'wet' });
  await type(-1, 2, 'Mass');
  await type(5, 0, 'b4');
  expect((await projectOf(engine)).edits).toMatchObject({
    meanings: [{ column: 'Mass', meaning: { unit: 'g' } }],
    derived: [{ formula: expect.stringContaining('Mass') as string }],
    renamedColumns: [],
  });
  expect(await excludedCells()).toEqual(['35']);
  expect(await type(5, 2, '33')).toEqual([expect.stringContaining('The exclusion of Mass of b4 has ended')]);
  expect(await excludedCells()).toEqual([]);
});

test('no result is given past a cell that cannot be read, or a question', async () => {
  const { type, compare } = await openSheet(WEIGHTS);
  await type(1, 1, '2b');
  await expect(compare()).rejects.toThrow('Row 2 of “Drug” in the sheet: “2b” is not a number. Correct it');
  await expect((await openSheet('Before|After;5|7;6|9;4|5')).compare()).rejects.toThrow(
    'Is each row one animal',
  );
});

test('a typed project has no files to import again', async () => {
  const { engine } = await openSheet(WEIGHTS);
  await expect(engine.call('import.previewAgain', {})).rejects.toThrow('has no files to import');
});

test('a time course in the same animals gives R’s split-plot ANOVA, corrected for sphericity', async () => {
  const { engine, change, groups } = await openSheet(splitPlot.block.map((row) => row.join('|')).join(';'));
  await change({ kind: 'settings', settings: { sameSubjects: true } });
  const request = { analysis: 'two-way-anova', groups: await groups(), parameters: { factor: 'Day' } };
  const source = {
    kind: 'result',
    resultId: await engine.call('analysis.run', request),
    tableId: 'two-way-anova',
  } as const;
  const { rows } = await engine.call('table.page', {
    source,
    keys: ['p_factor', 'p_interaction'],
    start: 0,
    count: 1,
  });
  expect(Number(rows[0].cells[0]) / splitPlot.factor).toBeCloseTo(1, 6);
  expect(Number(rows[0].cells[1]) / splitPlot.interaction).toBeCloseTo(1, 6);
});

test('a pack’s recipe gives a typed sheet’s pairs, units and numbers again', async () => {
  const { engine, compare } = await openSheet(
    'Glucose (mM);Mouse|Before|After;a|8.1|6.9;b|9.4|7.7;c|7.6|7.1;d|10.2|8.4',
  );
  const resultId = await compare();
  const folder = join(scratchFolder(), 'pack');
  await engine.call('export.pack', { resultId, folder, figures: { formats: ['svg'] } });
  const file = join(folder, 'recipe.json');
  const other = startEngine();
  await other.call('import.preview', {
    folder: join(folder, 'data'),
    choices: (await other.call('recipe.read', { file })).sourceChoices,
  });
  await other.call('import.asProject', { name: 'Again', into: 'new-workspace' });
  const again = await other.call('recipe.run', { file });
  expect(await csvOf(other, again)).toBe(await csvOf(engine, resultId));
  expect(await other.call('result.figure', { resultId: again, figureId: 'top' })).toEqual(
    await engine.call('result.figure', { resultId, figureId: 'top' }),
  );
});
