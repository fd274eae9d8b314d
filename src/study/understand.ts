/** The values as read + the user's edits → the study that every analysis sees. */
import { quoted } from '../common/wording.ts';
import { createMatrix, type Attribute, type Dataset, type Samples, type Study } from './dataset.ts';
import { deriveColumns, type Derivation } from './derived/derive.ts';
import { editedColumn, numbersOf, type ColumnEdits, type EditedColumn } from './edited-column.ts';
import { editedMatrix, type EditedMatrix } from './edited-matrix.ts';
import type { Edits } from './edits.ts';
import { misfitOf, type Misfit } from './fitting-edits.ts';
import type { Exclusion } from './groups/group.ts';
import { oncePer, placesIn, serialOf, weakMemory } from './remembered.ts';

/** The study, and how each part of it came from what was read. */
export interface Understanding {
  study: Study;
  /** One for each column of the study. */
  columns: EditedColumn[];
  /** One for each matrix that was read. */
  matrices: EditedMatrix[];
  /** The last of `columns`. */
  derived: EditedColumn[];
  /** Each after those that it uses. */
  derivations: Derivation[];
  /** The edits that do not fit this data, and were left out. */
  misfits: Misfit[];
}

// Prepared values are kept by matrix, and the view is made after every change, so what an edit leaves alone stays the same object.
const rememberedIds = weakMemory<string[]>();
const rememberedColumn = weakMemory<EditedColumn>();
const rememberedMatrix = weakMemory<EditedMatrix>();
const rememberedSheet = weakMemory<Dataset>();
const remembered = weakMemory<Understanding>();

/** Undo holds a hundred earlier edits, which must not hold a hundred copies of a matrix. */
const MOST_HELD = 3;
const latestOf = oncePer<Study, Set<Understanding>>(() => new Set());
const textOf = oncePer((edits: Edits) => JSON.stringify(edits));

/** What a column that the user added starts from. */
const EMPTY_COLUMN: Attribute = { name: '', type: 'category', values: [] };

/** So that every chart and test of symbols works on a study that is one sheet. */
function datasetOfColumns({ ids, attributes }: Samples): Dataset {
  const numeric = attributes.filter(({ type }) => type === 'numeric');
  return rememberedSheet(ids, numeric.map(serialOf).join(), () => {
    const matrix = createMatrix(numeric.length, ids.length);
    for (const [row, column] of numeric.entries()) matrix.values.set(numbersOf(column), row * ids.length);
    return {
      dataType: '',
      symbols: numeric.map(({ name }) => name),
      annotations: [],
      scale: 'linear',
      matrix,
      measured: ids.map(() => true),
      ofColumns: true,
    };
  });
}

function idsWith({ samples: { ids }, datasets }: Study, addedRows: readonly string[]): string[] {
  const added = [...new Set(addedRows)].filter((id) => !placesIn(ids).has(id));
  if (added.length === 0 || datasets.some(({ sparse }) => sparse)) return ids;
  return rememberedIds(ids, JSON.stringify(added), () => [...ids, ...added]);
}

/** The file's columns and the added ones, by their present names. */
function sourcesOf(
  attributes: readonly Attribute[],
  edits: Edits,
  misfits: Misfit[],
): Map<string, Attribute> {
  const inFile = new Set(attributes.map(({ name }) => name));
  const newNames = new Map(edits.renamedColumns.map(({ from, to }) => [from, to]));
  const isKept = (name: string): boolean => inFile.has(name) && !newNames.has(name);
  // Dropping one new name keeps an old one, which may be in the way of the next.
  for (let clash; (clash = [...newNames].find(([from, to]) => inFile.has(from) && isKept(to)));) {
    const [from, to] = clash;
    newNames.delete(from);
    misfits.push({
      text: `${quoted(from)} was not renamed: the data has its own column ${quoted(to)}.`,
      column: to,
    });
  }
  for (const [from, to] of newNames)
    if (!inFile.has(from) && !inFile.has(to))
      misfits.push({
        text: `The data has no column ${quoted(from)}, which was renamed to ${quoted(to)}.`,
        column: to,
      });
  const sources = new Map(attributes.map((column) => [newNames.get(column.name) ?? column.name, column]));
  for (const { name } of edits.addedColumns) if (!sources.has(name)) sources.set(name, EMPTY_COLUMN);
  return sources;
}

