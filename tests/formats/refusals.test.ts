import { truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { inlineCompute, type Compute } from '../../src/common/compute.ts';
import { readDataFolder } from '../../src/formats/data-folder.ts';
import { allocateMatrix, LIMITS } from '../../src/formats/limits.ts';
import { scratchFolder } from '../support/engine.ts';
import {
  DATA,
  METADATA,
  notesOf,
  read,
  readData,
  readMetadata,
  refusalOf,
  valuesOf,
  type Files,
} from './folders.ts';

const HEADER = 'Symbol,S1,S2,S3\n';
const TIDY = { 'Metadata.csv': METADATA, 'Data.csv': DATA };

test.each<[string, Files, RegExp]>([
  ['no metadata file', { 'Data.csv': DATA }, /no metadata file.*Add a table.* Sample_ID/],
  [
    'two metadata files',
    { ...TIDY, 'Metadata copy.csv': METADATA },
    /Metadata copy.csv and Metadata.csv. Keep exactly one/,
  ],
  ['no data file', { 'Metadata.csv': METADATA }, /no data file\. Add/],
  ['nothing', {}, /no data file, and no metadata file/],
])('a folder with %s', (_, files, message) => expect(read(files)).rejects.toThrow(message));

test.each<[string, string, RegExp]>([
  [
    'no column of ids',
    'Arm,Sex\nA,F\nA,F\nB,M\n',
    /^Metadata.csv, row 1: No column names each sample once.*Add Sample_ID/,
  ],
  [
    'a duplicate sample',
    METADATA.replace('S3', 'S1 '),
    /row 4, column “Sample_ID”: .*“S1” is a duplicate.*row 2/,
  ],
  ['a blank id', METADATA.replace('S2', ''), /row 3, column “Sample_ID”: The sample has no id/],
  ['a repeated column', METADATA.replace('Arm', 'subject_title'), /Two columns are named/],
  ['an unquoted comma', METADATA.replace('Treated', 'Drug, high'), /row 4: .*4 cells.*double quotes/],
  ['a cut-off row', METADATA.slice(0, -10), /row 4: The file is cut off/],
  ['samples in columns', 'Sample_ID,S1,S2\nSubject_title,a,b\n', /Give each sample a row/],
  ['no samples', 'Sample_ID,Subject_title\n', /no samples/],
])('metadata with %s', (_, metadata, message) => expect(readMetadata(metadata)).rejects.toThrow(message));

test.each<[string, string | Uint8Array, RegExp]>([
  ['nothing', '\n\n', /^Data.csv: It is empty/],
  ['a header alone', HEADER, /no rows of values/],
  ['no value', `${HEADER}A,,NA,\n`, /values are missing/],
  [
    'other samples',
    DATA.replaceAll(',S', ',T'),
    /None of the sample ids in Metadata.csv \(“S1”.*\(“T1”.*match them/,
  ],
  ['a cut-off row', `${DATA}CRP,1.5,2`, /row 4: The file is cut off/],
  ['a cut-off name', `${DATA}CR`, /row 4: The file is cut off/],
  ['a cut-off id', 'Sample_ID,A,B\nS1,1,2\nS2,3,4\nS', /row 4: The file is cut off/],
  ['a cut-off gzip', gzipSync(DATA).subarray(0, 30), /gzip file is cut off/],
  ['a short row', `${HEADER}A,1,2\nB,1,2,3\n`, /row 2: .*3 cells where the header has 4.*short rows padded/],
  ['a stray comma before a missing value', `${HEADER}A,1,2,3\n1,6,1,2,\nB,1,2,3\n`, /row 3: .*5 cells/],
  [
    'a stray comma within empty columns',
    'Symbol,S1,S2,S3,\nA,1,2,3,\nB,1,200,2,3\nC,1,2,3,\n',
    /row 3, column E: “3” is beyond the last named/,
  ],
  ['a stray comma in its only row', `${HEADER}1,6-bis,1,2,3\n`, /row 2: .*5 cells/],
  ['samples in rows and no header', 'S1,1,2\nS2,3,4\nS3,5,6\n', /row 1: .*no header/],
  ['an open quote', `${HEADER}"A,1,2,3\nB,1,2,3\n`, /row 2: A quotation mark .* never closes/],
  ['a quote that swallows a row', `${HEADER}"A,1,2,3\nB",1,2,3\n`, /row 2 runs over several rows/],
  ['decimal commas among commas', `${HEADER}A,1,5,2,5,3,5\n`, /row 2: .*7 cells/],
  ['one decimal comma in each row', `${HEADER}A,1,5,2,3\nB,1,2,5,3\n`, /row 2: .*5 cells/],
  ['mixed decimal marks', `${HEADER}A,0.5,0.25,"0,435"\n`, /column D.*“0,435” has another decimal mark/],
  ['a hexadecimal number', `${HEADER}A,0x10,1,2\n`, /“0x10”.*not a number/],
  ['a number beyond range', `${HEADER}A,1e999,1,2\n`, /“1e999”.*not a number/],
  ['a value above the range', `${HEADER}A,>1000,1,2\n`, /“>1000”.*not a number/],
  [
    'a sample in two rows',
    'Sample_ID,A\nS1,1\nS2,2\nS1,3\n',
    /row 4: The sample “S1” is a duplicate: it is in row 2/,
  ],
  [
    'one id for two visits',
    'Sample,Day,Gene,Value\nS1,0,A,1\nS1,7,A,2\nS2,0,A,3\nS2,7,A,4\n',
    /several samples, which differ in “Day”/,
  ],
  ['a long DataType', 'Symbol,DataType,S1,S2,S3\nA,PROTEIN,1,2,3\n', /row 2, column B.*up to 6 characters/],
  [
    'a gap in DataType',
    'Symbol,DataType,S1,S2,S3\nA,RNA,1,2,3\nB,,1,2,3\n',
    /row 3, column B.*DataType is empty/,
  ],
  ['binary content', new Uint8Array([37, 80, 68, 70, 0, 1, 2, 3, 4, 5, 6, 7]), /not a text file/],
  ['an old Excel file', Buffer.from('d0cf11e0a1b11ae1', 'hex'), /damaged or protected.*\.xlsx/],
])('data with %s', (_, data, message) => expect(readData(data)).rejects.toThrow(message));

test('short rows can be padded', async () => {
  expect(valuesOf(await readData(`${HEADER}A,1,2\nB,1,2,3\n`, { padShortRows: true }))).toEqual({
    A: [1, 2, NaN],
    B: [1, 2, 3],
  });
});

test('a file that may be cut within its last value is flagged', async () => {
  expect(notesOf(await readData(DATA.slice(0, -3)))).toMatch(/warning: The last row has no line end.*“-6”/);
  expect(notesOf(await readMetadata(`${METADATA}S4,P4,Trea`))).toMatch(/warning: It ends in “Trea”/);
});

test('a refusal says how far the reading came', async () => {
  const { details } = await refusalOf(readData(DATA.replace('0.5', 'x')));
  expect(details).toMatchObject({
    file: 'Data.csv',
    row: 2,
    survey: { metadataFile: 'Metadata.csv', tables: [{ layout: 'symbols-in-rows', headerRow: 1 }] },
  });
});

test('what is beyond the limits is refused', async () => {
  const folder = scratchFolder(TIDY);
  truncateSync(join(folder, 'Data.csv'), LIMITS.fileBytes + 1);
  await expect(readDataFolder(folder, inlineCompute)).rejects.toMatchObject({ code: 'too-large' });
  await expect(readData(HEADER + '1'.repeat(LIMITS.rowBytes + 1))).rejects.toThrow(/over 32 MB in row 2/);
  await expect(readData(`A${',1'.repeat(LIMITS.columns)}\n`)).rejects.toThrow(/over 1,000,000 columns/);
  expect(() => allocateMatrix('Data.csv', 1e6, 1e4)).toThrow(/1,000,000 × 10,000 values/);
});

test('a file that changes meanwhile is refused', async () => {
  const folder = scratchFolder(TIDY);
  const meddling: Compute = {
    run(kernel, input, job) {
      writeFileSync(join(folder, 'Data.csv'), `${DATA}CRP,1,2,3\n`);
      return inlineCompute.run(kernel, input, job);
    },
  };
  await expect(readDataFolder(folder, meddling)).rejects.toThrow(/changed while it was being read/);
});

test('an import can be cancelled at any report of progress', async () => {
  const folder = scratchFolder(TIDY);
  let reports = 0;
  await readDataFolder(folder, inlineCompute, { onProgress: () => reports++ });
  expect(reports).toBeGreaterThan(2);
  for (let step = 1; step < reports; step++) {
    const controller = new AbortController();
    let left = step;
    const onProgress = () => --left === 0 && controller.abort();
    await expect(
      readDataFolder(folder, inlineCompute, { signal: controller.signal, onProgress }),
    ).rejects.toMatchObject({ code: 'cancelled' });
  }
});
