import { describe, expect, test } from 'vitest';
import type { ImportChoices } from '../../src/formats/choices.ts';
import { matchSamples } from '../../src/formats/samples/match.ts';
import { attributesOf, DATA, notesOf, read, readData, readMetadata, valuesOf } from './folders.ts';

async function column(cells: string[], choices?: ImportChoices) {
  const rows = cells.map((cell, index) => `S${index + 1}\tP${index}\t${cell}\n`);
  const imported = await readMetadata(`sample id\tSUBJECT TITLE\tX\n${rows.join('')}`, choices);
  return { ...imported.study.samples.attributes[1], notes: notesOf(imported) };
}

describe('attributes', () => {
  test.each([
    [['1', '1.0', 'NA', '-'], 'numeric', ['1', '1', '', '']],
    [['71,5', '1.066,5', '8'], 'numeric', ['71.5', '1066.5', '8']],
    [['#DIV/0!', '７１．５', '2'], 'numeric', ['', '71.5', '2']],
    [['Control.', 'Control', 'Control'], 'category', ['Control', 'Control', 'Control']],
    [['001', '002', '010'], 'category', ['001', '002', '010']],
    [['None', 'ND', '-', 'N/A'], 'category', ['None', 'ND', '-', '']],
    [
      ['Control', ' control', 'Control', 'High  fat', 'High fat', 'High fat'],
      'category',
      ['Control', 'Control', 'Control', 'High fat', 'High fat', 'High fat'],
    ],
    [['AA', 'Aa', 'aa'], 'category', ['AA', 'Aa', 'aa']],
    [['15/03/2024', '1/2/2024', '29/02/24'], 'date', ['2024-03-15', '2024-02-01', '2024-02-29']],
    [['03/15/2024', '1/2/2024 9:30 AM', ''], 'date', ['2024-03-15', '2024-01-02', '']],
    [
      ['01.02.2024', '5-Mar-24', 'Sept 3, 1999', '2024/1/2', '2024-01-02T23:00:00Z'],
      'date',
      ['2024-02-01', '2024-03-05', '1999-09-03', '2024-01-02', '2024-01-02'],
    ],
    [['2023-02-29', '2023-02-28', '2023-02-27'], 'category', ['2023-02-29', '2023-02-28', '2023-02-27']],
  ])('%j is %s', async (cells, type, values) => expect(await column(cells)).toMatchObject({ type, values }));

  test.each([[['-999.0', '5.5', '7']], [['-999,00', '5,5', '7']]])(
    'in %j, the code -999 is missing as it is in the data',
    async (cells) =>
      expect(await column(cells, { missing: ['-999'] })).toMatchObject({
        type: 'numeric',
        values: ['', '5.5', '7'],
      }),
  );

  test.each([
    [['-2', '-1', '0', '1']],
    [['0.25 mg', '0.5 mg', '2 mg', '10 mg']],
    [['0,625', '1,250', '2,5', '10']],
    [['2,5', '900', '1 250']],
    [['T1', 'T2', 'T10']],
  ])('a column that is made ordered runs %j', async (levels) =>
    expect((await column(levels.toReversed(), { types: { X: 'ordered' } })).levels).toEqual(levels),
  );

  test("Excel's day numbers are dates where the column says so", async () => {
    const imported = await readMetadata(
      'Sample_ID,Subject_title,Visit date,Cost\nS1,a,45366,45366\nTotal,,,45366\n',
    );
    expect(attributesOf(imported)).toMatchObject({ 'Visit date': ['2024-03-15'], Cost: ['45366'] });
  });

  test('dates that could be either way wait for the order', async () => {
    const cells = ['01/02/2024', '03/04/2024', '05/05/2024'];
    expect(await column(cells)).toMatchObject({
      type: 'category',
      notes: expect.stringMatching(/warning.*2024-02-01 or 2024-01-02/),
    });
    expect((await column(cells, { dateOrder: 'month-first' })).values[0]).toBe('2024-01-02');
  });

  test('among semicolons, 1.200 beside 900 is not taken for a decimal', async () => {
    const imported = await readMetadata('Sample_ID;Subject_title;Cells\nS1;a;1.200\nS2;b;900\n');
    expect(imported.study.samples.attributes[1].type).toBe('category');
    expect(notesOf(imported)).toMatch(/warning.*“1.200” may have a decimal or a thousands mark/);
  });

  test('a word among numbers is named, and a type can be chosen', async () => {
    const ages = ['45', '51', 'old', '60', '33'];
    expect(await column(ages)).toMatchObject({
      type: 'category',
      notes: expect.stringMatching(/warning.*“old”/),
    });
    await expect(column(ages, { types: { X: 'numeric' } })).rejects.toThrow(
      /“old” cannot be read as a number/,
    );
    expect((await column(['1', '2', '1'], { types: { X: 'category' } })).type).toBe('category');
    expect((await column(['NA', 'EU', 'NA'], { types: { X: 'text' } })).values).toEqual(['NA', 'EU', 'NA']);
  });
});

