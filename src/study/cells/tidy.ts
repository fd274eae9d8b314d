import { unguarded } from './formula-guard.ts';

const WIDE_ALPHANUMERIC = /[０-９Ａ-Ｚａ-ｚ]|(?<=[０-９])[．，]|－(?=[０-９])/g;
const narrowed = (character: string): string => character.normalize('NFKC');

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
