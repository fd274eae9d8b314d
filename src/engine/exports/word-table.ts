import { markup, type Markup } from '../../common/markup.ts';
import { formatNumber, formatP } from '../../common/wording.ts';
import type { Grid } from '../tables/grid.ts';

const RULE = '1pt solid black';

/** A journal's three-rule table, rounded to three significant digits. Word keeps only the styles that are on the cells. */
export function wordTable(grid: Grid, rows: ArrayLike<number>, columns: readonly number[]): string {
  const styleOf = (column: number, extra: string): string =>
    `padding:2pt 6pt;font:10pt Arial,sans-serif;text-align:${column === columns[0] ? 'left' : 'right'};${extra}`;
  const textOf = (row: number, column: number): string => {
    const value = grid.cell(row, column);
    if (typeof value === 'string') return value;
    const { kind } = grid.columns[column];
    return kind === 'p' ? formatP(value) : formatNumber(value, kind === 'integer' ? 15 : 3);
  };
  const head = columns.map(
    (column) =>
      markup`<th style="${styleOf(column, `font-weight:bold;border-top:${RULE};border-bottom:${RULE}`)}">${grid.columns[column].label}</th>`,
  );
  const body = Array.from(rows, (row, index): Markup => {
    const rule = index === rows.length - 1 ? `border-bottom:${RULE}` : '';
    return markup`<tr>${columns.map((column) => markup`<td style="${styleOf(column, rule)}">${textOf(row, column)}</td>`)}</tr>`;
  });
  return markup`<meta charset="utf-8"><table style="border-collapse:collapse"><thead><tr>${head}</tr></thead><tbody>${body}</tbody></table>`
    .source;
}
