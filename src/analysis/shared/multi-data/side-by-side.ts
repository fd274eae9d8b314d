import type { Design } from '../../base/analysis.ts';
import type { Bracket, GroupedFigure } from '../../results/figure.ts';
import { BOX_LEGEND, groupsOrAll, panelOf, starsLegend, boxFigure } from '../plot-symbol.ts';
import { listOf } from '../../../common/wording.ts';
import { typeName, type TypeInput } from './data-types.ts';

/** One symbol in one type. */
export interface Side {
  type: TypeInput;
  row: number;
  design: Design;
  /** One per matrix column. */
  values: ArrayLike<number>;
  valueLabel: string;
  brackets?: Bracket[];
}

function panelOfSide({ type, row, design, values, brackets }: Side): GroupedFigure['panels'][number] {
  const { imputed, matrix } = type.dataset;
  const filled = design.columns.filter((column) => imputed?.[row * matrix.columns + column]);
  return {
    ...panelOf(design, typeName(type), values, brackets),
    imputed: filled.map((column) => design.samples.ids[column]),
  };
}

/** A box plot for each type, each with its own axis. */
export function sideBySide(symbol: string, sides: readonly Side[], bracketsShow?: string): GroupedFigure {
  const panels = sides.map(panelOfSide);
  const groups = groupsOrAll(sides[0].design);
  const units = Map.groupBy(sides, ({ valueLabel }) => valueLabel);
  const described = sides.map(({ type, row }, side) => {
    const own = type.dataset.symbols[row];
    const sizes = groups.map(({ name }, group) => `${name}, n = ${panels[side].cells[group].values.length}`);
    return `${typeName(type)}${own === symbol ? '' : ` as ${own}`} (${sizes.join('; ')})`;
  });
  const shown = panels.some(({ brackets }) => brackets.length > 0) ? bracketsShow : undefined;
  return boxFigure(groups, {
    id: 'symbol',
    name: symbol,
    title: symbol,
    legend: [
      `${symbol} in ${listOf(described, Infinity)}.`,
      BOX_LEGEND,
      panels.some(({ imputed }) => imputed?.length) && 'Open points are imputed.',
      shown && starsLegend(shown),
      sides.length > 1 && 'Heights cannot be compared between the types.',
    ]
      .filter(Boolean)
      .join(' '),
    valueLabel:
      units.size === 1
        ? sides[0].valueLabel
        : Array.from(
            units,
            ([label, own]) => `${own.map(({ type }) => typeName(type)).join(', ')}: ${label}`,
          ).join('; '),
    panels:
      units.size === 1
        ? panels
        : panels.map((panel, side) => ({ ...panel, valueLabel: sides[side].valueLabel })),
    bracketsShow: shown,
  });
}
