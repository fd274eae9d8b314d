import { defineAnalysis } from '../../base/analysis.ts';
import { colourAt } from '../../../common/colours.ts';
import { createMatrix, rowOf, type Matrix } from '../../../study/dataset.ts';
import { refuse } from '../../../common/errors.ts';
import { requireShorterSideFits } from '../../shared/explore/limits.ts';
import { sampleIds, sampleSeries } from '../../shared/explore/sample-colours.ts';
import { COMPONENT_KERNELS, principalComponents } from '../../stats/linalg/principal-components.ts';
import { rowVectors } from '../../stats/linalg/vectors.ts';
import {
  allTypes,
  joinReports,
  sharedColumns,
  typeName,
  unsharedSamples,
  valuesOfTypes,
} from '../../shared/multi-data/data-types.ts';
import { ANALYSED_VALUES_KERNELS } from '../../prepare/analysed-values.ts';
import type { Column } from '../../results/result.ts';
import { formatCount, listOf, plural } from '../../../common/wording.ts';
import { tableOf } from '../../results/table.ts';
import { definition } from './definition.ts';

/** Writes the complete symbols from row `first` on, centred and with a sum of squares of 1, and gives their rows in `matrix`. */
function addBlock(
  name: string,
  matrix: Matrix,
  columns: readonly number[],
  joined: Matrix,
  first: number,
): number[] {
  const used: number[] = [];
  let [next, squares] = [first, 0];
  for (let row = 0; row < matrix.rows; row++) {
    const [source, target] = [rowOf(matrix, row), rowOf(joined, next)];
    let sum = 0;
    for (let at = 0; at < columns.length; at++) sum += target[at] = source[columns[at]] - source[columns[0]];
    if (Number.isNaN(sum)) continue;
    for (let at = 0; at < columns.length; at++) squares += (target[at] -= sum / columns.length) ** 2;
    used.push(row);
    next++;
  }
  if (squares === 0)
    refuse(
      `No symbol of ${name} varies and has a value in every shared sample. Fill in its missing values under Prepare.`,
    );
  for (let at = first * columns.length; at < next * columns.length; at++)
    joined.values[at] /= Math.sqrt(squares);
  return used;
}

export const jointPca = defineAnalysis({
  definition,
  kernels: [...ANALYSED_VALUES_KERNELS, ...COMPONENT_KERNELS],
  isForDisplay: () => true,
  async run(input, compute) {
    const types = allTypes(input);
    const names = types.map(typeName);
    const design = { ...input, columns: sharedColumns(types) };
    const { columns } = design;
    const values = await valuesOfTypes(types, compute);
    const joined = createMatrix(
      types.reduce((sum, { dataset }) => sum + dataset.matrix.rows, 0),
      columns.length,
    );
    const starts = [0];
    const symbols = values.map(({ dataset }, type) => {
      const complete = addBlock(names[type], dataset.matrix, columns, joined, starts[type]);
      starts.push(starts[type] + complete.length);
      return complete.map((row) => dataset.symbols[row]);
    });
    const rows = starts[types.length];
    requireShorterSideFits(rows, columns.length);
    const wanted = Math.min(input.parameters.components, rows, columns.length - 1);
    const { squares, total, scores, loadings } = await principalComponents(
      rowVectors({ ...joined, rows }),
      () => wanted,
      wanted,
      compute,
    );
    if (squares.length < 2)
      refuse('These data have only one component, so there is nothing to plot. Include more samples.');

    const components = squares.map((_, index) => `PC${index + 1}`);
    const percents = squares.map((square) => (100 * square) / total);
    const parts = types.map((_, type) =>
      percents.map(
        (percent, index) =>
          percent *
          rowOf(loadings, index)
            .subarray(starts[type], starts[type + 1])
            .reduce((sum, value) => sum + value * value, 0),
      ),
    );
    const numbers = (key: string, label: string, own: ArrayLike<number>): Column => ({
      key,
      label,
      kind: 'number',
      values: Float64Array.from(own),
    });
    const [xLabel, yLabel] = components.map((name, index) => `${name} (${percents[index].toFixed(1)}%)`);
    const used = listOf(
      names.map((name, type) => `${name} (${formatCount(starts[type + 1] - starts[type])})`),
      Infinity,
    );
    return {
      title: `Joint PCA of ${listOf(names)}`,
      summary: `In the ${plural(columns.length, 'sample')} with every type, PC1 explains ${percents[0].toFixed(1)}% of the variance and PC2 ${percents[1].toFixed(1)}%.`,
      tables: [
        tableOf('scores', 'Scores', [
          { key: 'sample', label: 'Sample', kind: 'sample', values: sampleIds(design) },
          ...components.map((name, index) => numbers(name, name, rowOf(scores, index))),
        ]),
        tableOf('variance', 'Variance', [
          { key: 'component', label: 'Component', kind: 'text', values: components },
          numbers('percent', 'Variance (%)', percents),
          ...parts.map((part, type) => numbers(`percent_${type + 1}`, `From ${names[type]} (%)`, part)),
        ]),
        tableOf('loadings', 'Loadings', [
          { key: 'symbol', label: 'Symbol', kind: 'symbol', values: symbols.flat() },
          {
            key: 'data_type',
            label: 'Data type',
            kind: 'text',
            values: symbols.flatMap((own, type) => own.map(() => names[type])),
          },
          ...components.map((name, index) => numbers(name, name, rowOf(loadings, index))),
        ]),
      ],
      figures: [
        {
          kind: 'scatter',
          id: 'scores',
          name: 'Samples',
          title: `Joint PCA of ${listOf(names)}`,
          legend: `The first two components of ${plural(columns.length, 'sample')}, with each data type weighted equally.`,
          ...{ xLabel, yLabel },
          pointsAre: 'sample',
          names: sampleIds(design),
          x: rowOf(scores, 0),
          y: rowOf(scores, 1),
          ...sampleSeries(design),
        },
        {
          kind: 'bars',
          id: 'variance',
          name: 'Variance',
          title: 'What each type adds to each component',
          legend:
            'The share of the joint variance that each component explains, split by the data type that it comes from.',
          horizontal: false,
          categoryLabel: 'Component',
          valueLabel: 'Variance explained (%)',
          categories: components,
          series: names.map((name, type) => ({ name, colour: colourAt(type), values: parts[type] })),
        },
      ],
      ...joinReports(
        types,
        values,
        `Principal component analysis of the ${plural(columns.length, 'sample')} with every type used the symbols with no missing value in ${used}. Symbols were centred, and each type was scaled to a total sum of squares of 1.`,
        unsharedSamples(types, columns),
      ),
    };
  },
});
