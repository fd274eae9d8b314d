import { join } from 'node:path';
import ExcelJS from 'exceljs';
import { describe, expect, test } from 'vitest';
import { defaultSteps } from '../../src/analysis/prepare/default-steps.ts';
import { inlineCompute } from '../../src/common/compute.ts';
import type { ImportChoices } from '../../src/formats/choices.ts';
import { readDataFolder } from '../../src/formats/data-folder.ts';
import { questionOf } from '../../src/study/questions.ts';
import { scratchFolder } from '../support/engine.ts';
import {
  CFX,
  CTS,
  grid,
  LAYOUT,
  PRISM_TABLES,
  prismFile,
  QUANTSTUDIO,
  QUANTSTUDIO_RESULTS,
  READINGS,
} from './bench-files.ts';
import { attributesOf, notesOf, read, refusalOf, tabs, valuesOf, type Files } from './folders.ts';

const readFile = (files: Files, name: string) =>
  readDataFolder(join(scratchFolder(files), name), inlineCompute);

describe('qPCR', () => {
  test('QuantStudio’s text gives mean Cts of the samples’ wells alone', async () => {
    const imported = await read({ 'run.txt': QUANTSTUDIO });
    expect(valuesOf(imported)).toEqual(CTS);
    expect(imported.study.datasets[0].scale).toBe('ct');
    expect(attributesOf(imported).Group).toEqual(['Ctl', 'Ctl', 'Trt', 'Trt']);
    for (const said of ['1 well marked as omitted: E1', 'of standards: E4', 'amplified: IL6 at cycle 36'])
      expect(notesOf(imported)).toContain(said);
  });

  test.each([
    ['below', QUANTSTUDIO.replace('Singleplex\n', 'Singleplex\nEndogenous Control\tIL6\n')],
    ['above', `* Endogenous Control = IL6\n${QUANTSTUDIO}`],
  ])('the endogenous control that is named %s the wells is the reference gene', async (_, text) => {
    const { study } = await read({ 'run.txt': text });
    expect(defaultSteps(study.datasets[0]).steps.referenceGenes).toBe('IL6');
  });

  test('several runs are offered as one study', async () => {
    const run = (target: string, ct: number) =>
      `Well,Sample,Target,Cq\nA1,Ctl,${target},${ct}\nA2,Trt,${target},${ct + 1}\n`;
    const files = { 'one.csv': run('GAPDH', 18), 'two.csv': run('IL6', 25) };
    const choices = { dataFiles: ['one.csv', 'two.csv'] };
    expect(questionOf(await refusalOf(read(files)))?.choices[0].action).toEqual({ importChoices: choices });
    expect(valuesOf(await read(files, choices))).toEqual({ GAPDH: [18, 19], IL6: [25, 26] });
  });

  test('a workbook is read from its Results sheet', async () => {
    const book = new ExcelJS.Workbook();
    book.addWorksheet('Sample Setup').addRows([
      ['Well', 'Sample Name'],
      [1, 'Ctl_1'],
    ]);
    book.addWorksheet('Raw Data').addRows([
      ['Well', 'Cycle', 'x1-m1'],
      [1, 1, 5],
    ]);
    book
      .addWorksheet('Results')
      .addRows([['Block Type', '96-Well'], [], ...QUANTSTUDIO_RESULTS.map((row) => row.split('|'))]);
    const files = { 'run.xlsx': new Uint8Array(await book.xlsx.writeBuffer()) };
    expect(valuesOf(await readFile(files, 'run.xlsx'))).toEqual(CTS);
    expect(valuesOf(await read(files))).toEqual(CTS);
  });

  test('the biological groups of QuantStudio’s setup are the groups', async () => {
    const groups = ['Sham', 'Sham', 'Injured', 'Injured'];
    const setup = [
      'Well|Well Position|Sample Name|Sample Color|Biogroup Name|Target Name',
      ...['Ctl_1', 'Ctl_2', 'Trt_1', 'Trt_2'].flatMap((name, at) =>
        ['ACTB', 'IL6'].map((target) => `1|A1|${name}|RGB|${groups[at]}|${target}`),
      ),
    ];
    const book = new ExcelJS.Workbook();
    for (const [name, rows] of Object.entries({ 'Sample Setup': setup, Results: QUANTSTUDIO_RESULTS }))
      book.addWorksheet(name).addRows([['Block Type', '96-Well'], [], ...rows.map((row) => row.split('|'))]);
    const files = { 'run.xlsx': new Uint8Array(await book.xlsx.writeBuffer()) };
    const text = QUANTSTUDIO.replace('[Amp', `[Sample Setup]\n${tabs(...setup)}[Amp`);
    for (const imported of [
      await read(files),
      await readFile(files, 'run.xlsx'),
      await read({ 'run.txt': text }),
    ]) {
      expect(attributesOf(imported).Group).toEqual(groups);
      expect(valuesOf(imported)).toEqual(CTS);
    }
  });

  test('CFX’s folder takes its groups from the biological sets, or from a table of samples', async () => {
    const files = {
      'run - Quantification Cq Results.csv': CFX,
      'run - Quantification Summary.csv': CFX,
      'run - Quantification Plate View Results.csv': LAYOUT + READINGS,
    };
    const imported = await read(files);
    expect(valuesOf(imported)).toEqual(CTS);
    expect(attributesOf(imported).Group).toEqual(['Sham', 'Sham', 'Injured', 'Injured']);
    const described = await read({
      ...files,
      'mice.csv': 'Sample,Diet\nCtl_1,a\nCtl_2,b\nTrt_1,a\nTrt_2,b\n',
    });
    expect(attributesOf(described).Diet).toEqual(['a', 'b', 'a', 'b']);
  });

  test('wells of one dye and no target are never averaged', async () => {
    const { message } = await refusalOf(read({ 'run.csv': CFX.replace(/ACTB|IL6/g, '') }));
    expect(message).toContain('No well names its target');
  });
});

