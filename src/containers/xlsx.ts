/** Excel's workbooks. exceljs needs 6 s and 700 MB for a million values, and cannot be cancelled. */
import { badFile, columnLetters } from '../common/bad-file.ts';
import { dateOfSerial } from '../study/cells/dates.ts';
import type { Row, Source, Table } from './container.ts';
import { attribute, elements, readPart, unescaped, type Element } from './office-xml.ts';
import { showsDate } from './values.ts';

const EXCEL = { rows: 1_048_576, columns: 16_384, lastDay: 2_958_465 };
const VALUE = /<(?:\w+:)?v(?:\s[^<>]*)?>([^<]*)/;

/** The built-in ones, with those of Chinese, Japanese and Korean Excel. */
const DATE_FORMATS = [
  [14, 17],
  [22, 22],
  [27, 31],
  [36, 36],
  [50, 51],
  [54, 54],
  [57, 58],
];

function damaged(): never {
  throw new RangeError('Not a workbook');
}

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
    const code = codes.get(id);
    return code === undefined
      ? DATE_FORMATS.some(([first, last]) => id >= first && id <= last)
      : showsDate(code);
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

/** Its visible worksheets, in order. Old workbooks from a Mac count their days from 1904. */
function openWorkbook({ file, bytes: zip }: Source): {
  sheets: { name: string; path: string }[];
  from1904: boolean;
} {
  const book = readPart(file, zip, 'xl/workbook.xml');
  const links = [...elements(readPart(file, zip, 'xl/_rels/workbook.xml.rels'), 'Relationship')];
  const sheets = [...elements(book, 'sheet')].flatMap((sheet) => {
    const link = links.find((candidate) => attribute(candidate, 'Id') === attribute(sheet, 'id'));
    if (
      !link ||
      !attribute(link, 'Type')?.endsWith('/worksheet') ||
      /hidden/i.test(attribute(sheet, 'state') ?? '')
    )
      return [];
    const target = attribute(link, 'Target') ?? '';
    return [
      {
        name: unescaped(attribute(sheet, 'name') ?? ''),
        path: target.startsWith('/') ? target.slice(1) : `xl/${target}`,
      },
    ];
  });
  if (sheets.length === 0) damaged();
  return { sheets, from1904: /date1904=["'](1|true)/.test(book) };
}

export function worksheets(source: Source): string[] {
  return openWorkbook(source).sheets.map(({ name }) => name);
}

function* rowsOf(source: Source): Generator<Row> {
  const { file, bytes: zip, worksheet } = source;
  const { sheets, from1904 } = openWorkbook(source);
  const { path } = sheets.find(({ name }) => name === worksheet) ?? sheets[0];
  const strings = [...elements(readPart(file, zip, 'xl/sharedStrings.xml'), 'si')].map(({ content }) =>
    richText(content),
  );
  const isDate = dateStyles(readPart(file, zip, 'xl/styles.xml'));

  const xml = readPart(file, zip, path);
  if (!/sheetData\s*\/?>/.test(xml) || !/worksheet>\s*$/.test(xml.slice(-200))) damaged();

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
    if (type === 's') return strings[Number(value)] ?? damaged();
    if (type === 'b') return value === '1' ? 'TRUE' : 'FALSE';
    if (type !== 'n') return unescaped(value);
    const number = Number(value);
    if (Number.isNaN(number)) damaged();
    const isDay = isDate[Number(attribute(cell, 's') ?? 0)] && number >= 0 && number <= EXCEL.lastDay;
    return isDay ? dateOfSerial(number, from1904) : String(number);
  }

  const merges = mergedDown(xml);
  const carried = new Map<number, { text: string; last: number }>();
  let row = 0;
  for (const element of elements(xml, 'row')) {
    const number = Number(attribute(element, 'r') ?? row + 1);
    if (!(number > row && number <= EXCEL.rows)) damaged();
    row = number;
    const cells: string[] = [];
    let column = -1;
    for (const cell of elements(element.content, 'c')) {
      const reference = attribute(cell, 'r');
      column = reference ? columnOf(reference) : column + 1;
      if (column < 0 || column >= EXCEL.columns) damaged();
      cells[column] = textOf(cell, row, column);
    }
    for (const { column: at, last } of merges.get(row) ?? [])
      if (cells[at]) carried.set(at, { text: cells[at], last });
    for (const [at, { text, last }] of carried) if (row <= last) cells[at] = text;
    yield { row, cells };
  }
}

export function read(source: Source): Table {
  return { rows: rowsOf(source) };
}
