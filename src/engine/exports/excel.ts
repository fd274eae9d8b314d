import { PassThrough } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { setImmediate as nextTurn } from 'node:timers/promises';
import Excel from 'exceljs';
import { refuse } from '../../common/errors.ts';
import { isNumberColumn, rowCountOf, type Column, type Table } from '../../analysis/results/result.ts';
import { formatCount } from '../../common/wording.ts';
import { VERSION } from '../version.ts';
import type { Fact } from './facts.ts';

/** Excel's limits. */
const MOST = { rows: 1_048_575, columns: 16_384, nameLetters: 31, cellLetters: 32_767, rowPoints: 409 };
const LINE_POINTS = 15;
const CELLS_PER_TURN = 20_000;

const HEADER: Partial<Excel.Style> = {
  font: { name: 'Calibri', size: 11, bold: true },
  fill: { type: 'pattern', pattern: 'solid', fgColor: { argb: 'FFEDF0F4' } },
  alignment: { wrapText: true, vertical: 'top' },
};
/** The Text format keeps SEPT2 from turning into a date even when someone edits the cell. */
const TEXT: Partial<Excel.Style> = { numFmt: '@' };
const PROSE: Partial<Excel.Style> = { alignment: { wrapText: true, vertical: 'top', horizontal: 'left' } };

/** Excel reads _xHHHH_ as the character with that code, which is how a file holds what XML cannot. */
function cellText(text: string): string {
  const fitting = text.length > MOST.cellLetters ? `${text.slice(0, MOST.cellLetters - 1)}…` : text;
  return fitting
    .toWellFormed()
    .replace(
      /_(?=x[\da-f]{4}_)|[^\P{Cc}\t\n]|[\ufffe\uffff]/giu,
      (letter) => `_x${letter.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}_`,
    );
}

/** A string is always stored as one, never as a formula. */
function cellOf(value: string | number): string | number | null {
  if (typeof value === 'string') return value === '' ? null : cellText(value);
  if (Number.isNaN(value)) return null;
  return Number.isFinite(value) ? value : value > 0 ? 'Inf' : '-Inf';
}

function sheetName(title: string, taken: Set<string>): string {
  const legal = title.replace(/[[\]:*?/\\\p{Cc}]/gu, ' ').replace(/\s+/g, ' ');
  for (let number = 1; ; number++) {
    const suffix = number > 1 ? ` (${number})` : '';
    const stem = legal.slice(0, MOST.nameLetters - suffix.length).replace(/^[' ]+|[' \p{Cs}]+$/gu, '');
    const name = `${stem || 'Table'}${suffix}`;
    if (taken.has(name.toLowerCase())) continue;
    taken.add(name.toLowerCase());
    return name;
  }
}

function widthOf(column: Column): number {
  // Room for the filter's button, and for a long heading on two lines.
  const heading = Math.min(24, column.label.length + 4);
  if (isNumberColumn(column)) return Math.max(column.kind === 'integer' ? 8 : 13, heading);
  const longest = column.values.reduce((most, text) => Math.max(most, text.length), 0);
  return Math.max(heading, Math.min(60, longest + 3));
}

function addRow(sheet: Excel.Worksheet, values: (string | number)[], style: Partial<Excel.Style>): void {
  const row = sheet.addRow(values.map(cellOf));
  row.eachCell((cell) => (cell.style = style));
  // Not every spreadsheet makes a row taller for its wrapped text.
  const lines = values.reduce<number>(
    (most, value, column) =>
      Math.max(most, Math.ceil((String(value).length + 3) / (sheet.getColumn(column + 1).width ?? 1))),
    1,
  );
  row.height = Math.min(MOST.rowPoints, LINE_POINTS * lines);
  row.commit();
}

/** Gives the defined name that goes with the filter, without which LibreOffice shows no buttons. */
function addFilter(sheet: Excel.Worksheet, rows: number, localSheetId: number): object {
  const { letter } = sheet.getColumn(sheet.columns.length);
  sheet.autoFilter = `A1:${letter}${rows}`;
  const range = `'${sheet.name.replaceAll("'", "''")}'!$A$1:$${letter}$${rows}`;
  return { name: '_xlnm._FilterDatabase', localSheetId, ranges: [range] };
}

function addFacts(sheet: Excel.Worksheet, facts: readonly Fact[], tables: readonly Table[]): void {
  sheet.columns = [{ width: 34 }, { width: 110 }];
  addRow(sheet, ['Parameter', 'Value'], HEADER);
  for (const fact of facts) addRow(sheet, fact, PROSE);
  for (const { title, columns } of tables) {
    const explained = columns.filter(({ help }) => help);
    if (explained.length === 0) continue;
    sheet.addRow([]).commit();
    addRow(sheet, ['Column', `Meaning in “${title}”`], HEADER);
    for (const { label, help = '' } of explained) addRow(sheet, [label, help], PROSE);
  }
  sheet.commit();
}

/** A sheet per table, continued on others where it has too many rows, and then a sheet of the facts. */
export async function workbookOf(
  tables: readonly Table[],
  facts: readonly Fact[],
  onWritten: (cells: number) => void,
): Promise<Uint8Array> {
  const wide = tables.find(({ columns }) => columns.length > MOST.columns);
  if (wide) {
    refuse(
      `“${wide.title}” has ${formatCount(wide.columns.length)} columns, and Excel holds ${formatCount(MOST.columns)}. Export it as CSV.`,
    );
  }
  const stream = new PassThrough();
  const content = buffer(stream);
  const workbook = new Excel.stream.xlsx.WorkbookWriter({ stream, useStyles: true, useSharedStrings: true });
  workbook.creator = workbook.lastModifiedBy = `Stars ${VERSION}`;
  // Excel keeps "History" for itself.
  const taken = new Set(['history', 'parameters']);
  const filters: object[] = [];
  let [written, reported] = [0, 0];

  for (const table of tables) {
    const { columns } = table;
    for (let first = 0; first === 0 || first < rowCountOf(table); first += MOST.rows) {
      const count = Math.min(MOST.rows, rowCountOf(table) - first);
      const sheet = workbook.addWorksheet(sheetName(table.title, taken), {
        views: [{ state: 'frozen', xSplit: 1, ySplit: 1 }],
      });
      sheet.columns = columns.map((column) => ({ width: widthOf(column) }));
      filters.push(addFilter(sheet, count + 1, filters.length));
      addRow(
        sheet,
        columns.map(({ label }) => label),
        HEADER,
      );
      // exceljs serialises each style object that it has not met, so all the cells of a kind share one.
      const plain = {};
      const styles = columns.map((column) => (isNumberColumn(column) ? plain : TEXT));
      for (let index = first; index < first + count; index++) {
        const row = sheet.addRow(columns.map(({ values }) => cellOf(values[index])));
        row.eachCell((cell, column) => (cell.style = styles[column - 1]));
        row.commit();
        written += columns.length;
        if (written - reported < CELLS_PER_TURN) continue;
        reported = written;
        onWritten(written);
        await nextTurn();
      }
      sheet.commit();
    }
  }
  addFacts(workbook.addWorksheet('Parameters'), facts, tables);
  // exceljs has no call for a name that belongs to one sheet, but writes what its model holds.
  Object.defineProperty(workbook.definedNames, 'model', { value: filters });
  await workbook.commit();
  return content;
}
