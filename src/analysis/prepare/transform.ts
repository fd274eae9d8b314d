import { defineKernel } from '../../common/compute.ts';
import { createMatrix, type Matrix } from '../../study/dataset.ts';
import { sum } from '../stats/descriptives.ts';
import { roundToTie } from '../stats/observations.ts';
import { plural } from '../../common/wording.ts';
import { cellsOf, overRows, type Cells, type Work } from './work.ts';
import type { Report } from '../base/prepared.ts';

const DECIMALS = 1e10;

type Change =
  'copy' | 'zero-to-missing' | 'log2' | 'exp2' | 'add' | 'multiply' | 'round-decimals' | 'round-digits';

/** `number` is given for the value's sample. A table of functions would be called, where this is inlined. */
function changed(change: Change, value: number, number: number): number {
  switch (change) {
    case 'copy':
      return value;
    case 'add':
      return value + number;
    case 'round-decimals':
      return Math.floor(value * DECIMALS + 0.5) / DECIMALS;
    case 'log2':
      return value + number > 0 ? Math.log2(value + number) : NaN;
    case 'zero-to-missing':
      return value === 0 ? NaN : value;
    case 'multiply':
      return value * number;
    case 'exp2':
      return 2 ** value;
    case 'round-digits':
      return roundToTie(value);
  }
}

/** Returns how many values became missing. */
export const changeCellsKernel = defineKernel(
  'change-cells',
  ({
    matrix,
    columns,
    target,
    change,
    numbers,
  }: Cells & { target: Matrix; change: Change; numbers: Float64Array }) =>
    (start, end) => {
      let lost = 0;
      const [from, to] = [start * matrix.columns, end * matrix.columns];
      if (change === 'copy' && columns.length === matrix.columns) {
        target.values.set(matrix.values.subarray(from, to), from);
        return 0;
      }
      if (change === 'copy') target.values.fill(NaN, from, to);
      for (let offset = from; offset < to; offset += matrix.columns) {
        for (let index = 0; index < columns.length; index++) {
          const value = matrix.values[offset + columns[index]];
          if (Number.isNaN(value)) continue;
          if (Number.isNaN((target.values[offset + columns[index]] = changed(change, value, numbers[index]))))
            lost++;
        }
      }
      return lost;
    },
);

export async function changeCells(
  work: Pick<Work, 'dataset' | 'columns' | 'compute'>,
  change: Change,
  numberFor: (index: number) => number = () => 0,
): Promise<number> {
  const { matrix } = work.dataset;
  const target = change === 'copy' ? createMatrix(matrix.rows, matrix.columns) : matrix;
  const numbers = Float64Array.from(work.columns, (_, index) => numberFor(index));
  const lost = await work.compute.run(
    changeCellsKernel,
    { ...cellsOf(work), target, change, numbers },
    overRows(work, 'Preparing the values'),
  );
  work.dataset = { ...work.dataset, matrix: target };
  return sum(lost);
}

/** Values that are equal on paper must tie in a rank test, on every machine and in R. */
export async function roundOff(work: Work): Promise<void> {
  await changeCells(work, work.dataset.scale === 'log2' ? 'round-decimals' : 'round-digits');
}

export async function zerosToMissing(work: Work): Promise<Report> {
  const zeros = plural(await changeCells(work, 'zero-to-missing'), 'zero');
  return {
    outcome: `${zeros} now missing`,
    methods: `Zeros were treated as not detected, and so as missing (${zeros}).`,
  };
}

export async function takeLog2(work: Work): Promise<Report> {
  const { logOffset } = work.steps;
  const lost = await changeCells(work, 'log2', () => logOffset);
  work.dataset = { ...work.dataset, scale: 'log2' };
  const loss = `${plural(lost, 'value')} of ${logOffset === 0 ? 0 : `−${logOffset}`} or less became missing`;
  return {
    outcome: lost > 0 ? loss : 'The values are now log2',
    methods: `Values were log2-transformed${logOffset > 0 ? ` after adding ${logOffset}` : ''}${lost > 0 ? `; ${loss}` : ''}.`,
    warning:
      lost > 0
        ? `${loss} in the logarithm. If they are real measurements, add a number before it.`
        : undefined,
    settings: ['logOffset'],
  };
}
