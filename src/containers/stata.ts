/** Stata's .dta, in formats 113 to 115 (Stata 8 to 12) and 117 to 119 (Stata 13 on). */
import { badFile } from '../common/bad-file.ts';
import { decodeText } from '../common/text.ts';
import type { Source, Table } from './container.ts';
import { Cursor } from './cursor.ts';
import { labelledTable, type Code } from './labelled.ts';
import { DAY_SECONDS, textOfFloat32, textOfTime } from './values.ts';

const NUMBER_TYPES = ['byte', 'int', 'long', 'float', 'double'] as const;
/** A number is the width of a text. A strL is a reference to a text that follows the data. */
type Storage = (typeof NUMBER_TYPES)[number] | 'strL' | number;

const FORMATS = [113, 114, 115, 117, 118, 119];
const FIRST_MISSING = { byte: 101, int: 32_741, long: 2_147_483_621, float: 2 ** 127, double: 2 ** 1023 };
const INTEGER_BYTES = { byte: 1, int: 2, long: 4 } as const;
const PERIOD_MONTHS: Record<string, number> = { m: 1, q: 3, h: 6 };

/** Beyond its greatest number, each type has the missing values ".", then ".a" to ".z". */
function codeOf(value: number, type: keyof typeof FIRST_MISSING): Code {
  const first = FIRST_MISSING[type];
  if (value < first) return value;
  const letter = type in INTEGER_BYTES ? value - first : Math.round((value / first - 1) * 4096);
  return letter >= 1 && letter <= 26 ? `.${String.fromCharCode(96 + letter)}` : '';
}

/** Dates count from 1960. A week, month, quarter or half-year is given as its first day. */
function dateWriter(format: string): ((value: number) => string) | undefined {
  const unit = /^%-?(?:t([cCdwmqh])|d)/.exec(format);
  if (!unit) return undefined;
  const [, period = 'd'] = unit;
  return (value) => {
    if (period in PERIOD_MONTHS) return textOfTime(Date.UTC(1960, value * PERIOD_MONTHS[period]));
    if (period === 'w') {
      const years = Math.floor(value / 52);
      return textOfTime(Date.UTC(1960 + years, 0, 1 + 7 * (value - 52 * years)));
    }
    return textOfTime(Date.UTC(1960, 0) + value * (period === 'd' ? DAY_SECONDS * 1000 : 1));
  };
}

function readHeader(cursor: Cursor, file: string): { format: number; width: number; count: number } {
  const isTagged = cursor.accept('<stata_dta><header><release>');
  const format = isTagged ? Number(String.fromCharCode(...cursor.take(3))) : cursor.unsigned(1);
  if (!FORMATS.includes(format))
    badFile(
      { file },
      'Stars reads the files of Stata 8 and later, without alias variables. Export it as CSV.',
    );
  if (!isTagged) {
    cursor.isLittleEndian = cursor.take(3)[0] === 2;
    const [width, count] = [cursor.unsigned(2), cursor.unsigned(4)];
    cursor.skip(81 + 18);
    return { format, width, count };
  }
  cursor.expect('</release><byteorder>');
  cursor.isLittleEndian = !cursor.accept('MSF');
  cursor.expect(`${cursor.isLittleEndian ? 'LSF' : ''}</byteorder><K>`);
  const width = cursor.unsigned(format === 119 ? 4 : 2);
  cursor.expect('</K><N>');
  const count = cursor.unsigned(format === 117 ? 4 : 8);
  cursor.expect('</N><label>');
  cursor.skip(cursor.unsigned(format === 117 ? 1 : 2));
  cursor.expect('</label><timestamp>');
  cursor.skip(cursor.unsigned(1));
  cursor.expect('</timestamp></header><map>');
  cursor.skip(14 * 8);
  cursor.expect('</map>');
  return { format, width, count };
}

function readStorage(cursor: Cursor, isTagged: boolean): Storage {
  const type = cursor.unsigned(isTagged ? 2 : 1);
  if (type === 0) throw new RangeError('No such type');
  return type === 32_768 ? 'strL' : (NUMBER_TYPES[isTagged ? 65_530 - type : type - 251] ?? type);
}

