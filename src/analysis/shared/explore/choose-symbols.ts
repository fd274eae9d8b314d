import type { Input } from '../../base/analysis.ts';
import type { AnyKernel, Compute } from '../../../common/compute.ts';
import { refuse } from '../../../common/errors.ts';
import { momentsKernel, momentsOf, type Moments } from '../../stats/linalg/moments.ts';
import { rowVectors, type Vectors } from '../../stats/linalg/vectors.ts';
import type { Parameters } from '../../base/parameters.ts';
import {
  ANALYSED_VALUES_KERNELS,
  analysedValues,
  type AnalysedValues,
} from '../../prepare/analysed-values.ts';
import { requireSymbols } from '../../../common/search.ts';
import { formatCount, plural } from '../../../common/wording.ts';
import { indexesOfLargest } from './largest.ts';
import { requirePairsFit } from './limits.ts';

export const SYMBOL_CHOICE = {
  symbols: {
    type: 'symbols',
    label: 'Symbols',
    help: 'Names separated by commas; * stands for any text. Left empty, the symbols that vary most are used.',
    default: '',
  },
  top: {
    type: 'number',
    label: 'Most variable symbols',
    help: 'How many to take when no symbols are named. The groups play no part in the choice.',
    default: 50,
    min: 2,
    integer: true,
    shownWhen: { key: 'symbols', values: [''] },
  },
} as const satisfies Parameters;

export const SYMBOL_CHOICE_KERNELS: readonly AnyKernel[] = [...ANALYSED_VALUES_KERNELS, momentsKernel];

export interface ChosenSymbols {
  values: AnalysedValues;
  rows: number[];
  names: string[];
  /** The chosen symbols in the samples in play, as they are. */
  view: Vectors;
  moments: Moments;
  /** "12 symbols", or "the 50 most variable symbols". */
  phrase: string;
}

/** A symbol that most samples lack has too uncertain a variance to compete: it gets 0. */
export function variancesOf({ present, sumsOfSquares }: Moments, samples: number): Float64Array {
  const variances = new Float64Array(present.length);
  for (let index = 0; index < present.length; index++)
    if (present[index] >= Math.max(2, samples / 2))
      variances[index] = sumsOfSquares[index] / (present[index] - 1);
  return variances;
}

/** Refuses more than `most` before any work is done. */
export async function chooseSymbols(
  input: Input<{ symbols: string; top: number }>,
  most: number,
  compute: Compute,
): Promise<ChosenSymbols> {
  const {
    dataset: { symbols },
    columns,
    parameters,
  } = input;
  const named =
    parameters.symbols.trim() === '' ? undefined : requireSymbols(symbols, parameters.symbols).rows;
  const remedy = 'name fewer, or name none and take up to that many of the most variable';
  requirePairsFit(named?.length ?? Math.min(parameters.top, symbols.length), 'symbols', most, remedy, [
    'symbols',
    'top',
  ]);

  const values = await analysedValues(input, compute);
  const { matrix } = values.dataset;
  const rows =
    named ??
    indexesOfLargest(
      variancesOf(await momentsOf(rowVectors(matrix, undefined, columns), compute), columns.length),
      parameters.top,
    );
  if (rows.length < 2)
    refuse(
      named
        ? 'At least two symbols are needed, and one is chosen. Name more.'
        : 'Fewer than two symbols vary and have a value in half the samples. Name the symbols, or choose other samples.',
    );
  const view = rowVectors(matrix, rows, columns);
  const isAll = named !== undefined || rows.length === symbols.length;
  const phrase = isAll
    ? plural(rows.length, 'symbol')
    : `the ${formatCount(rows.length)} most variable symbols`;
  return {
    values,
    rows,
    names: rows.map((row) => symbols[row]),
    view,
    moments: await momentsOf(view, compute),
    phrase,
  };
}
