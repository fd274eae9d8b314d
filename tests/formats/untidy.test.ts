import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { inlineCompute } from '../../src/common/compute.ts';
import { readDataFolder } from '../../src/formats/data-folder.ts';
import { attributesOf, DATA, METADATA, notesOf, read, readData, VALUES, valuesOf } from './folders.ts';

const UNTIDY = join(import.meta.dirname, '../fixtures/untidy');
const readFixture = (name: string) => readDataFolder(join(UNTIDY, name), inlineCompute);

describe('the untidy folders', () => {
  test('the clean one needs no adjustment', async () => {
    const clean = await readFixture('clean');
    expect(valuesOf(clean)['TNF-α']).toEqual([12.778, 14.903, NaN, 15.222, 10.013, 8.935, 10.231, 15.929]);
    expect(clean.receipt.entries).toEqual([]);
    expect(clean.receipt.datasets).toMatchObject([
      { symbols: 8, samples: 8, missing: 2, zeros: 0, scale: 'linear' },
    ]);
  });

  test.each(readdirSync(UNTIDY).filter((name) => name.startsWith('same-')))(
    '%s equals it, and its receipt differs',
    async (name) => {
      const [clean, untidy] = [await readFixture('clean'), await readFixture(name)];
      expect(untidy.study.samples).toEqual(clean.study.samples);
      expect(Object.entries(valuesOf(untidy))).toEqual(Object.entries(valuesOf(clean)));
      expect(notesOf(untidy) + untidy.receipt.files[1].layout).not.toBe(clean.receipt.files[1].layout);
    },
  );

  test.each([
    ['refuse-duplicate-sample', /^Data.csv, row 1, column E.*“3day-1” is a duplicate.*column D.*remove one/],
    ['refuse-text-in-number', /^Data.csv, row 4, column F \(“5day-1”\): “19O2.4”.*not a number. Correct it/],
    ['refuse-unquoted-comma', /^Data.csv, row 5: .*1,6-bisphosphate.*10 cells.*comma.*double quotes/],
  ])('%s is refused', (name, message) => expect(readFixture(name)).rejects.toThrow(message));
});

describe('other ways to save one table', () => {
  const utf16 = (text: string) => Buffer.from(text, 'utf16le');
  test.each<[string, string | Uint8Array]>([
    ['a byte-order mark', `\ufeff${DATA}`],
    ['Windows line ends', DATA.replaceAll('\n', '\r\n')],
    ['doubled carriage returns', DATA.replaceAll('\n', '\r\r\n')],
    ['old Mac line ends', DATA.replaceAll('\n', '\r')],
    ['a DOS end mark', `${DATA}\x1a`],
    ['UTF-16 with no mark', utf16(DATA)],
    ['big-endian UTF-16', utf16(`\ufeff${DATA}`).swap16()],
    ['gzip', gzipSync(DATA)],
    ['a sep= line', `sep=|\n${DATA.replaceAll(',', '|')}`],
    ["R's write.table", '"S1" "S2" "S3"\n"IL6" 0.5 1250.25 3\n"TNF" 0 NA -6.5\n'],
    ["R's write.csv", '"","Symbol","S1","S2","S3"\n"1","IL6",0.5,1250.25,3\n"2","TNF",0,NA,-6.5\n'],
    ['every cell quoted', '"Symbol","S1","S2","S3"\n"IL6","0.5","1250.25","3"\n"TNF","0","","-6.5"\n'],
    ['a separator after each row', 'Symbol,S1,S2,S3\nIL6,0.5,1250.25,3,\nTNF,0,,-6.5,\n'],
    ['an empty first column', DATA.replace(/^(?=.)/gm, ',')],
    ['padding and letter case', ' symbol , s1,S2\u00a0,S3\n IL6 , 0.5 ,1250.25,3\nTNF\u200b,0, ,-6.5\n'],
    ['comments, titles and footnotes', `# 5" plate\nRun,12\n\n${DATA}\nExported on Monday\n`],
    ['a row of units', 'Symbol,S1,S2,S3\n,pg/mL,pg/mL,pg/mL\nIL6,0.5,1250.25,3\nTNF,0,,-6.5\n'],
    ['a row of totals', `${DATA}Total,0.5,1250.25,-3.5\n`],
    ['a repeated header', 'Symbol,S1,S2,S3\nIL6,0.5,1250.25,3\nSymbol,S1,S2,S3\nTNF,0,,-6.5\n'],
    ['a row of subjects', 'Sample_ID,S1,S2,S3\nSubject_title,P1,P2,P3\nIL6,0.5,1250.25,3\nTNF,0,,-6.5\n'],
    ['columns in another order', 'Symbol,S3,Note,S1,S2\nIL6,3,"a ""b""\nc",0.5,1250.25\nTNF,-6.5,,0,\n'],
    ['quoted decimal commas', 'Symbol,S1,S2,S3\nIL6,"0,5","1.250,25",3\nTNF,0,,"-6,5"\n'],
    ['spaces and a true minus', 'Symbol\tS1\tS2\tS3\nIL6\t,5\t1\u00a0250,25\t+3\nTNF\t0\tn.d.\t−6,5\n'],
    ['Swiss marks and exponents', "Symbol;S1;S2;S3\nIL6;5E-01;1'250.25;3.\nTNF;0;<LOD;-0.65e+1\n"],
    ['full-width digits', DATA.replace('0.5', '０．５')],
    ['samples in rows, with units', 'Sample,IL6,TNF\n,pg/mL,pg/mL\nS3,3,-6.5\nS1,0.5,0\nS2,1250.25,\n'],
    [
      'samples in rows, under a preamble',
      'Reader,X1\nUser,me\nDate,today\nName,IL6,TNF\nS1,0.5,0\nS2,1250.25,\nS3,3,-6.5\n',
    ],
    [
      'samples in rows, under a row of classes',
      'Panel,cyt,cyt\n,IL6,TNF\nS1,0.5,0\nS2,1250.25,\nS3,3,-6.5\n',
    ],
    ['a description before the symbols', 'Description,Gene,S1,S2,S3\nx y,IL6,0.5,1250.25,3\nz,TNF,0,,-6.5\n'],
    [
      'a long table',
      'Gene,Sample,Value\nIL6,S1,0.5\nIL6,S2,1250.25\nIL6,S3,3\nTNF,S3,-6.5\nTNF,S1,0\nTNF,S1,0\n',
    ],
  ])('%s', async (_, data) => expect(valuesOf(await readData(data))).toEqual(VALUES));

  test('Windows-1252 keeps its letters, and another encoding can be chosen', async () => {
    const bytes = Buffer.from('Symbol,S1,S2,S3\n\xb5\x96x,1,2,3\n', 'latin1');
    expect(Object.keys(valuesOf(await readData(bytes)))).toEqual(['µ–x']);
    expect(
      Object.keys(valuesOf(await readData(bytes, { files: { '*': { encoding: 'macintosh' } } }))),
    ).toEqual(['µñx']);
  });

  test('file names may differ in case and padding, and litter is ignored', async () => {
    const litter = { '._Data.csv': '\0', '~$Metadata.xlsx': '\0', '.DS_Store': '\0', 'Data.starsdata': '\0' };
    const imported = await read({
      ' metadata (1).TXT': METADATA,
      'DATA_rna.tsv': DATA,
      'notes.txt': 'x',
      ...litter,
    });
    expect(valuesOf(imported)).toEqual(VALUES);
    expect(notesOf(imported)).toBe('skipped: Not read: notes.txt.');
  });

  test('symbols named like the columns of a long table do not make one', async () => {
    expect(valuesOf(await readData('Sample_ID,Target,Count\nS1,1,4\nS2,2,5\nS3,3,6\n'))).toEqual({
      Target: [1, 2, 3],
      Count: [4, 5, 6],
    });
  });

  test('symbols stay text', async () => {
    const imported = await readData(
      'Symbol,S1,S2,S3\n007,1,2,3\n1e5,1,2,3\nNA,1,2,3\n__proto__,1,2,3\n2-Sep,1,2,3\n',
    );
    expect(imported.study.datasets[0].symbols).toEqual(['007', '1e5', 'NA', '__proto__', '2-Sep']);
    expect(notesOf(imported)).toMatch(/warning: 1 symbol looks like a date: “2-Sep”/);
  });

  test('numbered samples are not confused with numbered symbols', async () => {
    const metadata = 'Sample_ID,Subject_title\n1,a\n2,b\n';
    const across = await read({ 'Metadata.csv': metadata, 'Data.csv': 'Gene,1,2\n1,5,6\n2,7,8\n' });
    const down = await read({ 'Metadata.csv': metadata, 'Data.csv': 'Sample_ID,1,2\n1,5,7\n2,6,8\n' });
    for (const imported of [across, down]) expect(valuesOf(imported)).toEqual({ 1: [5, 6], 2: [7, 8] });
    expect(attributesOf(down)).toEqual({ Subject_title: ['a', 'b'] });
    await expect(read({ 'Metadata.csv': metadata, 'Data.csv': ',1,2\n1,5,6\n2,7,8\n' })).rejects.toThrow(
      /Choose the layout/,
    );
  });
});

