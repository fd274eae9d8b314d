import { utils, write } from '@e965/xlsx';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { convertAt } from '../../src/analysis/base/genes/find-ids.ts';
import { readIdFile } from '../../src/formats/annotations/id-file.ts';
import { scratchFolder } from '../support/engine.ts';
import { bundledLibrary } from '../support/genes.ts';
import { rowsOf } from '../support/study.ts';

async function convert(content: string | Uint8Array, chosen = {}): Promise<string> {
  const path = join(scratchFolder({ ids: content }), 'ids');
  const { tables, place } = await readIdFile(path, chosen, bundledLibrary);
  return rowsOf(convertAt(tables, place, bundledLibrary).table)
    .map(({ id, symbol }) => symbol || `${id}?`)
    .join(' ');
}

function workbook(bookType: 'xlsx' | 'xls' | 'ods'): Buffer {
  const book = utils.book_new(utils.aoa_to_sheet([['Notes'], ['Mice', 12], ['Days', 7157]]), 'Notes');
  utils.book_append_sheet(book, utils.aoa_to_sheet([['Gene'], ['TP53'], ['EGFR']]), 'Up');
  utils.book_append_sheet(book, utils.aoa_to_sheet([['Gene'], ['ALB']]), 'Down');
  return write(book, { type: 'buffer', bookType }) as Buffer;
}

test.each<[string, string | Uint8Array]>([
  ['a list', 'TP53\n\nEGFR\n'],
  ['a heading', 'Symbol\nTP53\nEGFR'],
  ['ranks', 'Rank,Gene\n1,TP53\n2,EGFR\n'],
  ['ranks with no headings', '1,TP53\n2,EGFR\n'],
  ['R’s row numbers', '"","x"\n"1","TP53"\n"2","EGFR"\n'],
  ['R’s row numbers after sorting', '"","hit"\n"7157","TP53"\n"12","EGFR"\n'],
  ['row numbers before Entrez ids', '"","x"\n"1",7157\n"2",1956\n'],
  ['ranks before Entrez ids', 'Rank\tEntrez\tCount\n1\t7157\t12\n2\t1956\t9\n'],
  ['Entrez ids alone', '7157\n1956\n'],
  ['a title', 'Table S2. Genes that rose, day 3\n\nGene,log2FC\nTP53,1.5\nEGFR,2\n'],
  ['a title above a list', 'My best genes\nTP53\nEGFR\n'],
  ['a comment', '# from limma\nhit\tlogFC\nTP53\t1.5\nEGFR\t2\n'],
  ['a header one cell short', 'logFC\tP\nTP53\t1.5\t0.01\nEGFR\t2\t0.02\n'],
  ['write.table', '"gene" "p"\n"1" "TP53" 0.01\n"2" "EGFR" 0.02\n'],
  ['the sixth column', 'n,chr,start,end,way,Gene\n1,17,7157,7200,up,TP53\n2,7,1956,2000,up,EGFR\n'],
  ['semicolons', 'Hits\nGene;FC\nTP53;1,5\nEGFR;2,25\n'],
  ['a “sep=” line', 'sep=;\nGene;FC\nTP53;1,5\nEGFR;2\n'],
  ['commas on one line', 'TP53,EGFR'],
  ['commas and spaces on one line', 'TP53, EGFR\n'],
  ['spaces on one line', 'TP53 EGFR\n'],
  ['accessions under an unusual heading', 'Hit\nP04637\nP00533\n'],
  ['protein groups', 'Protein IDs\nP04637;P04637-2\nP00533\n'],
  ['lists of numbers beside them', 'Peptides\tGene\n1;2\tTP53\n9;10\tEGFR\n'],
  ['samples that are named like genes', 'Gene,C2,C3,C5\nTP53,1,2,3\nEGFR,4,5,6\n'],
  [
    'GEO’s notes',
    `${'!Series_title\tx\n'.repeat(50)}ID_REF\tGSM1\nTP53\t1\nEGFR\t2\n!series_matrix_table_end\n`,
  ],
  ['UTF-16', Buffer.from('\ufeffGene\tFC\r\nTP53\t1\r\nEGFR\t2\r\n', 'utf16le')],
  ['gzip', gzipSync('TP53\nEGFR\n')],
  ['the second sheet', workbook('xlsx')],
  ['the second sheet of old Excel', workbook('xls')],
  ['the second sheet of OpenDocument', workbook('ods')],
])('the ids are found with %s', async (_, content) => expect(await convert(content)).toBe('TP53 EGFR'));

test.each([
  'NOTAGENE1\nTP53\nEGFR\n',
  'NOTAGENE1,NA\nTP53,1\nEGFR,2\n',
  'Gene\nNOTAGENE1\nTP53\nEGFR\n',
  'NOTAGENE1,TP53\nEGFR\n',
])('an unknown first gene is listed, and is no heading: %j', async (content) =>
  expect(await convert(content)).toBe('NOTAGENE1? TP53 EGFR'),
);

test('ranks and counts are never taken for Entrez ids, unless their column is chosen', async () => {
  await expect(convert('Rank,Count\n1,7157\n2,1956\n')).rejects.toThrow('No column holds ids');
  await expect(convert('Rank,Name\n1,glucose\n2,lactate\n')).rejects.toThrow('No genes were recognised');
  for (const column of ['count', 'B'])
    expect(await convert('Rank,Count\n1,7157\n2,1956\n', { column })).toBe('TP53 EGFR');
});

test('with samples in rows, the ids are the headings', async () => {
  expect(await convert('Sample,Subject,TP53,EGFR,ALB\nS1,P1,1,2,3\nS2,P2,4,5,6\n')).toBe('TP53 EGFR ALB');
});

test('a sheet can be chosen', async () => {
  expect(await convert(workbook('xlsx'), { sheet: 'Down' })).toBe('ALB');
  await expect(convert(workbook('xlsx'), { sheet: 'Flat' })).rejects.toThrow(
    'Choose from “Notes”, “Up” and “Down”',
  );
});
