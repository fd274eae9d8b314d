/** Tables that someone has worked on in a spreadsheet. */
import { describe, expect, test } from 'vitest';
import { recognise } from '../../src/formats/typed/recognise.ts';
import { attributesOf, notesOf, read, readData, tabs, valuesOf } from './folders.ts';

describe('a clinical sheet', () => {
  const sheet = (...rows: string[]) => read({ 'trial.csv': `Patient,Age,Status,Pain\n${rows.join('\n')}\n` });
  const ROWS = ['P1,50,1,Mild', 'P2,70,0,Severe', 'P3,60,1,Mild'];

  test.each([
    ['a last row of means', [...ROWS, 'Mean,60,0.67,']],
    ['a row of units for some columns', [',years,,', ...ROWS]],
  ])('has no patient for %s', async (_, rows) => {
    const imported = await sheet(...rows);
    expect(imported.study.samples.ids).toEqual(['P1', 'P2', 'P3']);
    expect(valuesOf(imported).Age).toEqual([50, 70, 60]);
  });

  test('keeps a patient who lacks an id and all numbers', async () =>
    expect(attributesOf(await sheet(',,,Severe', ...ROWS)).Pain).toHaveLength(4));

  test('keeps a last patient whose first answer is Average', async () => {
    const imported = await read({ 'trial.csv': 'Diet,Age,Status\nAverage,50,1\nGood,70,0\nAverage,60,\n' });
    expect(valuesOf(imported).Age).toEqual([50, 70, 60]);
  });

  test.each(['−99', '-9.9E+01'])('has a missing value in %s', async (code) =>
    expect(valuesOf(await sheet(...ROWS, `P4,${code},0,Mild`)).Age).toEqual([50, 70, 60, NaN]),
  );

  test('keeps the order of answers that end in a full stop', async () => {
    const { attributes } = (await sheet(...ROWS, 'P4,40,0,Moderate.')).study.samples;
    expect(attributes.at(-1)).toMatchObject({
      levels: ['Mild', 'Moderate', 'Severe'],
      values: ['Mild', 'Severe', 'Mild', 'Moderate'],
    });
  });
});

