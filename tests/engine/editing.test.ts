import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import type { Engine } from '../../src/engine/engine.ts';
import { NO_EDITS, withRowIds } from '../../src/study/edits.ts';
import { understand } from '../../src/study/understand.ts';
import { csvOf, importFolder, projectOf, scratchFolder, startEngine } from '../support/engine.ts';
import { studyOf } from '../support/study.ts';

const METADATA = `Sample_ID,Subject_title,Arm,Age,Batch,Dose
S1,P1,ctrl,50.2,x,1
S2,P2,ctrl,61,y,2
S3,P3,ctrl,47,x,3x
S4,P4,low,55,y,4
S5,P5,low,70,x,5
S6,P6,low,66,y,6
S7,P7,high,52,x,7
S8,P8,high,58,y,8
`;
const DATA = 'Symbol,S1,S2,S3,S4,S5,S6,S7,S8\nA,1.5,2.5,2,4,5.5,4.5,8,9.5\nB,3,3.5,2.5,3,4,2,3.5,3\n';

async function open() {
  const folder = scratchFolder({ 'Metadata.csv': METADATA, 'Data.csv': DATA });
  const file = join(scratchFolder(), 'study.starsdata');
  const engine = startEngine();
  await importFolder(engine, folder, { name: 'Study', file, groupsFrom: 'Arm' });
  return { engine, folder, file };
}

async function columnOf(engine: Engine, key: string) {
  const source = key.startsWith('sample:')
    ? ({ kind: 'data', of: 'project', dataType: '' } as const)
    : ({ kind: 'metadata', of: 'project' } as const);
  const { rows } = await engine.call('table.page', { source, keys: [key], start: 0, count: 20 });
  return rows.map(({ cells }) => cells[0]);
}

const groupsOf = async (engine: Engine) => (await projectOf(engine)).configuration.groups;
const groupNames = async (engine: Engine) => (await groupsOf(engine)).map(({ name }) => name);

