import { expect, test } from 'vitest';
import { formatP } from '../../src/common/wording.ts';
import { parseNumber } from '../../src/renderer/common/parse-number.ts';
import { formatCell } from '../../src/renderer/table/cells.ts';

test.each([
  ['1e-5', 1e-5],
  [' 0,05 ', 0.05],
  ['0,001', 0.001],
  ['−2.5', -2.5],
  ['', null],
  ['1,000', NaN],
  ['1,000.5', NaN],
  ['0x10', NaN],
  ['1e999', NaN],
])('%j is typed for %d', (typed, number) => {
  expect(parseNumber(typed)).toBe(number);
});

test('a p-value is never shown as zero, nor as a threshold that it does not reach', () => {
  expect([0, 0.049996, 0.05, 0.05004].map(formatP)).toEqual(['< 1e−300', '0.049996', '0.05', '0.05004']);
});

test('a column’s numbers keep their trailing zeros', () => {
  const shown = [0.067, -0.0967, 3.76, 0.00070249, 1234.56].map((value) =>
    formatCell(value, { key: 'x', label: 'x', kind: 'number' }),
  );
  expect(shown).toEqual(['0.0670', '−0.0967', '3.760', '7.02e−4', '1234.6']);
});
