import { expect, test } from 'vitest';
import { logarithmsOf } from '../../../src/analysis/stats/logarithms.ts';
import { seededUniform } from '../../../src/analysis/stats/random.ts';

function log2(values: number[], slope = 1, offset = 0): number[] {
  const given = Float64Array.from(values);
  return [...logarithmsOf(given, { slopes: given.map(() => slope), offsets: given.map(() => offset) })];
}

test('powers of two have their exact logarithms', () => {
  const exponents = Array.from({ length: 2046 }, (_, at) => at - 1022);
  expect(log2(exponents.map((exponent) => 2 ** exponent))).toEqual(exponents);
});

test.each([
  ['of every magnitude', (u: number) => 10 ** (600 * u - 300)],
  ['from a half to two', (u: number) => 0.5 + 1.5 * u],
  ['next to 1', (u: number) => 1 + (u - 0.5) * 1e-9],
])('values %s have the logarithms of Math.log2', (_, value) => {
  const uniform = seededUniform(1);
  const values = Array.from({ length: 50_001 }, () => value(uniform()));
  const errors = log2(values).map((found, at) => Math.abs(found / Math.log2(values[at]) - 1));
  expect(errors.reduce((most, error) => Math.max(most, error))).toBeLessThan(3e-16);
});

test('a value is stretched first, and is missing where it then has no logarithm', () => {
  expect(log2([2, 0, -0.5, -3, NaN, Infinity, -Infinity], 3, 2)).toEqual([3, 1, -1, NaN, NaN, NaN, NaN]);
  expect(log2([0, -0])).toEqual([NaN, NaN]);
});