describe('plates', () => {
  const WELLS = { Treatment: ['Ctl', 'Ctl', 'Drug', 'Drug'], OD: ['1.5', '1.25', '0.75', '0.5'] };

  test('each well is a row, whether the layout is beside the readings, in another file or a list', async () => {
    const beside = READINGS.split('\n').map((line, at) => `${line},,${LAYOUT.split('\n')[at]}`);
    const list = 'Well,Treatment\nA01,Ctl\nA02,Ctl\nB01,Drug\nB02,Drug\n';
    for (const imported of [
      await read({ 'plate.csv': `Read on Monday\n${READINGS}${LAYOUT}` }),
      await read({ 'plate.csv': beside.join('\n') }),
      await read({ 'a.csv': READINGS, 'b.csv': LAYOUT }),
      await read({ 'a.csv': READINGS, 'b.csv': list }),
      await readFile({ 'a.csv': READINGS, 'layout.csv': LAYOUT }, 'a.csv'),
    ]) {
      expect(imported.study.samples.ids).toEqual(['A1', 'A2', 'B1', 'B2']);
      expect(attributesOf(imported)).toMatchObject(WELLS);
    }
  });

  test('blanks are left out, and subtracted if that is chosen', async () => {
    const files = { 'plate.csv': LAYOUT + READINGS };
    expect(notesOf(await read(files))).toContain('1 well of blanks: A3');
    expect(attributesOf(await read(files, { subtractBlanks: true })).OD).toEqual([
      '1.25',
      '1',
      '0.5',
      '0.25',
    ]);
  });

  test('decimal commas before three digits are no thousands', async () => {
    const files = {
      'plate.csv': `${LAYOUT.replaceAll(',', ';')}OD;1;2;3\nA;1,500;1,250;1,125\nB;2,750;2,500;\n`,
    };
    expect(attributesOf(await read(files)).OD.map(Number)).toEqual([1.5, 1.25, 2.75, 2.5]);
    expect(attributesOf(await read(files, { subtractBlanks: true })).OD.map(Number)).toEqual([
      0.375, 0.125, 1.625, 1.375,
    ]);
  });

  test('named plates share a layout, but a plate read twice has no more wells', async () => {
    const plates = await read({ 'layout.csv': LAYOUT, 'plate1.csv': READINGS, 'plate2.csv': READINGS });
    expect(attributesOf(plates).OD).toEqual([...WELLS.OD, ...WELLS.OD]);
    expect(plates.study.samples.ids[4]).toBe('Plate 2 A1');
    const twice = await read({ 'plate.csv': LAYOUT + READINGS + READINGS });
    expect(attributesOf(twice)).toMatchObject({ ...WELLS, 'OD (2)': WELLS.OD });
  });

  test('untitled layouts in a row are factors, and one before each reading is a plate', async () => {
    const [layout, readings] = [LAYOUT.replace('Treatment', ''), READINGS.replace('OD', '')];
    const factors = await read({ 'a.csv': layout + grid('', 'WT,KO,', 'WT,KO,') + readings });
    expect(attributesOf(factors)).toMatchObject({ 'Group (2)': ['WT', 'KO', 'WT', 'KO'], Value: WELLS.OD });
    const plates = await read({ 'a.csv': layout + readings + layout + readings });
    expect(attributesOf(plates).Value).toEqual([...WELLS.OD, ...WELLS.OD]);
  });

  test('a plate’s map beside another study is not its data', async () => {
    expect(valuesOf(await read({ 'run.csv': CFX, 'map.csv': LAYOUT + LAYOUT }))).toEqual(CTS);
  });

  test('readings stacked within each row are told apart, and an overflow is missing', async () => {
    const stacked = ',1,2,3\nA,1.5,OVRFLW,0,450\n,0.1,0.2,0,570\nB,0.75,0.5,0,450\n,0.3,0.4,0,570\n\n';
    const imported = await read({ 'plate.csv': stacked + LAYOUT });
    expect(attributesOf(imported)).toMatchObject({
      'Value 450': ['1.5', '', '0.75', '0.5'],
      'Value 570': ['0.1', '0.2', '0.3', '0.4'],
    });
    expect(notesOf(imported)).toContain('beyond the reader’s range');
  });

  test('a table of symbols A and B in samples 1 to 3 is no plate', async () => {
    const imported = await read({
      'Data.csv': grid('Symbol', '1.5,2,3', '4,5,6'),
      'Metadata.csv': 'Sample_ID,Arm\n1,a\n2,a\n3,b\n',
    });
    expect(valuesOf(imported)).toEqual({ A: [1.5, 2, 3], B: [4, 5, 6] });
  });
});

