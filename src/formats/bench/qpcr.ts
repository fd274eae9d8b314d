/** The results of a qPCR run, with a row for each well and target, as QuantStudio and Bio-Rad's CFX export them. */
import { listOf, plural } from '../../common/wording.ts';
import { nameKey } from '../../study/cells/spellings.ts';
import { levelsOf } from '../../study/dataset.ts';
import * as NAMES from '../../study/design-names.ts';
import { ENDOGENOUS_CONTROL } from '../../study/reference-genes.ts';
import type { Role } from '../choices.ts';
import type { Part } from '../datasets/part.ts';
import { badFile } from '../problems.ts';
import { readLongTable } from '../tables/long-table.ts';
import type { DataFile, Format, Plan } from '../tables/plan.ts';
import { readRange } from '../text/bytes.ts';
import { countFilled } from '../text/cells.ts';
import type { Sheet } from '../text/sheet.ts';
import { biogroupsIn } from './qpcr-setup.ts';

const COLUMNS = {
  well: /^well(position)?$/,
  sample: /^sample(name)?$/,
  target: /^(target|detector)(name)?$/,
  // Applied Biosystems writes the small T of Ct as a Cyrillic letter, which other encodings lose.
  ct: /^c(q|t|т|rt|ñ)?$/,
  task: /^(task|content)$/,
  dye: /^(fluor|reporter)$/,
  omit: /^omit(ted)?$/,
  group: /^(bio(logical)?(group|set))(name)?$/,
};
type Columns = Record<keyof typeof COLUMNS, number>;

const HEAD = { bytes: 1 << 15, records: 100 };
const LARGEST_EXPORT = 1e8;
const SECTION = /^\[[\w ]+\]$/;
const OF_THE_RUN = /^(amp|well|c[qtт]|baseline|threshold|call|melt|result|sampletype)/;
const DESCRIBING = [
  NAMES.CONDITION,
  NAMES.TRAIT,
  NAMES.OCCASION,
  NAMES.REPLICATE,
  NAMES.BIOLOGICAL_REPLICATE,
];

/** By a well's task, or by its sample's name where the plate was set up with every well an unknown. */
const CONTROLS = [
  { what: 'no-template controls', task: /^ntc/, name: /^(ntc|notemplate(control)?|(d*h2o|water)|blank)\d*$/ },
  {
    what: 'controls without reverse transcriptase',
    task: /^nrt/,
    name: /^(nrt|nort|minusrt)|(nort|minusrt)$/,
  },
  { what: 'standards', task: /^(std|standard)/, name: /^(std|standard)\d+$/ },
  { what: 'positive and negative controls', task: /^(pos|neg|ipc|blockedipc)/ },
];

function columnsOf(header: readonly string[]): Columns {
  const keys = header.map(nameKey);
  return Object.fromEntries(
    Object.entries(COLUMNS).map(([column, name]) => [column, keys.findIndex((key) => name.test(key))]),
  ) as Columns;
}

function isHeader(cells: readonly string[]): boolean {
  const { well, sample, target, dye, ct } = columnsOf(cells);
  return Math.min(well, sample, ct, Math.max(target, dye)) >= 0;
}

/** Below the details of the run or, in a text export with several sections, below [Results]. */
function headerRecordOf(sheet: Sheet): number | undefined {
  const { bytes, records } = sheet;
  const head = readRange(bytes, 0, Math.min(bytes.size, HEAD.bytes)).toString('latin1');
  if (bytes.size > LARGEST_EXPORT || !/\bwell\b/i.test(head)) return undefined;
  const section = /^"?\[[\w ]+\]/m.test(head) ? readRange(bytes, 0, bytes.size).indexOf('[Results]') : -1;
  const first = section < 0 ? 0 : records.starts.findIndex((start) => start > section);
  return sheet
    .range(first, first + HEAD.records)
    .find((record) => /well/i.test(sheet.text(record)) && isHeader(sheet.cells(record)));
}

/** The table ends at the next section, or at the settings of the analysis, which are a name and a value. */
function wellRecords(sheet: Sheet, headerRecord: number, { well }: Columns): number[] {
  const records: number[] = [];
  for (const record of sheet.range(headerRecord + 1)) {
    const cells = sheet.cells(record);
    if (SECTION.test(cells[0])) break;
    const isWell = /^[a-z]{0,2}\d+$/i.test(cells[well] ?? '');
    if (isWell ? countFilled(cells) > 1 : countFilled(cells) > 2 && !isHeader(cells)) records.push(record);
  }
  return records;
}

