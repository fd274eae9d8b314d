/** The edits as a list for the user, and taking any one of them back. */
import { z } from 'zod';
import { refuse } from '../../common/errors.ts';
import { listOf, quoted, quotedList } from '../../common/wording.ts';
import { levelsOf } from '../../study/dataset.ts';
import { withMeanings, type Edits, type Place } from '../../study/edits.ts';
import type { Meaning } from '../../study/meaning.ts';
import { withColumnName, withLevelsCalled, withoutColumn } from '../../study/renaming.ts';
import { cellsOf } from '../../study/typing.ts';
import { placeSchema } from '../../workspace/edits-schema.ts';
import type { Session } from '../session.ts';
import { withoutCellEdits } from './cells.ts';
import { refuseTakenName } from './columns.ts';

export const editNameSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.enum(['cells', 'excluded']), place: placeSchema }),
  z.object({ kind: z.literal('row'), row: z.string() }),
  z.object({ kind: z.enum(['column', 'name', 'meaning']), column: z.string() }),
  z.object({ kind: z.literal('level'), column: z.string(), level: z.string() }),
]);
export type EditName = z.infer<typeof editNameSchema>;

export interface ListedEdit {
  name: EditName;
  title: string;
  detail: string;
  /** Why it does not apply to the data as it is now. */
  problem?: string;
}

function describeMeaning({
  type,
  isQuantity,
  levels,
  reference,
  missing,
  event,
  ...others
}: Meaning): string {
  return [
    type ?? (isQuantity && 'amounts'),
    levels && `order ${levels.join(', ')}`,
    reference && `reference ${reference}`,
    missing && (missing.length > 0 ? `missing ${listOf(missing)}` : 'no missing codes'),
    event && `event = ${event}`,
    ...Object.entries(others).map(
      ([key, value]) =>
        `${key.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`)} ${quoted(String(value))}`,
    ),
  ]
    .filter(Boolean)
    .join('; ');
}

/** Those that do not fit come first, then columns, rows and cells, the latest of each first. */
export function listEdits(session: Session): ListedEdit[] {
  const { edits } = session.project;
  const { misfits, derivations } = session.understanding();
  const byEdit = new Map(misfits.map(({ edit, text }) => [JSON.stringify(edit), text]));
  const ofColumn = (kind: 'column' | 'name' | 'meaning', column: string, detail: string): ListedEdit => ({
    name: { kind, column },
    title: column,
    detail,
    problem: misfits.find((misfit) => !misfit.edit && misfit.column === column)?.text,
  });
  const ofCell = (kind: 'cells' | 'excluded', edit: Place, detail: string): ListedEdit => {
    const { row, column, dataType } = edit;
    return {
      name: { kind, place: { row, column, dataType } },
      title: `${column}, ${row}`,
      detail,
      problem: byEdit.get(JSON.stringify(edit)),
    };
  };
  const shown = (text: string): string => text || 'empty';
  const listed = [
    edits.derived.map(({ name, formula }) =>
      ofColumn(
        'column',
        name,
        [`= ${formula}`, ...(derivations.find((derivation) => derivation.name === name)?.notes ?? [])].join(
          '\n',
        ),
      ),
    ),
    edits.addedColumns.map(({ name }) => ofColumn('column', name, 'Added column')),
    edits.renamedColumns.map(({ from, to }) => ofColumn('name', to, `Renamed from ${from}`)),
    Array.from(
      Map.groupBy(edits.renamedLevels, ({ column, to }) => JSON.stringify([column, to])).values(),
      (merged): ListedEdit => {
        const [{ column, to }] = merged;
        return {
          ...ofColumn('name', column, `${listOf(merged.map(({ from }) => from))} → ${to}`),
          name: { kind: 'level', column, level: to },
        };
      },
    ),
    edits.meanings.map(({ column, meaning }) => ofColumn('meaning', column, describeMeaning(meaning))),
    edits.addedRows.map((row): ListedEdit => ({
      name: { kind: 'row', row },
      title: row,
      detail: 'Added row',
    })),
    edits.excluded.map((edit) => ofCell('excluded', edit, `Excluded: ${edit.reason}`)),
    edits.cells
      .filter(({ row, text }) => row !== text)
      .map((edit) => ofCell('cells', edit, `${shown(edit.was)} → ${shown(edit.text)}`)),
  ].flatMap((kind) => kind.toReversed());
  return [...listed.filter(({ problem }) => problem), ...listed.filter(({ problem }) => !problem)];
}

function withoutLevelName(session: Session, edits: Edits, column: string, level: string): Edits {
  const isOwn = (renamed: Edits['renamedLevels'][number]): boolean =>
    renamed.column === column && renamed.to === level;
  const source = session.understanding(edits).columns.find((edited) => edited.column.name === column)?.source;
  const isInFile =
    source &&
    cellsOf(source).includes(level) &&
    !edits.renamedLevels.some((other) => other.column === column && other.from === level);
  const inFile = levelsOf([
    isInFile ? level : '',
    ...edits.renamedLevels.filter(isOwn).map(({ from }) => from),
  ]);
  const stated = edits.meanings.find((stated) => stated.column === column)?.meaning.levels;
  const restored = {
    ...withLevelsCalled(edits, column, new Map([[level, inFile[0] ?? level]])),
    renamedLevels: edits.renamedLevels.filter((renamed) => !isOwn(renamed)),
  };
  const levels = stated?.flatMap((other) => (other === level ? inFile : other));
  return withMeanings(restored, [{ column, meaning: { levels } }]);
}

export function without(session: Session, edits: Edits, name: EditName): Edits {
  if ('place' in name) return withoutCellEdits(edits, name.kind, [name.place]);
  if (name.kind === 'level') return withoutLevelName(session, edits, name.column, name.level);
  if (name.kind === 'row') {
    const isOther = ({ row }: Place): boolean => row !== name.row;
    return {
      ...edits,
      addedRows: edits.addedRows.filter((row) => row !== name.row),
      cells: edits.cells.filter(isOther),
      excluded: edits.excluded.filter(isOther),
    };
  }
  const { kind, column } = name;
  if (kind === 'meaning')
    return { ...edits, meanings: edits.meanings.filter((stated) => stated.column !== column) };
  const { derivations, columns } = session.understanding(edits);
  if (kind === 'name') {
    const from = edits.renamedColumns.find(({ to }) => to === column)?.from ?? column;
    if (!columns.some((edited) => edited.column.name === column && edited.source.name === from))
      return { ...edits, renamedColumns: edits.renamedColumns.filter(({ to }) => to !== column) };
    refuseTakenName({ ...session.studyWith(edits), datasets: [] }, from, column);
    return withColumnName(edits, column, from);
  }
  const users = derivations
    .filter(({ variables }) => variables.has(column))
    .map((derivation) => derivation.name);
  if (users.length > 0)
    refuse(
      `${quotedList(users)} ${users.length === 1 ? 'is' : 'are'} derived from ${quoted(column)}. Remove or change that first.`,
    );
  return withoutColumn(edits, column);
}