describe('values', () => {
  test('each kind of missing value is counted', async () => {
    const imported = await readData('Symbol,S1,S2,S3\nA,<LOD,< 0.5,1\nB,NaN,-Inf,-999\n', {
      missing: ['-999'],
    });
    expect(valuesOf(imported)).toEqual({ A: [NaN, NaN, 1], B: [NaN, NaN, NaN] });
    expect(notesOf(imported)).toMatch(
      /1 cell with “NaN”.*\n.*limit of detection.*2 cells.*\nwarning.*“-Inf”.*\n.*1 cell with -999/,
    );
  });

  test('the decimal mark is settled by any cell of the file, however late', async () => {
    const rows = Array.from(
      { length: 3000 },
      (_, row) => `G${row}\t${row === 2777 ? '0,5' : '12'}\t1,234\t7\n`,
    );
    const values = valuesOf(await readData(`Symbol\tS1\tS2\tS3\n${rows.join('')}`));
    expect([values.G0, values.G2777]).toEqual([
      [12, 1.234, 7],
      [0.5, 1.234, 7],
    ]);
  });

  test('points among the values are asked about where another column has decimal commas', async () => {
    const data = 'Symbol;Note;S1;S2;S3\nA;0,5;13.540;14.210;12.905\n';
    await expect(readData(data, { files: { '*': { roles: { Note: 'skip' } } } })).rejects.toThrow(
      /could be 13.54 or 13540/,
    );
  });

  test.each([
    ['Symbol\tS1\tS2\tS3\nA\t1,234\t438\t7\n', 'point'],
    ['Symbol;S1;S2;S3\nA;1.234;438;7\n', 'comma'],
  ] as const)('a mark that nothing settles must be chosen: %j', async (data, decimal) => {
    await expect(readData(data)).rejects.toThrow(/row 2, column B.*could be 1.234 or 1234.*decimal mark/);
    expect(valuesOf(await readData(data, { files: { '*': { decimal } } }))).toEqual({ A: [1234, 438, 7] });
  });

  test('a row named Total that is no total stays, with a warning', async () => {
    const imported = await readData(`${DATA}Total,1,2,3\n`);
    expect(valuesOf(imported).Total).toEqual([1, 2, 3]);
    expect(notesOf(imported)).toMatch(/warning: “Total”/);
  });
});
