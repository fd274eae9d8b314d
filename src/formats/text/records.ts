import { isUtf8 } from 'node:buffer';
import { formatCount } from '../../common/wording.ts';
import { SEPARATORS } from '../choices.ts';
import { formatBytes, LIMITS, tooLarge } from '../limits.ts';
import { badFile } from '../problems.ts';
import type { Reading } from '../reading.ts';
import { CARRIAGE_RETURN, QUOTE, readRange, SPACE, type Bytes } from './bytes.ts';
import type { Dialect } from '../../containers/dialect.ts';

/** Where each record is. A record is a row that is not empty; it may span lines, within quotes. */
export interface Records {
  starts: number[];
  /** Before the line end. */
  ends: number[];
  /** Counted from 1, empty rows included. */
  rows: number[];
  isUtf8: boolean;
  endsInNewline: boolean;
}

const CHUNK_BYTES = 1 << 20;
const END_OF_FILE_MARK = 26;
const UNCLOSED = -2;

/** The position of the line end that closes the record; −1 if the chunk ends first. A quote opens only a cell's start. */
function endOfQuoted(chunk: Buffer, start: number, delimiter: number, newline: number): number {
  for (let at = start; at < chunk.length; at++) {
    const byte = chunk[at];
    if (byte === newline) return at;
    if (byte !== QUOTE || (at > start && chunk[at - 1] !== delimiter)) continue;
    do {
      do at++;
      while (at < chunk.length && chunk[at] !== QUOTE);
      if (at >= chunk.length) return UNCLOSED;
    } while (chunk[++at] === QUOTE);
    at--;
  }
  return -1;
}

/** R quotes only a row's name. Gives where to look for the next quote: past such a name, if the row has one. */
function pastQuotedName(chunk: Buffer, start: number, lineEnd: number, delimiter: number): number {
  if (chunk[start] !== QUOTE) return start;
  let at = start + 1;
  while (at < lineEnd && chunk[at] !== QUOTE) at++;
  return at < lineEnd && chunk[at + 1] === delimiter && chunk[at + 2] !== QUOTE ? at + 2 : start;
}

function isEmpty(chunk: Buffer, start: number, end: number, delimiter: number): boolean {
  for (let at = start; at < end; at++) {
    const byte = chunk[at];
    if (byte === QUOTE && chunk[at + 1] === QUOTE) at++;
    else if (byte !== delimiter && byte > SPACE) return false;
  }
  return true;
}

/** One pass over the file, a piece at a time, after which any thread can read any record. */
export async function findRecords(bytes: Bytes, dialect: Dialect, reading: Reading): Promise<Records> {
  const { name: file, size } = bytes;
  const { newline } = dialect;
  const delimiter = SEPARATORS[dialect.separator].charCodeAt(0);
  const records: Records = { starts: [], ends: [], rows: [], isUtf8: true, endsInNewline: true };
  let buffer = Buffer.allocUnsafe(Math.min(size, CHUNK_BYTES));
  let row = 1;
  for (let offset = dialect.start; offset < size;) {
    reading.progress(`Opening ${file}`, offset / size);
    const length = Math.min(buffer.length, size - offset);
    const chunk = readRange(bytes, offset, offset + length, buffer).subarray(0, length);
    const isLast = offset + length === size;
    if (chunk.includes(0))
      badFile(
        { file },
        'It is not a text file, or is damaged. Save it again as “CSV UTF-8” or as an .xlsx workbook.',
      );
    let start = 0;
    let nextQuote = chunk.indexOf(QUOTE);
    let lineEnd = -1;
    for (; start < length; start = lineEnd + 1, row++) {
      lineEnd = chunk.indexOf(newline, start);
      const from = pastQuotedName(chunk, start, lineEnd, delimiter);
      if (nextQuote >= 0 && nextQuote < from) nextQuote = chunk.indexOf(QUOTE, from);
      if (nextQuote >= 0 && (nextQuote < lineEnd || lineEnd < 0))
        lineEnd = endOfQuoted(chunk, start, delimiter, newline);
      if (lineEnd < 0 && (!isLast || lineEnd === UNCLOSED)) break;
      if (lineEnd < 0) lineEnd = length;
      let end = lineEnd;
      while (end > start && (chunk[end - 1] === CARRIAGE_RETURN || chunk[end - 1] === END_OF_FILE_MARK))
        end--;
      if (isEmpty(chunk, start, end, delimiter)) continue;
      records.starts.push(offset + start);
      records.ends.push(offset + end);
      records.rows.push(row);
      records.endsInNewline = end < length;
    }
    const outgrown = start === 0 && buffer.length >= LIMITS.rowBytes;
    if (lineEnd === UNCLOSED && (isLast || outgrown))
      badFile(
        { file, row },
        'A quotation mark (") opens here and never closes. Remove it or, if the file is cut off, copy it again.',
      );
    if (outgrown) tooLarge(file, `has over ${formatBytes(LIMITS.rowBytes)} in row ${row}`);
    if (records.rows.length > LIMITS.rows) tooLarge(file, `has over ${formatCount(LIMITS.rows)} rows`);
    if (start === 0) buffer = Buffer.allocUnsafe(Math.min(buffer.length * 2, LIMITS.rowBytes));
    records.isUtf8 &&= isUtf8(chunk.subarray(0, start));
    offset += start;
    await new Promise(setImmediate);
  }
  return records;
}
