import type { Matrix } from '../../../study/dataset.ts';
import { TREE_LEGEND } from '../../shared/explore/correlation-tree.ts';
import { CORRELATIONS } from '../../shared/explore/correlation-wording.ts';
import { MOST_CELLS_DRAWN } from '../../shared/explore/limits.ts';
import { describeSamples, groupTracks, sampleIds } from '../../shared/explore/sample-colours.ts';
import type { Figure, HeatMapFigure } from '../../results/figure.ts';
import type { Tree } from '../../stats/tree.ts';
import { plural } from '../../../common/wording.ts';
import type { SampleInput } from './definition.ts';

/** Leaves out the ones on the diagonal, which would take up most of the scale. */
function colourScale({ rows, values }: Matrix): Pick<HeatMapFigure, 'colours' | 'range'> {
  let [lowest, highest] = [1, -1];
  for (let i = 0; i < rows; i++) {
    for (let at = i * rows; at < i * rows + i; at++) {
      if (values[at] < lowest) lowest = values[at];
      if (values[at] > highest) highest = values[at];
    }
  }
  if (lowest < 0) return { colours: 'diverging', range: [-1, 1] };
  const [low, high] = [Math.min(0.99, Math.floor(100 * lowest) / 100), Math.ceil(100 * highest) / 100];
  return { colours: 'sequential', range: [low, high > low ? high : 1] };
}

/** A heat map, or only its tree where there are too many samples for one. */
export function figureOf(input: SampleInput, matrix: Matrix, tree: Tree, symbols: number): Figure {
  const { name, label } = CORRELATIONS[input.parameters.method];
  const axis = { are: 'sample', names: sampleIds(input), tree } as const;
  const common = {
    title: 'Correlation between samples',
    subtitle: `Over ${plural(symbols, 'symbol')}`,
    tracks: groupTracks(input),
  };
  const legend = `${name} between ${describeSamples(input)}, over ${plural(symbols, 'symbol')}.`;
  if (matrix.values.length > MOST_CELLS_DRAWN)
    return {
      kind: 'dendrogram',
      id: 'tree',
      name: 'Tree',
      ...common,
      legend: `${legend} Samples are clustered by average linkage.`,
      leaves: axis,
      heightLabel: `1 − ${label}`,
    };
  return {
    kind: 'heat-map',
    id: 'heat-map',
    name: 'Heat map',
    ...common,
    legend: `${legend} ${TREE_LEGEND}`,
    rows: axis,
    columns: axis,
    values: matrix.values,
    valueLabel: label,
    ...colourScale(matrix),
  };
}
