/** Joins a file for each sample into one table, holding only one of the files at a time. */
import { formatCount, plural, quoted } from '../../common/wording.ts';
import { subsetOf, type Part } from '../datasets/part.ts';
import type { Entry } from '../folder.ts';
import { allocateMatrix } from '../limits.ts';
import { askOfFile, badFile, importChoice } from '../problems.ts';
import { dataFileChoices, type Reading } from '../reading.ts';
import type { ReceiptEntry } from '../receipt.ts';
import type { Metadata } from '../samples/metadata.ts';
import { readEntry } from '../source-files.ts';
import { formatAmongOthers } from '../sources/index.ts';
import { identifySamples } from '../tables/identify.ts';
import type { Format } from '../tables/plan.ts';
import { readTable } from '../tables/read-table.ts';
import { firstRepeat } from '../text/cells.ts';
import type { Sheet } from '../text/sheet.ts';
import { countMatched, namedAsIn } from './find.ts';
import { sampleNamesOf } from './names.ts';

interface SampleFile {
  sheet: Sheet;
  part: Part;
  /** The heading of the column that was read. */
  heading: string;
  notes: ReceiptEntry[];
}

/** What was chosen for the first file, which is the one that is shown, holds for all. */
async function readSampleFile(
  entry: Entry,
  first: Entry,
  format: Format,
  reading: Reading,
): Promise<SampleFile> {
  const choices = dataFileChoices(reading.choices, first.name);
  const notes: ReceiptEntry[] = [];
  const own: Reading = {
    ...reading,
    choices: { ...reading.choices, files: { '*': choices }, matches: undefined },
    survey: { ...reading.survey, matches: [], tables: entry === first ? reading.survey.tables : [] },
    note: (kind, file, text, more) => void notes.push({ kind, file, text, ...more }),
  };
  return readEntry(entry, 'data', own, async (sheet) => {
    const mismatch = (): never =>
      badFile(
        { file: entry.name },
        `It is not one sample’s ${format.name} file, as ${first.name} is. If it is cut off, copy it again; otherwise remove it from the folder.`,
      );
    const ownFormat = formatAmongOthers(sheet) ?? mismatch();
    const { part, layout } = await readTable({ sheet, choices, reading: own }, ownFormat);
    if (part.samples.length !== 1) mismatch();
    const heading = own.survey.tables.at(-1)?.columns?.find(({ role }) => role === 'values')?.name ?? '';
    return { sheet, part, heading, notes, layout };
  });
}

/** A file's values in the order of the first file's symbols. */
function alignedValues(part: Part, first: Part, entries: readonly Entry[]): Float64Array {
  const { symbols, matrix } = part;
  if (
    symbols.length === first.symbols.length &&
    symbols.every((symbol, row) => symbol === first.symbols[row])
  )
    return matrix.values;
  const rowOf = new Map(symbols.map((symbol, row) => [symbol, row]));
  const lacking = first.symbols.find((symbol) => !rowOf.has(symbol));
  if (lacking === undefined && rowOf.size === symbols.length && rowOf.size === first.symbols.length)
    return Float64Array.from(first.symbols, (symbol) => matrix.values[rowOf.get(symbol) ?? 0]);
  const shorter = symbols.length > first.symbols.length ? first.file : part.file;
  const dataFiles = entries.map(({ name }) => name).filter((name) => name !== shorter);
  return askOfFile(
    { file: part.file },
    `It has ${plural(symbols.length, 'row')}${lacking === undefined ? '' : ` and lacks ${quoted(lacking)}`}, where ${first.file} has ${formatCount(first.symbols.length)}. Either a file is cut off, or the samples were counted against different references. Copy or count them again.`,
    { code: 'different-symbols', choices: [importChoice(`Leave out ${shorter}`, { dataFiles })] },
  );
}

/** What is true of every file is said once. */
function passOn(notes: readonly ReceiptEntry[], files: number, label: string, reading: Reading): void {
  for (const alike of Map.groupBy(notes, ({ text }) => text).values())
    reading.entries.push(...(alike.length === files ? [{ ...alike[0], file: label }] : alike));
}

/** `candidates` are the ways to read the table of samples, of which the one that knows most files is taken. */
export async function joinSampleFiles(
  entries: readonly Entry[],
  format: Format,
  candidates: readonly Metadata[],
  reading: Reading,
): Promise<{ part: Part; metadata?: Metadata }> {
  const label = plural(entries.length, `${format.name} file`);
  const first = await readSampleFile(entries[0], entries[0], format, reading);
  const matrix = allocateMatrix(label, first.part.symbols.length, entries.length);
  const notes: ReceiptEntry[] = [];
  for (const [column, entry] of entries.entries()) {
    const one = column === 0 ? first : await readSampleFile(entry, entries[0], format, reading);
    if (one.heading !== first.heading) format.askWhichValues?.(entry.name);
    alignedValues(one.part, first.part, entries).forEach(
      (value, row) => (matrix.values[row * matrix.columns + column] = value),
    );
    notes.push(...one.notes);
  }
  passOn(notes, entries.length, label, reading);

  const written = sampleNamesOf(entries.map(({ name }) => name));
  reading.note('matched', label, `Each file names its sample: ${entries[0].name} is ${quoted(written[0])}.`);
  // Of columns that know as many, one of labels goes before one of file names.
  const matched = candidates.map(
    ({ ids }) => 2 * countMatched(written, ids, reading.choices.matches) + Number(ids.includes(written[0])),
  );
  const metadata = candidates.at(matched.indexOf(Math.max(...matched)));
  reading.survey.sampleColumn = metadata?.idColumn;
  reading.survey.sampleIds = metadata?.ids ?? [];
  const names = namedAsIn(written, metadata?.ids ?? []);
  const ids = identifySamples(
    { sheet: first.sheet, choices: {}, metadata, reading },
    { header: names },
    names,
  );
  const kept = [...ids.keys()].filter((column) => ids[column] !== null);
  const samples = ids.filter((id) => id !== null);
  const repeat = firstRepeat(samples);
  if (repeat)
    badFile(
      { file: entries[kept[repeat[1]]].name },
      `It is the sample ${quoted(samples[repeat[0]])}, and so is ${entries[kept[repeat[0]]].name}. Match one of them to another sample, or leave it out.`,
      { settings: ['matches'] },
    );
  const all: Part = { ...first.part, file: label, samples: names, matrix };
  const part =
    kept.length < ids.length ? { ...all, matrix: subsetOf(all, [...all.symbols.keys()], kept).matrix } : all;
  const [type] = first.part.sampleTypes ?? [];
  return { part: { ...part, samples, sampleTypes: type ? samples.map(() => type) : undefined }, metadata };
}
