import { expect, test } from 'vitest';
import type { ImportChoices } from '../../src/formats/choices.ts';
import { importMethods } from '../../src/formats/import-methods.ts';
import { projectOf, scratchFolder, startEngine } from '../support/engine.ts';
import { DATA, read, readData, tabs } from './folders.ts';

const methodsOf = async (data: string, choices?: ImportChoices) =>
  importMethods((await readData(data, choices)).receipt);

const PROTEIN_GROUPS = tabs(
  'Protein IDs|Majority protein IDs|LFQ intensity S1|LFQ intensity S2|Reverse|Potential contaminant',
  'P1|P1|10|0||',
  'P2|P2|30|40||',
  'REV|REV|1|1|+|',
  'CON1|CON1|5|6||+',
  'CON2|CON2|7|8||+',
);

test('a result states MaxQuant’s filters, but not a result of another data type', async () => {
  const engine = startEngine();
  const folder = scratchFolder({
    'Metadata.csv': 'Sample_ID,Subject_title\nS1,P1\nS2,P2\nS3,P3\n',
    'proteinGroups.txt': PROTEIN_GROUPS,
    'Data.csv': DATA,
  });
  const files = { 'proteinGroups.txt': { dataType: 'PROT' }, 'Data.csv': { dataType: 'RNA' } };
  await engine.call('import.preview', { folder, choices: { dataFiles: Object.keys(files), files } });
  await engine.call('import.asProject', {
    name: 'Study',
    into: 'new-workspace',
    file: `${folder}/a.starsdata`,
  });
  const { groups } = (await projectOf(engine)).configuration;
  const describe = async (dataType: string) => {
    const resultId = await engine.call('analysis.run', {
      analysis: 'describe',
      groups,
      dataType,
      parameters: {},
    });
    return (await engine.call('result.outline', { resultId })).methods;
  };
  expect(await describe('PROT')).toContain(
    'On import of proteinGroups.txt, the values were taken from the “LFQ intensity” columns; ' +
      '1 row of decoys (Reverse) and 2 rows of potential contaminants were left out; zeros were treated as missing. ',
  );
  expect(await describe('RNA')).not.toContain('On import');
});

test('DIA-NN’s q-value filter is stated, and HTSeq’s once for all its files', async () => {
  const report = tabs(
    'Run|Protein.Group|PG.MaxLFQ|Precursor.Id|Q.Value',
    'a|P1|5|x|0.001',
    'b|P1|6|x|0.001',
    'b|P2|7|y|0.02',
  );
  expect(importMethods((await read({ 'report.tsv': report })).receipt)).toBe(
    'On import of report.tsv, the values were taken from the “PG.MaxLFQ” column; 1 row with Q.Value above 0.01 was left out.',
  );
  const counts = tabs('A|3', 'B|0', '__no_feature|900', '__ambiguous|5');
  const { receipt } = await read(
    { 'a1.counts': counts, 'b1.counts': counts },
    { metadata: { from: 'names' } },
  );
  expect(importMethods(receipt)).toBe(
    'On import of 2 HTSeq files, 2 rows that count unassigned reads were left out.',
  );
});

const TWICE = `${DATA}IL6,1,2,3\n`;
test.each<[string, ImportChoices, string]>([
  [TWICE, { duplicates: 'mean' }, 'rows with the same symbol were averaged'],
  [TWICE, { duplicates: 'sum' }, 'rows with the same symbol were added up'],
  [TWICE, { duplicates: 'first' }, 'of rows with the same symbol, the first was kept'],
  [TWICE, { duplicates: 'highest' }, 'of rows with the same symbol, the one with the highest mean was kept'],
  [`${DATA}X,-999,1,2\n`, { missing: ['-999'] }, 'values of -999 were treated as missing'],
  [`${DATA}X,<LOD,1,2\n`, {}, 'values below the limit of detection were treated as missing'],
])('what changed the values is stated (%#)', async (data, choices, clause) => {
  expect(await methodsOf(data, choices)).toBe(`On import of Data.csv, ${clause}.`);
});

test('nothing is stated where the values went in as written', async () => {
  expect(await methodsOf(`${TWICE}\n,,,\nX,NA,1,2\n`, { missing: ['-999'] })).toBe('');
});
