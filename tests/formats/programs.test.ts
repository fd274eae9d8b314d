import ExcelJS from 'exceljs';
import { strToU8, zipSync } from 'fflate';
import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { attributesOf, METADATA, notesOf, read, tabs, VALUES, valuesOf } from './folders.ts';

test('featureCounts', async () => {
  const counts = tabs(
    '# Program:featureCounts v2.0.1; Command:"featureCounts" "-a" "g.gtf" ',
    'Geneid|Chr|Start|End|Strand|Length|bam/S2.bam|bam/S1Aligned.sortedByCoord.out.bam',
    'A|1;1|5;90|50;99|+;+|56|7|0',
  );
  const imported = await read({
    'Metadata.csv': METADATA,
    'counts.txt': counts,
    'counts.txt.summary': 'Status',
  });
  expect(valuesOf(imported)).toEqual({ A: [0, 7, NaN] });
  expect(imported.study.datasets[0]).toMatchObject({
    scale: 'counts',
    annotations: [{ name: 'Length', values: ['56'] }],
  });
});

test('HTSeq, a file for each sample', async () => {
  const counts = (a: number) => tabs(`A|${a}`, 'B|0', '__no_feature|900', '__alignment_not_unique|5');
  const imported = await read(
    { 'ko1.counts': counts(3), 'wt1_htseq.txt': counts(4) },
    { metadata: { from: 'names' } },
  );
  expect(valuesOf(imported)).toEqual({ A: [3, 4], B: [0, 0] });
  expect(attributesOf(imported).Group).toEqual(['ko', 'wt']);
  expect(imported.study.datasets[0].scale).toBe('counts');
});

test('MaxQuant, with another quantity or with its zeros', async () => {
  const files = {
    'proteinGroups.txt': tabs(
      'Protein IDs|Majority protein IDs|Gene names|iBAQ|iBAQ a|iBAQ b|LFQ intensity a|LFQ intensity b|Reverse',
      'P1|P1|G1;G2|3|1|2|10|0|',
      'P2|P2||7|3|4|30|40|',
      'REV|REV||1|1|0|1|1|+',
    ),
  };
  expect(valuesOf(await read(files))).toEqual({ G1: [10, NaN], P2: [30, 40] });
  expect(valuesOf(await read(files, { zeros: 'values' })).G1).toEqual([10, 0]);
  expect(valuesOf(await read(files, { files: { '*': { roles: { 'iBAQ a': 'values' } } } }))).toEqual({
    G1: [1, 2],
    P2: [3, 4],
  });
});

test("DIA-NN's report and matrix", async () => {
  const report = tabs(
    'Run|Protein.Group|Genes|PG.MaxLFQ|Precursor.Id|Q.Value|PG.Q.Value',
    'a|P1|G1|5|x|0.001|0.001',
    'a|P1|G1|5|y|0.001|0.001',
    'b|P1|G1|6|x|0.02|0.001',
    'b|P2|G2|7|z|0.001|0.001',
  );
  const matrix = tabs(
    'Protein.Group|Protein.Names|Genes|First.Protein.Description|N.Sequences|C:\\a.raw|C:\\b.raw',
    'P1|n|G1|d|2|5|',
    'P2|n|G2|d|1||7',
  );
  for (const content of [report, report.replaceAll('0.0', '0,0'), matrix]) {
    const imported = await read({ 'report.tsv': content });
    expect(imported.study.samples.ids).toEqual(['a', 'b']);
    expect(valuesOf(imported)).toEqual({ P1: [5, NaN], P2: [NaN, 7] });
  }
});

test('counts that are merged with intensities get a warning', async () => {
  const imported = await read({
    'Metadata.csv': METADATA,
    'Data1.txt': tabs('Geneid|Chr|Start|End|Strand|Length|S1|S2', 'A|1|5|50|+|46|7|0'),
    'Data2.txt': tabs('Protein IDs|Majority protein IDs|Intensity S1|Intensity S2', 'P1|P1|10|20'),
  });
  expect(notesOf(imported)).toMatch(/warning: Files on different scales were merged/);
});

describe('GCT', () => {
  const gct = tabs('#1.2', '2|3', 'Name|Description|a|b|c', 'A|na|1|2|3', 'B|na|4|5|6');
  const withClasses = (labels: string) => read({ 'x.gct': gct, 'x.cls': `3 2 1\n# wt ko\n${labels}\n` });

  test.each(['0 1 0', 'wt ko wt', 'p q p'])('with the classes %s', async (labels) =>
    expect(attributesOf(await withClasses(labels)).Class).toEqual(['wt', 'ko', 'wt']),
  );
  test('with classes that programs read differently', () =>
    expect(withClasses('1 0 1')).rejects.toThrow(/class names in place of the numbers/));
  test('with gzipped classes', async () => {
    const imported = await read({ 'x.gct': gct, 'x.cls.gz': gzipSync('3 2 1\n# wt ko\n0 1 0\n') });
    expect(attributesOf(imported).Class).toEqual(['wt', 'ko', 'wt']);
  });
  test('with too few classes', () => expect(withClasses('0 1')).rejects.toThrow(/^x.cls, row 1/));
  test('cut off', () =>
    expect(read({ 'x.gct': gct.replace('2\t3', '5\t3') })).rejects.toThrow(/announces 5 rows, but has 2/));
  test('1.3', async () => {
    const imported = await read({ 'x.gct': tabs('#1.3', '1|2|0|1', 'id|a|b', 'dose|5|-666', 'A|1|2') });
    expect([valuesOf(imported), attributesOf(imported).dose]).toEqual([{ A: [1, 2] }, ['5', '']]);
  });
});

