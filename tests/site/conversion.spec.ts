import { read, utils, write } from '@e965/xlsx';
import type { Page } from '@playwright/test';
import { readFileSync } from 'node:fs';
import { button, download, expect, expectAccessible, expectText, open, row, test } from './fixture.ts';

const choose = (page: Page, input: number, name: string, content: string | Buffer) =>
  page
    .locator('input[type=file]')
    .nth(input)
    .setInputFiles({ name, mimeType: 'application/octet-stream', buffer: Buffer.from(content) });

const downloaded = async (page: Page, label: string) => (await download(button(page, label))).bytes;

test('ids in CSV and .xls files convert in the browser, and nothing is uploaded', async ({ page }) => {
  await open(page, '/resources');
  await page.getByRole('link', { name: /Gene ID Conversion/ }).click();
  await expectText(page, 'Your file');
  const requests: string[] = [];
  page.on('request', (request) => requests.push(`${request.method()} ${new URL(request.url()).search}`));

  await choose(
    page,
    0,
    'proteins.csv',
    'Note,Protein,Change\n=1+1,P04637-2,-1.5\n,P04637;P02768,2\n,Z9ZZZ9,3\n,P02768,4\n',
  );
  await expectText(
    page,
    /human UniProt accessions: 2 of 4 mapped to one gene, 1 was ambiguous and 1 unknown/,
  );
  await expect(row(page, 'P04637;P02768')).toContainText('TP53 ENSG00000141510 or ALB');
  await expectAccessible(page);
  expect((await downloaded(page, 'Download CSV')).toString().split('\r\n').slice(0, 2)).toEqual([
    '\ufeffNote,Protein,status,ensembl_gene_id,symbol,entrez_id,gene_name,candidates,Change',
    `"'=1+1",P04637-2,mapped,ENSG00000141510,TP53,7157,tumor protein p53,,-1.5`,
  ]);

  const book = utils.book_new(
    utils.aoa_to_sheet([
      ['Trp53', 1.25],
      ['Sox2', 2],
    ]),
  );
  await choose(page, 0, 'mouse.xls', write(book, { type: 'buffer', bookType: 'biff8' }) as Buffer);
  await expectText(page, /mouse gene symbols: 2 of 2/);
  const { Converted } = read(await downloaded(page, 'Download Excel')).Sheets;
  expect(utils.sheet_to_json(Converted)[0]).toMatchObject({
    id: 'Trp53',
    ensembl_gene_id: 'ENSMUSG00000059552',
    column_2: 1.25,
  });

  await choose(page, 0, 'ranked.csv', 'Top hits\nRank,Gene\n1,TP53\n2,EGFR\n');
  await expectText(page, /column B \(“Gene”\)\. Read as human gene symbols: 2 of 2/);

  await choose(
    page,
    0,
    'data.parquet',
    readFileSync(new URL('../fixtures/containers/zstd.parquet', import.meta.url)),
  );
  await expect(row(page, 'IL6')).toContainText('ENSG00000136244');

  await choose(page, 0, 'probes.txt', '1939_at\n1974_s_at\n');
  await expect(page.getByRole('alert')).toContainText('look like array probes');
  await choose(page, 1, 'GPL1.txt', 'ID\tGene Symbol\n1939_at\tTP53\n1974_s_at\tTP53\n');
  await expect(row(page, '1974_s_at')).toContainText('ENSG00000141510');
  await choose(page, 0, 'broken.xlsx', 'PK\x03\x04 half a workbook');
  await expect(page.getByRole('alert')).toContainText('broken.xlsx: The Excel workbook is cut off');
  expect(new Set(requests)).toEqual(new Set(['GET ']));
});
