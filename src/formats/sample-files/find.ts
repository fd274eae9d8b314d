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

/** The one table of a known program, or its file for each sample. None where that is unclear. */
export async function programOutputs(entries: readonly Entry[], open: Open, folder: string): Promise<Entry[]> {
  if (entries.length > MOST.opened) return [];
  const found: { entry: Entry; format: Format; holdsOneSample: boolean; isKnown: boolean }[] = [];
  for (const entry of entries)
    await unlessBad(async () => {
      const sheet = await open(entry);
      const format = formatAmongOthers(sheet);
      if (format) found.push({ entry, format, holdsOneSample: Boolean(format.sampleNamedBy?.(sheet)), isKnown: format === knownFormat(sheet) });
    });
  const kinds = [...Map.groupBy(found, ({ format }) => format).values()].filter(
    ([{ format, isKnown }, other]) => (isKnown || other) && !found.some((one) => one.format.name === format.yieldsTo),
  );
  const isSpread = (kind: typeof found): boolean => kind.length > 1 && kind.every(({ holdsOneSample }) => holdsOneSample);
  // A sample whose file is empty or cut off must be refused, and not quietly left out.
  const filesOf = (kind: typeof found): Entry[] => {
    const endings = new Set(kind.map(({ entry }) => endingOf(entry.name)).filter((ending) => !PLAIN_ENDING.test(ending)));
    const isTaken = (entry: Entry): boolean => kinds.some((other) => other.some((one) => one.entry === entry));
    return entries.filter((entry) => kind.some((one) => one.entry === entry) || (isSpread(kind) && endings.has(endingOf(entry.name)) && !isTaken(entry)));
  };
  if (kinds.length === 1) return kinds[0].length === 1 || isSpread(kinds[0]) ? filesOf(kinds[0]) : [];
  if (!kinds.some(isSpread)) return [];
  const offered = kinds.flatMap((kind) => (isSpread(kind) ? [kind] : kind.map((one) => [one])));
  const labelOf = (kind: typeof found): string =>
    kind.length > 1 ? `the ${plural(kind.length, `${kind[0].format.name} file`)}` : kind[0].entry.name;
  return askOfFile({ file: folder }, `Which are the data? It has ${listOf(offered.map(labelOf))}.`, {
    code: 'data-file',
    choices: offered.map((kind) => importChoice(`Read ${labelOf(kind)}`, { dataFiles: filesOf(kind).map(({ name }) => name) })),
  });
}

/** The format of data files that are each a sample, named after the file. */
export async function formatOfSampleFiles(data: readonly Entry[], open: Open, { choices }: Reading): Promise<Format | undefined> {
  const own = data.map(({ name }) => dataFileChoices(choices, name));
  if (data.length < 2 || own.some(({ layout, headerRow, dataType }) => layout || headerRow || dataType !== own[0].dataType))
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

export function countMatched(names: readonly string[], ids: readonly string[], chosen?: Record<string, string>): number {
  return matchSamples(namedAsIn(names, ids), ids, chosen).filter(({ id }) => id !== null).length;
}

async function samplesOf(data: readonly Entry[], open: Open, reading: Reading): Promise<string[]> {
  if (await formatOfSampleFiles(data, open, reading)) return sampleNamesOf(data.map(({ name }) => name));
  const sheet = await open(data[0]);
  const quiet = { ...reading, note() {} };
  const plan = await knownFormat(sheet)?.plan({ sheet, choices: dataFileChoices(reading.choices, sheet.name), reading: quiet });
  if (!plan) return [];
  const [idColumn] = columnsWith(plan, 'sample-id');
  if (idColumn !== undefined) return [...new Set(await readTexts(sheet, plan.records, idColumn, quiet))];
  return columnsWith(plan, 'values').map((column) => plan.sampleName?.(plan.header[column]) ?? plan.header[column]);
}

/** The tables that list a known program's samples. Its headings hide their names from a plain comparison. */
export async function tablesOfSamples(data: readonly Entry[], others: readonly Entry[], open: Open, reading: Reading): Promise<Entry[]> {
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