test('GEO characteristics are told by their keys, and not their rows', async () => {
  const lines = [
    '!Series_title|"A 5" dish"',
    '!Sample_characteristics_ch1|"sex: F"|"age: 7"',
    '!Sample_characteristics_ch1|"age: 9"|""',
    '!series_matrix_table_begin',
    '"ID_REF"|"GSM1"|"GSM2"',
    '"1_at"|1.5|null',
  ];
  const imported = await read({ 'series.txt': tabs(...lines, '!series_matrix_table_end') });
  expect(attributesOf(imported)).toMatchObject({ sex: ['F', ''], age: ['9', '7'] });
  expect(valuesOf(imported)).toEqual({ '1_at': [1.5, NaN] });
  await expect(read({ 'series.txt': tabs(...lines) })).rejects.toThrow(/cut off/);
});

describe('Excel', () => {
  async function workbook(
    sheets: Record<string, ExcelJS.CellValue[][]>,
    edit?: (book: ExcelJS.Workbook) => void,
  ) {
    const book = new ExcelJS.Workbook();
    for (const [name, rows] of Object.entries(sheets)) book.addWorksheet(name).addRows(rows);
    edit?.(book);
    return new Uint8Array(await book.xlsx.writeBuffer());
  }
  const data = (first: ExcelJS.CellValue = { formula: '1/2', result: 0.5 }): ExcelJS.CellValue[][] => [
    ['Plate "1" & <2>'],
    [],
    ['Symbol', 'S1', 'S2', 'S3'],
    [{ richText: [{ text: 'IL' }, { text: '6', font: { bold: true } }] }, first, 1250.25, '3'],
    ['TNF', 0, { error: '#N/A' }, -6.5],
  ];

  test.each([false, true])('one workbook holds both tables (1904 dates: %s)', async (date1904) => {
    const metadata = [
      ['Sample_ID', 'Subject_title', 'Arm', 'Day'],
      ['S1', 1, 'a & b', new Date('2024-02-29')],
      ['S2', 2],
      ['S3', 3, 'c'],
    ];
    const book = await workbook({ Notes: [['x']], Data: data(), Metadata: metadata }, (edited) => {
      edited.properties.date1904 = date1904;
      edited.getWorksheet('Metadata')!.mergeCells('C2:C3');
    });
    const imported = await read({ 'study.xlsx': book });
    expect(valuesOf(imported)).toEqual(VALUES);
    expect(attributesOf(imported)).toEqual({
      Subject_title: ['1', '2', '3'],
      Arm: ['a & b', 'a & b', 'c'],
      Day: ['2024-02-29', '', ''],
    });
    expect(notesOf(imported)).toMatch(/Not read: study.xlsx#Notes/);
  });

  test('the first table is read unless another is picked', async () => {
    const files = {
      'Metadata.csv': METADATA,
      'Data.xlsx': await workbook({ 'Read me': [['x']], Raw: data(), Scaled: data(9) }),
    };
    expect(valuesOf(await read(files))).toEqual(VALUES);
    expect(valuesOf(await read(files, { dataFiles: ['Data.xlsx#Scaled'] })).IL6[0]).toBe(9);
  });

  test.each<[ExcelJS.CellValue, RegExp]>([
    [new Date('2024-03-01'), /row 4, column B.*“2024-03-01”.*not a number/],
    [{ formula: '1/2' }, /row 4, column B: The formula has never been calculated/],
  ])('%j among the numbers is refused at its place', async (cell, message) =>
    expect(
      read({ 'Metadata.csv': METADATA, 'Data.xlsx': await workbook({ Raw: data(cell) }) }),
    ).rejects.toThrow(message),
  );

  test('a cut-off workbook is refused', async () =>
    expect(
      read({ 'Metadata.csv': METADATA, 'Data.xlsx': (await workbook({ Raw: data() })).subarray(0, 3000) }),
    ).rejects.toThrow(/cut off/));

  test('prefixed XML with inline text and no cell references, as instruments write it', async () => {
    const text = (value: string) => `<x:c t="inlineStr"><x:is><x:t>${value}</x:t></x:is></x:c>`;
    const book = zipSync({
      'xl/workbook.xml': strToU8(
        '<x:workbook><x:sheets><x:sheet name="A" sheetId="1" r:id="R1"/></x:sheets></x:workbook>',
      ),
      'xl/_rels/workbook.xml.rels': strToU8(
        '<Relationships><Relationship Type="x/worksheet" Target="/xl/a.xml" Id="R1"/></Relationships>',
      ),
      'xl/a.xml': strToU8(
        `<x:worksheet><x:sheetData><x:row>${['Symbol', 'S1', 'S2'].map(text).join('')}</x:row><x:row>${text('&#945;')}<x:c/><x:c><x:v>0.36899999999999999</x:v></x:c></x:row></x:sheetData></x:worksheet>`,
      ),
    });
    expect(valuesOf(await read({ 'Metadata.csv': METADATA, 'Data.xlsx': book }))).toEqual({
      α: [NaN, 0.369, NaN],
    });
  });
});
