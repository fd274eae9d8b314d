import type { Figure, GroupedFigure } from '../analysis/results/figure.ts';
import { clamp, largest } from './geometry.ts';
import { levelsOf, stack } from './kinds/grouped/brackets.ts';
import { wantedBrackets } from './kinds/grouped/significance.ts';
import { MOST_VENN_SETS } from './kinds/overlap/venn.ts';

/** In millimetres. */
export interface PrintSize {
  width: number;
  height: number;
}

const ONE_COLUMN = 85;
const TWO_COLUMNS = 175;
const PAGE_HEIGHT = 225;
/** The height of one label in a list, at the default font size. */
const ROW = 2.9;
/** More than a page can name, however tall the heat map. */
const MOST_NAMED_ROWS = 80;
/** A term with a longer name needs a row of two lines. */
const LONGEST_IN_LINE = 70;

function columnsFor(width: number): number {
  return width <= ONE_COLUMN ? ONE_COLUMN : TWO_COLUMNS;
}

/** Taller stacks of brackets give way to letters. */
const MOST_LEVELS = 8;

function groupedSize(figure: GroupedFigure): PrintSize {
  const { mark, groups, panels } = figure;
  const levels = largest(wantedBrackets(figure), (brackets) =>
    brackets.length > 4 * MOST_LEVELS ? Infinity : levelsOf(stack(brackets)),
  );
  // Brackets may take three tenths of a plot.
  const length = levels > MOST_LEVELS ? 46 : Math.max(42 + 2 * levels, 11.5 * levels);
  const longest = largest(groups, ({ name }) => name.length);
  const names = clamp(longest - 8, 0, 30);
  const slot = panels.length === 1 && longest > 20 ? 12 : 7;
  const [across, down] =
    mark === 'bar'
      ? [length + names, 12 + 6 * groups.length]
      : [13 + slot * groups.length, length + (groups.length > 3 ? names / panels.length : 0)];
  const width = columnsFor(across * (panels.length === 4 ? 2 : panels.length));
  const rows = Math.ceil(panels.length / Math.max(1, Math.floor(width / across)));
  return { width, height: rows * down + 24 };
}

function naturalSize(figure: Figure): PrintSize {
  switch (figure.kind) {
    case 'scatter':
      return {
        width: ONE_COLUMN,
        // A colour bar takes the room of a long key.
        height:
          ONE_COLUMN + (figure.shading ? 12 : Math.min(20, 1.5 * Math.max(0, figure.series.length - 3))),
      };
    case 'grouped':
      return groupedSize(figure);
    case 'bars': {
      const count = figure.categories.length;
      if (!figure.horizontal)
        return { width: columnsFor(figure.categoriesAre ? 15 + ROW * count : 0), height: 70 };
      const longest = largest(figure.categories, (name) => name.length);
      return { width: columnsFor(longest * 2.5), height: 32 + 1.3 * ROW * count };
    }
    case 'terms': {
      const wraps = largest(figure.terms, ({ name }) => name.length) > LONGEST_IN_LINE;
      return {
        width: TWO_COLUMNS,
        height: 32 + (wraps ? 2.4 : 1.7) * ROW * Math.max(5, figure.terms.length),
      };
    }
    case 'running-score':
      return { width: ONE_COLUMN, height: ONE_COLUMN };
    case 'curves':
      return { width: ONE_COLUMN, height: 85 + ROW * figure.curves.filter(({ exits }) => exits).length };
    case 'forest':
      return { width: TWO_COLUMNS, height: 32 + 1.8 * ROW * figure.rows.length };
    case 'shares':
      return { width: TWO_COLUMNS, height: 38 + 2 * ROW * figure.bars.length };
    case 'pie': {
      const columns = Math.min(4, figure.pies.length);
      return {
        width: columnsFor(42 * columns),
        height: (columns === 1 ? 35 : 15) + 45 * Math.ceil(figure.pies.length / 4),
      };
    }
    case 'heat-map': {
      const [rows, columns] = [figure.rows.names.length, figure.columns.names.length];
      const height = 48 + 6 * figure.tracks.length + (rows > MOST_NAMED_ROWS ? 100 : ROW * Math.max(rows, 6));
      return { width: columnsFor(30 + ROW * columns), height };
    }
    case 'dendrogram':
      return {
        width: columnsFor(20 + ROW * figure.leaves.names.length),
        height: 75 + 6 * figure.tracks.length,
      };
    case 'overlap':
      return figure.sets.length <= MOST_VENN_SETS
        ? { width: ONE_COLUMN, height: figure.sets.length === 2 ? 60 : 80 }
        : { width: TWO_COLUMNS, height: 60 + 1.3 * ROW * figure.sets.length };
  }
}

/** A size in millimetres, one or two journal columns wide, at which the figure reads well. */
export function suggestedSize(figure: Figure): PrintSize {
  const { width, height } = naturalSize(figure);
  return { width, height: Math.round(clamp(height, 50, PAGE_HEIGHT)) };
}
