import { useEffect, useRef, useState, type KeyboardEvent } from 'react';
import { flushSync } from 'react-dom';
import { attempt } from '../common/notify.ts';
import { readBlock } from './block.ts';
import { pastedChanges, placesIn, type Editing } from './editing.ts';
import type { Place } from './move.ts';
import type { Cursor } from './use-cursor.ts';

/** A cell that is being typed in. */
export interface Draft {
  place: Place;
  initial: string;
  /** Begun by typing over the cell, so the arrow keys leave it. After F2 they move in the text. */
  replaces: boolean;
}

export interface Spreadsheet {
  draft?: Draft;
  begin(replaces: boolean): void;
  /** Without a text, the cell stays as it was. */
  finish(text?: string): void;
  /** True if the key was Enter or Tab, and moved the active cell. */
  advance(event: KeyboardEvent): boolean;
  /** True if the key was one of a spreadsheet's own. */
  press(event: KeyboardEvent): boolean;
  copy(): void;
  cut(): void;
  clear(): void;
}

function isTyping({ key, ctrlKey, metaKey, altKey }: KeyboardEvent): boolean {
  // AltGr, which types µ and @ on many keyboards, arrives as Ctrl and Alt.
  const isShortcut = metaKey || (ctrlKey && !altKey);
  return !isShortcut && (key.length === 1 || key === 'Dead' || key === 'Process');
}

/** The keys and the clipboard of a grid that can be edited. */
export function useSpreadsheet(
  scroller: HTMLElement | null,
  cursor: Cursor,
  editing: Editing | undefined,
): Spreadsheet | undefined {
  const [draft, setDraft] = useState<Draft>();
  /** Enter returns to the column where a run of Tabs began, for as long as the run ends at the active cell. */
  const tabs = useRef<{ from: number; to: Place }>(undefined);
  const { active, range, first, last } = cursor;

  function clear(): void {
    const places = placesIn(range).filter((place) => editing?.canEdit(place));
    if (places.length > 0) editing?.onChange(places.map((place) => ({ ...place, text: '' })));
  }
  const copy = (): void => editing && attempt(editing.onCopy(range));
  const cut = (): void => editing && attempt(editing.onCopy(range).then(clear));

  function paste({ clipboardData }: ClipboardEvent): void {
    if (!editing || !clipboardData?.types.includes('text/plain')) return;
    const block = readBlock(clipboardData.getData('text/plain'));
    if (!editing.takesBlock?.(block, range)) editing.onChange(pastedChanges(block, range));
  }

  // Chromium sends these to wherever text was last selected, and not to the element that has the focus.
  useEffect(() => {
    if (!editing) return;
    const listening = new AbortController();
    const actions = { copy, cut, paste };
    for (const name of ['copy', 'cut', 'paste'] as const) {
      const act = (event: ClipboardEvent): void => {
        const { activeElement, body } = document;
        // A sheet is all that its section has to paste into.
        const isOwn =
          activeElement === scroller || (name === 'paste' && editing.takesBlock && activeElement === body);
        if (!isOwn) return;
        event.preventDefault();
        actions[name](event);
      };
      document.addEventListener(name, act, { signal: listening.signal });
    }
    return () => listening.abort();
  });

  if (!editing) return undefined;

  const begin = (replaces: boolean): void => {
    if (!editing.canEdit(active)) return;
    // At once, so that the key that began it is typed into the field.
    flushSync(() => {
      cursor.goTo(active);
      setDraft({ place: active, initial: replaces ? '' : editing.textAt(active), replaces });
    });
  };

  const finish = (text?: string): void => {
    setDraft(undefined);
    if (draft && text !== undefined && text.trim() !== editing.textAt(draft.place))
      editing.onChange([{ ...draft.place, text: text.trim() }]);
  };

  function advance({ key, shiftKey }: KeyboardEvent): boolean {
    const step = shiftKey ? -1 : 1;
    const run = tabs.current;
    const from = run?.to.row === active.row && run.to.column === active.column ? run.from : active.column;
    if (key === 'Enter') cursor.goTo({ row: active.row + step, column: from });
    // At either end of a row, Tab leaves the grid, which would otherwise trap the keyboard.
    else if (key === 'Tab' && active.column !== (shiftKey ? first : last).column) {
      tabs.current = { from, to: { row: active.row, column: active.column + step } };
      cursor.goTo(tabs.current.to);
    } else return false;
    return true;
  }

  function press(event: KeyboardEvent): boolean {
    const { key, ctrlKey, metaKey } = event;
    if (isTyping(event)) {
      begin(true);
      return true;
    }
    if (key === 'F2') begin(false);
    else if (key === 'Delete' || key === 'Backspace') clear();
    else if (key === 'Escape') cursor.select(active);
    else if (key === 'a' && (ctrlKey || metaKey)) cursor.select(first, last);
    else if (!advance(event)) return false;
    event.preventDefault();
    return true;
  }

  return { draft, begin, finish, advance, press, copy, cut, clear };
}
