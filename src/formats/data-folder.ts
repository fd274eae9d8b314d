import type { Compute } from '../common/compute.ts';
import type { Samples, Study } from '../study/dataset.ts';
import { cancelled, refuse, StarsError } from '../common/errors.ts';
import { plural, quoted } from '../common/wording.ts';
import { readBench, withoutRunDetails } from './bench/find.ts';
import { withCellsNoticed } from './cells/notice.ts';
import { readCells, type ReadStudy } from './cells/read-cells.ts';
import type { ImportChoices } from './choices.ts';
import { assembleDatasets } from './datasets/assemble.ts';
import type { Part } from './datasets/part.ts';
import { listFolder, type Entry, type Folder } from './folder.ts';
import { oneSheetHeader, readOneSheet } from './one-sheet/read.ts';
import { takeCodebook } from './one-sheet/redcap-dictionary.ts';
import { noteUnread, pickFiles, type Picked } from './pick-files.ts';
import { dataFileChoices, type Reading } from './reading.ts';
import { READER_VERSION, type Receipt } from './receipt.ts';
import { formatOfSampleFiles, type Open } from './sample-files/find.ts';
import { summedToGenes } from './sample-files/genes.ts';
import { joinSampleFiles } from './sample-files/join.ts';
import { assembleSamples } from './samples/assemble.ts';
import { readMetadata, SAMPLE_ID, type Metadata } from './samples/metadata.ts';
import { openEntry, readEntry } from './source-files.ts';
import { isCls, readCls } from './sources/cls.ts';
import { withoutCounters } from './sources/counters.ts';
import { knownFormat } from './sources/index.ts';
import type { Survey } from './survey.ts';
import { readTable } from './tables/read-table.ts';
import { sheetOfText, type Sheet } from './text/sheet.ts';

export interface ReadOptions {
  choices?: ImportChoices;
  signal?: AbortSignal;
  onProgress?: (label: string, fraction: number) => void;
}

export interface Imported {
  study: Study;
  receipt: Receipt;
  survey: Survey;
}

const TYPED_METADATA = 'The typed metadata';

/** One for each column that could hold the ids; none where there is no table of samples. */
async function metadataOf({ metadata: entry }: Picked, reading: Reading): Promise<Metadata[]> {
  const source = reading.choices.metadata;
  // Until something is typed, the data alone are read, which shows the names to be described.
  if (source?.from === 'text' && source.text.trim() !== '')
    return readMetadata(await sheetOfText(TYPED_METADATA, source.text, reading), reading);
  if (!entry || isCls(entry)) return [];
  const { candidates } = await readEntry(entry, 'metadata', reading, async (sheet) => {
    const read = readMetadata(sheet, reading);
    const [{ ids, columns }] = read;
    return {
      candidates: read,
      layout: `${sheet.description}; ${plural(ids.length, 'sample')} with ${plural(columns.length, 'attribute')}`,
    };
  });
  return candidates;
}

/** Reads a data file with the first of the candidates whose ids it has. */
function readData(
  entry: Entry,
  candidates: readonly Metadata[],
  reading: Reading,
): Promise<{ part: Part; metadata?: Metadata }> {
  const { survey, entries } = reading;
  return readEntry(entry, 'data', reading, async (sheet) => {
    const choices = dataFileChoices(reading.choices, entry.name);
    const before = { tables: survey.tables.length, matches: survey.matches.length, entries: entries.length };
    const attempt = async (
      metadata?: Metadata,
    ): Promise<{ part: Part; layout: string; metadata?: Metadata }> => {
      survey.tables.length = before.tables;
      survey.matches.length = before.matches;
      entries.length = before.entries;
      survey.sampleColumn = metadata?.idColumn;
      survey.sampleIds = metadata?.ids ?? [];
      return { metadata, ...(await readTable({ sheet, choices, metadata, reading })) };
    };
    for (const metadata of candidates.length > 1 ? candidates : []) {
      try {
        return await attempt(metadata);
      } catch (error) {
        if (!(error instanceof StarsError && error.details?.unmatched)) throw error;
      }
    }
    // Where none fits, the refusal is about the likeliest.
    return attempt(candidates[0]);
  });
}

async function addClasses(entry: Entry, parts: readonly Part[], reading: Reading): Promise<void> {
  if (parts.length > 1)
    refuse(`${entry.name} lists the samples of one data file in order. Pick only that data file.`);
  await readEntry(entry, 'metadata', reading, async (sheet) => {
    const kept = reading.survey.matches.map(({ id }) => id !== null);
    const classes = readCls(sheet, parts[0].file, kept.length);
    parts[0].attributes.unshift(
      ...classes.map((column) => ({ ...column, values: column.values.filter((_, index) => kept[index]) })),
    );
    return { layout: `CLS; ${plural(kept.length, 'sample')}, in the order of ${parts[0].file}` };
  });
}

