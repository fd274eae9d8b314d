/** Which of a folder's tables a known program wrote, and which describes their samples. */
import { listOf, plural } from '../../common/wording.ts';
import type { Entry } from '../folder.ts';
import { readTexts } from '../numbers/read-columns.ts';
import { askOfFile, importChoice, unlessBad } from '../problems.ts';
import { dataFileChoices, type Reading } from '../reading.ts';
import { matchSamples } from '../samples/match.ts';
import { formatAmongOthers, knownFormat } from '../sources/index.ts';
import { columnsWith, type Format } from '../tables/plan.ts';
import type { Sheet } from '../text/sheet.ts';
import { endingOf, sampleNameOf, sampleNamesOf } from './names.ts';

export type Open = (entry: Entry) => Promise<Sheet>;

const MOST = { opened: 5000, sampleTables: 16, samples: 5000, idColumns: 12 };
const PLAIN_ENDING = /^(\.(txt|tsv|tab|csv|xlsx))?$/i;

/** The files of one format. */
interface Kind {
  format: Format;
  entries: Entry[];
  /** By a program's own marks, and not only by its shape. */
  isKnown: boolean;
  eachIsOneSample: boolean;
  rowCounts: Set<number>;
}

const isSpread = ({ entries, eachIsOneSample }: Kind): boolean => entries.length > 1 && eachIsOneSample;

async function kindsAmong(entries: readonly Entry[], open: Open): Promise<Kind[]> {
  const kinds = new Map<Format, Kind>();
  const unreadable = new Set(entries);
  for (const entry of entries)
    await unlessBad(async () => {
      const sheet = await open(entry);
      const format = formatAmongOthers(sheet);
      unreadable.delete(entry);
      if (!format) return;
      const kind = kinds.get(format) ?? {
        format,
        entries: [],
        isKnown: format === knownFormat(sheet),
        eachIsOneSample: true,
        rowCounts: new Set(),
      };
      kinds.set(format, kind);
      kind.entries.push(entry);
      kind.eachIsOneSample &&= format.sampleNamedBy?.(sheet) !== undefined;
      kind.rowCounts.add(sheet.count);
    });
  const all = [...kinds.values()];
  const known = all.filter(({ isKnown }) => isKnown);
  const shaped = all.find(({ isKnown }) => !isKnown);
  const wanted = known.filter(({ format }) => !known.some((other) => other.format.name === format.yieldsTo));
  // Two lists of genes beside a table of counts are no samples.
  if (
    known.length === 0 &&
    shaped &&
    shaped.entries.length > Math.max(shaped.rowCounts.size, entries.length / 2)
  )
    wanted.push(shaped);
  // A sample whose file is empty or cut off must be refused, and not quietly left out.
  const taken = new Set(known.flatMap((kind) => kind.entries));
  const doubtful = new Set([...unreadable, ...(shaped?.entries ?? [])]);
  return wanted.map((kind) => {
    if (!isSpread(kind)) return kind;
    const endings = new Set(kind.entries.map(({ name }) => endingOf(name)));
    const isLike = (entry: Entry): boolean =>
      !taken.has(entry) &&
      endings.has(endingOf(entry.name)) &&
      (doubtful.has(entry) || !PLAIN_ENDING.test(endingOf(entry.name)));
    return { ...kind, entries: entries.filter((entry) => kind.entries.includes(entry) || isLike(entry)) };
  });
}

