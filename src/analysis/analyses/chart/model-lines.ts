/** The lines of a scatter plot where subjects repeat or batches differ. */
import type { Compute } from '../../../common/compute.ts';
import { createMatrix, rowOf } from '../../../study/dataset.ts';
import type { Group } from '../../../study/groups/group.ts';
import { modelOfValues } from '../../shared/explore/in-design.ts';
import { reportModel, type ModelReport } from '../../shared/model/report.ts';
import { testSlopes } from '../../shared/model/slopes.ts';
import { mean } from '../../stats/descriptives.ts';
import type { StraightLine } from '../../stats/straight-line.ts';
import type { ChartInput } from './definition.ts';
import type { Plotted } from './plotted.ts';

export interface ModelLine extends StraightLine {
  df: number;
  /** With repeated subjects, the line's height is not known as well as its points suggest. */
  hasBand: boolean;
}

interface Named {
  name: string;
  values: Float64Array;
}

/** A line for each of `ys`, through the mean of its units and with the model's slope. */
export async function modelLines(
  chart: Plotted,
  input: ChartInput,
  [x, ...ys]: readonly Named[],
  { members }: Group,
  compute: Compute,
): Promise<{ lines: ModelLine[]; told: ModelReport }> {
  const matrix = createMatrix(ys.length, chart.columns.length);
  ys.forEach(({ values }, row) => rowOf(matrix, row).set(values));
  const dataset = { ...input.dataset, matrix, symbols: ys.map(({ name }) => name), scale: 'log2' as const };
  const { against, subjects } = input.parameters;
  const measured = against === '' && subjects !== 'blocked' && subjects !== 'random';
  const found = await modelOfValues(
    { ...input, dataset, samples: chart.samples, columns: members },
    { kind: 'slope', ...x, measured },
    compute,
  );
  const model = { ...found, method: 'ordinary' as const };
  const slopes = await testSlopes(model, compute);
  const { units, predictor = new Float64Array() } = model;
  const lines = ys.map((_, row): ModelLine => {
    const values = rowOf(units.dataset.matrix, row);
    const present = [...units.columns.keys()].filter((unit) => !Number.isNaN(values[units.columns[unit]]));
    const [meanX, meanY] = [
      mean(present.map((unit) => predictor[unit])),
      mean(present.map((unit) => values[units.columns[unit]])),
    ];
    const [n, slope, slopeMargin] = [slopes.n[row], slopes.estimate[row], slopes.margin[row]];
    const heightMargin = (slopeMargin / slopes.error[row]) * Math.sqrt(slopes.fit.variance[row] / n);
    return {
      ...{
        n,
        slope,
        slopeMargin,
        r: slopes.r[row],
        t: slopes.statistic[row],
        p: slopes.p[row],
        df: slopes.df[row],
      },
      intercept: meanY - slope * meanX,
      hasBand: model.subjects === 'independent',
      at: (value) => ({
        y: meanY + slope * (value - meanX),
        margin: Math.hypot(heightMargin, (value - meanX) * slopeMargin),
      }),
    };
  });
  return { lines, told: reportModel(model, slopes.fit) };
}
