import { IconChevronDown } from '@tabler/icons-react';
import { useEffect, useImperativeHandle, useMemo, type ReactElement, type Ref } from 'react';
import type { SheetView } from '../../engine/typed/sheet-view.ts';
import type { Layout } from '../../formats/typed/sheet.ts';
import { isNumber } from '../../study/cells/numbers.ts';
import { desktop } from '../bridge/call.ts';
import { IconButton } from '../common/IconButton.tsx';
import { blockText } from '../table/block.ts';
import { CellGrid, OPENS_MENU, type ShownCell } from '../table/CellGrid.tsx';
import { HEADING, indexesFrom, type CellMark, type CellRange, type Editing } from '../table/editing.ts';
import type { Place } from '../table/move.ts';
import { useCursor } from '../table/use-cursor.ts';
import { useViewport } from '../table/use-viewport.ts';
import { SheetMenu } from './SheetMenu.tsx';
import type { Sheet } from './use-sheet.ts';

/** There is always room to type past the last row and column. */
const SPARE = { rows: 40, columns: 3 };
const LEAST_COLUMNS = 8;
const WIDTHS = { numbers: 46, least: 88, most: 260, letter: 7.4, extra: 48 };
/** The grid's first column holds the rows' numbers. */
const ORIGIN = { row: HEADING, column: 1 };

export interface SheetGridHandle {
  show(place: Place): void;
}

interface Props extends Sheet {
  view: SheetView;
  /** The layout that the user picked for an empty sheet. */
  chosen?: Layout;
  onDerived(): void;
  ref: Ref<SheetGridHandle>;
}

const inSheet = ({ row, column }: Place): Place => ({ row, column: column - 1 });
const keyOf = ({ row, column }: { row: number; column?: number }): string => `${row} ${column}`;

function marksOf({ problems, excluded, summaryRows }: SheetView): Map<string, CellMark> {
  return new Map<string, CellMark>([
    ...summaryRows.map(
      (row) => [keyOf({ row }), { kind: 'aside', note: 'A summary, which is left out.' }] as const,
    ),
    ...excluded.map(
      (place) => [keyOf(place), { kind: 'excluded', note: `Excluded: ${place.reason}` }] as const,
    ),
    ...problems.map((place) => [keyOf(place), { kind: 'unreadable', note: place.message }] as const),
  ]);
}

/** What a column that has no heading is, or would be. */
function placeholderOf({ sheet, uses }: SheetView, column: number): string {
  const use = uses.at(column);
  if (sheet.layout === 'subjects') return column === 0 ? 'ID' : 'Name';
  if (sheet.layout === 'xy')
    return column === 0 ? 'X' : use?.as === 'values' && !use.isUnnamed ? use.name : 'Y';
  return use?.as === 'values' ? use.name : sheet.hasLabels && column === 0 ? 'ID' : 'Group';
}

export function SheetGrid({ view, unanswered, change, chosen, onDerived, ref }: Props): ReactElement {
  const { rows, columns } = view.sheet;
  const widths = useMemo(() => {
    const own = columns.map(({ heading }, index) => {
      const longest = rows.reduce(
        (most, { cells }) => Math.max(most, cells[index].length - 3),
        heading.length,
      );
      return Math.min(WIDTHS.most, Math.max(WIDTHS.least, Math.ceil(longest * WIDTHS.letter) + WIDTHS.extra));
    });
    const spare = Math.max(SPARE.columns, LEAST_COLUMNS - own.length);
    return [WIDTHS.numbers, ...own, ...new Array<number>(spare).fill(WIDTHS.least)];
  }, [rows, columns]);
  const viewport = useViewport(rows.length + SPARE.rows, widths);
  const cursor = useCursor(viewport, ORIGIN);
  const { scroller } = viewport;
  const marks = useMemo(() => marksOf(view), [view]);
  const typed = new Map(unanswered.map((cell) => [keyOf(cell), cell.text]));

  useEffect(() => scroller?.focus(), [scroller]);
  useImperativeHandle(ref, () => ({
    show({ row, column }) {
      cursor.goTo({ row, column: column + 1 });
      scroller?.focus();
    },
  }));

  function textAt(at: Place): string {
    const { row, column } = inSheet(at);
    const stored = row === HEADING ? columns.at(column)?.heading : rows.at(row)?.cells.at(column);
    return typed.get(keyOf({ row, column })) ?? stored ?? '';
  }

  function cellAt(at: Place): ShownCell {
    if (at.column === 0)
      return { content: at.row === HEADING ? <span aria-label="Row" role="img" /> : at.row + 1 };
    const place = inSheet(at);
    const text = textAt(at);
    const use = view.uses.at(place.column);
    const aside: CellMark | undefined =
      use?.as === 'aside' ? { kind: 'aside', note: 'This column is left out.' } : undefined;
    const mark = marks.get(keyOf(place)) ?? marks.get(keyOf({ row: place.row })) ?? aside;
    if (at.row !== HEADING) return { content: text, mark, classes: [isNumber(text) && 'numeric'] };
    const name = text || placeholderOf(view, place.column);
    return {
      mark,
      title: text ? `${text}. Type to rename it.` : 'Type a name.',
      content: (
        <>
          <span className={text ? 'heading-text' : 'heading-text placeholder'}>{name}</span>
          <IconButton
            label={`Change ${name}`}
            icon={IconChevronDown}
            className="filter-button"
            size={20}
            tabIndex={-1}
            {...OPENS_MENU}
          />
        </>
      ),
    };
  }

  /** Less the spare rows and columns. */
  const used = ({ first, last }: CellRange): CellRange => ({
    first,
    last: {
      row: Math.max(first.row, Math.min(last.row, rows.length - 1)),
      column: Math.max(first.column, Math.min(last.column, columns.length)),
    },
  });

  const editing: Editing = {
    textAt,
    canEdit: ({ column }) => column > 0,
    onChange: (changes) =>
      change({ kind: 'cells', cells: changes.map((cell) => ({ ...cell, ...inSheet(cell) })) }),
    takesBlock(block, { first, last }) {
      if (block.length === 1 && block[0].length === 1) return false;
      const replaces =
        first.row === HEADING &&
        first.column === 1 &&
        last.row >= rows.length &&
        last.column > columns.length;
      change({ kind: 'paste', block, ...inSheet(first), replaces, layout: chosen });
      if (replaces) cursor.goTo({ row: 0, column: 1 });
      return true;
    },
    onCopy(range) {
      const { first, last } = used(range);
      const across = indexesFrom(first.column, last.column);
      const block = indexesFrom(first.row, last.row).map((row) =>
        across.map((column) => textAt({ row, column })),
      );
      return desktop('copyText', { text: blockText(block) });
    },
    menu: ({ first, last }) => (
      <SheetMenu
        view={view}
        range={{ first: inSheet(first), last: inSheet(last) }}
        change={change}
        onDerived={onDerived}
      />
    ),
  };
  return <CellGrid label="Sheet" viewport={viewport} cursor={cursor} cellAt={cellAt} editing={editing} />;
}
