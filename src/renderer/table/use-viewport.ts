import { defaultRangeExtractor, useVirtualizer, type Range } from '@tanstack/react-virtual';
import { useCallback, useEffect, useState } from 'react';

export const ROW_HEIGHT = 26;
const HEADER_HEIGHT = 30;

type Axis = ReturnType<typeof useVirtualizer<HTMLDivElement, Element>>;

/** Which of a grid's rows and columns are in view. */
export interface Viewport {
  scroller: HTMLDivElement | null;
  attach(scroller: HTMLDivElement | null): void;
  down: Axis;
  across: Axis;
}

function withFirst(range: Range): number[] {
  return [...new Set([0, ...defaultRangeExtractor(range)])];
}

/** The first column stays in view. */
export function useViewport(rowCount: number, widths: readonly number[]): Viewport {
  const [scroller, attach] = useState<HTMLDivElement | null>(null);
  const down = useVirtualizer({
    count: rowCount,
    getScrollElement: () => scroller,
    estimateSize: () => ROW_HEIGHT,
    paddingStart: HEADER_HEIGHT,
    scrollPaddingStart: HEADER_HEIGHT,
    overscan: 6,
    useFlushSync: false,
  });
  const across = useVirtualizer({
    horizontal: true,
    count: widths.length,
    getScrollElement: () => scroller,
    estimateSize: useCallback((index: number) => widths[index], [widths]),
    scrollPaddingStart: widths[0],
    rangeExtractor: withFirst,
    useFlushSync: false,
  });
  useEffect(() => across.measure(), [across, widths]);
  return { scroller, attach, down, across };
}
