/** The records of an SPSS system file that come before its cases. */
import { decodeText } from '../common/text.ts';
import { Cursor } from './cursor.ts';
import type { Code } from './labelled.ts';

export interface SpssVariable {
  name: string;
  label: string;
  /** A case is a row of 8-byte slots, and this is the variable's first. */
  slot: number;
  /** None for a number. A text of over 255 bytes is kept as several. */
  widths: number[];
  formatType: number;
  isOrdinal: boolean;
  missing: Code[];
  missingRange?: [number, number];
  valueLabels: Map<Code, string>;
}

export interface Dictionary {
  variables: SpssVariable[];
  slots: number;
  textOf(bytes: Uint8Array): string;
}

interface VariableRecord {
  slot: number;
  width: number;
  formatType: number;
  name: Uint8Array;
  label: Uint8Array;
  hasRange: boolean;
  missing: Uint8Array[];
  valueLabels: (readonly [code: Uint8Array, label: Uint8Array])[];
}

const RECORD = { variable: 2, valueLabels: 3, labelledVariables: 4, document: 6, extension: 7, end: 999 };
const EXTENSION = {
  machine: 3,
  display: 11,
  longNames: 13,
  longTexts: 14,
  encoding: 20,
  textLabels: 21,
  textMissing: 22,
};
const ORDINAL = 2;
const SEGMENT_BYTES = 252;
const CODE_PAGES: Record<number, string> = { 932: 'shift_jis', 936: 'gbk', 949: 'euc-kr', 950: 'big5' };

const padded = (size: number, unit: number): number => Math.ceil(size / unit) * unit;

function readVariable(cursor: Cursor, slot: number): VariableRecord {
  const [width, hasLabel, missingCount, format] = cursor.list(5, () => cursor.signed(4));
  const name = cursor.take(8);
  const size = hasLabel ? cursor.signed(4) : 0;
  return {
    slot,
    width,
    formatType: (format >> 16) & 255,
    name,
    label: cursor.take(padded(size, 4)).subarray(0, size),
    hasRange: missingCount < 0,
    missing: cursor.list(Math.abs(missingCount), () => cursor.take(8)),
    valueLabels: [],
  };
}

function readRecords(cursor: Cursor): { records: VariableRecord[]; extensions: Map<number, Uint8Array> } {
  const records: VariableRecord[] = [];
  const extensions = new Map<number, Uint8Array>();
  let labels: VariableRecord['valueLabels'] = [];
  for (let type = cursor.signed(4); type !== RECORD.end; type = cursor.signed(4)) {
    if (type === RECORD.variable) records.push(readVariable(cursor, records.length));
    else if (type === RECORD.valueLabels)
      labels = cursor.list(cursor.signed(4), () => {
        const [code, size] = [cursor.take(8), cursor.unsigned(1)];
        return [code, cursor.take(padded(size + 1, 8) - 1).subarray(0, size)] as const;
      });
    else if (type === RECORD.labelledVariables)
      for (const slot of cursor.list(cursor.signed(4), () => cursor.signed(4)))
        records[slot - 1].valueLabels = labels;
    else if (type === RECORD.document) cursor.skip(80 * cursor.signed(4));
    else if (type === RECORD.extension)
      extensions.set(cursor.signed(4), cursor.take(cursor.signed(4) * cursor.signed(4)));
    else throw new RangeError('No such record');
  }
  cursor.skip(4);
  return { records, extensions };
}

/** Undefined where the file names none that can be trusted. */
function statedEncoding(named: Cursor, machine: Cursor): string | undefined {
  const name = String.fromCharCode(...named.take(Math.min(named.left, 40)));
  const codePage = Number(
    /^(?:windows-|cp)(\d+)$/i.exec(name)?.[1] ??
      (name ? NaN : machine.list(machine.left >> 2, () => machine.signed(4))[7]),
  );
  if (codePage >= 1250 && codePage <= 1258) return `windows-${codePage}`;
  return CODE_PAGES[codePage] ?? (name || undefined);
}

/** Texts of over 8 bytes have their labels and missing codes in records of their own. */
function addTextCodes({ variables, textOf }: Dictionary, labels: Cursor, missing: Cursor): void {
  const byName = new Map(variables.map((variable) => [variable.name.toLowerCase(), variable]));
  const text = (from: Cursor, size = from.signed(4)): string => textOf(from.take(size));
  while (labels.left > 0) {
    const variable = byName.get(text(labels).toLowerCase());
    labels.skip(4);
    const entries = labels.list(labels.signed(4), () => [text(labels), text(labels)] as const);
    if (variable) variable.valueLabels = new Map(entries);
  }
  while (missing.left > 0) {
    const variable = byName.get(text(missing).toLowerCase());
    const [count, size] = [missing.unsigned(1), missing.signed(4)];
    const codes = missing.list(count, () => text(missing, size));
    if (variable) variable.missing = codes;
  }
}

export function readDictionary(cursor: Cursor, chosenEncoding?: string): Dictionary {
  const { records, extensions } = readRecords(cursor);
  const within = (bytes: Uint8Array = new Uint8Array()): Cursor => new Cursor(bytes, cursor.isLittleEndian);
  const extension = (name: keyof typeof EXTENSION): Cursor => within(extensions.get(EXTENSION[name]));
  const encoding = chosenEncoding ?? statedEncoding(extension('encoding'), extension('machine'));
  const textOf = (bytes: Uint8Array): string =>
    decodeText(bytes.subarray(0, bytes.findLastIndex((byte) => byte !== 32 && byte !== 0) + 1), encoding);
  const pairsIn = (pairs: Cursor): Map<string, string> =>
    new Map(
      textOf(pairs.take(pairs.left))
        .split(/[\0\t]+/)
        .map((pair) => pair.split('=', 2) as [string, string]),
    );
  const [longNames, longTexts] = [pairsIn(extension('longNames')), pairsIn(extension('longTexts'))];
  // The other records only continue a text.
  const starts = records.filter(({ width }) => width >= 0);
  const display = extension('display');
  const settings = display.list(display.left >> 2, () => display.signed(4));

  const variables: SpssVariable[] = [];
  for (let index = 0; index < starts.length;) {
    const { slot, width, formatType, name, label, hasRange, missing, valueLabels } = starts[index];
    const segments = Math.max(1, Math.ceil(Number(longTexts.get(textOf(name))) / SEGMENT_BYTES) || 1);
    const codeOf = (bytes: Uint8Array): Code => (width > 0 ? textOf(bytes) : within(bytes).float64());
    const codes = missing.map(codeOf);
    variables.push({
      name: longNames.get(textOf(name)) ?? textOf(name),
      label: textOf(label),
      slot,
      widths: width > 0 ? starts.slice(index, index + segments).map((segment) => segment.width) : [],
      formatType,
      isOrdinal: settings[(index * settings.length) / starts.length] === ORDINAL,
      missing: hasRange ? codes.slice(2) : codes,
      missingRange: hasRange ? [Number(codes[0]), Number(codes[1])] : undefined,
      valueLabels: new Map(valueLabels.map(([code, text]) => [codeOf(code), textOf(text)])),
    });
    index += segments;
  }
  const dictionary = { variables, slots: records.length, textOf };
  addTextCodes(dictionary, extension('textLabels'), extension('textMissing'));
  return dictionary;
}
