/** Cells such as "<0.5", ">1000" and "BLQ": measured, but beyond what the assay can tell. */
import { levelsOf, type Attribute } from '../dataset.ts';
import type { BelowLimitRule, Meaning } from '../meaning.ts';
import { absenceOf, isNumber, markOf, plainNumber, type Decimal } from './numbers.ts';

const BOUND = /^(<=?|≤|>=?|≥) ?(.+)$/;
const ABOVE = /^([>≥] ?(u?l?o[dq]|max|range)|oor ?>|uloq|alq|above u?lo[dq])$/i;
/** "Not detected" to some, and "not done" to others. */
const EITHER = /^(n\.? ?d\.?|n\/d)$/i;
const UNDETECTED = /^(undetect(ed|able)|below (the )?(detection( limit)?|limit( of detection)?|range))$/i;
const SHARES: Record<BelowLimitRule, number> = { half: 0.5, limit: 1, zero: 0, missing: NaN };
const MOST_COUNTED = 10;

export interface Beyond {
  side: 'below' | 'above';
  /** As written, where the cell names it. */
  limit?: string;
}

export function beyondLimit(text: string): Beyond | undefined {
  const [, sign, bound = ''] = BOUND.exec(text) ?? [];
  if (isNumber(bound)) return { side: /[<≤]/.test(sign) ? 'below' : 'above', limit: bound };
  if (absenceOf(text) === 'below-limit' || UNDETECTED.test(text) || EITHER.test(text))
    return { side: 'below' };
  return ABOVE.test(text) ? { side: 'above' } : undefined;
}

export function isBeyondLimit(text: string): boolean {
  return beyondLimit(text) !== undefined;
}

/** False for bands, as in "<50" and "≥50", and for a count that ends in ">3". */
export function limitsApply(cells: readonly string[], measured: readonly string[]): boolean {
  if (measured.length === 0 || !measured.every(isNumber)) return false;
  const isCount = measured.every((level) => /^\d+$/.test(level) && Number(level) <= MOST_COUNTED);
  const bounds = levelsOf(cells).flatMap((cell) => beyondLimit(cell)?.limit ?? []);
  const areBands =
    isCount &&
    bounds.length > 0 &&
    bounds.every((bound) => /^\d+$/.test(bound) && Number(bound) <= MOST_COUNTED) &&
    cells.length > 2 * (measured.length + bounds.length);
  return !areBands;
}

/** Fills the cells that are `beyond` into a numeric column, which keeps their text. `measured` are its other cells. */
export function withLimits(
  { values, written }: Pick<Attribute, 'values' | 'written'>,
  cells: readonly string[],
  beyond: ReadonlySet<string>,
  { detectionLimit: stated, belowLimit }: Meaning,
  measured: readonly string[],
): Pick<Attribute, 'values' | 'written' | 'detectionLimit'> {
  const decimal: Decimal = measured.some((level) => markOf(level) === 'comma') ? 'comma' : 'point';
  const read = [...beyond].map((cell) => {
    const { side = 'below', limit } = beyondLimit(cell) ?? {};
    const plain =
      limit && (plainNumber(limit, decimal) ?? plainNumber(limit, decimal === 'point' ? 'comma' : 'point'));
    // The other cells are kept with a decimal point, and the column may be typed again.
    return {
      cell,
      side,
      limit: plain ? Number(plain) : undefined,
      text: limit && plain ? cell.replace(limit, plain) : cell,
    };
  });
  const lower = new Set(read.flatMap(({ side, limit = 0 }) => (side === 'below' && limit > 0 ? limit : [])));
  const detectionLimit = stated ?? (lower.size > 0 ? Math.min(...lower) : undefined);
  const filled = new Map(
    read.map(({ cell, side, limit, text }) => {
      const isOpen = EITHER.test(cell) && belowLimit === undefined;
      const bound = limit ?? (side === 'below' && !isOpen ? detectionLimit : undefined) ?? NaN;
      // Half of a limit that is not positive would lie above it.
      const share =
        side === 'above' || (bound <= 0 && belowLimit !== 'missing') ? 1 : SHARES[belowLimit ?? 'half'];
      const value = belowLimit === 'zero' && side === 'below' && !(bound <= 0) ? 0 : bound * share;
      return [cell, { text, value: Number.isNaN(value) ? '' : String(value) }];
    }),
  );
  return {
    values: cells.map((cell, row) => filled.get(cell)?.value ?? values[row]),
    written: cells.map((cell, row) => filled.get(cell)?.text ?? written?.[row] ?? ''),
    ...(detectionLimit !== undefined && { detectionLimit }),
  };
}
