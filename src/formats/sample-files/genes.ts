/** Adds up the transcripts of each gene, by a table that names the gene of each. */
import { plural, quoted, quotedList } from '../../common/wording.ts';
import { isNumber } from '../../study/cells/numbers.ts';
import { nameKey } from '../../study/cells/spellings.ts';
import { subsetOf, summedRows, type Part } from '../datasets/part.ts';
import type { Entry, Folder } from '../folder.ts';
import { readTexts } from '../numbers/read-columns.ts';
import { badFile, importChoice, unlessBad } from '../problems.ts';
import type { Reading } from '../reading.ts';
import { openEntry, readEntry } from '../source-files.ts';
import { numbered } from '../tables/numbering.ts';
import type { Sheet } from '../text/sheet.ts';

const MAP_NAME =
  /(tx|t|trans(cripts?)?)[-_. ]?(2|to)[-_. ]?g(enes?)?(?![a-z])|gene[-_. ]?(2tx|trans[-_. ]?map)/i;
const MOST = { tried: 8, columns: 8 };
/** Logarithms, which must not be added up, stay below this. */
const HIGHEST_LOG2 = 40;

/** GENCODE's names go on after a bar, and a map need not have Ensembl's versions. "AT1G01010.1" keeps its number. */
const bare = (id: string): string =>
  id.replace(/\|.*/, '').replace(/^(ENS[A-Z]*T\d+|[NX][MR]_\d+)\.\d+/, '$1');

/** The columns of transcripts and of genes, if the sheet is a map of these transcripts. */
function columnsOfMap(sheet: Sheet, transcripts: ReadonlySet<string>): [number, number] | undefined {
  const rows = sheet.sample(sheet.range(1));
  const columns = [...(rows[0] ?? []).keys()].slice(0, MOST.columns);
  const known = columns.map(
    (column) => rows.filter((cells) => transcripts.has(bare(cells[column] ?? ''))).length,
  );
  const transcript = known.indexOf(Math.max(...known));
  if (!known[transcript]) return undefined;
  const header = sheet.cells(0).map(nameKey);
  const keyOf = (column: number): string => header[column + header.length - columns.length] ?? '';
  const others = columns.filter(
    (column) => column !== transcript && !/^(tx|transcript|target)|transcriptstable/.test(keyOf(column)),
  );
  const gene =
    others.find((column) => /gene(stable)?(id)?$/.test(keyOf(column))) ??
    others.find((column) => rows.some((cells) => cells[column] && !isNumber(cells[column])));
  return gene === undefined ? undefined : [transcript, gene];
}

/** The gene of each symbol, or '' where the map has none. Undefined where it lacks most of them. */
async function genesBy(
  sheet: Sheet,
  symbols: readonly string[],
  reading: Reading,
): Promise<string[] | undefined> {
  const ids = symbols.map(bare);
  const columns = columnsOfMap(sheet, new Set(ids));
  if (!columns) return undefined;
  // A header maps a word to a word, and does no harm.
  const records = sheet.range(Number(sheet.cells(0).length < sheet.cells(1).length));
  const transcripts = await readTexts(sheet, records, columns[0], reading);
  const genes = await readTexts(sheet, records, columns[1], reading);
  const geneOf = new Map(transcripts.map((id, row) => [bare(id), genes[row] === 'NA' ? '' : genes[row]]));
  const found = ids.map((id) => geneOf.get(id) ?? '');
  // A table of genes matches the map's other column, where each id comes many times.
  const isReversed = geneOf.size < new Set(genes).size;
  return !isReversed && found.filter(Boolean).length > found.length / 2 ? found : undefined;
}

function summed(part: Part, genes: readonly string[], map: string, reading: Reading): Part {
  const rows = [...genes.keys()].filter((row) => genes[row] !== '');
  const count = genes.length - rows.length;
  if (count > 0) {
    const leftOut = `${plural(count, 'transcript')} that ${map} does not list`;
    const examples = quotedList(
      part.symbols.filter((_, row) => genes[row] === ''),
      3,
    );
    reading.note('warning', part.file, `Left out ${leftOut}: ${examples}.`, { effect: { leftOut, count } });
  }
  const names = rows.map((row) => genes[row]);
  const byGene = numbered(names);
  const sums = summedRows(
    { ...(count > 0 ? subsetOf(part, rows) : part), symbols: names, annotations: [] },
    byGene,
  );
  reading.note(
    'coerced',
    part.file,
    `Added up ${plural(rows.length, 'transcript')} to ${plural(sums.symbols.length, 'gene')}, by ${map}.`,
    {
      effect: { clause: `transcripts were summed to genes by ${map}, with no correction for their lengths` },
      choices: [importChoice('Keep the transcripts', { transcriptMap: '' })],
    },
  );
  return { ...sums, attributes: part.attributes, sampleTypes: part.sampleTypes };
}

/** The tables that may be a map: the one that was chosen, else those named so, and for a known program any. */
function mapsFor(part: Part, folder: Folder, reading: Reading): Entry[] {
  const { transcriptMap } = reading.choices;
  if (transcriptMap !== undefined) return folder.tables.filter(({ name }) => name === transcriptMap);
  const { dataFiles, metadataFile } = reading.survey;
  const spare = folder.tables.filter(
    ({ name }) => name !== metadataFile && !dataFiles.includes(name) && !name.includes('/'),
  );
  const named = spare.filter(({ name }) => MAP_NAME.test(name));
  return named.length > 0 || !part.holdsTranscripts || folder.picked ? named : spare.slice(0, MOST.tried);
}

export async function summedToGenes(part: Part, folder: Folder, reading: Reading): Promise<Part> {
  const { transcriptMap } = reading.choices;
  if (transcriptMap === '' || part.entries || part.symbolTypes) return part;
  const maps = mapsFor(part, folder, reading);
  const quiet = { ...reading, note() {} };
  const canAdd =
    maps.length > 0 && (part.holdsTranscripts || part.matrix.values.some((value) => value > HIGHEST_LOG2));
  for (const entry of canAdd ? maps : []) {
    const genes = await unlessBad(async () =>
      genesBy(await openEntry(entry, 'metadata', quiet), part.symbols, quiet),
    );
    if (!genes) continue;
    if (!reading.files.some(({ name }) => name === entry.name))
      await readEntry(entry, 'metadata', quiet, async (sheet) => ({
        layout: `${sheet.description}; the gene of each transcript`,
      }));
    return summed(part, genes, entry.name, reading);
  }
  const example = quoted(part.symbols[0]);
  if (transcriptMap)
    badFile(
      { file: transcriptMap },
      `It must be a table in the data’s folder, with a column of transcripts such as ${example} and a column of their genes; and the values must not be logarithms.`,
    );
  const misfit = maps.find(({ name }) => MAP_NAME.test(name));
  if (part.holdsTranscripts)
    reading.note(
      'warning',
      part.file,
      misfit
        ? `The rows stay transcripts, since ${misfit.name} lacks most of them. Use the map of the reference that has ${example}.`
        : 'The rows are transcripts. To analyse genes, add a table named tx2gene.csv to the folder, with a column of transcripts and a column of their genes.',
    );
  return part;
}
