import Papa from 'papaparse';
import { badFile, type Place } from '../problems.ts';

export { tidy } from '../../study/cells/tidy.ts';

function parseQuoted(text: string, delimiter: string): string[] | undefined {
  const { data, errors } = Papa.parse<string[]>(text.replace(/" +$/, '"'), { delimiter, newline: '\n' });
  return errors.length === 0 && data.length === 1 ? data[0] : undefined;
}

export function isWellQuoted(text: string, delimiter: string): boolean {
  return parseQuoted(text, delimiter) !== undefined;
}

/** One record's cells, exactly as they are written. */
export function splitRecord(text: string, delimiter: string, place: Place): string[] {
  if (!text.includes('"')) return text.split(delimiter);
  return (
    parseQuoted(text, delimiter) ??
    badFile(
      place,
      'A quotation mark (") is out of place. Remove it, or save the file again from a spreadsheet.',
    )
  );
}

export function countFilled(cells: readonly string[]): number {
  return cells.reduce((count, cell) => count + Number(cell !== ''), 0);
}

/** The first item that occurs twice, as its two positions. */
export function firstRepeat(items: readonly string[]): [number, number] | undefined {
  const seen = new Map<string, number>();
  for (const [index, item] of items.entries()) {
    const earlier = seen.get(item);
    if (earlier !== undefined) return [earlier, index];
    seen.set(item, index);
  }
  return undefined;
}
