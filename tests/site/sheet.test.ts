import { expect, test } from 'vitest';
import { excelOf, readSheet } from '../../src/portal/web/conversion/sheet.ts';

test('the Excel download makes numbers of numbers, and not of ids that look like them', async () => {
  const ids = ['2310009E13', '1E5', '007', 'SEPT2', '1e-400'];
  const book = await excelOf([[...ids, '-1.5', '2.5E3', '1e-05', '3.2e-120']]);
  expect(await readSheet(new File([book], 'genes.xlsx'))).toEqual([[...ids, -1.5, 2500, 1e-5, 3.2e-120]]);
});

test.each(['"heat shock" protein', '"unclosed'])('the cell %s does not swallow later rows', async (cell) => {
  const file = new File([`Gene\tNote\nHSPA4\t${cell}\nTP53\tp53\nALB\talbumin\n`], 'genes.txt');
  await expect(readSheet(file)).rejects.toThrow('Row 2 of genes.txt has a stray double quote');
});

test('quoted cells, and quotes within a cell, are read', async () => {
  const file = new File(['TP53,"a, ""b""\nc"\nALB,5" dish\n'], 'genes.csv');
  expect(await readSheet(file)).toEqual([
    ['TP53', 'a, "b"\nc'],
    ['ALB', '5" dish'],
  ]);
});
