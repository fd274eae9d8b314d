import type { Layout } from '../choices.ts';
import { areNumbers, isNumber } from '../../study/cells/numbers.ts';
import { badFile, askOfFile, fileChoice, importChoice } from '../problems.ts';
import { quoted, quotedList } from '../../common/wording.ts';
import { matchSamples } from '../samples/match.ts';
import type { Metadata } from '../samples/metadata.ts';
import { countFilled, firstRepeat } from '../text/cells.ts';
import { nameKey } from '../../study/cells/spellings.ts';
import type { Choice } from '../../study/questions.ts';
import { ATTRIBUTE_NAME, DATA_TYPE_NAME, SAMPLE_NAME, SYMBOL_NAME, VALUE_NAME } from './column-names.ts';
import { firstFullRecord, HEADER_WITHIN } from './frame.ts';
import { layoutLean, SURE } from './layout-evidence.ts';
import type { DataFile } from './plan.ts';

export interface Orientation {
  layout: Layout;
  headerRecord: number;
  /** Where samples are in rows: the cell of a row that holds the id. */
  idColumn: number;
}

const ID_WITHIN_COLUMNS = 12;
const NUMERIC_ROWS_TRIED = 3;
const GLANCED_CELLS = 40;
/** A long table names a symbol again within this many rows. */
const LONGEST_RUN = 70_000;
/** One orientation must fit the ids this much better than the other. */
const CLEAR_LEAD = 1.25;

const LAYOUT_LABELS = {
  'symbols-in-rows': 'Each row is a symbol',
  'samples-in-rows': 'Each row is a sample',
};

function layoutChoice({ sheet }: DataFile, layout: keyof typeof LAYOUT_LABELS, isLikely?: boolean): Choice {
  return fileChoice(LAYOUT_LABELS[layout], sheet.name, { layout }, isLikely);
}

export function refuseUnmatched({ sheet }: DataFile, metadata: Metadata, names: readonly string[]): never {
  return badFile(
    { file: sheet.name },
    `None of the sample ids in ${metadata.file} (${quotedList(metadata.ids, 3)}) is among its names (${quotedList(names.filter(Boolean), 4)}). Spell the ids alike in both files, or match them. If it holds no data, move it out of the folder.`,
    { unmatched: true, settings: ['matches'] },
  );
}

/** From 0 to 1: how many of the ids a line has, times how much of it they fill, its labels apart. */
function fitOf(cells: readonly string[], { ids }: Metadata, file: DataFile, labels = 0): number {
  const matched = matchSamples(cells, ids, file.reading.choices.matches).flatMap(({ id }) => id ?? []);
  if (matched.length === 0) return 0;
  return (
    (new Set(matched).size / Math.min(ids.length, Math.max(cells.length, 12))) *
    (matched.length / Math.max(matched.length, countFilled(cells) - labels))
  );
}

function best(
  candidates: readonly number[],
  fit: (candidate: number) => number,
): { at: number; fit: number } {
  let found = { at: -1, fit: 0 };
  for (const at of candidates) {
    const score = fit(at);
    if (score > found.fit) found = { at, fit: score };
    if (score === 1) break;
  }
  return found;
}

/** The header is above the numbers, or is itself among the first rows of them. */
function possibleHeaders({ sheet }: DataFile, { ids }: Metadata, guess: number): number[] {
  let numeric = 0;
  const end = sheet.range(0, HEADER_WITHIN).find((record) => {
    const [label, ...cells] = sheet.cells(record).slice(0, GLANCED_CELLS);
    if (countFilled(cells) < 2 || !areNumbers(cells)) return false;
    return ++numeric > NUMERIC_ROWS_TRIED || (record > guess && ids.includes(label) && !isNumber(label));
  });
  return sheet.range(0, end ?? HEADER_WITHIN);
}

/** The header's record, told without the metadata's ids. */
function guessedHeader({ sheet, choices }: DataFile): number {
  if (choices.headerRow) return sheet.recordAt(choices.headerRow);
  const has = (record: number, name: RegExp): boolean =>
    sheet
      .cells(record)
      .slice(0, ID_WITHIN_COLUMNS)
      .some((cell) => name.test(nameKey(cell)));
  const first = firstFullRecord(sheet);
  if (has(first, SAMPLE_NAME) || has(first, SYMBOL_NAME)) return first;
  // A row of data types or of classes may be above the names.
  if (sheet.cells(first)[0] === '' && SYMBOL_NAME.test(nameKey(sheet.cells(first + 1)[0] ?? '')))
    return first + 1;
  return has(first + 1, /^sampleid$/) ||
    (DATA_TYPE_NAME.test(nameKey(sheet.cells(first).find(Boolean) ?? '')) && has(first + 1, SAMPLE_NAME))
    ? first + 1
    : first;
}

