/** A rectangle of cells as spreadsheets put it on the clipboard. */
import Papa from 'papaparse';
import { markOf, plainNumber } from '../../study/cells/numbers.ts';

export function readBlock(clipboard: string): string[][] {
  const text = clipboard.replaceAll(/\r\n?/g, '\n').replace(/\n$/, '');
  const { data, errors } = Papa.parse<string[]>(text, { delimiter: '\t', newline: '\n' });
  // Excel leaves a cell that merely starts with a quotation mark as it is.
  const rows = errors.length > 0 || text === '' ? text.split('\n').map((line) => line.split('\t')) : data;
  return rows.map((cells) => cells.map((cell) => cell.replaceAll(/\s+/g, ' ').trim()));
}

export function blockText(rows: string[][]): string {
  // A negative number is no formula.
  const escapeFormulae = /^(?![-+]?[\d.,]+(e[-+]?\d+)?$)[=+@-]./i;
  return Papa.unparse(rows, { delimiter: '\t', newline: '\n', escapeFormulae });
}

/** Where some of the numbers show that their decimal mark is a comma, and none that it is a point. */
export function withDecimalPoints(texts: readonly string[]): string[] {
  const marks = new Set(texts.map(markOf));
  if (!marks.has('comma') || marks.has('point')) return [...texts];
  return texts.map((text) => plainNumber(text, 'comma') ?? text);
}
