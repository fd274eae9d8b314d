import {
  followed,
  sheetOf,
  tumours,
  widened,
  type Following,
  type Row,
} from '../../analysis/bench/studies.ts';
import { randomSource } from '../../support/random.ts';
import { noisyMice } from '../../analysis/model/noisy-few.ts';
import { caseOf } from '../case.ts';

const choice = { by: 'Treatment', designed: true };
const rowsOf = (following: Partial<Following> = {}) =>
  followed(randomSource(4), { course: 'diverging', sizes: [6, 5], leave: 'at random', ...following });
const changed = (change: (row: Row, at: number) => Row, following?: Partial<Following>) => () =>
  sheetOf(rowsOf(following).map((row, at) => ({ ...row, ...change(row, at) })));

export const CASES = [
  caseOf('own errors', () => sheetOf(rowsOf({ sizes: [6, 12] })), choice),
  caseOf('own errors: three days', () => noisyMice(1), { by: 'Arm', designed: true }),
  caseOf('tumours', tumours, { ...choice, parameters: { control: 'Vehicle' } }),
  caseOf('a column for each day', () => sheetOf(widened(rowsOf())), {
    ...choice,
    parameters: { pairCorrection: 'holm' },
  }),
  caseOf('one group, by slopes', () => sheetOf(rowsOf()), {
    designed: true,
    parameters: { variation: 'slopes' },
  }),
  caseOf(
    'a percentage of the baseline',
    changed(({ Day, Size }) => ({ Size: Day === 0 ? 100 : 5 * Number(Size) })),
    choice,
  ),
  caseOf(
    'many subjects, in batches',
    changed(({ Mouse }) => ({ Batch: `run${Number(String(Mouse).slice(1)) % 3}` }), { sizes: [40, 40] }),
    choice,
  ),
  caseOf(
    'times of their own',
    changed(({ Day }, at) => ({ Day: Number(Day) + ((at * 0.37) % 3) })),
    choice,
  ),
  caseOf(
    'a crossover',
    changed(({ Mouse }) => ({ Mouse: `K${String(Mouse).slice(2)}` }), { sizes: [8, 8] }),
    choice,
  ),
  caseOf(
    'other mice at each time',
    changed((_, at) => ({ Mouse: `K${at}` })),
    choice,
  ),
  caseOf(
    'a group that ends early',
    () => sheetOf(rowsOf().filter(({ Treatment, Day }) => Treatment === 'Drug' || Number(Day) < 28)),
    choice,
  ),
];
