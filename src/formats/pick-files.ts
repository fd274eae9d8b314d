import { StarsError } from '../common/errors.ts';
import { listOf, quoted, quotedList } from '../common/wording.ts';
import type { Choice } from '../study/questions.ts';
import type { Entry, Folder } from './folder.ts';
import { oneSheetHeader } from './one-sheet/read.ts';
import { badFile, askOfFile, importChoice, METADATA_FROM_NAMES } from './problems.ts';
import type { Reading } from './reading.ts';
import { isCls } from './sources/cls.ts';
import { knownFormat } from './sources/index.ts';
import type { Sheet } from './text/sheet.ts';

export interface Picked {
  data: Entry[];
  metadata?: Entry;
  /** The metadata file was found by its standard name. */
  isStandard: boolean;
}

type Open = (entry: Entry) => Promise<Sheet>;

const METADATA = /^\s*meta[-_ ]?data/i;
const DATA = /^\s*data/i;
const DESIGN =
  /target|design|sample[-_ ]?(sheet|info|table|annot)|^samples\.|pheno|coldata|meta[-_ ]?data|\.cls(\.gz)?$/i;
const PROSE = /^(read ?me|licen[cs]e|manifest|notes?|about|cover|info|instructions|legend)\b/i;
const MOST_OPENED = 2000;

const namesOf = (entries: readonly Entry[]): string => listOf(entries.map(({ name }) => name));

/** The import assistant lists the rest. */
const MOST_OFFERED = 6;

function metadataChoices(entries: readonly Entry[]): Choice[] {
  return entries
    .slice(0, MOST_OFFERED)
    .map(({ name }) => importChoice(`The metadata is in ${name}`, { metadata: { from: 'file', name } }));
}

/** Sheets that are called Data and Metadata speak for themselves. Otherwise a workbook's name speaks for its first table. */
function titleOf(entry: Entry, all: readonly Entry[]): string {
  if (entry.worksheet === undefined) return entry.file;
  const sheets = all.filter(({ file }) => file === entry.file);
  const has = (name: RegExp): boolean => sheets.some(({ worksheet = '' }) => name.test(worksheet));
  const first = sheets.find(({ worksheet = '' }) => !PROSE.test(worksheet)) ?? sheets[0];
  const inherited = entry === first ? entry.file : '';
  if (METADATA.test(entry.file) && !has(METADATA)) return inherited;
  return has(DATA) || has(METADATA) || !DATA.test(entry.file) ? entry.worksheet : inherited;
}

function entryNamed({ path, tables }: Folder, name: string): Entry {
  return (
    tables.find((entry) => entry.name === name) ??
    tables.find((entry) => entry.file === name) ??
    badFile(
      { file: path },
      `It has no table ${quoted(name)}. Choose from ${namesOf(tables) || 'a folder that has one'}.`,
    )
  );
}

async function inKnownFormats(entries: readonly Entry[], open: Open): Promise<Entry[]> {
  const found: Entry[][] = [];
  const formats: string[] = [];
  for (const entry of entries.slice(0, MOST_OPENED)) {
    const format = await open(entry)
      .then(knownFormat)
      .catch((error: unknown) => {
        if (error instanceof StarsError && error.code === 'bad-file') return undefined;
        throw error;
      });
    if (!format) continue;
    if (!formats.includes(format.name)) formats.push(format.name);
    (found[formats.indexOf(format.name)] ??= []).push(entry);
  }
  // Only HTSeq spreads one study over many files.
  return found.length === 1 &&
    (found[0].length === 1 || formats[0] === 'HTSeq') &&
    entries.length <= MOST_OPENED
    ? found[0]
    : [];
}