/** The edits of columns and matrices that the study does not have. */
function strays({ samples, datasets }: Study, edits: Edits): Misfit[] {
  const columns = new Set(samples.attributes.map(({ name }) => name));
  const types = new Set(datasets.map(({ dataType }) => dataType));
  const described = new Set([...edits.meanings, ...edits.renamedLevels].map(({ column }) => column));
  return [
    ...[...described]
      .filter((column) => !columns.has(column))
      .map((column) => ({
        text: `What was stated about ${quoted(column)} was not applied: the data has no such column.`,
        column,
      })),
    ...[...edits.cells, ...edits.excluded]
      .filter(({ column, dataType }) =>
        dataType === undefined ? !columns.has(column) : !types.has(dataType),
      )
      .map((edit) =>
        misfitOf(edit, `the data has no such ${edit.dataType === undefined ? 'column' : 'data type'}`),
      ),
  ];
}

function withEdits(asRead: Study, edits: Edits, leftOut: readonly string[]): Understanding {
  const misfits: Misfit[] = [];
  const ids = idsWith(asRead, edits.addedRows);
  const byColumn = <Edit extends { column: string; dataType?: string }>(all: Edit[]): Map<string, Edit[]> =>
    Map.groupBy(
      all.filter(({ dataType }) => dataType === undefined),
      ({ column }) => column,
    );
  const [meanings, renamedLevels] = [byColumn(edits.meanings), byColumn(edits.renamedLevels)];
  const [cells, excluded] = [byColumn(edits.cells), byColumn(edits.excluded)];
  const edit = (source: Attribute, name: string, isDerived = false): EditedColumn => {
    const own: ColumnEdits = {
      name,
      isDerived,
      meaning: meanings.get(name)?.[0].meaning,
      renamedLevels: renamedLevels.get(name) ?? [],
      cells: cells.get(name) ?? [],
      excluded: excluded.get(name) ?? [],
    };
    return rememberedColumn(source, JSON.stringify([serialOf(ids), own]), () =>
      editedColumn(source, own, ids),
    );
  };

  const matrices = asRead.datasets.map((source) => {
    const isOwn = ({ dataType }: { dataType?: string }): boolean => dataType === source.dataType;
    const own = { cells: edits.cells.filter(isOwn), excluded: edits.excluded.filter(isOwn) };
    return rememberedMatrix(source, JSON.stringify([serialOf(ids), own]), () =>
      editedMatrix(source, own, ids),
    );
  });
  const datasets = matrices.map(({ dataset }) => dataset);
  const given = Array.from(sourcesOf(asRead.samples.attributes, edits, misfits), ([name, source]) =>
    edit(source, name),
  );
  const derived = deriveColumns(
    edits.derived,
    { ids, attributes: given.map(({ column }) => column), datasets, leftOut },
    (source, name) => edit(source, name, true),
  );
  const columns = [...given, ...derived.columns];
  const samples = { ...asRead.samples, ids, attributes: columns.map(({ column }) => column) };
  return {
    study: { samples, datasets: datasets.length > 0 ? datasets : [datasetOfColumns(samples)] },
    columns,
    matrices,
    derived: derived.columns,
    derivations: derived.derivations,
    misfits: [
      ...misfits,
      ...strays({ samples, datasets }, edits),
      ...[...columns, ...matrices, derived].flatMap((part) => part.misfits),
    ],
  };
}

/** Excluded samples keep their rows. They matter here because a mean of controls leaves them out. */
export function understanding(
  asRead: Study,
  edits: Edits,
  exclusions: readonly Exclusion[] = [],
): Understanding {
  const leftOut = edits.derived.length > 0 ? exclusions.map(({ sample }) => sample) : [];
  const key = leftOut.length > 0 ? `${textOf(edits)}${JSON.stringify(leftOut)}` : textOf(edits);
  const understood = remembered(asRead, key, () => withEdits(asRead, edits, leftOut));
  const latest = latestOf(asRead);
  latest.delete(understood);
  latest.add(understood);
  for (const oldest of latest) if (latest.size > MOST_HELD) latest.delete(oldest);
  return understood;
}

export function understand(asRead: Study, edits: Edits, exclusions?: readonly Exclusion[]): Study {
  return understanding(asRead, edits, exclusions).study;
}
