/** Tables that someone has worked on in a spreadsheet. */
import { describe, expect, test } from 'vitest';
import { attributesOf, read, readData, tabs, valuesOf } from './folders.ts';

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
