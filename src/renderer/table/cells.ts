import type { ColumnDefinition } from '../../analysis/results/result.ts';
import { formatCount, formatNumber, formatP } from '../../common/wording.ts';
import type { ShownColumn } from '../../engine/tables/shown-columns.ts';

export function isNumeric({ kind }: ColumnDefinition): boolean {
  return kind === 'number' || kind === 'integer' || kind === 'p';
}

export function formatCell(value: string | number, { kind }: ColumnDefinition): string {
  if (typeof value === 'string') return value;
  if (Number.isNaN(value)) return '';
  if (kind === 'p') return formatP(value);
  if (Number.isInteger(value) && Math.abs(value) < 1e9) return formatCount(value).replace('-', '−');
  // With as many decimals in each, a column of like numbers lines up.
  const size = Math.abs(value);
  if (size < 0.001 || size >= 1000) return formatNumber(value, 5);
  return (size < 0.1 ? value.toPrecision(3) : value.toFixed(3)).replace('-', '−');
}

const LETTER_WIDTH = 7.2;
/** Padding, and in a header the sort arrow and filter button. */
const CELL_EXTRA = 24;
const HEADER_EXTRA = 60;
const WIDEST_LABEL = 245;
/** The theme's xs size, which table.css gives the grid. */
const HEADER_FONT = '600 12.48px "Inter Variable", system-ui, sans-serif';
const NUMBER_LENGTHS: Partial<Record<ColumnDefinition['kind'], number>> = { integer: 5, number: 8, p: 9 };

let ruler: CanvasRenderingContext2D | null | undefined;

function labelWidth(label: string): number {
  ruler ??= document.createElement('canvas').getContext('2d');
  if (!ruler) return label.length * LETTER_WIDTH;
  ruler.font = HEADER_FONT;
  // Over a column of numbers, every digit is as wide as a zero.
  return ruler.measureText(label.replaceAll(/\d/g, '0')).width;
}

export function widthOf({ kind, label, textLength }: ShownColumn): number {
  const cell = (NUMBER_LENGTHS[kind] ?? Math.min(textLength + 1, 48)) * LETTER_WIDTH + CELL_EXTRA;
  return Math.ceil(Math.max(cell, Math.min(labelWidth(label), WIDEST_LABEL) + HEADER_EXTRA));
}
