import { describe, expect, test } from 'vitest';
import type { DuplicateRule } from '../../src/formats/choices.ts';
import { randomSource } from '../support/random.ts';
import { DATA, METADATA, notesOf, read, readData, valuesOf } from './folders.ts';

describe('several files', () => {
  const withSecond = (second: string) =>
    read({ 'Metadata.csv': METADATA, 'Data1.csv': 'Symbol,S2,S1\nA,2,1\nB,,4\n', 'Data2.csv': second });

  test('merge by sample id and symbol, whatever their orientation', async () => {
    const imported = await withSecond('Sample_ID,C,B,A\nS3,9,6,3\nS2,8,5,2.0\nS1,7,,\n');
    expect(valuesOf(imported)).toEqual({ A: [1, 2, 3], B: [4, 5, 6], C: [7, 8, 9] });
    expect(notesOf(imported)).toMatch(/1 value was in more than one, and agreed/);
  });

  test('may not give one cell two values', () =>
    expect(withSecond('Symbol,S1\nB,4.5\n')).rejects.toThrow(
      /^Data2.csv: “B” \(row 2\) in the sample “S1” is 4.5 here, but 4 in Data1.csv/,
    ));

  test('each has its SHA-256', async () => {
    // From sha256sum.
    expect((await readData(DATA)).receipt.files[1]).toMatchObject({
      name: 'Data.csv',
      bytes: DATA.length,
      checksum: 'sha256:facdef589b7905d78ae5d2be0ff5c144256972d5361b783d959c7cf7c88d81c0',
    });
  });
});

test.each([
  ['a column beside symbols', 'Symbol,DataType,S1,S2\nA,RNA,1,2\nA,PROT,3,4\nB,rna,5,6\n'],
  [
    'a row under symbols',
    'Sample_ID,Subject_title,A,A,B\nDataType,,RNA,PROT,RNA\nS1,P1,1,3,5\nS2,P2,2,4,6\n',
  ],
  ['a row above symbols', 'DataType,RNA,PROT,RNA\nSample_ID,A,A,B\nS1,1,3,5\nS2,2,4,6\n'],
  ['a row under samples', 'Symbol,S1,S2,S1,S2\nDataType,RNA,RNA,PROT,PROT\nA,1,2,3,4\nB,5,6,,\n'],
  ['a column beside samples', 'Sample_ID,Data Type,A,B\nS1,RNA,1,5\nS2,RNA,2,6\nS1,PROT,3,\nS2,PROT,4,\n'],
  [
    'a column of a long table',
    'Sample,Gene,DataType,Value\nS1,A,RNA,1\nS2,A,RNA,2\nS1,A,PROT,3\nS2,A,PROT,4\nS1,B,RNA,5\nS2,B,RNA,6\n',
  ],
])('DataType as %s', async (_, data) => {
  const { datasets } = (await readData(data)).study;
  expect(datasets.map(({ dataType }) => dataType)).toEqual(['RNA', 'PROT']);
  expect(datasets.map(valuesOf)).toEqual([{ A: [1, 2, NaN], B: [5, 6, NaN] }, { A: [3, 4, NaN] }]);
});

test('one DataType stands for the whole file', async () => {
  expect((await readData(`DataType,RNA\n${DATA}`)).study.datasets).toMatchObject([
    { dataType: 'RNA', symbols: ['IL6', 'TNF'] },
  ]);
});

test('one DataType stands for a long table too', async () => {
  const imported = await readData('DataType,RNA\nSample,Gene,Value\nS1,A,1\nS2,A,2\nS1,B,3\nS2,B,4\n');
  expect(imported.study.datasets).toMatchObject([{ dataType: 'RNA', symbols: ['A', 'B'] }]);
});

test('a sample that a chosen DataType doubles does not take the place of another', () =>
  expect(
    readData('Symbol,S1,S2,S1\nDataType,RNA,RNA,PROT\nA,1,2,3\n', { files: { '*': { dataType: 'ALL' } } }),
  ).rejects.toThrow(/“S1” is 3 here, but 1/));

