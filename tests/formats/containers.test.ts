import { utils, write, type BookType } from '@e965/xlsx';
import * as fc from 'fast-check';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { inlineCompute } from '../../src/common/compute.ts';
import { StarsError } from '../../src/common/errors.ts';
import { readDataFolder, type Imported } from '../../src/formats/data-folder.ts';
import { scratchFolder } from '../support/engine.ts';
import { attributesOf, METADATA, notesOf, read, readData, refusalOf, VALUES, valuesOf } from './folders.ts';

const FIXTURES = join(import.meta.dirname, '../fixtures/containers');
const fixture = (name: string) => readFileSync(join(FIXTURES, name));
const readFixture = (name: string) => read({ [name]: fixture(name) });
const columnsOf = ({ study }: Imported) =>
  Object.fromEntries(study.samples.attributes.map((column) => [column.name, column]));

function workbook(bookType: BookType): Buffer {
  const book = utils.book_new();
  const metadata = utils.aoa_to_sheet([
    ['Sample_ID', 'Subject_title', 'Arm', 'Seen'],
    ['S1', 'P1', 'Contrôle', { t: 'n', v: 45366, z: 'yyyy/mm/dd' }],
    ['S2', 'P2'],
    ['S3', 'P3', '治療'],
  ]);
  metadata['!merges'] = [utils.decode_range('C2:C3')];
  const data = [['Symbol', 'S1', 'S2', 'S3'], ['IL6', 0.5, 1250.25, 3], [], ['TNF', 0, null, -6.5]];
  utils.book_append_sheet(book, metadata, 'Metadata');
  utils.book_append_sheet(book, utils.aoa_to_sheet(data), 'Data');
  return write(book, { type: 'buffer', bookType }) as Buffer;
}

describe('SPSS and Stata', () => {
  test.each(['plain.sav', 'trial.sav', 'trial.zsav', 'trial.dta'])('%s brings its meanings', async (name) => {
    expect(columnsOf(await readFixture(name))).toMatchObject({
      arm: {
        type: 'category',
        label: 'Treatment arm',
        levels: ['Usual care', 'Exercise', 'Both'],
        values: ['Exercise', 'Usual care', 'Exercise', 'Usual care', 'Usual care', 'Exercise'],
      },
      pain: {
        type: name.endsWith('.dta') ? 'category' : 'ordered',
        levels: ['Slight', 'Bearable', 'Awful'],
        missing: ['Not asked'],
        values: ['Awful', 'Slight', '', 'Bearable', 'Awful', 'Slight'],
      },
      weight_at_entry: {
        type: 'numeric',
        label: 'Körpergewicht',
        values: ['61.5', '', '70.25', '', '', '82'],
      },
      seen: {
        type: 'date',
        values: ['2024-03-15', '1959-12-31', '', '2020-02-29', '2024-01-01', '2024-01-02'],
      },
      site: { values: ['Zürich 東京都', 'Köln', 'none given', 'Köln', 'é'.repeat(200), ''] },
      effort: { type: 'numeric', missing: ['99'], values: ['1', '2', '3', '4', '5', ''] },
    });
  });

  test.each([114, 117, 118, 119])('Stata’s format %i', async (format) => {
    expect(attributesOf(await readFixture(`format-${format}.dta`))).toMatchObject({
      arm: ['Exercise', 'Usual care', 'Sham'],
      dose: ['5.1', '', '0.3'],
      cells: ['70000', '-2', '0'],
      month: ['2024-03-01', '1959-11-01', ''],
      site: ['Köln', '', 'Bern'],
    });
  });

  test('a table of samples keeps its meanings beside a data table', async () => {
    const files = {
      'Metadata.sav': fixture('trial.sav'),
      'Data.csv': 'Symbol,P1,P2,P3,P4,P5,P6\nIL6,1,2,3,4,5,6\n',
    };
    const imported = await read(files, { sampleColumn: 'patient_id', subjectColumn: '' });
    expect(columnsOf(imported)).toMatchObject({
      arm: { levels: ['Usual care', 'Exercise', 'Both'] },
      weight_at_entry: { missing: ['999', '-5'] },
    });
  });

  test('the user can take a missing code back', async () => {
    const imported = await read(
      { 'a.sav': fixture('trial.sav') },
      { variables: { effort: { missing: [] } } },
    );
    expect(attributesOf(imported).effort.at(-1)).toBe('99');
  });

  test('weights, which Stars does not apply, are pointed out', async () => {
    const weighted = fixture('trial.sav');
    weighted.writeInt32LE(2, 76);
    expect(notesOf(await read({ 'a.sav': weighted }))).toMatch(/warning: SPSS weights its cases by “arm”/);
  });
});

