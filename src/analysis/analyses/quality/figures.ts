import { colourAt } from '../../../common/colours.ts';
import type { Dataset } from '../../../study/dataset.ts';
import {
  barPerSample,
  describeSamples,
  sampleIds,
  sampleSeries,
} from '../../shared/explore/sample-colours.ts';
import type { BarsFigure, Figure, ScatterFigure } from '../../results/figure.ts';
import { plural } from '../../../common/wording.ts';
import type { QualityInput } from './definition.ts';
import type { Profiles } from './profiles.ts';

type Caption = Pick<Figure, 'id' | 'name' | 'title' | 'asRead'>;

export function densityFigures(
  input: QualityInput,
  { profiles, logs }: Profiles,
  unit: string,
  caption: Caption,
): ScatterFigure[] {
  if (!profiles.some(({ density }) => density)) return [];
  const { series, seriesOf } = sampleSeries(input);
  const hasZeros = logs && profiles.some(({ zeros }) => zeros > 0);
  const atMedian = (axis: 0 | 1): Float64Array =>
    Float64Array.from(profiles, ({ density }) => density?.atMedian[axis] ?? NaN);
  return [
    {
      ...caption,
      kind: 'scatter',
      subtitle: `A curve for each sample, with a point at its median${hasZeros ? '; zeros are left out' : ''}`,
      legend: `The distribution of the ${hasZeros ? 'non-zero ' : ''}values in each of ${describeSamples(input)}. Curves are Gaussian kernel density estimates, and points mark the medians.`,
      xLabel: logs ? `Log2 of the ${unit.toLowerCase()}` : unit,
      yLabel: 'Density',
      pointsAre: 'sample',
      names: sampleIds(input),
      x: atMedian(0),
      y: atMedian(1),
      series,
      seriesOf,
      curves: profiles.flatMap(({ density }, place) =>
        density ? { colour: series[seriesOf[place]].colour, points: density.curve } : [],
      ),
    },
  ];
}

export function sampleBars(
  input: QualityInput,
  heights: number[],
  valueLabel: string,
  caption: Caption,
): BarsFigure {
  return {
    ...caption,
    kind: 'bars',
    legend: `${valueLabel} in each of ${describeSamples(input)}, as the data were read.`,
    horizontal: false,
    valueLabel,
    ...barPerSample(input, heights),
  };
}

const BANDS = 10;

/** How many symbols each setting of the filter by valid values would keep. */
export function completenessFigure(
  { columns }: QualityInput,
  { matrix }: Dataset,
  zeroIsGap: boolean,
): BarsFigure {
  const kept = new Array<number>(BANDS + 1).fill(0);
  for (let offset = 0; offset < matrix.values.length; offset += matrix.columns) {
    let seen = 0;
    for (let index = 0; index < columns.length; index++) {
      const value = matrix.values[offset + columns[index]];
      if (!Number.isNaN(value) && (value !== 0 || !zeroIsGap)) seen++;
    }
    for (let band = 0; band * columns.length <= seen * BANDS; band++) kept[band]++;
  }
  return {
    kind: 'bars',
    id: 'completeness',
    name: 'Completeness',
    title: 'Symbols by how many samples have them',
    asRead: true,
    legend: `How many of the ${plural(matrix.rows, 'symbol')} have a ${zeroIsGap ? 'non-zero ' : ''}value in at least each share of the ${plural(columns.length, 'sample')}, as the data were read.`,
    horizontal: false,
    categoryLabel: 'Seen in at least this share of the samples',
    valueLabel: 'Symbols',
    categories: kept.map((_, band) => `${(100 * band) / BANDS}%`),
    series: [{ name: 'Symbols', colour: colourAt(0), values: kept }],
  };
}
