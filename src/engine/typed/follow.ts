/** Exclusions, edits and groups name rows, columns and levels. Here they follow those through a change of the sheet. */
import { readingOf } from '../../formats/typed/read.ts';
import type { TypedSheet } from '../../formats/typed/sheet.ts';
import type { Samples } from '../../study/dataset.ts';
import type { Edits, ExcludedValue } from '../../study/edits.ts';
import { areSameCell } from '../../study/fitting-edits.ts';
import { withColumnName, withLevelsCalled, withoutColumn } from '../../study/renaming.ts';
import { cellsOf } from '../../study/typing.ts';
import type { Project } from '../../workspace/document.ts';
import { withRowsCarried } from '../carry-rows.ts';
import { followProject, type Renaming } from '../editing/follow-names.ts';

/** The new id of each sample that is still the same value, or the same subject. */
function sampleIds(then: TypedSheet, now: TypedSheet): Map<string, string> {
  const described = (sheet: TypedSheet): { id: string; key: string; cells: Map<number, string> }[] => {
    const { samples, origins } = readingOf(sheet);
    return origins.map(({ row, column }, sample) => {
      const { id: rowId, cells } = sheet.rows[row];
      return {
        id: samples.ids[sample],
        key: column === undefined ? String(rowId) : `${rowId} ${sheet.columns[column].id} ${cells[column]}`,
        cells: new Map(column === undefined ? sheet.columns.map(({ id }, index) => [id, cells[index]]) : []),
      };
    });
  };
  const after = described(now);
  const byKey = new Map(after.map((sample) => [sample.key, sample]));
  const isNamed =
    now.layout === 'subjects' &&
    then.layout === 'subjects' &&
    readingOf(then).uses.some(({ as }) => as === 'labels');
  const names = new Set(isNamed ? after.map(({ id }) => id).filter((id) => !/^Row \d+$/.test(id)) : []);
  return new Map(
    described(then).flatMap(({ id, key, cells }): [string, string][] => {
      // A table that is pasted again in another order keeps its subjects' names.
      if (names.has(id)) return [[id, id]];
      const same = byKey.get(key);
      const replaced = [...cells].filter(
        ([column, text]) => text !== '' && (same?.cells.get(column) ?? text) !== text,
      );
      return same && replaced.length <= 1 ? [[id, same.id]] : [];
    }),
  );
}

/** Old names → new, of the groups or of the variables that the sheet's columns are. */
function renamedUses(then: TypedSheet, now: TypedSheet, as: 'values' | 'variable'): Map<string, string> {
  const namesOf = (sheet: TypedSheet): Map<number, string> =>
    new Map(
      readingOf(sheet).uses.flatMap((use, index) =>
        use.as === as ? [[sheet.columns[index].id, use.name]] : [],
      ),
    );
  const [before, after] = [namesOf(then), namesOf(now)];
  const [had, has] = [new Set(before.values()), new Set(after.values())];
  return new Map(
    [...before].flatMap(([id, name]) => {
      const next = after.get(id);
      return next !== undefined && !has.has(name) && !had.has(next) ? [[name, next]] : [];
    }),
  );
}

function renamedColumns(then: TypedSheet, now: TypedSheet): Map<string, string> {
  const [before, after] = [readingOf(then).made, readingOf(now).made];
  const names = renamedUses(then, now, 'variable');
  for (const part of ['group', 'subject', 'x', 'measurement'] as const)
    if (before[part] && after[part] && before[part] !== after[part]) names.set(before[part], after[part]);
  return names;
}

export function presentName({ renamedColumns }: Edits, name: string): string {
  return renamedColumns.find(({ from }) => from === name)?.to ?? name;
}

/** The exclusions of single cells that now hold another value. */
function overtypedIn(edits: Edits, { ids, attributes }: Samples): ExcludedValue[] {
  const cells = new Map(attributes.map((column) => [presentName(edits, column.name), cellsOf(column)]));
  return edits.excluded.filter(
    ({ row, column, was }) => !areSameCell(cells.get(column)?.[ids.indexOf(row)] ?? was, was),
  );
}

export interface Followed extends Pick<Project, 'exclusions' | 'edits' | 'configuration' | 'preparations'> {
  /** The samples whose exclusion ended, because their value or row was replaced or removed. */
  ended: string[];
  renaming: Renaming;
}

export function followSheet(project: Project, then: TypedSheet, now: TypedSheet): Followed {
  const ids = sampleIds(then, now);
  const { samples, made } = readingOf(now);
  const columns = new Map(
    Array.from(renamedColumns(then, now), ([from, to]) => [presentName(project.edits, from), to]),
  );
  const group = made.group && presentName(project.edits, made.group);
  const levels = renamedUses(then, now, 'values');

  const carried = withRowsCarried(project, (id) => ids.get(id));
  let { edits } = carried;
  for (const [from, to] of columns) edits = withColumnName(edits, from, to);
  if (group) edits = withLevelsCalled(edits, group, levels);
  const inSheet = new Map(samples.attributes.map((column) => [column.name, column]));
  for (const { name } of readingOf(then).samples.attributes) {
    const present = presentName(project.edits, name);
    if (!inSheet.has(name) && !columns.has(present)) edits = withoutColumn(edits, present);
  }
  edits = { ...edits, renamedColumns: edits.renamedColumns.filter(({ from }) => inSheet.has(from)) };

  const overtyped = overtypedIn(edits, samples);
  edits = { ...edits, excluded: edits.excluded.filter((edit) => !overtyped.includes(edit)) };

  const renaming: Renaming = {
    columns,
    isSheet: true,
    levels: (column, level) => [(column === group && levels.get(level)) || level],
  };
  return {
    ...followProject({ ...project, ...carried }, renaming),
    edits,
    renaming,
    exclusions: carried.exclusions,
    ended: [
      ...project.exclusions.map(({ sample }) => sample),
      ...project.edits.excluded.map(({ row }) => row),
    ]
      .filter((id) => !ids.has(id))
      .concat(overtyped.map(({ row, column }) => `${column} of ${row}`)),
  };
}
