/** Typing into cells, excluding their values and adding rows. Each gives the new edits, or refuses. */
import { refuse } from '../../common/errors.ts';
import { formatCount, quoted } from '../../common/wording.ts';
import { DATE_ORDERS, readDate } from '../../study/cells/dates.ts';
import { isBeyondLimit } from '../../study/cells/limits.ts';
import { absenceOf, markOf, plainNumber } from '../../study/cells/numbers.ts';
import { levelsOf, SUBJECT, type Attribute } from '../../study/dataset.ts';
import { valueText } from '../../study/edited-matrix.ts';
import { describePlace, keyOfPlace, type Edits, type Place, type TypedCell } from '../../study/edits.ts';
import { areSameCell } from '../../study/fitting-edits.ts';
import { attributeNamed, datasetOfType, symbolRow } from '../../study/lookup.ts';
import { oncePer, placesIn } from '../../study/remembered.ts';
import { cellsOf } from '../../study/typing.ts';
import type { Session } from '../session.ts';

/** Every result and every step of undo holds the edits. */
const MOST_EDITED_CELLS = 100_000;

interface Cell {
  place: Place;
  /** The file's. */
  was: string;
  /** With what was typed over it. */
  text: string;
  /** Absent for a value of a matrix. */
  column?: Attribute;
}

const cellsIn = oncePer(cellsOf);
const levelsByFolded = oncePer(({ values, levels = [] }: Attribute) =>
  Map.groupBy(levelsOf([...levels, ...values]), (level) => level.toLowerCase()),
);

/** A sheet's symbols are its columns, so their values are its cells. */
function cellFinder(session: Session): (place: Place) => Cell {
  const { study, columns, derived } = session.understanding();
  return ({ row, column: name, dataType }) => {
    const sample = placesIn(study.samples.ids).get(row) ?? refuse(`There is no row ${quoted(row)}.`);
    const dataset = dataType === undefined ? undefined : datasetOfType(study, dataType);
    if (!dataset || dataset.ofColumns) {
      const column = attributeNamed(study.samples, name);
      const edited = columns[study.samples.attributes.indexOf(column)];
      const { source, cells } = edited;
      return {
        place: { row, column: column.name },
        was: derived.includes(edited) ? '' : (cellsIn(source)[sample] ?? ''),
        text: cells[sample],
        column,
      };
    }
    if (dataset.sparse)
      refuse(
        'The counts of single cells cannot be edited. Exclude the cell, or correct the file and import it again.',
      );
    const symbol = placesIn(dataset.symbols).get(name) ?? symbolRow(dataset, name);
    return {
      place: { row, column: dataset.symbols[symbol], dataType: dataset.dataType },
      was: valueText(datasetOfType(session.asRead, dataset.dataType), symbol, sample),
      text: valueText(dataset, symbol, sample),
    };
  };
}

function typedNumber(text: string, place: Place, remedy: string): string {
  if (markOf(text) === 'either' && text.includes(','))
    refuse(
      `${describePlace(place)}: ${quoted(text)} may have a decimal or a thousands mark. Type ${text.replace(',', '.')} or ${text.replace(',', '')}.`,
    );
  return (
    plainNumber(text, 'point') ??
    plainNumber(text, 'comma') ??
    refuse(`${describePlace(place)}: ${quoted(text)} is not a number. ${remedy}`)
  );
}

function typedDate(text: string, place: Place, { dateOrder }: Attribute): string {
  const [date, rival] = levelsOf(
    (dateOrder ? [dateOrder] : DATE_ORDERS).map((order) => readDate(text, order) ?? ''),
  );
  if (rival)
    refuse(`${describePlace(place)}: ${quoted(text)} could be ${date} or ${rival}. Type it as one of these.`);
  return (
    date ??
    refuse(
      `${describePlace(place)}: ${quoted(text)} is not a date. Type it as 2024-12-31, or leave the cell empty.`,
    )
  );
}

