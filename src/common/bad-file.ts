import { StarsError } from './errors.ts';

export interface Place {
  file: string;
  /** Counted from 1, as a spreadsheet does. */
  row?: number;
  column?: string;
}

/** A column's letters in a spreadsheet: 0 is A, 26 is AA. */
export function columnLetters(index: number): string {
  return (
    (index >= 26 ? columnLetters(Math.floor(index / 26) - 1) : '') + String.fromCharCode(65 + (index % 26))
  );
}

export function badFile(place: Place, message: string, details: Record<string, unknown> = {}): never {
  const { file, row, column } = place;
  const where = `${file}${row ? `, row ${row}` : ''}${column ? `, column ${column}` : ''}`;
  throw new StarsError('bad-file', `${where}: ${message}`, { ...place, ...details });
}
