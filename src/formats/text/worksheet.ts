/** A worksheet as tab-separated text. exceljs needs 6 s and 700 MB for a million values, and cannot be cancelled. */
import { defineKernel } from '../../common/compute.ts';
import { formatBytes, LIMITS, tooLarge } from '../limits.ts';
import { badFile, columnLetters } from '../problems.ts';
import { dateOfSerial } from '../../study/cells/dates.ts';
import { attribute, damagedWorkbook, elements, readPart, unescaped, type Element } from './office-xml.ts';

export interface WorksheetInput {
  file: string;
  zip: Uint8Array;
  path: string;
  /** Old workbooks from a Mac count their days from 1904. */
  from1904: boolean;
}

const EXCEL = { rows: 1_048_576, columns: 16_384, lastDay: 2_958_465 };
const VALUE = /<(?:\w+:)?v(?:\s[^<>]*)?>([^<]*)/;

function richText(xml: string): string {
  // Phonetic readings are no part of the text.
  const spoken = xml.search(/<(\w+:)?rPh\b/);
  return unescaped(
    [...elements(spoken < 0 ? xml : xml.slice(0, spoken), 't')].map(({ content }) => content).join(''),
  );
}

/** By style: whether it shows its number as a date. */
function dateStyles(styles: string): boolean[] {
  const codes = new Map(
    [...elements(styles, 'numFmt')].map((format) => [
      Number(attribute(format, 'numFmtId')),
      unescaped(attribute(format, 'formatCode') ?? ''),
    ]),
  );
  const [cellStyles] = elements(styles, 'cellXfs');
  return [...elements(cellStyles?.content ?? '', 'xf')].map((style) => {
    const id = Number(attribute(style, 'numFmtId'));
    const code = codes.get(id)?.replace(/"[^"]*"|\[[^\]]*\]|[\\_*]./g, '');
    return code === undefined
      ? (id >= 14 && id <= 17) || id === 22
      : /[dy]|mmm/i.test(code) && !/standard/i.test(code);
  });
}

function columnOf(reference: string): number {
  let column = 0;
  for (let at = 0; reference.charCodeAt(at) >= 65; at++) column = column * 26 + reference.charCodeAt(at) - 64;
  return column - 1;
}

/** A label merged down a column belongs to each of its rows. By first row: its column and last row. */
function mergedDown(xml: string): Map<number, { column: number; last: number }[]> {
  const ranges = [...elements(xml.slice(xml.lastIndexOf('sheetData')), 'mergeCell')].flatMap((merge) => {
    const found = /^([A-Z]+)(\d+):\1(\d+)$/.exec(attribute(merge, 'ref') ?? '');
    return found ? [{ column: columnOf(found[1]), first: Number(found[2]), last: Number(found[3]) }] : [];
  });
  return Map.groupBy(ranges, ({ first }) => first);
}

export const worksheetKernel = defineKernel<WorksheetInput, Uint8Array[]>(
  'formats.worksheet',
  ({ file, zip, path, from1904 }, checkpoint) =>
    () => {
      const strings = [...elements(readPart(file, zip, 'xl/sharedStrings.xml'), 'si')].map(({ content }) =>
        richText(content),
      );
      const isDate = dateStyles(readPart(file, zip, 'xl/styles.xml'));

      const xml = readPart(file, zip, path);
      if (!/sheetData\s*\/?>/.test(xml) || !/worksheet>\s*$/.test(xml.slice(-200))) damagedWorkbook(file);

      function textOf(cell: Element, row: number, column: number): string {
        const type = attribute(cell, 't') ?? 'n';
        if (type === 'inlineStr') return richText(cell.content);
        const value = VALUE.exec(cell.content)?.[1] ?? '';
        if (value === '' && type !== 'str' && /<(\w+:)?f\b/.test(cell.content))
          badFile(
            { file, row, column: columnLetters(column) },
            'The formula has never been calculated. Open the workbook in Excel, and save it.',
          );
        if (value === '') return '';
        if (type === 's') return strings[Number(value)] ?? damagedWorkbook(file);
        if (type === 'b') return value === '1' ? 'TRUE' : 'FALSE';
        if (type !== 'n') return unescaped(value);
        const number = Number(value);
        if (Number.isNaN(number)) damagedWorkbook(file);
        const isDay = isDate[Number(attribute(cell, 's') ?? 0)] && number >= 0 && number <= EXCEL.lastDay;
        return isDay ? dateOfSerial(number, from1904) : String(number);
      }

      const merges = mergedDown(xml);
      const carried = new Map<number, { text: string; last: number }>();
      const lines: { row: number; text: string; cells: number }[] = [];
      let [row, width, size] = [0, 1, 0];
      for (const element of elements(xml, 'row')) {
        checkpoint();
        const number = Number(attribute(element, 'r') ?? row + 1);
        if (!(number > row && number <= EXCEL.rows)) damagedWorkbook(file);
        row = number;
        const cells: string[] = [];
        let column = -1;
        for (const cell of elements(element.content, 'c')) {
          const reference = attribute(cell, 'r');
          column = reference ? columnOf(reference) : column + 1;
          if (column < 0 || column >= EXCEL.columns) damagedWorkbook(file);
          const text = textOf(cell, row, column).replaceAll('\0', '');
          if (text !== '') cells[column] = /["\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
        }
        for (const { column: at, last } of merges.get(row) ?? [])
          if (cells[at]) carried.set(at, { text: cells[at], last });
        for (const [at, { text, last }] of carried) if (row <= last) cells[at] = text;
        if (cells.length === 0) continue;
        width = Math.max(width, cells.length);
        lines.push({ row, text: cells.join('\t'), cells: cells.length });
        size += lines[lines.length - 1].text.length;
        if (size + width * lines.length > LIMITS.unpackedBytes)
          tooLarge(file, `unpacks to over ${formatBytes(LIMITS.unpackedBytes)}`);
      }
      // Empty rows are kept, so that messages name the rows that Excel shows.
      const encoder = new TextEncoder();
      return lines.map((line, index) =>
        encoder.encode(
          `${'\n'.repeat(line.row - (lines[index - 1]?.row ?? 0) - 1)}${line.text}${'\t'.repeat(width - line.cells)}\n`,
        ),
      );
    },
);