/** As the column writes it. */
function checkedText(text: string, { place, column }: Cell, session: Session): string {
  if (!column) {
    if (absenceOf(text) === 'missing') return '';
    const number = typedNumber(text, place, 'Type a number, or leave the cell empty.');
    if (Number(number) < 0 && datasetOfType(session.study, place.dataType).scale === 'counts')
      refuse(`${describePlace(place)}: a count cannot be negative. Type 0 or more.`);
    return String(Number(number));
  }
  if (column.type === 'numeric' || column.type === 'date') {
    if (absenceOf(text) === 'missing' || column.missing?.includes(text)) return text;
    if (column.type === 'numeric' && isBeyondLimit(text)) return text;
    return column.type === 'date'
      ? typedDate(text, place, column)
      : typedNumber(text, place, 'Type a number, or change the column’s type from its heading.');
  }
  const spellings = column.type === 'text' ? [] : (levelsByFolded(column).get(text.toLowerCase()) ?? []);
  return spellings.length === 1 && !/^[a-z]\/?[a-z]$/i.test(text) ? spellings[0] : text;
}

function replacing<Edit extends Place>(
  edits: readonly Edit[],
  places: readonly Place[],
  added: readonly Edit[] = [],
): Edit[] {
  const keys = new Set(places.map(keyOfPlace));
  const all = [
    ...edits.filter((edit) => !keys.has(keyOfPlace(edit))),
    ...new Map(added.map((edit) => [keyOfPlace(edit), edit])).values(),
  ];
  if (all.length > MOST_EDITED_CELLS)
    refuse(
      `A project can hold ${formatCount(MOST_EDITED_CELLS)} edited cells. For more, change the file and import it again.`,
    );
  return all;
}

/** To type what the file has is to take the edit back. A value that was excluded is replaced. */
export function withTyped(session: Session, typed: readonly (Place & { text: string })[]): Edits {
  const { edits } = session.project;
  const cellAt = cellFinder(session);
  const derived = new Set(edits.derived.map(({ name }) => name));
  const renamed = new Map(
    edits.renamedLevels.map(({ column, from, to }) => [keyOfPlace({ column, row: from }), to]),
  );
  const cells = typed.map((entry) => {
    const cell = cellAt(entry);
    const { place, was, column } = cell;
    if (column && derived.has(column.name))
      refuse(
        `${quoted(column.name)} is worked out by a formula, so nothing was changed. Edit the cells that it comes from, or its formula.`,
      );
    const text = checkedText(entry.text.trim(), cell, session);
    const unedited = (column && renamed.get(keyOfPlace({ column: column.name, row: was }))) ?? was;
    const isSame = (other: string): boolean =>
      column && column.type !== 'numeric' ? text === other : areSameCell(text, other);
    return { edit: { ...place, text, was }, isFiles: isSame(unedited), isChanged: !isSame(cell.text) };
  });
  const editsOf = (some: typeof cells): TypedCell[] => some.map(({ edit }) => edit);
  return {
    ...edits,
    cells: replacing(edits.cells, editsOf(cells), editsOf(cells.filter(({ isFiles }) => !isFiles))),
    excluded: replacing(edits.excluded, editsOf(cells.filter(({ isChanged }) => isChanged))),
  };
}

export function withExcluded(session: Session, places: readonly Place[], reason: string): Edits {
  const { edits } = session.project;
  const filled = places.map(cellFinder(session)).filter(({ text }) => text !== '');
  if (filled.length === 0)
    refuse(
      places.length === 1
        ? `${describePlace(places[0])} has no value to exclude.`
        : 'None of these cells has a value to exclude.',
    );
  const excluded = filled.map(({ place, was }) => ({ ...place, reason, was }));
  return { ...edits, excluded: replacing(edits.excluded, excluded, excluded) };
}

export function withoutCellEdits(edits: Edits, kind: 'cells' | 'excluded', places: readonly Place[]): Edits {
  return { ...edits, [kind]: replacing<Place>(edits[kind], places) };
}

export function withRows(session: Session, wanted: readonly string[]): Edits {
  const { project, study, asRead } = session;
  if (study.datasets.some(({ sparse }) => sparse))
    refuse('Cells cannot be added to single-cell data. Import the files that hold them.');
  const taken = new Set(study.samples.ids);
  for (const id of wanted) {
    if (taken.has(id)) refuse(`There is a row ${quoted(id)} already. Give the new one another name.`);
    taken.add(id);
  }
  // Where each sample is its own subject, so is a new one.
  const subjects = asRead.samples.attributes.find(({ name }) => name === SUBJECT);
  const areOwn = subjects?.values.every((subject, sample) => subject === asRead.samples.ids[sample]);
  const cells = areOwn ? wanted.map((row) => ({ row, column: SUBJECT, text: row, was: '' })) : [];
  return {
    ...project.edits,
    addedRows: [...project.edits.addedRows, ...wanted],
    cells: replacing(project.edits.cells, cells, cells),
  };
}
