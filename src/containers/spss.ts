/** SPSS's system files, .sav and .zsav. */
import { unzlibSync } from 'fflate';
import { quoted } from '../common/wording.ts';
import type { Source, Table } from './container.ts';
import { Cursor } from './cursor.ts';
import { labelledTable, type Code } from './labelled.ts';
import { formatBytes, LIMITS, tooLarge } from './limits.ts';
import { readDictionary, type Dictionary, type SpssVariable } from './spss-dictionary.ts';
import { textOfTime } from './values.ts';

const COMPRESSION = { none: 0, zlib: 2 };
/** Any other command is a small whole number, plus the bias. */
const COMMAND = { padding: 0, end: 252, raw: 253, spaces: 254, missing: 255 };
const SYSTEM_MISSING = -Number.MAX_VALUE;
const DATE_FORMATS = [20, 22, 23, 24, 28, 29, 30, 38, 39, 41];
const FIRST_DAY = Date.UTC(1582, 9, 14);

/** The blocks of a .zsav are listed at its end. */
function inflated(cursor: Cursor, file: string): Cursor {
  cursor.skip(8);
  const listStart = cursor.unsigned(8);
  cursor.skip(8);
  const packed = cursor.part(listStart - cursor.at);
  cursor.skip(20);
  const blocks = cursor.list(cursor.signed(4), () => {
    cursor.skip(16);
    return { size: cursor.unsigned(4), bytes: packed.take(cursor.unsigned(4)) };
  });
  const total = blocks.reduce((sum, { size }) => sum + size, 0);
  if (total > LIMITS.unpackedBytes) tooLarge(file, `unpacks to over ${formatBytes(LIMITS.unpackedBytes)}`);
  const whole = new Uint8Array(total);
  let filled = 0;
  for (const { size, bytes } of blocks) unzlibSync(bytes, { out: whole.subarray(filled, (filled += size)) });
  return new Cursor(whole, cursor.isLittleEndian);
}

function* plainCases(cursor: Cursor, slots: number): Generator<Uint8Array> {
  while (cursor.left > 0) yield cursor.take(8 * slots);
}

/** Each case is written over the one before it. */
function* compressedCases(cursor: Cursor, slots: number, bias: number): Generator<Uint8Array> {
  const bytes = new Uint8Array(8 * slots);
  const view = new DataView(bytes.buffer);
  let [at, hasEnded] = [0, false];
  while (cursor.left > 0 && !hasEnded) {
    for (const command of cursor.take(8)) {
      hasEnded ||= command === COMMAND.end;
      if (hasEnded || command === COMMAND.padding) continue;
      if (command === COMMAND.raw) bytes.set(cursor.take(8), at);
      else if (command === COMMAND.spaces) bytes.fill(32, at, at + 8);
      else
        view.setFloat64(
          at,
          command === COMMAND.missing ? SYSTEM_MISSING : command - bias,
          cursor.isLittleEndian,
        );
      at = (at + 8) % bytes.length;
      if (at === 0) yield bytes;
    }
  }
  if (at > 0) throw new RangeError('Half a case');
}

function valueIn(row: Cursor, { slot, widths }: SpssVariable, { textOf }: Dictionary): Code {
  row.at = 8 * slot;
  if (widths.length === 0) {
    const value = row.float64();
    return value === SYSTEM_MISSING || Number.isNaN(value) ? '' : value;
  }
  const segments = widths.map((width) => row.take(8 * Math.ceil(width / 8)).subarray(0, width));
  return textOf(
    segments.length === 1 ? segments[0] : Uint8Array.from(segments.flatMap((bytes) => [...bytes])),
  );
}

export function read({ file, bytes, encoding, checkpoint }: Source): Table {
  const cursor = new Cursor(bytes, bytes[64] !== 0);
  cursor.skip(72);
  const [compression, weightSlot, count] = cursor.list(3, () => cursor.signed(4));
  const bias = cursor.float64();
  cursor.skip(84);
  const dictionary = readDictionary(cursor, encoding);
  const { variables, slots } = dictionary;
  if (slots === 0) throw new RangeError('No variables');

  const cases =
    compression === COMPRESSION.none
      ? plainCases(cursor, slots)
      : compressedCases(compression === COMPRESSION.zlib ? inflated(cursor, file) : cursor, slots, bias);
  const values = variables.map((): Code[] => []);
  for (const found of count === 0 ? [] : cases) {
    checkpoint();
    const row = new Cursor(found, cursor.isLittleEndian);
    variables.forEach((variable, index) => values[index].push(valueIn(row, variable, dictionary)));
    if (values[0].length === count) break;
  }
  // A file that does not know its count says −1.
  if (values[0].length < count) throw new RangeError('Too few cases');

  const table = labelledTable(
    variables.map(({ missing, missingRange: [low, high] = [NaN, NaN], ...variable }, index) => {
      const isMissing = (code: Code): boolean =>
        missing.includes(code) || (typeof code === 'number' && code >= low && code <= high);
      const dateOf = (seconds: number): string =>
        isMissing(seconds) ? String(seconds) : textOfTime(FIRST_DAY + 1000 * seconds);
      const textOf = DATE_FORMATS.includes(variable.formatType) ? dateOf : String;
      return { ...variable, values: values[index], isMissing, textOf };
    }),
  );
  const weight = variables.find(({ slot }) => slot === weightSlot - 1);
  const caution =
    weight &&
    `SPSS weights its cases by ${quoted(weight.name)}. Stars counts each row once, so its results will differ.`;
  return { ...table, caution };
}