function sampleWells({ sheet, reading }: DataFile, wells: number[], columns: Columns): number[] {
  const cell = (record: number, column: keyof Columns): string => sheet.cells(record)[columns[column]] ?? '';
  const reasonOf = (record: number): string => {
    if (/^(true|yes|1|wahr|vrai)$/i.test(cell(record, 'omit'))) return 'marked as omitted';
    const [task, name] = [cell(record, 'task'), cell(record, 'sample').replace(/(^|[ _])[-−] ?RT$/, 'noRT')];
    const control = CONTROLS.find((kind) => kind.task.test(nameKey(task)) || kind.name?.test(nameKey(name)));
    if (control) return `of ${control.what}`;
    return name && cell(record, 'target') ? '' : 'with no sample name or no target';
  };
  const byReason = Map.groupBy(wells, reasonOf);
  for (const [reason, records] of byReason) {
    if (reason === '') continue;
    const leftOut = `${plural(records.length, 'well')} ${reason}`;
    const places = listOf(levelsOf(records.map((record) => cell(record, 'well'))));
    reading.note('skipped', sheet.name, `Left out ${leftOut}: ${places}.`, {
      effect: { leftOut, count: records.length },
    });
    const amplified = records.filter((record) => parseFloat(cell(record, 'ct')) > 0);
    if (CONTROLS.slice(0, 2).some(({ what }) => reason.endsWith(what)) && amplified.length > 0)
      reading.note(
        'warning',
        sheet.name,
        `Some ${reason.slice('of '.length)} amplified: ${listOf(amplified.map((record) => `${cell(record, 'target')} at cycle ${parseInt(cell(record, 'ct'))}`))}. Samples near that cycle may be contamination or primer dimers.`,
      );
  }
  return (
    byReason.get('') ??
    badFile(
      { file: sheet.name },
      'No well is an unknown with a sample name and a target. Name them in the plate’s setup, and export the results again.',
    )
  );
}

/** A column that the user added, among the many that the instrument computes. */
function describesSamples(name: string): boolean {
  if (OF_THE_RUN.test(nameKey(name))) return false;
  return NAMES.namesIndividuals(name) || DESCRIBING.some((words) => words.test(NAMES.wordsOf(name)));
}

/** Marks the targets that the settings of the analysis, above or below the wells, name as references. */
function withEndogenousControls(part: Part, sheet: Sheet): Part {
  const setting = /^[\s"*#]*endogenous controls?\b/i;
  const named = [...sheet.range(0, HEAD.records), ...sheet.range(Math.max(0, sheet.count - HEAD.records))]
    .filter((record) => setting.test(sheet.text(record)))
    .flatMap((record) =>
      sheet
        .cells(record)
        .join()
        .replace(setting, '')
        .split(/[,;=:]/),
    )
    .map((name) => name.trim());
  const values = part.symbols.map((symbol) => (named.includes(symbol) ? 'yes' : ''));
  return values.includes('yes')
    ? { ...part, annotations: [...part.annotations, { name: ENDOGENOUS_CONTROL, values }] }
    : part;
}

/** With the groups of a text export's own setup. */
async function readWells(file: DataFile, plan: Plan): Promise<Part> {
  const { sheet } = file;
  const part = withEndogenousControls(await readLongTable(file, plan), sheet);
  const setup = biogroupsIn(sheet);
  if (!setup || part.attributes.some(({ name }) => name === 'Group')) return part;
  const rows = setup.records.map((record) => sheet.cells(record));
  const groups = new Map(rows.map((cells) => [cells[setup.sampleColumn], cells[setup.groupColumn]]));
  const values = part.samples.map((sample) => groups.get(sample) ?? '');
  return { ...part, attributes: [{ file: sheet.name, name: 'Group', values }, ...part.attributes] };
}

export const qpcrResults: Format = {
  name: 'qPCR results',
  isOneRun: true,
  recognises: (sheet) => headerRecordOf(sheet) !== undefined,
  plan(file) {
    const { sheet } = file;
    const headerRecord = headerRecordOf(sheet) ?? 0;
    const header = [...sheet.cells(headerRecord)];
    const columns = columnsOf(header);
    const wells = wellRecords(sheet, headerRecord, columns);
    const isFilled = (column: number): boolean => wells.some((record) => sheet.cells(record)[column]);
    // A dye cannot stand for the target: most assays share one, so different genes would be averaged.
    if (wells.length > 0 && !isFilled(columns.target))
      badFile(
        sheet.place(headerRecord),
        'No well names its target, so the genes cannot be told apart. Fill in the column Target, or name the targets in the plate’s setup and export the results again.',
      );
    // The heading of the well's place is "Well Position" where "Well" is a running number.
    columns.well = header.findLastIndex((name) => COLUMNS.well.test(nameKey(name)));
    if (columns.group >= 0 && !header.some((name) => nameKey(name) === 'group'))
      header[columns.group] = 'Group';
    const roles = new Map<number, Role>([
      [columns.sample, 'sample-id'],
      [columns.target, 'symbol'],
      [columns.ct, 'values'],
    ]);
    return {
      layout: 'long',
      headerRecord,
      header,
      roles: header.map(
        (name, column) =>
          roles.get(column) ?? (describesSamples(name) && isFilled(column) ? 'attribute' : 'skip'),
      ),
      records: sampleWells(file, wells, columns),
      read: readWells,
      zerosAreMissing: true,
      scale: { scale: 'ct', reason: 'a qPCR instrument’s results are cycles' },
    };
  },
};