describe('matching', () => {
  test.each([
    [['s1'], ['S1'], ['S1']],
    [
      ['X01005', '1010'],
      ['01005', '01010'],
      ['01005', '01010'],
    ],
    [
      ['a_1', 'bam/b.sorted.bam'],
      ['a-1', 'b'],
      ['a-1', 'b'],
    ],
    [
      ['MCL1-DG_BC2_L002', 'MCL1-DH_BC2_L002'],
      ['MCL1.DH', 'MCL1.DG'],
      ['MCL1.DG', 'MCL1.DH'],
    ],
    [['CD4.'], ['CD4+', 'CD4-'], [null]],
    [['CD4-'], ['CD4+'], [null]],
    [
      ['S1', 'S1.1', 'S10'],
      ['S1', 'S2'],
      ['S1', null, null],
    ],
    [['S1_mean', 'S1_sd'], ['S1'], [null, null]],
  ])('%j among %j', (names, ids, expected) =>
    expect(matchSamples(names, ids).map(({ id }) => id)).toEqual(expected),
  );

  test('matching one name by hand leaves the others matched by their beginnings', () => {
    const matches = matchSamples(['a_L1', 'b_L1', 'c_L1', 'odd'], ['a', 'b', 'c'], { odd: 'c' });
    expect(matches.map(({ id }) => id)).toEqual(['a', 'b', null, 'c']);
  });

  test('strangers on either side are listed, and can be matched', async () => {
    const data = DATA.replace('S3', 'third');
    const imported = await readData(data);
    expect(imported.study.datasets[0].measured).toEqual([true, true, false]);
    expect(notesOf(imported)).toMatch(/warning: Left out.*“third”.*\nwarning: No data file has.*“S3”/);
    expect(valuesOf(await readData(data, { matches: { third: 'S3', S1: '' } })).IL6).toEqual([
      NaN,
      1250.25,
      3,
    ]);
    await expect(readData(data, { matches: { third: 'S9' } })).rejects.toThrow(/“S9”, which is no sample/);
  });

  test('a measurement that is in the metadata too stays a symbol, and a copy of its design does not', async () => {
    const imported = await read({
      'Metadata.csv': 'Sample_ID,Subject_title,Age,CRP\na,1,50,2\n',
      'Data.csv': 'Sample_ID,Age,CRP\na,50,2\n',
    });
    expect(valuesOf(imported)).toEqual({ CRP: [2] });
    expect(notesOf(imported)).toMatch(/warning: Read as a symbol.*“CRP”/);
  });

  test('a data file that contradicts the metadata is flagged', async () => {
    const imported = await readData('Sample_ID,Subject_title,A\nS1,P2,1\nS2,P1,2\nS3,P3,3\n');
    expect(attributesOf(imported).Subject_title).toEqual(['P1', 'P2', 'P3']);
    expect(notesOf(imported)).toMatch(/warning: Its “Subject_title” differs.*“S1” and “S2”/);
  });
});

describe('with no Metadata file', () => {
  const files = { 'Data.csv': 'Gene,Length,WT_d1_1,WT_d2_rep2,KO_d1_1\nA,900,1,2,3\n' };

  test('metadata is made from the names', async () => {
    expect(attributesOf(await read(files, { metadata: { from: 'names' } })).Group).toEqual([
      'WT_d1',
      'WT_d2',
      'KO_d1',
    ]);
    expect(
      attributesOf(
        await read(files, {
          metadata: { from: 'names', columns: ['Genotype', '', 'Mouse'] },
          subjectColumn: 'Mouse',
        }),
      ),
    ).toEqual({
      Genotype: ['WT', 'WT', 'KO'],
      Subject_title: ['1', 'rep2', '1'],
    });
  });

  test('metadata is pasted, and its id column found', async () => {
    const imported = await read(files, {
      metadata: { from: 'text', text: 'No\tCage\tTube\n1\tc1\tKO_d1_1\n2\tc2\tWT_d1_1' },
    });
    expect(imported.study.samples.ids).toEqual(['KO_d1_1', 'WT_d1_1']);
    expect(valuesOf(imported)).toEqual({ A: [3, 1] });
  });

  test('one sheet holds both, and roles can be corrected', async () => {
    const sheet = { 'study.csv': 'Patient,Arm,Age,Score,IL6\np1,a,50,7,1.5\np2,b,60,8,2.5\n' };
    expect(valuesOf(await read(sheet))).toEqual({ Score: [7, 8], IL6: [1.5, 2.5] });
    const corrected = await read(sheet, {
      files: { 'study.csv': { roles: { Score: 'attribute', '#3': 'values', Arm: 'skip' } } },
    });
    expect(valuesOf(corrected)).toEqual({ Age: [50, 60], IL6: [1.5, 2.5] });
    expect(attributesOf(corrected)).toEqual({ Subject_title: ['p1', 'p2'], Score: ['7', '8'] });
    await expect(read(sheet, { files: { '*': { roles: { Scor: 'skip' } } } })).rejects.toThrow(
      /no column “Scor”/,
    );
  });

  test('a long table brings attributes and annotations', async () => {
    const long =
      'SampleID,Assay,UniProt,Arm,Well,NPX\na,IL6,P05231,x,1,1.5\na,TNF,P01375,x,2,2\nb,IL6,P05231,y,3,3\n';
    const imported = await read({ 'olink.csv': long });
    expect(valuesOf(imported)).toEqual({ IL6: [1.5, 3], TNF: [2, NaN] });
    expect(attributesOf(imported).Arm).toEqual(['x', 'y']);
    expect(imported.study.datasets[0].annotations).toEqual([
      { name: 'UniProt', values: ['P05231', 'P01375'] },
    ]);
  });
});
