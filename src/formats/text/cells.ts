import Papa from 'papaparse';
import { badFile, type Place } from '../problems.ts';
import { unguarded } from './formula-guard.ts';

const WIDE_ALPHANUMERIC = /[０-９Ａ-Ｚａ-ｚ]|(?<=[０-９])[．，]|－(?=[０-９])/g;
const narrowed = (character: string): string => character.normalize('NFKC');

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

/** Without padding, invisible characters, full-width typing, and the ="…" or apostrophe that guards a cell from Excel. */
export function tidy(cell: string): string {
  const text = /[^ -~]/.test(cell)
    ? cell
        .replace(/[\u200b\u200e\u200f\u2060\ufeff]/g, '')
        .replaceAll('\u00a0', ' ')
        .replace(WIDE_ALPHANUMERIC, narrowed)
        .normalize()
    : cell;
  const trimmed = text.trim();
  return trimmed.startsWith('="') && trimmed.endsWith('"') ? trimmed.slice(2, -1).trim() : unguarded(trimmed);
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
