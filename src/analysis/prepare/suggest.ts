import type { Dataset } from '../../study/dataset.ts';
import type { ParameterValues } from '../base/parameters.ts';
import { quantile } from '../stats/descriptives.ts';
import { sortValues } from '../stats/sort.ts';
import { formatNumber } from '../../common/wording.ts';
import { spellOutSteps } from '../base/steps.ts';

export interface Suggestion {
  /** What the data look like, and why these steps suit them. */
  text: string;
  steps: ParameterValues;
}

/** With fewer symbols, a sample's median says more about them than about how much was loaded. */
const MANY_SYMBOLS = 50;
const SAMPLED_CELLS = 500_000;
const USUAL_VALID_PERCENT = 70;
/** Intensities and concentrations span at least this ratio between their 5th and 95th percentiles. */
const WIDE = 20;
/** In log2 units: the medians of normalised samples lie closer than this. */
const LEVEL = 0.5;

/** At most `most` rows, evenly spaced from the first. */
export function spacedRows(rows: number, most: number): number[] {
  const step = Math.ceil(rows / most);
  return Array.from({ length: Math.ceil(rows / step) }, (_, index) => index * step);
}

function sorted(values: Float64Array): Float64Array {
  sortValues(values);
  return values;
}

function suggestion(text: string, steps: ParameterValues = {}): Suggestion {
  return { text, steps: spellOutSteps(steps) };
}

/** The usual steps for this kind of data. `condition` is the metadata column that holds the groups, or ''. */
export function suggestSteps(
  { matrix, scale }: Dataset,
  columns: readonly number[],
  condition: string,
): Suggestion {
  if (scale === 'counts')
    return suggestion(
      'Sequencing counts need no steps: every analysis leaves out symbols with few reads and scales for depth (TMM) itself.',
    );
  const rows = spacedRows(matrix.rows, Math.max(MANY_SYMBOLS, SAMPLED_CELLS / columns.length));
  const buffer = new Float64Array(rows.length * columns.length);
  let count = 0;
  const bySample = columns.map((column) => {
    const from = count;
    for (const row of rows) {
      const value = matrix.values[row * matrix.columns + column];
      if (!Number.isNaN(value)) buffer[count++] = value;
    }
    return buffer.subarray(from, count);
  });
  const all = buffer.subarray(0, count);
  const isMany = matrix.rows >= MANY_SYMBOLS;
  const gaps = 1 - all.length / (rows.length * columns.length);
  const filter = { minValid: USUAL_VALID_PERCENT, validBy: condition };
  const sparse = ' Symbols with too few values to judge are left out.';

  if (scale === 'log2') {
    const medians = Float64Array.from(
      bySample.filter(({ length }) => length > 0).map((values) => quantile(sorted(values), 0.5)),
    ).sort();
    const apart = medians[medians.length - 1] - medians[0];
    const steps = {
      ...(isMany && gaps > 0.01 && filter),
      ...(isMany && apart > LEVEL && { normalise: 'median' }),
    };
    const level = steps.normalise
      ? `The samples’ medians differ up to ${formatNumber(2 ** apart, 2)}-fold, so they seem not to be normalised yet.`
      : `The values are logged${isMany ? ' and the samples are level' : ''}, so they need no scaling.`;
    return suggestion(level + (steps.minValid ? sparse : ''), steps);
  }
  const positive = sorted(all).subarray(all.findLastIndex((value) => value <= 0) + 1);
  if (!isMany || all[0] < 0 || !(quantile(positive, 0.95) > WIDE * quantile(positive, 0.05)))
    return suggestion(
      'These look like separate measurements or scores, which are usually analysed as they are.',
    );
  const zerosMissing = all[0] === 0;
  const hasGaps = gaps + (all.length - positive.length) / all.length > 0.01;
  return suggestion(
    `These look like intensities or concentrations, as from mass spectrometry. They are usually logged, and brought to the same median.${zerosMissing ? ' Zeros are taken as not detected.' : ''}${hasGaps ? sparse : ''}`,
    { zerosMissing, ...(hasGaps && filter), log2: true, normalise: 'median' },
  );
}
