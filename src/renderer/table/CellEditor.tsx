import {
  useRef,
  type ClipboardEvent,
  type CSSProperties,
  type FocusEvent,
  type KeyboardEvent,
  type ReactElement,
} from 'react';
import type { Draft, Spreadsheet } from './use-spreadsheet.ts';

interface Props {
  label: string;
  draft: Draft;
  style: CSSProperties;
  spreadsheet: Spreadsheet;
  /** Gives the focus back to the grid. */
  onLeave(): void;
  onArrow(event: KeyboardEvent): void;
}

/** The field that lies over the cell that is being typed in. Whatever takes the focus from it enters its text. */
export function CellEditor({ label, draft, style, spreadsheet, onLeave, onArrow }: Props): ReactElement {
  const isCancelled = useRef(false);

  function press(event: KeyboardEvent): void {
    const { key } = event;
    const isArrow = key === 'ArrowUp' || key === 'ArrowDown' || (draft.replaces && key.startsWith('Arrow'));
    if (event.nativeEvent.isComposing || !(isArrow || ['Enter', 'Tab', 'Escape'].includes(key))) return;
    event.preventDefault();
    event.stopPropagation();
    isCancelled.current = key === 'Escape';
    onLeave();
    if (isArrow) onArrow(event);
    else spreadsheet.advance(event);
  }

  /** A block belongs in the grid, which takes the paste once it has the focus again. */
  function paste({ clipboardData }: ClipboardEvent): void {
    if (!/[\t\n]/.test(clipboardData.getData('text/plain').trim())) return;
    isCancelled.current = true;
    onLeave();
  }

  function leave({ currentTarget, relatedTarget }: FocusEvent<HTMLInputElement>): void {
    spreadsheet.finish(isCancelled.current ? undefined : currentTarget.value);
    // As when the user turns to another program: on their return the grid has the focus.
    if (!relatedTarget) onLeave();
  }

  return (
    <input
      autoFocus
      className="cell-editor"
      aria-label={label}
      defaultValue={draft.initial}
      spellCheck={false}
      style={style}
      onKeyDown={press}
      onPaste={paste}
      onBlur={leave}
    />
  );
}
