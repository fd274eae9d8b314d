/** What LibreOffice makes of the exported tables. */
import { readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { strFromU8, unzipSync } from 'fflate';
import Papa from 'papaparse';
import { expect, test } from 'vitest';
import type { Table } from '../../src/analysis/results/result.ts';
import { csvFile } from '../../src/engine/exports/delimited.ts';
import { workbookOf } from '../../src/engine/exports/excel.ts';
import { gridOfTable } from '../../src/engine/tables/grid.ts';
import { tool } from '../support/commands.ts';
import { AWKWARD, scratchFolders } from './setting.ts';

const scratch = scratchFolders();
const profile = pathToFileURL(scratch()).href;
const names = [...AWKWARD, '+1', '=HYPERLINK("x")', '007', '1-Mar', '_x0041_', ' padded '];
const numbers = names.map((_, row) => (row === 0 ? 1.234567890123e-300 : (row - 5.5) / 8));
const table: Table = {
  id: 'table',
  title: 'Table',
  columns: [
    { key: 'name', label: 'Name', kind: 'symbol', values: names },
    { key: 'value', label: 'Value', kind: 'p', values: Float64Array.from(numbers) },
  ],
};

function converted(name: string, content: string | Uint8Array, filter: string): string {
  const [file, folder] = [join(scratch(), name), scratch()];
  writeFileSync(file, content);
  tool(
    'soffice',
    `-env:UserInstallation=${profile}`,
    '--headless',
    '--convert-to',
    filter,
    '--outdir',
    folder,
    file,
  );
  return readFileSync(join(folder, basename(file).replace(/\w+$/, filter.split(':')[0])), 'utf8');
}

test('in an Excel file, names are text and numbers are numbers', async () => {
  const workbook = await workbookOf([table], [['Test', 'Welch']], () => {});
  const sheets = converted('table.xlsx', workbook, 'fods');
  const values = Array.from(
    sheets.matchAll(/office:value-type="float" office:value="([^"]*)"/g),
    ([, value]) => Number(value),
  );
  expect(values).toEqual(numbers);
  expect(sheets).not.toMatch(/table:formula=|office:value-type="date"/);
  expect(sheets).toMatch(/table:display-filter-buttons="true"/);
  expect(sheets).toMatch(/table:name="Parameters"[^]*Welch/);
  // Commas, double quotes, UTF-8.
  const { data } = Papa.parse<string[]>(
    converted('table.xlsx', workbook, 'csv:Text - txt - csv (StarCalc):44,34,76').trimEnd(),
  );
  expect(data.slice(1).map(([name]) => name)).toEqual(names);
});

test('in a CSV file, no name becomes a formula', () => {
  expect(converted('control.csv', 'name\n=1+1\n', 'fods')).toContain('table:formula=');
  expect(converted('table.csv', [...csvFile(gridOfTable(table))].join(''), 'fods')).not.toContain(
    'table:formula=',
  );
});

test('rows beyond the last that Excel has continue on a second sheet', async () => {
  const values = Float64Array.from({ length: 1_048_577 }, (_, row) => row);
  const long: Table = { ...table, columns: [{ key: 'row', label: 'Row', kind: 'integer', values }] };
  const parts = unzipSync(await workbookOf([long], [], () => {}));
  expect(strFromU8(parts['xl/worksheets/sheet1.xml'].subarray(-1000))).toMatch(
    /"A1048576"[^>]*><v>1048574<\/v><\/c><\/row><\/sheetData>/,
  );
  expect(strFromU8(parts['xl/worksheets/sheet2.xml'])).toMatch(
    /"A2"[^>]*><v>1048575<.*"A3"[^>]*><v>1048576</,
  );
});