describe('a bench sheet', () => {
  const [FIRST, SECOND] = ['M1,A,20,5.1 M2,A,22,6.3 M3,A,25,5.9', 'M4,B,21,7.2 M5,B,27,8.1 M6,B,24,6'];
  const sheet = (rows: string, oneSheet?: boolean) =>
    read({ 'mice.csv': `Mouse,Group,Weight,Glucose\n${rows.replaceAll(' ', '\n')}\n` }, { oneSheet });

  describe.each([undefined, true])('with oneSheet as %s', (oneSheet) =>
    test.each([
      ['a mean and an SD below it', `${FIRST} ${SECOND} Mean,,23.17,6.43 SD,,2.64,1.06 n,,6,6`],
      ['their names under the groups', `${FIRST} ${SECOND} ,Average,23.17,6.43 ,SEM,1.08,0.43`],
      ['a mean below each group', `${FIRST} Mean,,22.3,5.77 ${SECOND} Mean,,24,7.1`],
      [
        'averages that name their group',
        `${FIRST} Average,A,22.3,5.77 SD,A,2.5,0.61 ${SECOND} Average,B,24,7.1 SD,B,3,1.05`,
      ],
      ['subtotals', `${FIRST} Total,A,67,17.3 ${SECOND} Total,B,72,21.3`],
    ])('has no mouse for %s', async (_, rows) => {
      const imported = await sheet(rows, oneSheet);
      expect(valuesOf(imported).Weight).toEqual([20, 22, 25, 21, 27, 24]);
      expect(notesOf(imported)).toMatch(/Skipped \d rows that sum up the others/);
    }),
  );

  test.each([
    ['a strain called SD', 'Strain,Weight Wistar,300 Wistar,310 SD,280 SD,290', 4],
    ['a last answer of Average', 'Sex,Diet,Weight F,Good,60 F,Poor,70 F,Average,90', 3],
    ['a fraction called Total', 'Fraction,Weight Nucleus,3 Cytoplasm,4 Total,9', 3],
    ['statistics that have a row each', 'Group,Is,Weight A,N,6 A,Mean,20 A,SD,2 B,N,5 B,Mean,25 B,SD,3', 6],
  ])('keeps %s', async (_, rows, count) => {
    const imported = await read({ 'rats.csv': `${rows.replaceAll(' ', '\n')}\n` }, { oneSheet: true });
    expect(valuesOf(imported).Weight).toHaveLength(count);
  });

  describe('with labels that were merged cells', () => {
    const COURSE = 'Mouse,Group,Day,Volume M1,V,0,100 ,,7,200 M2,V,0,110 ,,7,230 M3,D,0,90 ,,7,120';
    const columnsOf = async (rows: string) => {
      const { attributes } = (await read({ 'mice.csv': `${rows.replaceAll(' ', '\n')}\n` })).study.samples;
      return Object.fromEntries(attributes.map(({ name, values }) => [name, values.join()]));
    };

    test('each row has its group, and a mean has none', async () => {
      const rows = 'Group,Mouse,Weight WT,M1,20 ,M2,22 ,Mean,21 KO,M3,27 ,M4,28 ,Mean,27.5';
      expect(await columnsOf(rows)).toMatchObject({ Group: 'WT,WT,KO,KO' });
    });

    test('each visit has its mouse and its group', async () =>
      expect(await columnsOf(COURSE)).toMatchObject({
        Subject_title: 'M1,M1,M2,M2,M3,M3',
        Group: 'V,V,V,V,D,D',
      }));

    test('so it is when they are pasted', () => {
      const { sheet, notes } = recognise(COURSE.split(' ').map((row) => row.split(',')));
      expect(sheet.rows.map(({ cells }) => cells[0])).toEqual(['M1', 'M1', 'M2', 'M2', 'M3', 'M3']);
      expect(notes[0]).toContain('“Mouse” and “Group”');
    });

    test.each([
      ['ditto marks', 'Mouse,Group,Weight M1,WT,20 M2,"""",22 M3,KO,27 M4,〃,28'],
      ['a row for each group', 'Mouse,Weight WT, M1,20 M2,22 , KO, M3,27 M4,28'],
      ['a row for each group, and its mean', 'Mouse,Weight WT, 1,20 2,22 Mean,21 KO, 3,27 4,28 Mean,27.5'],
    ])('%s name the groups too', async (_, rows) => {
      expect(await columnsOf(rows)).toMatchObject({ Group: 'WT,WT,KO,KO' });
      const { sheet } = recognise(rows.split(' ').map((row) => row.replace('""""', '"').split(',')));
      const groups = sheet.rows.map(({ cells }) => cells[1]).filter(Boolean);
      expect(groups.slice(0, 2)).toEqual(['WT', 'WT']);
      expect(groups.at(-1)).toBe('KO');
    });

    test.each([
      ['mice', 'Mouse,Weight M1, M2,20 M3,22 M4, M5,27 M6,28'],
      ['people', 'Patient,Weight Ann, Bob,70 Cy,72 Dee, Eve,67 Fay,68'],
    ])('%s with no values are no groups', async (_, rows) =>
      expect(await columnsOf(rows)).not.toHaveProperty('Group'),
    );

    test.each([
      ['marks the treated', 'M1,X,20 M2,,21 M3,X,22 M4,,23', 'X,,X,'],
      ['lacks a few values', 'M1,X,20 M2,Y,21 M3,,22 M4,Z,23', 'X,Y,,Z'],
    ])('a column that %s keeps its blanks', async (_, rows, Drug) =>
      expect(await columnsOf(`Mouse,Drug,Weight ${rows}`)).toMatchObject({ Drug }),
    );
  });

  test('names a mistyped group', async () =>
    expect(notesOf(await sheet('M1,Control,20,5 M2,Contorl,22,6 M3,Control,25,7 M4,Drug,21,8'))).toContain(
      '“Contorl” once, beside “Control”',
    ));

  test('names the units that stand in the way of its numbers', async () => {
    const text = 'Mouse,Group,Mass\nM1,A,900 mg\nM2,A,1.1 g\nM3,B,1.4 g\nM4,B,1.5 g\n';
    await expect(read({ 'mice.csv': text })).rejects.toThrow('units in their cells, as in “900 mg”');
  });

  test('has no dose for a total that fills every column', async () => {
    const text = 'Drug,Dose,Viability\nX,1,90\nX,10,60\nX,100,20\nTotal,111,170\n';
    expect(valuesOf(await read({ 'curve.csv': text }, { oneSheet: true })).Dose).toEqual([1, 10, 100]);
  });

  test('opens unasked with a column of remarks', async () => {
    const rows = ['M1,0,97,', 'M1,4,142,ulcerated', 'M2,0,90,', 'M2,4,120,weighed late'];
    const imported = await read({ 'tumours.csv': `Mouse,Day,Volume,Remarks\n${rows.join('\n')}\n` });
    expect(valuesOf(imported).Volume).toEqual([97, 142, 90, 120]);
  });
});

