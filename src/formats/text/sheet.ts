import { getBOMEncoding } from '@exodus/bytes/encoding-browser.js';
import { LEGACY_ENCODING, unmarkedUtf16 } from '../../common/text.ts';
import type { Variable } from '../../containers/container.ts';
import { formatCount } from '../../common/wording.ts';
import { SEPARATORS, type FileChoices, type Separator } from '../choices.ts';
import { LIMITS, tooLarge } from '../limits.ts';
import { badFile, type Place } from '../problems.ts';
import type { Reading } from '../reading.ts';
import { inMemory, readRange, type Bytes } from './bytes.ts';
import { containerAround, unpackContainer } from './contained.ts';
import { isWellQuoted, splitRecord, tidy } from './cells.ts';
import { sniffDialect } from './dialect.ts';
import { findRecords, type Records } from './records.ts';
import { gunzip, isGzip, toUtf8 } from './unpack.ts';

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
  /** By column, where the file describes them. */
  readonly variables?: readonly Variable[];
  private readonly cache = new Map<number, string[]>();

  constructor(
    bytes: Bytes,
    records: Records,
    separator: Separator,
    description: string,
    variables?: readonly Variable[],
  ) {
    this.variables = variables;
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
    return buffer.toString();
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

  sample(records: readonly number[]): string[][] {
    return this.sampled(records).map((record) => this.cells(record));
  }

  /** The first few of these records, and others spread evenly over the rest. */
  sampled(records: readonly number[]): readonly number[] {
    const affordable = Math.round((SAMPLED_BYTES * this.count) / this.bytes.size);
    const size = Math.max(LEAST_SAMPLED, Math.min(SAMPLED_RECORDS, affordable));
    if (records.length <= size) return records;
    const leading = size >> 1;
    // The positions are the sheet's, so that samples of nearly the same records share their reading.
    const step = Math.max(1, Math.floor(this.count / leading));
    return records.filter((record, index) => index < leading || record % step === 0);
  }

  /** The record that is in this row of the spreadsheet. */
  recordAt(row: number): number {
    const record = this.records.rows.indexOf(row);
    return record >= 0
      ? record
      : badFile({ file: this.name, row }, 'This row is empty, so it cannot be the header. Choose another.');
  }
}

async function recordsOf(
  bytes: Bytes,
  chosen: Separator | undefined,
  reading: Reading,
): Promise<{ records: Records; separator: Separator }> {
  const dialect = sniffDialect(bytes, chosen);
  const records = await findRecords(bytes, dialect, reading);
  if (records.rows.length === 0)
    badFile({ file: bytes.name }, 'It is empty. Save the table in it, or remove it from the folder.');
  return { records, separator: dialect.separator };
}

/** The scanner reads UTF-8 from the file as it lies, so only other text is decoded. */
async function openText(
  source: Bytes,
  packing: string,
  choices: FileChoices,
  reading: Reading,
): Promise<Sheet> {
  const head = readRange(source, 0, Math.min(source.size, 2));
  const encoding = getBOMEncoding(head) ?? unmarkedUtf16(head) ?? choices.encoding;
  const bytes = encoding ? await toUtf8(source, encoding, reading) : source;
  const { records, separator } = await recordsOf(bytes, choices.separator, reading);
  if (records.isUtf8) {
    const name = encoding === LEGACY_ENCODING ? 'Windows-1252' : (encoding?.toUpperCase() ?? 'UTF-8');
    return new Sheet(bytes, records, separator, `${packing}${name}, ${separator}s`);
  }
  reading.note(
    'coerced',
    source.name,
    'It is not UTF-8, and was read as Windows-1252. If letters look wrong, save it as “CSV UTF-8” or choose its encoding.',
    { settings: ['encoding'] },
  );
  return openText(source, packing, { ...choices, encoding: LEGACY_ENCODING }, reading);
}

export async function openSheet(
  source: Bytes,
  worksheet: string | undefined,
  choices: FileChoices,
  reading: Reading,
): Promise<Sheet> {
  const file = source.name;
  const packing = isGzip(source) ? 'gzip, ' : '';
  const unpacked = packing ? await gunzip(source, reading) : source;
  const container = containerAround(unpacked);
  if (!container) return openText(unpacked, packing, choices, reading);
  const { bytes, variables, caution } = await unpackContainer(
    { bytes: unpacked, worksheet, encoding: choices.encoding },
    reading,
  );
  if (caution) reading.note('warning', file, caution);
  const { records, separator } = await recordsOf(bytes, 'tab', reading);
  return new Sheet(bytes, records, separator, `${packing}${container.name}`, variables);
}

export function sheetOfText(name: string, text: string, reading: Reading): Promise<Sheet> {
  return openSheet(inMemory(name, [Buffer.from(text)]), undefined, {}, reading);
}
