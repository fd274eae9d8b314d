import { useRef, type CSSProperties, type KeyboardEvent, type ReactElement } from 'react';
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

  return (
    <input
      autoFocus
      className="cell-editor"
      aria-label={label}
      defaultValue={draft.initial}
      spellCheck={false}
      style={style}
      onKeyDown={press}
      onBlur={(event) => spreadsheet.finish(isCancelled.current ? undefined : event.currentTarget.value)}
    />
  );
}
