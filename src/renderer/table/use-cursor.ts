import { useState } from 'react';
import { rangeBetween, type CellRange } from './editing.ts';
import { within, type Place } from './move.ts';
import type { Viewport } from './use-viewport.ts';

/** The active cell, and the range from it to the corner that Shift or a drag moves. */
export interface Cursor {
  active: Place;
  corner: Place;
  range: CellRange;
  first: Place;
  last: Place;
  /** Without scrolling. */
  select(active: Place, corner?: Place): void;
  goTo(place: Place): void;
  extendTo(corner: Place): void;
}

export function useCursor({ down, across }: Viewport, first: Place = { row: 0, column: 0 }): Cursor {
  const start = { ...first, row: 0 };
  const [held, setHeld] = useState({ active: start, corner: start });
  const last = { row: down.options.count - 1, column: across.options.count - 1 };
  const [active, corner] = [held.active, held.corner].map((place) => within(place, first, last));
  const select = (from: Place, to = from): void => setHeld({ active: from, corner: to });
  const revealed = (wanted: Place): Place => {
    const place = within(wanted, first, last);
    down.scrollToIndex(Math.max(0, place.row));
    across.scrollToIndex(place.column);
    return place;
  };
  return {
    active,
    corner,
    range: rangeBetween(active, corner),
    first,
    last,
    select,
    goTo: (place) => select(revealed(place)),
    extendTo: (place) => select(active, revealed(place)),
  };
}
