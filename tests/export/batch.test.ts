import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { legalFileName } from '../../src/common/wording.ts';
import { Engine } from '../../src/engine/engine.ts';
import { tool } from '../support/commands.ts';
import { importFolder, scratchFolder, startEngine } from '../support/engine.ts';
import { compare, filesIn, openData, scratchFolders } from './setting.ts';

const scratch = scratchFolders();
const engine = new Engine({ threads: 2 });
const settings = { dpi: 72 };
let resultId: string;
beforeAll(async () => {
  await openData(engine, scratch());
  resultId = await compare(engine);
});
afterAll(() => engine.close());

test('any text becomes a name that Windows accepts', () => {
  const piece = fc.oneof(
    fc.string({ unit: 'binary', maxLength: 50 }),
    fc.constantFrom('.', ' ', '..', 'nul', 'COM1', '/', '\\'),
  );
  fc.assert(
    fc.property(fc.array(piece), (pieces) => {
      const name = legalFileName(pieces.join(''));
      expect(name).toMatch(/^[^<>:"/\\|?*\p{Cc}\p{Cs}]+$/u);
      expect(name).not.toMatch(/^[. ]|[. ]$|^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/i);
      expect(Buffer.byteLength(`${name} annotations (999).tiff`)).toBeLessThanOrEqual(255);
    }),
  );
});

test('results × formats gives a file for each, and results of one name stay apart', async () => {
  const folder = scratch();
  const resultIds = [resultId, await compare(engine, 'Arm', { test: 'student' })];
  const { figures, tables } = await engine.call('result.outline', { resultId });
  const formats = {
    figureFormats: ['pdf' as const, 'png' as const],
    tableFormats: ['csv' as const, 'xlsx' as const],
  };
  const { files } = await engine.call('export.results', { resultIds, folder, settings, ...formats });
  expect(files).toHaveLength(2 * (2 * figures.length + tables.length + 1));
  expect(filesIn(folder)).toEqual(files.toSorted());
  expect(files).toContain('Treated against Control - Volcano (2).png');
});

test('each symbol gets its own chart under a legal name, and what is there stays', async () => {
  const folder = scratch();
  writeFileSync(join(folder, 'tp53.PDF'), 'mine');
  const search = 'TP53, CON, a/b, Cd4, CD4, TNF*, nowhere';
  const { files, warnings } = await engine.call('export.symbols', {
    resultId,
    search,
    folder,
    figureFormats: ['pdf'],
  });
  expect(files).toEqual(['TP53 (2).pdf', '_CON.pdf', 'a_b.pdf', 'Cd4.pdf', 'CD4 (2).pdf', 'TNF-α.pdf']);
  const titles = files.map((file) => /Title: +(.*)/.exec(tool('pdfinfo', join(folder, file)))?.[1]);
  expect(titles).toEqual(['TP53', 'CON', 'a/b', 'Cd4', 'CD4', 'TNF-α']);
  expect(readFileSync(join(folder, 'tp53.PDF'), 'utf8')).toBe('mine');
  expect(warnings).toEqual([
    'Not found in the data: nowhere.',
    expect.stringContaining('TP53 (2) and CD4 (2)'),
  ]);
});

test('charts are found by gene name, and a symbol that was filtered out is not called absent', async () => {
  const own = startEngine();
  const data = scratchFolder({
    'Metadata.csv': 'Sample_ID,Subject_title,Arm\nS1,1,A\nS2,2,A\nS3,3,B\nS4,4,B\n',
    'Data.csv':
      'Symbol,S1,S2,S3,S4\nENSG00000141510,1.5,2,3,5\nENSG00000111640,2.5,1,3,4\nENSG00000146648,1,,,\n',
  });
  await importFolder(own, data, { name: 'Ids' });
  await own.call('preparation.set', { steps: { minValid: 70 } });
  const { files, warnings } = await own.call('export.symbols', {
    resultId: await compare(own),
    search: 'TP53, ENSG00000146648',
    folder: scratch(),
    figureFormats: ['svg'],
  });
  expect(files).toEqual(['ENSG00000141510.svg']);
  expect(warnings).toEqual([expect.stringContaining('The preparation filtered out ENSG00000146648')]);
});

test('progress only rises, and cancelling keeps whole files and counts them', async () => {
  const folder = scratch();
  const controller = new AbortController();
  const fractions: number[] = [];
  const running = engine.call(
    'export.symbols',
    { resultId, search: '*', folder, figureFormats: ['svg'], settings },
    {
      signal: controller.signal,
      onProgress({ fraction }) {
        fractions.push(fraction);
        if (fraction > 0.2) controller.abort();
      },
    },
  );
  await expect(running).rejects.toMatchObject({
    code: 'cancelled',
    message: expect.stringContaining('The 4 files written') as unknown,
  });
  expect(fractions).toEqual(fractions.toSorted((a, b) => a - b));
  expect(filesIn(folder).map((file) => readFileSync(join(folder, file), 'utf8').slice(-7))).toEqual(
    Array(4).fill('</svg>\n'),
  );
});

test('a saved edit reaches the file, and a preview is small', async () => {
  await engine.call('result.style', { resultId, figureId: 'volcano', change: { title: 'My own title' } });
  const file = join(scratch(), 'volcano.pdf');
  await engine.call('export.figure', { resultId, figureId: 'volcano', file });
  expect(tool('pdftotext', file, '-')).toContain('My own title');
  const { png, widthMm } = await engine.call('export.figureImage', {
    resultId,
    settings: { widthMm: 127, heightMm: 100, dpi: 1200 },
    fitPixels: 500,
  });
  expect([widthMm, Buffer.from(png).readUInt32BE(16)]).toEqual([127, 500]);
});
