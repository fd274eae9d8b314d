import './table.css';
import type { VirtualItem } from '@tanstack/react-virtual';
import {
  useId,
  useState,
  type AriaAttributes,
  type KeyboardEvent,
  type MouseEvent,
  type ReactElement,
  type ReactNode,
} from 'react';
import { CellEditor } from './CellEditor.tsx';
import { CellMenu } from './CellMenu.tsx';
import { HEADING, isWithin, type CellMark, type Editing } from './editing.ts';
import { movedBy, type Place } from './move.ts';
import type { Cursor } from './use-cursor.ts';
import { useSpreadsheet } from './use-spreadsheet.ts';
import { ROW_HEIGHT, type Viewport } from './use-viewport.ts';

export interface ShownCell {
  content: ReactNode;
  title?: string;
  classes?: (string | false | undefined)[];
  mark?: CellMark;
  /** Of a heading. */
  sort?: AriaAttributes['aria-sort'];
}

interface Props {
  label: string;
  viewport: Viewport;
  cursor: Cursor;
  /** Row −1 holds the headings. */
  cellAt(place: Place): ShownCell;
  editing?: Editing;
  isRowSelected?(row: number): boolean;
  /** The user clicked in a row, or moved to it. */
  onRow?(row: number, event: MouseEvent | KeyboardEvent): void;
  /** A key that means nothing to the grid itself. */
  onKey?(event: KeyboardEvent): void;
}

/** A button in a heading that has this attribute opens the heading's menu. */
export const OPENS_MENU = { 'data-opens-menu': true };

function placeAt(target: EventTarget): Place | undefined {
  const cell = (target as Element).closest('[aria-colindex]');
  if (!cell) return undefined;
  return { row: Number(cell.parentElement?.ariaRowIndex) - 2, column: Number(cell.ariaColIndex) - 1 };
}