test('a mean and an SD below the symbols are no symbols', async () => {
  const imported = await readData('Symbol,S1,S2,S3\nA,1,2,3\nB,3,6,5\nMean,2,4,4\nSD,1.41,2.83,1.41\n');
  expect(Object.keys(valuesOf(imported))).toEqual(['A', 'B']);
});

test('a row of totals under MaxQuant’s table is no protein, though it counts the decoys', async () => {
  const imported = await read({
    'proteinGroups.txt': tabs(
      'Protein IDs|Majority protein IDs|Gene names|Intensity a|Intensity b|Reverse',
      'P1|P1|G1|10|20|',
      'REV|REV||1|1|+',
      'P2|P2|G2|30|40|',
      'Total|||41|61|',
    ),
  });
  expect(valuesOf(imported)).toEqual({ G1: [10, 20], G2: [30, 40] });
});

test('a DataType row whose label is in the second column is no row of units', async () => {
  const { study } = await readData('Symbol,Name,S1,S2,S3\n,DataType,RNA,RNA,PROT\nA,a,1,2,3\nB,b,4,5,6\n');
  expect(study.datasets.map(({ dataType }) => dataType)).toEqual(['RNA', 'PROT']);
});

describe('a program’s table', () => {
  const MAXQUANT = 'Protein IDs|Majority protein IDs|Intensity a|Intensity b';

  test.each([
    ['MaxQuant proteinGroups', MAXQUANT, 'P1|P1|10|0'],
    ['DIA-NN matrix', 'Protein.Group|First.Protein.Description|a|b', 'P1|d|10|0'],
    ['featureCounts', 'Geneid|Chr|Start|End|Strand|Length|a|b', 'A|1|5|50|+|46|7|0'],
  ])('under a title is still read as %s', async (format, ...rows) =>
    expect((await read({ 'table.txt': tabs('Table S1', ...rows) })).survey.tables[0].format).toBe(format),
  );

  test('whose values were logged afterwards is taken as log2', async () => {
    const scaleOf = async (value: number) => {
      const rows = Array.from({ length: 12 }, (_, row) => `P${row}|P${row}|${value + row}|${value}`);
      return (await read({ 'proteinGroups.txt': tabs(MAXQUANT, ...rows) })).receipt.datasets[0].scale;
    };
    expect([await scaleOf(21.5), await scaleOf(21500.5)]).toEqual(['log2', 'linear']);
  });

  test.each([
    ['a row of totals', tabs('A|3', '__no_feature|9', 'Total|12')],
    ['an empty last column', tabs('A|3|', '__no_feature|9|')],
  ])('from HTSeq is still a sample with %s', async (_, counts) => {
    const imported = await read({ 'a.txt': counts, 'b.txt': tabs('A|4', '__no_feature|9') });
    expect(valuesOf(imported).A).toEqual([3, 4]);
  });

  test('from GEO may have spaces at the ends of its lines', async () => {
    const matrix = tabs(
      '!Series_title|"T"',
      '!Sample_characteristics_ch1|"arm: A"|"arm: A" ',
      '!series_matrix_table_begin',
      'ID_REF|GSM1|GSM2',
      'p1|1|2',
      '!series_matrix_table_end',
    );
    expect(attributesOf(await read({ 'series_matrix.txt': matrix })).arm).toEqual(['A', 'A']);
  });
});

test('cells keep their scale when a row of totals has them read densely', async () => {
  const cells = 'Gene,c1,c2\nA,0,5\nB,1,0\nTotal,1,5\n';
  const { study } = await read({ 'cells.csv': cells }, { singleCell: true });
  expect(study.datasets).toMatchObject([{ symbols: ['A', 'B'], scale: 'counts' }]);
});

test('powers of ten are read as they are written by hand', async () => {
  const written = [
    '1.2x10^5',
    '3.4 × 10^5',
    '2*10^-3',
    '4.0×10³',
    '5·10⁻²',
    '10^6',
    '-1.5X10^(2)',
    '2.5E+03',
  ];
  const rows = written.map((cell, at) => `${at < 4 ? 'Control' : 'Drug'},${cell}`);
  const imported = await read({ 'colonies.csv': `Group,CFU\n${rows.join('\n')}\n` });
  expect(valuesOf(imported).CFU).toEqual([1.2e5, 3.4e5, 2e-3, 4e3, 5e-2, 1e6, -150, 2500]);
  expect(notesOf(imported)).not.toContain('thousands');
});