test.each(['snappy', 'gzip', 'zstd'])('Parquet with %s', async (codec) => {
  const imported = await read({ 'Metadata.csv': METADATA, 'Data.parquet': fixture(`${codec}.parquet`) });
  expect(valuesOf(imported)).toEqual(VALUES);
});

test.each(['xls', 'ods', 'xlsx'] as const)('a workbook in .%s', async (ending) => {
  const imported = await read({ [`study.${ending}`]: workbook(ending) });
  expect(valuesOf(imported)).toEqual(VALUES);
  expect(attributesOf(imported)).toMatchObject({
    Arm: ['Contrôle', 'Contrôle', '治療'],
    Seen: ['2024-03-15', '', ''],
  });
});

test('a file is unpacked once, though it is opened several times', async () => {
  const run = vi.spyOn(inlineCompute, 'run');
  await readFixture('trial.sav');
  expect(run.mock.calls.filter(([{ name }]) => name === 'formats.container')).toHaveLength(1);
  run.mockRestore();
});

test('text is text, whatever its ending or its first gene', async () => {
  const data = 'PAR1\tS1\tS2\tS3\nIL6\t0.5\t1250.25\t3\nTNF\t0\t\t-6.5\n';
  expect(valuesOf(await read({ 'Metadata.csv': METADATA, 'Data.xls': data }))).toEqual(VALUES);
});

test('Shift-JIS is read when it is chosen', async () => {
  const bytes = Buffer.from('Symbol,S1,S2,S3\n\x91\xce\x8f\xc6,1,2,3\n', 'latin1');
  const imported = await readData(bytes, { files: { '*': { encoding: 'shift_jis' } } });
  expect(Object.keys(valuesOf(imported))).toEqual(['対照']);
});

describe('damaged containers', () => {
  const seeds = [
    ...readdirSync(FIXTURES).flatMap((name) =>
      name.endsWith('.py') ? [] : [[name, fixture(name)] as const],
    ),
    ...(['xls', 'ods', 'xlsx'] as const).map((ending) => [`study.${ending}`, workbook(ending)] as const),
  ];

  test.each(seeds)('%s is refused when it is cut off', async (name, bytes) => {
    const { message } = await refusalOf(read({ [name]: bytes.subarray(0, Math.floor(bytes.length * 0.7)) }));
    expect(message).toMatch(/is cut off, damaged or protected/);
  });

  test('are read into a sound study, or refused', async () => {
    const folder = scratchFolder();
    const edits = fc.array(fc.tuple(fc.noBias(fc.nat()), fc.constantFrom(0, 1, 2, 60, 127, 128, 254, 255)), {
      minLength: 1,
      maxLength: 4,
    });
    await fc.assert(
      fc.asyncProperty(fc.constantFrom(...seeds), edits, async ([name, seed], changes) => {
        const bytes = Buffer.from(seed);
        for (const [place, byte] of changes) bytes[place % bytes.length] = byte;
        writeFileSync(join(folder, name), bytes);
        const imported = await readDataFolder(join(folder, name), inlineCompute).catch((error: unknown) => {
          if (!(error instanceof StarsError) || /undefined|NaN/.test(error.message)) throw error;
        });
        const { ids = [], attributes = [] } = imported?.study.samples ?? {};
        expect(new Set(ids).size).toBe(ids.length);
        for (const { values } of attributes) expect(values).toHaveLength(ids.length);
      }),
      { seed: 19, numRuns: Number(process.env.STARS_FUZZ_RUNS ?? 200) },
    );
  }, 3_600_000);
});