/** Draws only the cells in view, of however many rows and columns. With `editing`, it is a spreadsheet. */
export function CellGrid(props: Props): ReactElement {
  const { viewport, cursor, cellAt, editing, onRow } = props;
  const { scroller, attach, down, across } = viewport;
  const { active, range, first, last } = cursor;
  const id = useId();
  const spreadsheet = useSpreadsheet(scroller, cursor, editing);
  const [menu, setMenu] = useState<{ left: number; top: number; heading?: Place }>();
  const [isDragging, setIsDragging] = useState(false);
  const rows = down.getVirtualItems();
  const columns = across.getVirtualItems();
  const draft = spreadsheet?.draft;
  const focus = (): void => scroller?.focus({ preventScroll: true });

  function move(event: KeyboardEvent): boolean {
    const extend = editing && event.shiftKey;
    const from = extend ? cursor.corner : active;
    const pageRows = Math.max(1, Math.floor((scroller?.clientHeight ?? 0) / ROW_HEIGHT) - 2);
    const place = movedBy(event, from, last, pageRows, first);
    if (!place) return false;
    event.preventDefault();
    if (extend) cursor.extendTo(place);
    else cursor.goTo(place);
    if (place.row !== from.row && !event.ctrlKey && !event.metaKey) onRow?.(place.row, event);
    return true;
  }

  function press(event: KeyboardEvent): void {
    if (event.target !== event.currentTarget || last.row < 0) return;
    if (!move(event) && !spreadsheet?.press(event)) props.onKey?.(event);
  }

  /** A row's number stands for the whole row. */
  function point(place: Place, extend: boolean): void {
    const isWholeRow = place.column < first.column;
    const from = extend ? active : place;
    if (isWholeRow) cursor.select({ ...from, column: first.column }, { ...place, column: last.column });
    else cursor.select(from, place);
  }

  function pressMouse(event: MouseEvent): void {
    const place = placeAt(event.target);
    if (!place || place.row < first.row || event.button !== 0) return;
    point(place, Boolean(editing) && event.shiftKey);
    setIsDragging(Boolean(editing));
  }

  function drag(event: MouseEvent): void {
    if (!isDragging) return;
    const place = placeAt(event.target);
    if (event.buttons !== 1) setIsDragging(false);
    else if (place) point(place, true);
  }

  function openMenu(event: MouseEvent): void {
    if (!editing || draft) return;
    event.preventDefault();
    // The menu key has no pointer, and means the active cell.
    const place = placeAt(event.target);
    const box = place ? undefined : document.getElementById(id)?.getBoundingClientRect();
    const at = { left: box?.left ?? event.clientX, top: box?.bottom ?? event.clientY };
    if (place && place.row < first.row) return setMenu({ ...at, heading: place });
    if (place && !isWithin({ ...place, column: Math.max(place.column, first.column) }, range))
      point(place, false);
    setMenu(at);
  }

  function cell(row: number, item: VirtualItem): ReactElement {
    const place = { row, column: item.index };
    const { content, title, classes = [], mark, sort } = cellAt(place);
    const isActive = row === active.row && item.index === active.column;
    const isInRange = editing && isWithin(place, range);
    const role = row === HEADING ? 'columnheader' : item.index < first.column ? 'rowheader' : 'gridcell';
    return (
      <div
        key={item.key}
        role={role}
        id={isActive ? id : undefined}
        aria-colindex={item.index + 1}
        aria-sort={sort}
        aria-selected={isInRange}
        aria-readonly={editing && row >= first.row && !editing.canEdit(place) ? true : undefined}
        aria-invalid={mark?.kind === 'unreadable' || undefined}
        aria-description={mark && (mark.note ?? mark.kind)}
        className={[...classes, isActive && 'active', mark?.kind].filter(Boolean).join(' ')}
        style={{ left: item.start, width: item.size }}
        title={mark?.note ?? title}
      >
        {mark?.text ?? content}
      </div>
    );
  }

  const isActiveShown =
    (active.row === HEADING || rows.some(({ index }) => index === active.row)) &&
    columns.some(({ index }) => index === active.column);
  const over = draft && across.measurementsCache[draft.place.column];
  const menuItems =
    menu && editing?.menu?.(menu.heading ? { first: menu.heading, last: menu.heading } : range);
  return (
    <>
      <div
        ref={attach}
        className={editing ? 'grid editable' : 'grid'}
        role="grid"
        tabIndex={0}
        aria-label={props.label}
        aria-rowcount={last.row + 2}
        aria-colcount={last.column + 1}
        aria-multiselectable
        aria-activedescendant={isActiveShown ? id : undefined}
        onKeyDown={press}
        onMouseDown={pressMouse}
        onMouseOver={drag}
        onMouseUp={() => setIsDragging(false)}
        onClick={(event) => (event.target as Element).closest('[data-opens-menu]') && openMenu(event)}
        onDoubleClick={({ target }) =>
          (placeAt(target)?.row ?? -Infinity) >= first.row && spreadsheet?.begin(false)
        }
        onContextMenu={openMenu}
      >
        <div
          role="rowgroup"
          style={{
            position: 'relative',
            height: down.getTotalSize(),
            width: across.getTotalSize(),
            minWidth: '100%',
          }}
        >
          <div role="row" aria-rowindex={1} className="heading">
            {columns.map((item) => cell(HEADING, item))}
          </div>
          {rows.map(({ index: row, start }) => (
            <div
              key={row}
              role="row"
              aria-rowindex={row + 2}
              aria-selected={props.isRowSelected?.(row)}
              style={{ top: start }}
              onClick={(event) => onRow?.(row, event)}
            >
              {columns.map((item) => cell(row, item))}
            </div>
          ))}
          {spreadsheet && draft && over && (
            <CellEditor
              label={draft.place.row === HEADING ? 'Heading' : `Row ${draft.place.row + 1}`}
              draft={draft}
              style={{
                left: over.index === 0 ? scroller?.scrollLeft : over.start,
                width: over.size,
                top:
                  draft.place.row === HEADING
                    ? (scroller?.scrollTop ?? 0) + 2
                    : down.measurementsCache[draft.place.row]?.start,
              }}
              spreadsheet={spreadsheet}
              onLeave={focus}
              onArrow={move}
            />
          )}
        </div>
      </div>
      {menu && (menuItems || !menu.heading) && (
        <CellMenu
          at={{ left: menu.left, top: menu.top }}
          spreadsheet={menu.heading ? undefined : spreadsheet}
          onClose={() => {
            setMenu(undefined);
            focus();
          }}
        >
          {menuItems}
        </CellMenu>
      )}
    </>
  );
}
