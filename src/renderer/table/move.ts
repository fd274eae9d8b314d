export interface Place {
  row: number;
  column: number;
}

/** Where a key takes the active cell; undefined for a key that does not move it. */
export function movedBy(
  { key, ctrlKey, metaKey }: { key: string; ctrlKey: boolean; metaKey: boolean },
  { row, column }: Place,
  last: Place,
  pageRows: number,
  first: Place = { row: 0, column: 0 },
): Place | undefined {
  const isFar = ctrlKey || metaKey;
  const moves: Record<string, [number, number] | undefined> = {
    ArrowDown: [row + 1, column],
    ArrowUp: [row - 1, column],
    ArrowRight: [row, column + 1],
    ArrowLeft: [row, column - 1],
    PageDown: [row + pageRows, column],
    PageUp: [row - pageRows, column],
    Home: isFar ? [0, column] : [row, 0],
    End: isFar ? [last.row, column] : [row, last.column],
  };
  const move = moves[key];
  return move && within({ row: move[0], column: move[1] }, first, last);
}

export function within({ row, column }: Place, first: Place, last: Place): Place {
  return {
    row: Math.max(first.row, Math.min(last.row, row)),
    column: Math.max(first.column, Math.min(last.column, column)),
  };
}
