import { Menu } from '@mantine/core';
import type { ReactElement } from 'react';
import { plural, quoted } from '../../common/wording.ts';
import type { SheetView } from '../../engine/typed/sheet-view.ts';
import { nameText } from '../../study/derived/formula.ts';
import { call } from '../bridge/call.ts';
import { useProject } from '../bridge/view.ts';
import { attempt } from '../common/notify.ts';
import { editColumn } from '../data/ColumnDialog.tsx';
import { askToDerive } from '../data/DeriveDialog.tsx';
import { askToExclude } from '../data/Exclusions.tsx';
import { useCellEditing } from '../data/use-cell-editing.tsx';
import { HEADING, placesIn, type CellRange } from '../table/editing.ts';
import type { Sheet } from './use-sheet.ts';

interface Props {
  view: SheetView;
  range: CellRange;
  change: Sheet['change'];
  onDerived(): void;
}

function ExclusionItems({ view, range }: Pick<Props, 'view' | 'range'>): ReactElement | null {
  const { exclusions } = useProject();
  const samples = [
    ...new Set(placesIn(range).flatMap(({ row, column }) => view.samples[row]?.[column] ?? [])),
  ];
  const excluded = new Set(exclusions.map(({ sample }) => sample));
  const [out, within] = [true, false].map((isOut) =>
    samples.filter((sample) => excluded.has(sample) === isOut),
  );
  const { cellMenu } = useCellEditing((row, column) => ({ row, column }));
  const columns = view.uses
    .slice(range.first.column, range.last.column + 1)
    .flatMap(({ column }) => column ?? []);
  const isWholeRows = range.last.column - range.first.column >= view.uses.length;
  const noun = view.sheet.layout === 'subjects' ? 'row' : 'value';
  const some = ({ length }: string[]): string => (length === 1 ? `this ${noun}` : plural(length, noun));
  if (samples.length === 0) return null;
  return (
    <>
      {!isWholeRows && cellMenu({ rows: samples, columns })}
      {within.length > 0 && (
        <Menu.Item onClick={() => askToExclude(within)}>Exclude {some(within)}…</Menu.Item>
      )}
      {out.length > 0 && (
        <Menu.Item
          onClick={() => attempt(Promise.all(out.map((sample) => call('project.includeSample', { sample }))))}
        >
          Include {some(out)} again
        </Menu.Item>
      )}
      <Menu.Divider />
    </>
  );
}

/** Derived columns show under “As analysed”, since the sheet holds only what was typed. */
function ColumnItems({
  view,
  index,
  onDerived,
}: Pick<Props, 'view' | 'onDerived'> & { index: number }): ReactElement | null {
  const { as, column: variable } = view.uses.at(index) ?? {};
  const { x, measurement, group } = view.made;
  const column = as === 'x' ? x : as === 'values' ? measurement : variable;
  if (column === undefined) return null;
  const derive = (): void =>
    askToDerive({ start: { of: column, formula: nameText(column) }, onDone: onDerived });
  return (
    <>
      <Menu.Item onClick={() => attempt(editColumn(column))}>Edit {quoted(column)}…</Menu.Item>
      {as === 'values' && group !== undefined && (
        <Menu.Item onClick={() => attempt(editColumn(group))}>
          Order the groups, or choose the reference…
        </Menu.Item>
      )}
      <Menu.Item onClick={derive}>Derive a column from {quoted(column)}…</Menu.Item>
      <Menu.Divider />
    </>
  );
}

/** What a right click offers in a typed sheet. */
export function SheetMenu({ view, range, change, onDerived }: Props): ReactElement {
  const { first, last } = range;
  const isHeading = last.row === HEADING;
  const top = Math.max(0, first.row);
  const rows = { axis: 'rows', at: top, count: last.row - top + 1 } as const;
  const columns = { axis: 'columns', at: first.column, count: last.column - first.column + 1 } as const;
  const isWholeRows = columns.count > view.sheet.columns.length;
  const counted = (count: number, noun: string): string => (count === 1 ? noun : plural(count, noun));
  return (
    <>
      {isHeading && <ColumnItems view={view} index={first.column} onDerived={onDerived} />}
      {!isHeading && (
        <>
          <ExclusionItems view={view} range={range} />
          <Menu.Item onClick={() => change({ kind: 'insert', ...rows })}>
            Insert {counted(rows.count, 'row')} above
          </Menu.Item>
          <Menu.Item onClick={() => change({ kind: 'remove', ...rows })}>
            Delete {counted(rows.count, 'row')}
          </Menu.Item>
        </>
      )}
      {!isWholeRows && (
        <>
          <Menu.Item onClick={() => change({ kind: 'insert', ...columns })}>
            Insert {counted(columns.count, 'column')} to the left
          </Menu.Item>
          <Menu.Item onClick={() => change({ kind: 'remove', ...columns })}>
            Delete {counted(columns.count, 'column')}
          </Menu.Item>
        </>
      )}
      {last.row === 0 && (
        <Menu.Item onClick={() => change({ kind: 'first-row-as-headings' })}>
          Use this row as the headings
        </Menu.Item>
      )}
      {isHeading && (
        <Menu.Item onClick={() => change({ kind: 'headings-as-first-row' })}>
          Use the headings as a row of values
        </Menu.Item>
      )}
    </>
  );
}