describe('Prism', () => {
  const open = (kind: keyof typeof PRISM_TABLES, choices?: ImportChoices) =>
    read({ 'study.pzfx': prismFile(PRISM_TABLES[kind]) }, choices);
  const codeOf = async (reading: Promise<unknown>) => questionOf(await refusalOf(reading))?.code;

  test('a column table has a row for each value that is not excluded', async () => {
    const imported = await open('column');
    expect(attributesOf(imported)).toEqual({
      Group: ['WT & het', 'WT & het', 'KO', 'KO'],
      Weight: ['1', '2.5', '4', '5'],
    });
    expect(notesOf(imported)).toContain('1 value excluded in Prism');
  });

  test('subcolumns are replicates, and whether they follow subjects is asked', async () => {
    expect(await codeOf(open('xy'))).toBe('same-subjects');
    const { Group, Subject, Days, Value } = attributesOf(await open('xy', { sameSubjects: true }));
    expect([Group[5], Subject[5], Days[5], Value[5]]).toEqual(['Sample 2', 'Sample 2 1', '7', '6']);
    const grouped = attributesOf(await open('grouped', { sameSubjects: false }));
    expect(Object.values(grouped).map((values) => values[7])).toEqual(['KO', 'Female', '8']);
  });

  test('contingency and survival tables have a row for each subject', async () => {
    expect(attributesOf(await open('contingency'))).toEqual({
      Group: ['Placebo', 'Placebo', 'Placebo', 'Drug', 'Drug'],
      Outcome: ['Ill', 'Ill', 'Well', 'Well', 'Well'],
    });
    expect((await open('survival')).study.samples.attributes).toMatchObject([
      { values: ['Control', 'Control', 'Drug', 'Drug'] },
      { role: 'time', values: ['5', '9', '12', '20'] },
      { role: 'event', event: '1', values: ['1', '1', '1', '0'] },
    ]);
  });

  test('a mean, an SD and an n are never replicates', async () => {
    expect(await codeOf(open('summaries'))).toBe('summaries-only');
    expect(attributesOf(await open('summaries', { oneSheet: true }))).toMatchObject({
      Mean: ['100', '50'],
      SD: ['10', '5'],
      N: ['3', '4'],
    });
  });

  test('among several tables, the one that is chosen is read', async () => {
    const files = { 'study.pzfx': prismFile(PRISM_TABLES.column, PRISM_TABLES.survival) };
    const choices = questionOf(await refusalOf(read(files)))?.choices ?? [];
    expect(choices.map(({ label }) => label)).toEqual(['Weight', 'Deaths']);
    expect(attributesOf(await read(files, choices[1].action.importChoices))).toHaveProperty('Event');
  });
});
