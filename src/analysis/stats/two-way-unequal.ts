/** The two-way ANOVA in which each cell keeps its own variance (Brunner, Dette and Munk 1997). For 2 × 2 it is Welch's test. */
import { sum } from './descriptives.ts';
import { fUpperTail } from './distributions.ts';
import { meanDifference, type Moments } from './group-moments.ts';
import { nearlyEqualSizes } from './two-groups.ts';
import type { TwoWayAnova } from './two-way-anova.ts';

export const UNEQUAL_CELLS_REFERENCE =
  'Brunner E, Dette H, Munk A (1997). Box-type approximations in nonparametric factorial designs. Journal of the American Statistical Association 92, 1494–1502.';

const errorOf = ({ n, squares }: Moments): number => squares / (n - 1) / n;

export function allVary({ cells, untestable }: TwoWayAnova): boolean {
  return !untestable && cells.flat().every(({ squares }) => squares > 0);
}

/** Pooling then gives too small a p where the small cells are the noisy ones, which a test of so few values would miss. */
export function differInSize({ cells }: TwoWayAnova): boolean {
  const sizes = cells.flat().map(({ n }) => n);
  return !nearlyEqualSizes(Math.min(...sizes), Math.max(...sizes));
}

/** Every cell must vary. The sums of squares stay as they are, for the effect sizes. */
export function withOwnVariances(pooled: TwoWayAnova): TwoWayAnova {
  const { cells } = pooled;
  const all = cells.flatMap((line, row) =>
    line.map((cell, column) => ({
      row,
      column,
      n: cell.n,
      mean: meanDifference(cells[0][0], cell),
      error: errorOf(cell),
    })),
  );
  type Cell = (typeof all)[number];
  const errors = sum(all.map(({ error }) => error));
  const dfWithin = errors ** 2 / sum(all.map(({ error, n }) => error ** 2 / (n - 1)));
  const part = (isTested: boolean, isSame: boolean, levels: number): number =>
    isTested ? Number(isSame) - 1 / levels : 1 / levels;
  const test = (ofRows: boolean, ofColumns: boolean): Record<'f' | 'df' | 'p', number> => {
    const projection = (a: Cell, b: Cell): number =>
      part(ofRows, a.row === b.row, cells.length) * part(ofColumns, a.column === b.column, cells[0].length);
    const overPairs = (term: (a: Cell, b: Cell) => number): number =>
      sum(all.map((a) => sum(all.map((b) => term(a, b)))));
    const expected = projection(all[0], all[0]) * errors;
    const f = overPairs((a, b) => a.mean * projection(a, b) * b.mean) / expected;
    const squares = overPairs((a, b) => projection(a, b) ** 2 * a.error * b.error);
    const most = (ofRows ? cells.length - 1 : 1) * (ofColumns ? cells[0].length - 1 : 1);
    const df = most === 1 ? 1 : expected ** 2 / squares;
    return { f, df, p: fUpperTail(f, df, dfWithin) };
  };
  return {
    ...pooled,
    dfWithin,
    first: { ...pooled.first, ...test(true, false) },
    second: { ...pooled.second, ...test(false, true) },
    interaction: { ...pooled.interaction, ...test(true, true) },
  };
}