/** A long table names its symbols in a column, beside a column of values. */
function isLong({ sheet }: DataFile, headerRecord: number, idColumn: number): boolean {
  const keys = sheet.cells(headerRecord).map(nameKey);
  const symbolColumn = keys.findIndex((key, column) => column !== idColumn && SYMBOL_NAME.test(key));
  if (symbolColumn < 0) return false;
  const rows = sheet.sample(sheet.range(headerRecord + 1));
  const idsRecur = new Set(rows.map((cells) => cells[idColumn])).size * 2 <= rows.length;
  if (!keys.some((key) => VALUE_NAME.test(key))) return idsRecur && keys.length <= 4;
  return idsRecur || !areNumbers(rows.map((cells) => cells[symbolColumn]));
}

/** Among the rows above the first sample: titles, data types and units may be there too. */
function headerAboveSamples(file: DataFile, { ids }: Metadata, idColumn: number): number {
  const { sheet, choices, reading } = file;
  if (choices.headerRow) return sheet.recordAt(choices.headerRow);
  const guess = guessedHeader(file);
  const labelOf = (record: number): string => sheet.cells(record)[idColumn] ?? '';
  if (SAMPLE_NAME.test(nameKey(labelOf(guess))) && !ids.includes(labelOf(guess))) return guess;
  const first = matchSamples(
    sheet.range(0, HEADER_WITHIN).map(labelOf),
    ids,
    reading.choices.matches,
  ).findIndex(({ id }) => id !== null);
  if (first === 0)
    badFile(
      sheet.place(0),
      'It begins with a sample, and has no header. Add a first row that names the columns.',
    );
  const above = sheet.range(0, first);
  const isWords = (record: number): boolean => {
    const cells = sheet.cells(record);
    const isLabelled = /^(units?|datatype)$/.test(nameKey(labelOf(record)));
    return (
      !isLabelled &&
      countFilled(cells) * 2 > sheet.cells(first).length &&
      !areNumbers(cells.slice(idColumn + 1, GLANCED_CELLS))
    );
  };
  const isDistinct = (record: number): boolean => !firstRepeat(sheet.cells(record).filter(Boolean));
  return (
    above.findLast((record) => SAMPLE_NAME.test(nameKey(labelOf(record)))) ??
    above.findLast((record) => isWords(record) && isDistinct(record) && labelOf(record) !== '') ??
    above.find((record) => isWords(record) && isDistinct(record)) ??
    guess
  );
}

function inRows(file: DataFile, metadata: Metadata, idColumn: number): Orientation {
  const headerRecord = headerAboveSamples(file, metadata, idColumn);
  const layout = file.choices.layout ?? (isLong(file, headerRecord, idColumn) ? 'long' : 'samples-in-rows');
  return { layout, headerRecord, idColumn };
}

function byIds(file: DataFile, metadata: Metadata): Orientation {
  const { sheet, choices } = file;
  const headerRecord = guessedHeader(file);
  const header = sheet.cells(headerRecord);
  const rows = sheet.sample(sheet.range(headerRecord + 1));
  const across = best(
    choices.layout && choices.layout !== 'symbols-in-rows'
      ? []
      : choices.headerRow
        ? [headerRecord]
        : possibleHeaders(file, metadata, headerRecord),
    (record) => fitOf(sheet.cells(record), metadata, file, 1),
  );
  const inColumns: Orientation = { layout: 'symbols-in-rows', headerRecord: across.at, idColumn: -1 };
  if (across.fit === 1 && across.at === headerRecord && SYMBOL_NAME.test(nameKey(header[0])))
    return inColumns;
  const columns = Array.from({ length: header.length + 1 }, (_, column) => column).filter(
    (column) => column < ID_WITHIN_COLUMNS || /^sample/i.test(header[column] ?? ''),
  );
  const down = best(choices.layout === 'symbols-in-rows' ? [] : columns, (column) =>
    fitOf(
      rows.map((cells) => cells[column] ?? ''),
      metadata,
      file,
    ),
  );
  if (across.fit === 0 && down.fit === 0) {
    // The readers refuse it, once they have listed its names for the user to match.
    return byOwnEvidence(file, false);
  }
  const corner = nameKey(header[down.at] ?? '');
  if (across.fit > down.fit * CLEAR_LEAD || (across.at === headerRecord && SYMBOL_NAME.test(corner)))
    return inColumns;
  if (down.fit > across.fit * CLEAR_LEAD || SAMPLE_NAME.test(corner)) return inRows(file, metadata, down.at);
  return askOfFile(
    { file: sheet.name },
    `The sample ids are found both across row ${sheet.records.rows[across.at]} and down a column, so its samples could be either. Choose the layout.`,
    {
      code: 'layout',
      choices: [layoutChoice(file, 'symbols-in-rows'), layoutChoice(file, 'samples-in-rows')],
    },
  );
}