describe('cells', () => {
  test('typed and excluded values lie over the file’s, undo in one step, and are saved', async () => {
    const { engine, file } = await open();
    await engine.call('study.type', {
      cells: [
        { row: 'S1', column: 'Age', text: '50,5' },
        { row: 'S3', column: 'Dose', text: '3' },
        { row: 'S4', column: 'Arm', text: 'CTRL' },
        { row: 'S2', column: 'A', dataType: '', text: '7' },
      ],
    });
    await engine.call('study.exclude', {
      places: [{ row: 'S2', column: 'B', dataType: '' }],
      reason: 'Bubble',
    });
    await engine.call('workspace.close', {});
    await engine.call('workspace.open', { file });
    expect((await columnOf(engine, 'attribute:Age'))[0]).toBe(50.5);
    expect(await columnOf(engine, 'attribute:Dose')).toEqual([1, 2, 3, 4, 5, 6, 7, 8]);
    expect((await columnOf(engine, 'attribute:Arm'))[3]).toBe('ctrl');
    expect(await columnOf(engine, 'sample:S2')).toEqual([7, NaN]);

    await engine.call('study.restore', {
      places: ['A', 'B'].map((column) => ({ row: 'S2', column, dataType: '' })),
    });
    expect(await columnOf(engine, 'sample:S2')).toEqual([2.5, 3.5]);
    await engine.call('workspace.travel', { direction: 'undo' });
    expect(await columnOf(engine, 'sample:S2')).toEqual([7, NaN]);
    await engine.call('study.type', { cells: [{ row: 'S1', column: 'Age', text: '50.20' }] });
    expect((await projectOf(engine)).edits.cells).toHaveLength(3);
  });

  test('one bad cell of a paste changes nothing', async () => {
    const { engine } = await open();
    for (const [cell, message] of [
      [{ row: 'S2', column: 'Age', text: 'sixty' }, '“Age” of “S2”: “sixty” is not a number'],
      [{ row: 'S2', column: 'Age', text: '1,200' }, 'Type 1.200 or 1200'],
      [{ row: 'S2', column: 'A', dataType: '', text: '=1+1' }, '“A” of “S2”'],
      [{ row: 'S9', column: 'Age', text: '1' }, 'no row “S9”'],
    ] as const) {
      const cells = [{ row: 'S1', column: 'Age', text: '1' }, cell];
      await expect(engine.call('study.type', { cells })).rejects.toThrow(message);
    }
    expect((await projectOf(engine)).edits).toEqual(NO_EDITS);
  });

  test('an added row joins its group and the matrix, and an added column takes the type of its values', async () => {
    const { engine } = await open();
    await engine.call('study.addRows', { ids: ['S9'] });
    await engine.call('study.addColumn', { name: 'Score' });
    const cells = [
      { column: 'Arm', text: 'high' },
      { column: 'Score', text: '2.5' },
      { column: 'A', dataType: '', text: '11' },
    ].map((cell) => ({ ...cell, row: 'S9' }));
    await engine.call('study.type', { cells });
    expect(await columnOf(engine, 'sample:S9')).toEqual([11, NaN]);
    expect((await columnOf(engine, 'attribute:Score'))[8]).toBe(2.5);
    const { groupStatus, configuration } = await projectOf(engine);
    expect(groupStatus[configuration.groups[2].id].members).toHaveLength(3);
    await expect(engine.call('study.addRows', { ids: ['S9'] })).rejects.toThrow('already');
  });

  test('after a new import edits follow their rows, and those that no longer fit are reported', async () => {
    const { engine, folder } = await open();
    const cells = ['S1', 'S2', 'S3', 'S8'].map((row) => ({ row, column: 'Age', text: '40' }));
    await engine.call('study.type', { cells });
    await engine.call('study.derive', { name: 'Site', formula: 'recode(Batch, "x", "North")' });
    const [header, ...rows] = METADATA.replace(',61,', ',16,')
      .replace(',47,', ',40,')
      .replace('Batch', 'Plate')
      .trim()
      .split('\n');
    writeFileSync(join(folder, 'Metadata.csv'), [header, ...rows.slice(0, 7).reverse()].join('\n'));
    writeFileSync(join(folder, 'Data.csv'), DATA.replace(/,[^,]+$/gm, ''));
    await engine.call('import.previewAgain', {});
    const { mismatches } = await engine.call('import.asUpdate', {});
    expect(mismatches).toEqual([
      'The value typed for “Age” of “S2” was not applied: the data had “61” there, and now has “16”.',
      'The value typed for “Age” of “S8” was not applied: the data has no such row.',
      expect.stringContaining('“Site” cannot be derived. There is no column or symbol “Batch”'),
    ]);
    expect(await columnOf(engine, 'attribute:Age')).toEqual([52, 66, 70, 55, 40, 16, 40]);
    await engine.call('study.editColumn', { column: 'Age', name: 'Years' });
    const { edits } = await engine.call('study.listEdits', { most: 3 });
    for (const { name, problem } of edits) {
      expect(problem).toBeDefined();
      await engine.call('study.takeBack', { edit: name });
    }
    expect(
      (await engine.call('study.listEdits', { most: 9 })).edits.filter(({ problem }) => problem),
    ).toEqual([]);
  });

  test('what an edit leaves alone stays the same object, and the values as read never change', () => {
    const study = studyOf({ A: [1, 2] }, { X: [1, 2], Y: [3, 4] });
    const first = {
      ...NO_EDITS,
      cells: [{ row: 'S1', column: 'A', dataType: '', text: '9', was: '1' }],
      derived: [{ name: 'Z', formula: 'Y * A' }],
    };
    const second = { ...first, excluded: [{ row: 'S1', column: 'X', reason: 'Spilt', was: '1' }] };
    const [one, two] = [understand(study, first), understand(study, second)];
    expect(two.datasets[0].matrix).toBe(one.datasets[0].matrix);
    expect(two.samples.attributes.map((column, index) => column === one.samples.attributes[index])).toEqual([
      true,
      false,
      true,
      true,
    ]);
    expect(understand(study, { ...second, cells: [] }).datasets[0]).toBe(study.datasets[0]);
    expect([...study.datasets[0].matrix.values]).toEqual([1, 2]);
    expect(
      JSON.stringify(withRowIds({ ...second, addedRows: ['S1'] }, (id) => id.replace('S', 'T'))),
    ).not.toContain('S1');
  });
});