function checkChoices({ choices, survey }: Reading, study: Study): void {
  for (const [name, id] of Object.entries(choices.matches ?? {})) {
    if (id !== '' && !study.samples.ids.includes(id) && survey.matches.some((match) => match.name === name))
      refuse(
        `${quoted(name)} was matched to ${quoted(id)}, which is no sample of the metadata. Match it to one that is.`,
      );
  }
}

async function readParts(
  folder: Folder,
  picked: Picked,
  open: Open,
  reading: Reading,
): Promise<{ samples: Samples; parts: Part[] }> {
  let candidates = await metadataOf(picked, reading);
  const parts: Part[] = [];
  const ofSamples = await formatOfSampleFiles(picked.data, open, reading);
  for (const entry of ofSamples ? picked.data.slice(0, 1) : picked.data) {
    const { part, metadata } = ofSamples
      ? await joinSampleFiles(picked.data, ofSamples, candidates, reading)
      : await readData(entry, candidates, reading);
    if (metadata) candidates = [metadata];
    parts.push(await summedToGenes(withoutCounters(part, reading), folder, reading));
  }
  if (picked.metadata && isCls(picked.metadata)) await addClasses(picked.metadata, parts, reading);
  if (parts.every(({ attributes }) => attributes.length === 0)) picked.askForMetadata?.();
  const metadata = candidates.at(0);
  if (metadata && metadata.idColumn !== SAMPLE_ID)
    reading.note('matched', metadata.file, `The column ${quoted(metadata.idColumn)} is ${SAMPLE_ID}.`);

  return { samples: assembleSamples(metadata, parts, reading), parts };
}

async function readFromTables(listed: Folder, reading: Reading): Promise<ReadStudy> {
  const { survey, choices } = reading;
  survey.available = listed.tables.map(({ name }) => name);
  // Files are opened here only to be told apart, which is no business of the receipt.
  let last: { entry: Entry; sheet: Promise<Sheet> } | undefined;
  const glance: Open = (entry) => openEntry(entry, 'data', { ...reading, note() {} });
  const peek: Open = (entry) => {
    if (last?.entry !== entry) last = { entry, sheet: glance(entry) };
    return last.sheet;
  };
  const folder = await takeCodebook(listed, peek, reading);
  const picked = await pickFiles(folder, peek, reading);
  survey.metadataFile = picked.metadata?.name;

  const isAlone = picked.data.length === 1 && !picked.metadata;
  if (choices.oneSheet && !isAlone)
    refuse('A clinical or survey sheet is one table. Pick only that file.', ['dataFiles']);
  const mayBeSheet = isAlone && (choices.oneSheet === true || !knownFormat(await peek(picked.data[0])));
  const header = mayBeSheet ? oneSheetHeader(await peek(picked.data[0]), reading) : undefined;
  last = undefined;
  if (header) {
    noteUnread(folder, picked, reading);
    const { samples } = await readEntry(picked.data[0], 'data', reading, async (sheet) =>
      readOneSheet(sheet, header, reading),
    );
    return { study: { samples, datasets: [] }, summaries: [] };
  }
  const { samples, parts } = await readParts(folder, picked, glance, reading);
  noteUnread(folder, picked, reading);
  const { datasets, summaries } = await assembleDatasets(parts, samples.ids, reading);
  const study = { samples, datasets };
  checkChoices(reading, study);
  return { study: withCellsNoticed(study, reading), summaries };
}

async function readStudy(source: string, reading: Reading): Promise<Omit<Imported, 'survey'>> {
  const { choices, files, entries } = reading;
  const folder = await withoutRunDetails(await listFolder(source), reading);
  const cells = choices.dataFiles ? undefined : await readCells(folder, reading);
  const { study, summaries } =
    cells ?? (await readBench(folder, reading)) ?? (await readFromTables(folder, reading));
  return {
    study,
    receipt: {
      files,
      datasets: summaries,
      entries,
      readerVersion: READER_VERSION,
      ...(Object.keys(choices).length > 0 ? { choices } : {}),
    },
  };
}

/** Reads a data folder, or one file. It never writes, and a refusal's `details.survey` says how far it came. */
export async function readDataFolder(
  source: string,
  compute: Compute,
  { choices = {}, signal, onProgress }: ReadOptions = {},
): Promise<Imported> {
  const survey: Survey = {
    choices,
    available: [],
    dataFiles: [],
    metadataColumns: [],
    sampleIds: [],
    attributes: [],
    tables: [],
    matches: [],
  };
  const reading: Reading = {
    choices,
    compute,
    survey,
    files: [],
    entries: [],
    lastUnpacked: new Map(),
    progress(label, fraction) {
      if (signal?.aborted) throw cancelled();
      onProgress?.(label, fraction);
    },
    note: (kind, file, text, more) =>
      void reading.entries.push({ kind, ...(file !== undefined && { file }), text, ...more }),
  };
  try {
    const read = await readStudy(source, reading);
    reading.progress('Checking the values', 1);
    return { ...read, survey };
  } catch (error) {
    if (!(error instanceof StarsError) || error.code === 'cancelled') throw error;
    throw new StarsError(error.code, error.message, { ...error.details, survey });
  }
}