/** The one table of a known program, or its file for each sample. None where that is unclear. */
export async function programOutputs(
  entries: readonly Entry[],
  open: Open,
  folder: string,
): Promise<Entry[]> {
  const kinds = entries.length > MOST.opened ? [] : await kindsAmong(entries, open);
  const offered = kinds.flatMap((kind) =>
    isSpread(kind)
      ? { label: `the ${plural(kind.entries.length, `${kind.format.name} file`)}`, data: kind.entries }
      : kind.entries.map((entry) => ({ label: entry.name, data: [entry] })),
  );
  if (offered.length === 1) return offered[0].data;
  const runs = kinds.find(({ format, entries: { length } }) => format.isOneRun && length > 1)?.entries;
  if (runs) offered.unshift({ label: `the ${plural(runs.length, 'run')} as one study`, data: runs });
  else if (!kinds.some(isSpread)) return [];
  const labels = offered.slice(runs ? 1 : 0).map(({ label }) => label);
  return askOfFile({ file: folder }, `Which are the data? It has ${listOf(labels)}.`, {
    code: 'data-file',
    choices: offered.map(({ label, data }) =>
      importChoice(`Read ${label}`, { dataFiles: data.map(({ name }) => name) }),
    ),
  });
}

/** The format of data files that are each a sample, named after the file. */
export async function formatOfSampleFiles(
  data: readonly Entry[],
  open: Open,
  { choices }: Reading,
): Promise<Format | undefined> {
  const own = data.map(({ name }) => dataFileChoices(choices, name));
  if (
    data.length < 2 ||
    own.some(({ layout, headerRow, dataType }) => layout || headerRow || dataType !== own[0].dataType)
  )
    return undefined;
  const sheet = await open(data[0]);
  const format = formatAmongOthers(sheet);
  return format?.sampleNamedBy?.(sheet) === 'file' ? format : undefined;
}

/** The names as these ids have them, since a table of samples may list the files themselves. */
export function namedAsIn(names: readonly string[], ids: readonly string[]): string[] {
  const [known, byName] = [new Set(ids), Map.groupBy(ids, sampleNameOf)];
  return names.map((name) => {
    const [id, rival] = byName.get(name) ?? [];
    return known.has(name) || rival ? name : (id ?? name);
  });
}

export function countMatched(
  names: readonly string[],
  ids: readonly string[],
  chosen?: Record<string, string>,
): number {
  return matchSamples(namedAsIn(names, ids), ids, chosen).filter(({ id }) => id !== null).length;
}

async function samplesOf(data: readonly Entry[], open: Open, reading: Reading): Promise<string[]> {
  if (await formatOfSampleFiles(data, open, reading)) return sampleNamesOf(data.map(({ name }) => name));
  const sheet = await open(data[0]);
  const quiet = { ...reading, note() {} };
  const plan = await knownFormat(sheet)?.plan({
    sheet,
    choices: dataFileChoices(reading.choices, sheet.name),
    reading: quiet,
  });
  if (!plan) return [];
  const [idColumn] = columnsWith(plan, 'sample-id');
  if (idColumn !== undefined) return [...new Set(await readTexts(sheet, plan.records, idColumn, quiet))];
  return columnsWith(plan, 'values').map(
    (column) => plan.sampleName?.(plan.header[column]) ?? plan.header[column],
  );
}

/** The tables that list a known program's samples. Its headings hide their names from a plain comparison. */
export async function tablesOfSamples(
  data: readonly Entry[],
  others: readonly Entry[],
  open: Open,
  reading: Reading,
): Promise<Entry[]> {
  // Programs list their samples in their statistics too, which are no design.
  const tables = others.filter(({ name }) => !/stats|summary|multiqc|matrix|^combined_|\//i.test(name));
  if (tables.length === 0 || tables.length > MOST.sampleTables) return [];
  const names = (await unlessBad(() => samplesOf(data, open, reading))) ?? [];
  const listing: Entry[] = [];
  for (const entry of names.length > 1 ? tables : [])
    await unlessBad(async () => {
      const sheet = await open(entry);
      if (sheet.count > MOST.samples || knownFormat(sheet)) return;
      const rows = sheet.range(0).map((record) => sheet.cells(record));
      const lists = [...Array(MOST.idColumns).keys()].some((column) => {
        const ids = [...new Set(rows.map((cells) => cells[column]).filter(Boolean))];
        return countMatched(names, ids) > Math.max(1, names.length / 2);
      });
      if (lists) listing.push(entry);
    });
  return listing;
}
