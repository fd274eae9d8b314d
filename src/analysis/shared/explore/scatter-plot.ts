/** What the scatter plots of `chart` and `correlate` share. */
import type { Design } from '../../base/analysis.ts';
import { refuse } from '../../../common/errors.ts';
import type { ScatterFigure } from '../../results/figure.ts';
import { attributeNamed } from '../../../study/lookup.ts';
import type { StraightLine } from '../../stats/straight-line.ts';
import type { Side } from './correlation-tests.ts';

/** Of a line that belongs to no group. */
export const LINE_COLOUR = '#4a5058';
const BAND_STEPS = 40;

/** A metadata column as numbers, with NaN for a blank. */
export function metadataSide({ samples, columns }: Design, column: string): Side {
  const { name, values } = attributeNamed(samples, column);
  const numberOf = (sample: number): number => {
    const text = values[sample];
    if (text === '') return NaN;
    if (Number.isFinite(Number(text))) return Number(text);
    return refuse(
      `“${name}” is “${text}” in sample ${samples.ids[sample]}, which is not a number. Choose a numeric column, or compare groups instead.`,
    );
  };
  return { name, values: Float64Array.from(columns, numberOf) };
}

/** The 95% confidence band and the line, over the values `across` that it was fitted to. */
export function lineCurves(
  { at }: StraightLine,
  across: Float64Array,
  colour: string,
): NonNullable<ScatterFigure['curves']> {
  const sorted = across.toSorted();
  const [least, most] = [sorted[0], sorted[sorted.length - 1]];
  const edge = (side: number): [number, number][] =>
    Array.from({ length: BAND_STEPS + 1 }, (_, step) => {
      const value = least + ((most - least) * step) / BAND_STEPS;
      return [value, at(value).y + side * at(value).margin];
    });
  return [
    { colour, filled: true, points: [...edge(1), ...edge(-1).reverse()] },
    { colour, points: edge(0) },
  ];
}
