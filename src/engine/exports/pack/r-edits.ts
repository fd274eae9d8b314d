/** The user's edits as R, which lays them over the packed data itself. */
import type { Dataset } from '../../../study/dataset.ts';
import type { EditedColumn } from '../../../study/edited-column.ts';
import type { Edits, ExcludedValue } from '../../../study/edits.ts';
import type { Exclusion } from '../../../study/groups/group.ts';
import type { Understanding } from '../../../study/understand.ts';
import { METADATA_FILE, packedCells, type PackedDataset } from './packed-data.ts';
import { rCode } from './r-files.ts';
import { rFormula } from './r-formula.ts';
import { rComment, rString, rStrings, rVector } from './r-literals.ts';

const FRAME = 'engine/exports/pack/r';

/** A statement for each reason, which stands above it. */
function byReason<Edit extends ExcludedValue>(
  excluded: readonly Edit[],
  write: (alike: Edit[]) => string,
): string[] {
  return Array.from(
    Map.groupBy(excluded, ({ reason }) => reason),
    ([reason, alike]) => `${rComment(`Excluded: ${reason}`)}\n${write(alike)}`,
  );
}

/** The statements that edit the table of values called `table`. */
export function rValueEdits(table: string, { typed, excluded }: PackedDataset['edits']): string[] {
  const set = (places: readonly { row: string; column: string }[], values: string): string =>
    `${table} <- set_values(${table}, ${rStrings(places.map(({ column }) => column))}, ${rStrings(places.map(({ row }) => row))}, ${values})`;
  return [
    ...(typed.length > 0
      ? [
          `# Typed in Stars\n${set(typed, rVector(typed.map(({ text }) => (text === '' ? 'NA' : String(Number(text))))))}`,
        ]
      : []),
    ...byReason(excluded, (alike) => set(alike, 'NA')),
  ];
}

function rColumnEdits(edited: EditedColumn, { renamedLevels }: Edits): string[] {
  const { column, source, cells, typed, excluded } = edited;
  const name = rString(column.name);
  const at = (places: readonly { row: string }[]): string =>
    `cells(sheet, ${name}, ${rStrings(places.map(({ row }) => row))})`;
  const recode = (why: string, pairs: readonly (readonly [string, string])[]): string[] =>
    pairs.length === 0
      ? []
      : [
          `# ${why}\ncells(sheet, ${name}) <- recode(cells(sheet, ${name}), ${rStrings(pairs.map(([from]) => from))}, ${rStrings(pairs.map(([, to]) => to))})`,
        ];
  const isExcluded = new Set(excluded.map(({ sample }) => sample));
  const texts = column.values === source.values ? packedCells(edited) : cells;
  const readings = new Map(
    texts.flatMap((text, sample) =>
      isExcluded.has(sample) || text === column.values[sample]
        ? []
        : [[text, column.values[sample]] as const],
    ),
  );
  return [
    ...recode(
      'Renamed levels',
      renamedLevels.filter((level) => level.column === column.name).map(({ from, to }) => [from, to]),
    ),
    ...(typed.length > 0
      ? [`# Typed in Stars\n${at(typed)} <- ${rStrings(typed.map(({ text }) => text))}`]
      : []),
    ...byReason(excluded, (alike) => `${at(alike)} <- NA`),
    ...recode('Codes for a missing value, limits of detection and other spellings', [...readings]),
  ];
}

/** R that gives `edited_samples`; '' where the packed table of samples needs nothing. */
export function rEdits(
  { study, columns, derived, derivations }: Understanding,
  { edits, exclusions }: { edits: Edits; exclusions: readonly Exclusion[] },
  idsAsRead: readonly string[],
  datasets: readonly PackedDataset[],
): string {
  const given = columns.filter((column) => !derived.includes(column));
  const renamed = given.filter(({ source, column }) => source.name !== '' && source.name !== column.name);
  const added = study.samples.ids.slice(idsAsRead.length);
  const helpers = new Set<string>();
  const tables = new Map<string, string[]>();
  const tableOf = ({ dataType }: Dataset): string => {
    const index = datasets.findIndex((packed) => packed.dataType === dataType);
    const { file, roles, edits: own } = datasets[index];
    const table = datasets.length > 1 ? `values_${index + 1}` : 'values';
    tables.set(table, [
      `${table} <- read_packed(${rString(file)}, ${roles.length})`,
      ...rValueEdits(table, own),
    ]);
    return table;
  };
  const formulas = derivations.flatMap((derivation) => [
    `${rComment(`${derivation.name} = ${edits.derived.find(({ name }) => name === derivation.name)?.formula}`)}\ncells(sheet, ${rString(derivation.name)}) <- ${rFormula(derivation, (file) => helpers.add(file), tableOf)}`,
    ...derived
      .filter(({ source }) => source === derivation.column)
      .flatMap((column) => rColumnEdits(column, edits)),
  ]);
  const empty = [
    ...given.filter(({ source }) => source.name === ''),
    ...derived.filter(({ source }) => derivations.every(({ column }) => column !== source)),
  ];
  const steps = [
    ...(renamed.length > 0
      ? [
          `names(sheet) <- recode(names(sheet), ${rStrings(renamed.map(({ source }) => source.name))}, ${rStrings(renamed.map(({ column }) => column.name))})`,
        ]
      : []),
    ...(added.length > 0 ? [`sheet <- add_rows(sheet, ${rStrings(added)})`] : []),
    ...empty.map(({ column }) => `cells(sheet, ${rString(column.name)}) <- NA`),
    ...given.flatMap((column) => rColumnEdits(column, edits)),
    ...[...tables.values()].flat(),
    ...(helpers.has('control')
      ? [`excluded_samples <- ${rStrings(exclusions.map(({ sample }) => sample))}`]
      : []),
    ...formulas,
  ];
  if (steps.length === 0) return '';
  return rCode(`${FRAME}/edits.R`, {
    HELPERS: Array.from(helpers, (file) => rCode(`${FRAME}/derived/${file}.R`)).join('\n'),
    STEPS: [`sheet <- read_packed(${rString(METADATA_FILE)})`, ...steps].join('\n'),
  });
}