export function read({ file, bytes, encoding, checkpoint }: Source): Table {
  const cursor = new Cursor(bytes);
  const { format, width, count } = readHeader(cursor, file);
  const [isTagged, isUnicode] = [format >= 117, format >= 118];
  const nameBytes = isUnicode ? 129 : 33;
  const utf8 = new TextDecoder();
  const textOf = (field: Uint8Array): string => {
    const filled = field.subarray(0, field.includes(0) ? field.indexOf(0) : field.length);
    return isUnicode ? utf8.decode(filled) : decodeText(filled, encoding);
  };
  function section<Content>(tag: string, readContent: () => Content): Content {
    if (isTagged) cursor.expect(`<${tag}>`);
    const content = readContent();
    if (isTagged) cursor.expect(`</${tag}>`);
    return content;
  }
  const texts = (tag: string, size: number): string[] =>
    section(tag, () => cursor.list(width, () => textOf(cursor.take(size))));

  const types = section('variable_types', () => cursor.list(width, () => readStorage(cursor, isTagged)));
  const names = texts('varnames', nameBytes);
  section('sortlist', () => cursor.skip((width + 1) * (format === 119 ? 4 : 2)));
  const displays = texts('formats', isUnicode ? 57 : format === 113 ? 12 : 49);
  const labelSets = texts('value_label_names', nameBytes);
  const labels = texts('variable_labels', isUnicode ? 321 : 81);
  section('characteristics', () => {
    while (isTagged ? cursor.accept('<ch>') : cursor.unsigned(1) !== 0) {
      cursor.skip(cursor.unsigned(4));
      if (isTagged) cursor.expect('</ch>');
    }
    if (!isTagged) cursor.skip(4);
  });

  function readValue(type: Storage): Code {
    if (typeof type === 'number') return textOf(cursor.take(type));
    if (type === 'float') return codeOf(cursor.float32(), type);
    if (type === 'double') return codeOf(cursor.float64(), type);
    if (type !== 'strL') return codeOf(cursor.signed(INTEGER_BYTES[type]), type);
    const columnBytes = format === 117 ? 4 : format - 116;
    return `${cursor.unsigned(columnBytes)} ${cursor.unsigned(8 - columnBytes)}`;
  }
  const values = types.map((): Code[] => []);
  section('data', () =>
    cursor.list(count, () => {
      checkpoint();
      types.forEach((type, index) => values[index].push(readValue(type)));
    }),
  );
  const longTexts = new Map<Code, string>();
  section('strls', () => {
    while (isTagged && cursor.accept('GSO')) {
      const reference = `${cursor.unsigned(4)} ${cursor.unsigned(isUnicode ? 8 : 4)}`;
      cursor.skip(1);
      longTexts.set(reference, textOf(cursor.take(cursor.unsigned(4))));
    }
  });

  const valueLabels = new Map<string, Map<Code, string>>();
  section('value_labels', () => {
    while (isTagged ? cursor.accept('<lbl>') : cursor.left > 0) {
      const size = cursor.unsigned(4);
      const name = textOf(cursor.take(nameBytes));
      cursor.skip(3);
      const set = cursor.part(size);
      const [entries, textBytes] = [set.unsigned(4), set.unsigned(4)];
      const starts = set.list(entries, () => set.unsigned(4));
      const codes = set.list(entries, () => codeOf(set.signed(4), 'long'));
      const text = set.take(textBytes);
      valueLabels.set(name, new Map(codes.map((code, at) => [code, textOf(text.subarray(starts[at]))])));
      if (isTagged) cursor.expect('</lbl>');
    }
  });

  return labelledTable(
    types.map((type, index) => ({
      name: names[index],
      label: labels[index],
      values: type === 'strL' ? values[index].map((key) => longTexts.get(key) ?? '') : values[index],
      valueLabels: valueLabels.get(labelSets[index]) ?? new Map(),
      isMissing: (code) => type in FIRST_MISSING && typeof code === 'string',
      textOf: dateWriter(displays[index]) ?? (type === 'float' ? textOfFloat32 : String),
    })),
  );
}
