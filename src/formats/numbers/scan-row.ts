import { QUOTE } from '../text/bytes.ts';
import { decimalAt, MINUS, POWERS_OF_TEN } from './decimal.ts';

/** Targets of columns that hold no number. */
export const SKIPPED = -1;
export const TEXT = -2;

/** Room after the last row's line end, for reading a whole word there. */
export const SPARE_BYTES = 4;

const NA = Buffer.from('NA').readUInt16BE();

export interface RowScan {
  bytes: Buffer;
  /** Of the same bytes. */
  view: DataView;
  at: number;
  /** By column of the file: its place among the row's values, or SKIPPED, or TEXT. */
  targets: Int32Array;
  /** Reads no further than the last target, whatever the row's width. */
  partial: boolean;
  delimiter: number;
  /** The byte of the decimal mark; −1 takes whole numbers only. */
  mark: number;
  values: Float64Array;
  /** Filled with the text cells, and the cells of numbers that are not plain. */
  columns: number[];
  cells: string[];
}

/** Where the cell ends; −1 if its quotes are not regular. */
function cellEnd(bytes: Buffer, start: number, end: number, delimiter: number): number {
  let at = start;
  if (bytes[at] !== QUOTE) {
    while (at < end && bytes[at] !== delimiter) at++;
    return at;
  }
  do at++;
  while (at < end && bytes[at] !== QUOTE);
  return at < end && (at + 1 === end || bytes[at + 1] === delimiter) ? at + 1 : -1;
}

/** Any cell but a short plain number. Returns its end, or −1. */
function scanCell(scan: RowScan, start: number, end: number, column: number, offset: number): number {
  const { bytes } = scan;
  const stop = cellEnd(bytes, start, end, scan.delimiter);
  const target = scan.targets[column];
  if (stop < 0 || target === SKIPPED) return stop;
  const quotes = bytes[start] === QUOTE ? 1 : 0;
  if (target >= 0) {
    const value = decimalAt(bytes, start + quotes, stop - quotes, scan.mark);
    scan.values[offset + target] = value;
    if (!Number.isNaN(value) || stop === start) return stop;
  }
  scan.columns.push(column);
  // Half of a proteomics table may be NA, and decoding is the slow part of reading it.
  const isNA = stop - start === 2 && scan.view.getUint16(start) === NA;
  scan.cells.push(isNA ? 'NA' : bytes.toString('utf8', start + quotes, stop - quotes));
  return stop;
}

/**
 * Reads short plain numbers from `column` on, four bytes at a time, and returns the first column that
 * is something else. `scan.at` moves to its start. A third quicker than a loop over single digits.
 */
function scanNumbers(scan: RowScan, column: number, end: number, offset: number): number {
  const { targets, delimiter, values, view } = scan;
  const mark = scan.mark === delimiter ? -1 : scan.mark;
  // Imported names are looked up at each use, which costs a tenth of this loop's time.
  const powers = POWERS_OF_TEN;
  const minus = MINUS;

  let start = scan.at;
  for (; column < targets.length && start <= end && targets[column] >= 0; column++) {
    const isNegative = view.getUint8(start) === minus;
    let at = isNegative ? start + 1 : start;
    let whole = 0;
    let digits = 0;
    let beforeMark = -1;
    let next: number;
    for (;;) {
      // Digits become the bytes 0 to 9, and adding 0x76 sets the top bit of any other.
      const word = view.getInt32(at, true) ^ 0x30303030;
      const others = ((word + 0x76767676) | word) & 0x80808080;
      const count = (32 - Math.clz32(~others & ((others - 1) | 0))) >> 3;
      // In two steps, since a shift by 32 would do nothing.
      const leading = (word << (16 - 4 * count)) << (16 - 4 * count);
      const pairs = (Math.imul(leading, 10) + (leading >>> 8)) & 0x00ff00ff;
      whole = whole * powers[count] + (Math.imul(pairs, (100 << 16) + 1) >>> 16);
      digits += count;
      at += count;
      next = view.getUint8(at);
      if (next === delimiter) break;
      if (next === mark && beforeMark < 0) {
        beforeMark = digits;
        at++;
      } else if (count < 4) break;
    }
    const isExact = whole <= Number.MAX_SAFE_INTEGER && digits < powers.length;
    if ((next !== delimiter && at !== end) || digits === 0 || !isExact) break;
    const value = whole / powers[beforeMark < 0 ? 0 : digits - beforeMark];
    values[offset + targets[column]] = isNegative ? -value : value;
    start = at + 1;
  }
  scan.at = start;
  return column;
}

/**
 * The fast path: writes a row's numbers from `offset` on. False means that the row is irregular in
 * width or quotes, and is papaparse's to read. The byte at `end` must be a line end.
 */
export function scanRow(scan: RowScan, start: number, end: number, offset: number): boolean {
  const width = scan.targets.length;
  scan.at = start;
  for (let column = 0; (column = scanNumbers(scan, column, end, offset)) < width; column++) {
    const stop = scan.at > end ? -1 : scanCell(scan, scan.at, end, column, offset);
    if (stop < 0) return false;
    scan.at = stop + 1;
  }
  return scan.partial || scan.at > end;
}
