import type { Design } from '../../base/analysis.ts';
import type { Compute } from '../../../common/compute.ts';
import { createMatrix, rowOf, type Matrix } from '../../../study/dataset.ts';
import { variancesOf, type ChosenSymbols } from '../../shared/explore/choose-symbols.ts';
import { correlationTree, TREE_LEGEND } from '../../shared/explore/correlation-tree.ts';
import { CORRELATIONS } from '../../shared/explore/correlation-wording.ts';
import { indexesOfLargest } from '../../shared/explore/largest.ts';
import { describeSamples } from '../../shared/explore/sample-colours.ts';
import type { HeatMapFigure } from '../../results/figure.ts';
import type { CorrelationMethod } from '../../stats/correlation-blocks.ts';
import { formatCount, plural } from '../../../common/wording.ts';
import { MOST_IN_DETAIL } from './definition.ts';

function partOf(matrix: Matrix, kept: number[]): Matrix {
  const part = createMatrix(kept.length, kept.length);
  for (let i = 0; i < kept.length; i++) {
    const row = rowOf(matrix, kept[i]);
    for (let j = 0; j < kept.length; j++) part.values[i * kept.length + j] = row[kept[j]];
  }
  return part;
}

export async function heatMapOf(
  design: Design,
  chosen: ChosenSymbols,
  all: Matrix,
  method: CorrelationMethod,
  compute: Compute,
): Promise<HeatMapFigure> {
  const isWhole = all.rows <= MOST_IN_DETAIL;
  const drawn = isWhole
    ? [...chosen.names.keys()]
    : indexesOfLargest(variancesOf(chosen.moments, 0), MOST_IN_DETAIL);
  const matrix = isWhole ? all : partOf(all, drawn);
  const axis = {
    are: 'symbol',
    names: drawn.map((index) => chosen.names[index]),
    tree: await correlationTree(matrix, compute),
  } as const;
  const which = isWhole
    ? chosen.phrase
    : `the ${drawn.length} most variable of ${formatCount(all.rows)} symbols`;
  const { name, label } = CORRELATIONS[method];
  return {
    kind: 'heat-map',
    id: 'heat-map',
    name: 'Heat map',
    title: 'Correlation between symbols',
    subtitle: `Among ${which}, over ${plural(design.columns.length, 'sample')}`,
    legend: `${name} among ${which}, over ${describeSamples(design)}. ${TREE_LEGEND}${matrix.values.includes(NaN) ? ' Grey pairs have no correlation.' : ''}`,
    rows: axis,
    columns: axis,
    values: matrix.values,
    valueLabel: label,
    colours: 'diverging',
    range: [-1, 1],
    tracks: [],
  };
}