test('a long table says which of two columns it took for the values', async () => {
  const rows = 'S1,A,10,1\nS2,A,20,2\nS1,B,10,3\nS2,B,20,4\n';
  const named = await readData(`Sample,Gene,Concentration,Value\n${rows}`);
  expect(valuesOf(named)).toEqual({ A: [1, 2, NaN], B: [3, 4, NaN] });
  expect(notesOf(named)).toMatch(/taken from “Value”, and not from “Concentration”/);
  const data = `Sample,Gene,Count,TPM\n${rows}`;
  const chosen = await readData(data, { files: { '*': { roles: { TPM: 'values' } } } });
  expect(notesOf(chosen)).not.toMatch(/were taken from/);
});

test('a code for missing values may have a decimal comma', async () => {
  const imported = await readData('Symbol;S1;S2;S3\nA;1,5;-9,9;2\n', { missing: ['-9,9'] });
  expect(valuesOf(imported)).toEqual({ A: [1.5, NaN, 2] });
});

describe('duplicate symbols', () => {
  const data = 'Symbol,S1,S2,S3\nA,1,2,\nB,0,0,0\nA,5,,\n';
  test.each<[DuplicateRule | undefined, object]>([
    [undefined, { A: [1, 2, NaN], 'A (2)': [5, NaN, NaN] }],
    ['first', { A: [1, 2, NaN] }],
    ['highest', { A: [5, NaN, NaN] }],
    ['mean', { A: [3, 2, NaN] }],
    ['sum', { A: [6, 2, NaN] }],
  ])('under the rule %s', async (duplicates, expected) => {
    const imported = await readData(data, { duplicates });
    expect(valuesOf(imported)).toEqual({ ...expected, B: [0, 0, 0] });
    expect(notesOf(imported)).toMatch(/1 symbol has duplicates: “A”/);
  });

  test('can be refused', () =>
    expect(readData(data, { duplicates: 'refuse' })).rejects.toThrow(/“A” is in both row 2 and row 4/));
});

describe('scale', () => {
  const { normal, uniform } = randomSource(7);
  const abundance = (level: number) => Math.exp(3 + 2 * level + 0.3 * normal());
  test.each<[string, number, (level: number) => number, string]>([
    ['sequencing counts', 500, (level) => Math.round(abundance(level)), 'counts'],
    [
      'estimated counts',
      500,
      (level) => Math.round(abundance(level)) + (uniform() < 0.2 ? 0.5 : 0),
      'counts',
    ],
    [
      'whole intensities with zeros',
      500,
      (level) => (uniform() < 0.4 ? 0 : Math.round(1e5 * abundance(level))),
      'linear',
    ],
    ['a questionnaire', 120, () => Math.ceil(5 * uniform()), 'linear'],
    ['genotypes', 2000, () => Math.floor(3 * uniform()), 'linear'],
    ['a panel of cell counts', 12, (level) => Math.round(abundance(level)), 'linear'],
    ['concentrations', 500, abundance, 'linear'],
    ['low concentrations', 30, (level) => Math.exp(0.8 * level + 0.2 * normal()), 'linear'],
    ['methylation', 500, uniform, 'linear'],
    ['log intensities', 500, (level) => 20 + 2 * level + 0.4 * normal(), 'log2'],
    ['log counts', 500, (level) => Math.log2(1 + Math.round(abundance(level))), 'log2'],
    ['log ratios', 500, normal, 'log2'],
  ])('%s', async (_, symbols, draw, scale) => {
    const rows = Array.from({ length: symbols }, (_, row) => {
      const level = normal();
      return `G${row},${draw(level)},${draw(level)},${draw(level)}\n`;
    });
    expect((await readData(`Symbol,S1,S2,S3\n${rows.join('')}`)).study.datasets[0].scale).toBe(scale);
  });
});