describe('columns', () => {
  test('groups, options, steps, design, formulas and older results follow new names', async () => {
    const { engine } = await open();
    await engine.call('study.derive', { name: 'Fold', formula: 'ratio(A, arm, "ctrl") + age' });
    await engine.call('preparation.set', { dataType: '', steps: { minValid: 50, validBy: 'Arm' } });
    const groups = (await groupsOf(engine)).slice(0, 2);
    const resultId = await engine.call('analysis.run', {
      analysis: 'compare',
      groups,
      parameters: { adjust: 'Age' },
    });
    const numbers = async () =>
      (await csvOf(engine, resultId))
        .split('\n')
        .slice(1, 3)
        .map((line) => line.match(/-?\d+\.\d+/g));
    const [before, fold] = [await numbers(), await columnOf(engine, 'attribute:Fold')];

    await engine.call('study.editColumn', {
      column: 'Arm',
      name: 'Study arm',
      levelNames: [{ from: 'ctrl', to: 'Zero' }],
    });
    await engine.call('study.editColumn', { column: 'Age', name: 'Age, years' });
    await engine.call('study.editColumn', { column: 'Batch', name: 'Colour' });
    const { edits, preparations, configuration } = await projectOf(engine);
    expect(edits.derived[0].formula).toBe('ratio(A, [Study arm], "Zero") + [Age, years]');
    expect(edits.meanings).toContainEqual({ column: 'Colour', meaning: { role: 'batch' } });
    expect(preparations[''].validBy).toBe('Study arm');
    expect(configuration.options.compare.adjust).toBe('Age, years');
    expect(await groupNames(engine)).toEqual(['Zero', 'low', 'high']);
    expect(await columnOf(engine, 'attribute:Fold')).toEqual(fold);
    await engine.call('export.pack', { resultId, folder: scratchFolder(), figures: { formats: [] } });
    await engine.call('analysis.rerun', { resultId });
    expect(await numbers()).toEqual(before);

    for (const { name } of (await engine.call('study.listEdits', { most: 99 })).edits)
      await engine.call('study.takeBack', { edit: name }).catch(() => {});
    for (const { name } of (await engine.call('study.listEdits', { most: 99 })).edits)
      await engine.call('study.takeBack', { edit: name });
    expect((await projectOf(engine)).edits).toEqual(NO_EDITS);
    expect((await groupsOf(engine)).slice(0, 2)).toEqual(groups);
  });

  test('merged levels make one group, and groups take the order of their levels', async () => {
    const { engine } = await open();
    const resultId = await engine.call('analysis.run', {
      analysis: 'chart',
      groups: await groupsOf(engine),
      parameters: { symbols: 'A' },
    });
    await engine.call('study.editColumn', { column: 'Arm', meaning: { levels: ['high', 'low', 'ctrl'] } });
    expect(await groupNames(engine)).toEqual(['high', 'low', 'ctrl']);
    const levelNames = ['low', 'high'].map((from) => ({ from, to: 'Treated' }));
    await engine.call('study.editColumn', { column: 'Arm', levelNames, meaning: { reference: 'ctrl' } });
    expect(await groupNames(engine)).toEqual(['ctrl', 'Treated']);
    await engine.call('analysis.rerun', { resultId });
    expect(await csvOf(engine, resultId)).toMatch(/Treated,5,/);
  });

  test('run again, a comparison follows a new reference level, and otherwise keeps its own order', async () => {
    const { engine } = await open();
    const [control, low, high] = await groupsOf(engine);
    const titleAfter = async (groups: (typeof low)[], change: object): Promise<string> => {
      const earlier = await engine.call('analysis.run', { analysis: 'compare', groups, parameters: {} });
      await engine.call('study.editColumn', { column: 'Arm', ...change });
      const resultId = await engine.call('analysis.rerun', { resultId: earlier });
      return (await engine.call('result.outline', { resultId })).title;
    };
    expect(await titleAfter([low, control], { meaning: { label: 'Study arm' } })).toBe('ctrl against low');
    expect(await titleAfter([control, high], { meaning: { reference: 'high' } })).toBe('ctrl against high');
  });

  test('values with a batch removed follow an edit of the batch’s column', async () => {
    const valuesOf = async (engine: Engine): Promise<string> => {
      const request = {
        analysis: 'prepare',
        groups: [],
        parameters: {},
        preparation: { removeBatch: 'Batch' },
      };
      return csvOf(engine, await engine.call('analysis.run', request));
    };
    const [used, fresh] = [(await open()).engine, (await open()).engine];
    const before = await valuesOf(used);
    for (const engine of [used, fresh])
      await engine.call('study.type', { cells: [{ row: 'S7', column: 'Batch', text: 'y' }] });
    const after = await valuesOf(used);
    expect(after).not.toBe(before);
    expect(after).toBe(await valuesOf(fresh));
  });

  test('changing an option of an older result keeps a column that was renamed since', async () => {
    const { engine } = await open();
    const request = { analysis: 'table-one', groups: [], parameters: { variables: 'Age\nBatch' } };
    const revises = await engine.call('analysis.run', request);
    await engine.call('study.editColumn', {
      column: 'Age',
      name: 'Years',
      meaning: { label: 'Age at entry', unit: 'y' },
    });
    expect(await csvOf(engine, await engine.call('analysis.run', { ...request, revises }))).toContain(
      'Age at entry (y)',
    );
  });

  test('a derived value stays excluded when it changes, and a symbol is not misread', async () => {
    const { engine } = await open();
    await engine.call('study.derive', { name: 'Fold', formula: 'ratio(A, Arm, "ctrl")' });
    await engine.call('study.exclude', { places: [{ row: 'S4', column: 'Fold' }], reason: 'Spilt' });
    await engine.call('study.type', { cells: [{ row: 'S3', column: 'A', dataType: '', text: '11' }] });
    expect((await columnOf(engine, 'attribute:Fold')).slice(2, 5)).toEqual([2.2, NaN, 1.1]);

    const preview = (formula: string) => engine.call('study.previewDerived', { formula });
    await engine.call('project.setScale', { dataType: '', scale: 'log2' });
    await expect(preview('ratio(A, Arm, "ctrl")')).rejects.toThrow('no fold change');
    await engine.call('project.setScale', { dataType: '', scale: 'counts' });
    await expect(preview('log2(A + 1)')).rejects.toThrow('sequencing depth');
    expect((await preview('A / B')).rows[0]).toEqual({ id: 'S1', cells: [1.5, 3, 0.5] });
  });

  test('a code for a missing value is asked about, though only a derived column is analysed', async () => {
    const { engine } = await open();
    await engine.call('study.type', { cells: [{ row: 'S2', column: 'Age', text: '999' }] });
    await engine.call('study.derive', { name: 'Decade', formula: 'Age / 10' });
    await engine.call('study.derive', { name: 'Band', formula: 'bands(Decade, 6)' });
    await engine.call('study.editColumn', { column: 'Band', meaning: { label: 'Age band' } });
    const run = () =>
      engine.call('analysis.run', { analysis: 'table-one', groups: [], parameters: { variables: 'Band' } });
    await expect(run()).rejects.toMatchObject({
      details: { question: { code: 'missing-code', place: { column: 'Age' } } },
    });
    await engine.call('study.edit', { meanings: [{ column: 'Age', meaning: { missing: ['999'] } }] });
    expect(await csvOf(engine, await run())).toMatch(/≥6.*2 \(28\.6/);
  });

  test('an edit that would break a formula, a circle and a taken name are refused', async () => {
    const { engine } = await open();
    await engine.call('study.edit', {
      derived: [
        { name: 'Two', formula: 'One * 2' },
        { name: 'One', formula: 'Age + 1' },
      ],
    });
    const { edits } = await projectOf(engine);
    await expect(
      engine.call('study.derive', { name: 'One', formula: 'Two', replaces: 'One' }),
    ).rejects.toThrow('depend on itself');
    await expect(engine.call('study.takeBack', { edit: { kind: 'column', column: 'One' } })).rejects.toThrow(
      '“Two” is derived from “One”',
    );
    await expect(
      engine.call('study.type', { cells: [{ row: 'S1', column: 'One', text: '1' }] }),
    ).rejects.toThrow('formula');
    await expect(engine.call('study.editColumn', { column: 'Arm', name: 'age' })).rejects.toThrow('already');
    await expect(
      engine.call('study.editColumn', { column: 'Arm', meaning: { type: 'numeric' } }),
    ).rejects.toThrow('cannot be read as a number');
    await expect(
      engine.call('study.editColumn', { column: 'Arm', levelNames: [{ from: 'low', to: 'NA' }] }),
    ).rejects.toThrow('missing value');
    expect((await projectOf(engine)).edits).toEqual(edits);
  });
});