/** In a long table whose samples have no usual heading: the column that names them. Else −1. */
function unheadedIdColumn({ sheet }: DataFile, headerRecord: number): number {
  const keys = sheet.cells(headerRecord).map(nameKey);
  const symbolColumn = keys.findIndex((key) => SYMBOL_NAME.test(key));
  if (symbolColumn < 0 || keys.length > ID_WITHIN_COLUMNS || !keys.some((key) => VALUE_NAME.test(key)))
    return -1;
  const records = sheet.range(headerRecord + 1, LONGEST_RUN);
  const rows = sheet.sample(records);
  const labels = [...keys.keys()]
    .map((column) => ({ column, cells: rows.map((cells) => cells[column] ?? '') }))
    .filter(({ column, cells }) => {
      const isLabel = !areNumbers(cells) || ATTRIBUTE_NAME.test(keys[column]);
      return column !== symbolColumn && isLabel && 2 * new Set(cells).size <= cells.length;
    });
  const symbol = rows[0]?.[symbolColumn];
  const again = (column: number): boolean =>
    records.some(
      (record) =>
        sheet.text(record).includes(symbol) &&
        sheet.cells(record)[symbolColumn] === symbol &&
        sheet.cells(record)[column] !== rows[0][column],
    );
  return labels.find(({ column }) => again(column))?.column ?? -1;
}

/** A first column that repeats itself, or holds fractions, is a variable and names no samples. */
function samplesChoice(file: DataFile, headerRecord: number, isLikely: boolean): Choice {
  const { sheet, reading } = file;
  const firsts = sheet
    .sample(sheet.range(headerRecord + 1))
    .map(([first]) => first)
    .filter(Boolean);
  const hasNoIds = Boolean(firstRepeat(firsts)) || firsts.some((cell) => /^-?\d+[.,]\d+$/.test(cell));
  return hasNoIds && reading.survey.dataFiles.length === 1 && !reading.survey.metadataFile
    ? importChoice(LAYOUT_LABELS['samples-in-rows'], { oneSheet: true }, isLikely)
    : layoutChoice(file, 'samples-in-rows', isLikely);
}

function askAboutLayout(file: DataFile, headerRecord: number, lean: number): never {
  const { sheet } = file;
  const names = sheet.range(headerRecord + 1, headerRecord + 5).map((record) => sheet.cells(record)[0]);
  const areSymbols = lean === 0 ? sheet.count >= sheet.cells(headerRecord).length : lean > 0;
  return askOfFile(
    { file: sheet.name },
    'Is each row a sample, or a symbol (such as a gene) that was measured?',
    {
      code: 'layout',
      examples: names.filter(Boolean),
      choices: [
        layoutChoice(file, 'symbols-in-rows', areSymbols),
        samplesChoice(file, headerRecord, !areSymbols),
      ],
    },
  );
}

/** With `mayAsk`, thin evidence brings a question, and not a guess. */
function byOwnEvidence(file: DataFile, mayAsk: boolean): Orientation {
  const { sheet, choices, reading } = file;
  const headerRecord = guessedHeader(file);
  const header = sheet.cells(headerRecord);
  const keys = header.map(nameKey);
  const named = keys.findIndex((key) => /^sample/.test(key) && SAMPLE_NAME.test(key));
  const headed = named >= 0 ? named : keys.findIndex((key) => SAMPLE_NAME.test(key));
  const unheaded =
    headed < 0 && (choices.layout ?? 'long') === 'long' ? unheadedIdColumn(file, headerRecord) : -1;
  const isShifted = sheet.cells(headerRecord + 1).length > header.length;
  const found = { headerRecord, idColumn: isShifted ? 0 : Math.max(0, headed, unheaded) };
  if (choices.layout) return { ...found, layout: choices.layout };
  if (unheaded >= 0 || (headed >= 0 && isLong(file, headerRecord, headed)))
    return { ...found, layout: 'long' };
  const lean = layoutLean(sheet, headerRecord);
  const hasNumbers = sheet
    .sample(sheet.range(headerRecord + 1))
    .some((cells) => cells.slice(1).some(isNumber));
  if (mayAsk && hasNumbers && Math.abs(lean) < SURE) askAboutLayout(file, headerRecord, lean);
  const layout = lean >= 0 ? 'symbols-in-rows' : 'samples-in-rows';
  if (layout === 'symbols-in-rows' && headed === 0)
    reading.note(
      'matched',
      sheet.name,
      `${quoted(header[0])} was taken to label the first row, since the rows below it look like symbols.`,
      { choices: [layoutChoice(file, 'samples-in-rows')] },
    );
  return { ...found, layout };
}

/** Told by where the metadata's ids are; with no metadata, by the table's own names and values. */
export function orientationOf(file: DataFile): Orientation {
  return file.metadata ? byIds(file, file.metadata) : byOwnEvidence(file, true);
}