async function pickData(
  folder: Folder,
  titled: (name: RegExp) => Entry[],
  others: Entry[],
  open: Open,
): Promise<Entry[]> {
  const standard = titled(DATA).filter((entry) => others.includes(entry));
  if (standard.length > 0) return standard;
  const candidates = others.filter(
    (entry) =>
      !PROSE.test(entry.worksheet ?? entry.name) && (folder.picked || !titled(DESIGN).includes(entry)),
  );
  if (candidates.length > 0 && folder.picked) return candidates.slice(0, 1);
  if (candidates.length === 1 && titled(METADATA).length === 0) return candidates;
  const known = await inKnownFormats(candidates, open);
  if (known.length > 0) return known;
  const seen =
    candidates.length > 0
      ? `Rename the right one of ${namesOf(candidates)}, or pick it.`
      : 'Add one, as CSV, TSV or .xlsx.';
  const message = `There is no data file, whose name starts with “Data”. ${seen}`;
  if (candidates.length === 0) badFile({ file: folder.path }, message);
  return askOfFile({ file: folder.path }, message, {
    code: 'data-file',
    choices: candidates
      .slice(0, MOST_OFFERED)
      .map(({ name }) => importChoice(`The data is in ${name}`, { dataFiles: [name] })),
  });
}

/** One Metadata* file and the Data* files, else the files that the user chose or that explain themselves. */
export async function pickFiles(folder: Folder, open: Open, reading: Reading): Promise<Picked> {
  const { dataFiles, metadata: source } = reading.choices;
  const inReach = folder.tables.filter(({ file }) => file === (folder.picked ?? file));
  const titled = (name: RegExp, among = inReach): Entry[] =>
    among.filter((entry) => name.test(titleOf(entry, folder.tables)));

  const chosen = source?.from === 'file' ? entryNamed(folder, source.name) : undefined;
  const others = inReach.filter((entry) => entry !== chosen && !titled(METADATA, [entry]).length);
  const data = dataFiles
    ? [...new Set(dataFiles.map((name) => entryNamed(folder, name)))]
    : await pickData(folder, titled, others, open);
  reading.survey.dataFiles = data.map(({ name }) => name);
  if (source || reading.choices.oneSheet) return { data, metadata: chosen, isStandard: false };

  const stem = (name: string): string => name.replace(/\.(gct|cls)(\.gz)?$/i, '');
  const classes = folder.tables.find(
    (entry) => isCls(entry) && data.length === 1 && stem(entry.file) === stem(data[0].file),
  );
  const rest = folder.tables.filter((entry) => !data.includes(entry));
  const standard = titled(METADATA, titled(METADATA).length > 0 ? inReach : rest).filter((entry) =>
    rest.includes(entry),
  );
  if (standard.length > 1)
    askOfFile(
      { file: folder.path },
      `There is more than one metadata file: ${namesOf(standard)}. Keep exactly one in the folder, or pick it.`,
      { code: 'metadata-file', choices: metadataChoices(standard) },
    );
  if (standard.length === 1) return { data, metadata: standard[0], isStandard: true };
  if (classes) return { data, metadata: classes, isStandard: false };
  if (knownFormat(await open(data[0]))?.describesSamples) return { data, isStandard: false };

  const designs = titled(DESIGN, rest).filter((entry) => !isCls(entry));
  const isSheet = data.length === 1 && rest.length === 0 && oneSheetHeader(await open(data[0]), reading);
  if (designs.length > 1 || (!folder.picked && !dataFiles && titled(DATA).length > 0 && !isSheet)) {
    const remedy =
      rest.length > 0
        ? `Rename the right one of ${namesOf(rest)}, pick it,`
        : 'Add one with the columns Sample_ID and Subject_title,';
    askOfFile(
      { file: folder.path },
      `There is no metadata file, whose name starts with “Metadata”. ${remedy} or make the metadata from the sample names.`,
      { code: 'metadata-file', choices: [...metadataChoices(rest), METADATA_FROM_NAMES] },
    );
  }
  return { data, metadata: designs[0], isStandard: false };
}

export function noteUnread(folder: Folder, { data, metadata }: Picked, reading: Reading): void {
  const unread = folder.tables.filter(
    (entry) => entry !== metadata && !data.includes(entry) && entry.file === (folder.picked ?? entry.file),
  );
  if (unread.length > 0) reading.note('skipped', undefined, `Not read: ${namesOf(unread)}.`);
  const unreadable = folder.picked
    ? []
    : folder.otherFiles.filter((file) => DATA.test(file) && !file.includes('.starsdata'));
  if (unreadable.length > 0)
    reading.note(
      'warning',
      undefined,
      `Not read, since only CSV, TSV, text and .xlsx tables are: ${quotedList(unreadable)}.`,
    );
}
