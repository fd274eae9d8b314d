import { read, utils } from '@e965/xlsx';
import { expect, test } from 'vitest';
import { readGrids } from '../../src/containers/grids.ts';
import { excelOf } from '../../src/portal/web/conversion/downloads.ts';

test('the Excel download makes numbers of numbers, and not of ids that look like them', async () => {
  const ids = ['2310009E13', '1E5', '007', 'SEPT2', '1e-400'];
  const book = await excelOf([[...ids, '-1.5', '2.5E3', '1e-05', '3.2e-120']]);
  const { Converted } = read(await book.arrayBuffer()).Sheets;
  expect(utils.sheet_to_json(Converted, { header: 1 })).toEqual([[...ids, -1.5, 2500, 1e-5, 3.2e-120]]);
});

test.each(['"heat shock" protein', '"unclosed'])('the cell %s does not swallow later rows', async (cell) => {
  const bytes = Buffer.from(`Gene\tNote\nHSPA4\t${cell}\nTP53\tp53\nALB\talbumin\n`);
  await expect(readGrids('genes.txt', bytes)).rejects.toThrow('genes.txt, row 2: A quotation mark');
});

test('quoted cells, and quotes within a cell, are read', async () => {
  const [{ rows }] = await readGrids('genes.csv', Buffer.from('TP53,"a, ""b""\nc"\nALB,5" dish\n'));
  expect(rows).toEqual([
    ['TP53', 'a, "b"\nc'],
    ['ALB', '5" dish'],
  ]);
});
