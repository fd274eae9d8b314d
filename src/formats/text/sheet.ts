import { formatCount } from '../../common/wording.ts';
import { SEPARATORS, type FileChoices, type Separator } from '../choices.ts';
import { LIMITS, tooLarge } from '../limits.ts';
import { badFile, type Place } from '../problems.ts';
import type { Reading } from '../reading.ts';
import { inMemory, readRange, type Bytes } from './bytes.ts';
import { decode, isWellQuoted, splitRecord, tidy } from './cells.ts';
import { sniffDialect } from './dialect.ts';
import { findRecords, type Records } from './records.ts';
import { gunzip, isGzip, startsWith, toUtf8, utf16Of } from './unpack.ts';
import { isWorkbook, workbookAsText } from './workbook.ts';

const SAMPLED_RECORDS = 120;
const LEAST_SAMPLED = 12;
const SAMPLED_BYTES = 100_000;

/** The rows of a text file or worksheet, read on demand. */
export class Sheet {
  readonly bytes: Bytes;
  readonly records: Records;
  readonly separator: Separator;
  /** Such as "gzip, UTF-8, tabs". */
  readonly description: string;
  private readonly cache = new Map<number, string[]>();

  constructor(bytes: Bytes, records: Records, separator: Separator, description: string) {
    this.bytes = bytes;
    this.records = records;
    this.separator = separator;
    this.description = description;
  }

  get name(): string {
    return this.bytes.name;
  }

  get count(): number {
    return this.records.rows.length;
  }

  place(record: number, column?: string): Place {
    return { file: this.name, row: this.records.rows[record], column };
  }

  text(record: number): string {
    const buffer = readRange(this.bytes, this.records.starts[record], this.records.ends[record]);
    return decode(buffer, 0, buffer.length, this.records.isUtf8);
  }

  /** As written. */
  rawCells(record: number): string[] {
    const text = this.text(record);
    const delimiter = SEPARATORS[this.separator];
    // A comment is free text, whose quotation marks need not pair up.
    const cells =
      /^(#|!Series_|!Sample_)/.test(text) && !isWellQuoted(text, delimiter)
        ? text.split(delimiter)
        : splitRecord(text, delimiter, this.place(record));
    if (cells.length > LIMITS.columns) tooLarge(this.name, `has over ${formatCount(LIMITS.columns)} columns`);
    return cells;
  }

  /** Tidied; none beyond the last record. */
  cells(record: number): string[] {
    if (record < 0 || record >= this.count) return [];
    let cells = this.cache.get(record);
    if (!cells) this.cache.set(record, (cells = this.rawCells(record).map(tidy)));
    return cells;
  }

  /** The records from `start` on, short of `end`. */
  range(start: number, end = this.count): number[] {
    const records: number[] = [];
    for (let record = start; record < Math.min(end, this.count); record++) records.push(record);
    return records;
  }

  /** The cells of the first few of these records, and of others spread evenly over the rest. */
  sample(records: readonly number[]): string[][] {
    const affordable = Math.round((SAMPLED_BYTES * this.count) / this.bytes.size);
    const size = Math.max(LEAST_SAMPLED, Math.min(SAMPLED_RECORDS, affordable));
    if (records.length <= size) return records.map((record) => this.cells(record));
    const leading = size >> 1;
    // The positions are the sheet's, so that samples of nearly the same records share their reading.
    const step = Math.max(1, Math.floor(this.count / leading));
    return records
      .filter((record, index) => index < leading || record % step === 0)
      .map((record) => this.cells(record));
  }

  /** The record that is in this row of the spreadsheet. */
  recordAt(row: number): number {
    const record = this.records.rows.indexOf(row);
    return record >= 0
      ? record
      : badFile({ file: this.name, row }, 'This row is empty, so it cannot be the header. Choose another.');
  }
}

export async function openSheet(
  source: Bytes,
  worksheet: string | undefined,
  choices: FileChoices,
  reading: Reading,
): Promise<Sheet> {
  const file = source.name;
  const isPacked = isGzip(source);
  let bytes = isPacked ? await gunzip(source, reading) : source;
  if (startsWith(bytes, 'd0cf11e0'))
    badFile(
      { file },
      'It is an old or password-protected Excel file. Save it from Excel as an .xlsx workbook with no password.',
    );
  const fromWorkbook = isWorkbook(bytes);
  const encoding = fromWorkbook ? undefined : (utf16Of(bytes) ?? choices.encoding);
  if (fromWorkbook) bytes = await workbookAsText(bytes, worksheet, reading);
  else if (encoding) bytes = await toUtf8(bytes, encoding, reading);

  const dialect = sniffDialect(bytes, fromWorkbook ? 'tab' : choices.separator);
  const records = await findRecords(bytes, dialect, reading);
  if (records.rows.length === 0)
    badFile({ file }, 'It is empty. Save the table in it, or remove it from the folder.');
  if (!records.isUtf8)
    reading.note(
      'coerced',
      file,
      'It is not UTF-8, and was read as Windows-1252. If letters look wrong, save it as “CSV UTF-8” or choose its encoding.',
      { settings: ['encoding'] },
    );
  const text = `${encoding?.toUpperCase() ?? (records.isUtf8 ? 'UTF-8' : 'Windows-1252')}, ${dialect.separator}s`;
  return new Sheet(
    bytes,
    records,
    dialect.separator,
    `${isPacked ? 'gzip, ' : ''}${fromWorkbook ? 'Excel workbook' : text}`,
  );
}

export function sheetOfText(name: string, text: string, reading: Reading): Promise<Sheet> {
  return openSheet(inMemory(name, [Buffer.from(text)]), undefined, {}, reading);
}
