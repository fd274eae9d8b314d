import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { studentQuantile, studentTwoSided } from '../../../src/analysis/stats/distributions.ts';
import {
  studentizedRangeCritical,
  studentizedRangeUpperTail,
} from '../../../src/analysis/stats/studentized-range.ts';
import reference from '../../reference/anova/studentized-range.json' with { type: 'json' };
import { expectEqualToR } from '../../support/agreement.ts';

const TOPIC = 'Studentized range | mpmath quadrature';

test('the upper tail equals a 30-digit quadrature, from 1 degree of freedom and into the far tail', () => {
  const actual = reference.tails.map(({ q, k, df }) => studentizedRangeUpperTail(q, k, df));
  const expected = reference.tails.map(({ p }) => p);
  expect(Math.min(...expected)).toBeLessThan(1e-250);
  expectEqualToR(TOPIC, 'p', actual, expected);
});

test('critical values equal the same quadrature', () => {
  const actual = reference.criticals.map(({ k, df }) => studentizedRangeCritical(k, df));
  const expected = reference.criticals.map(({ q }) => q);
  expectEqualToR(TOPIC, 'value', actual, expected);
});

const degrees = fc.oneof(fc.integer({ min: 1, max: 8 }), fc.integer({ min: 1, max: 100_000 }));
const groups = fc.constantFrom(2, 3, 4, 7, 25, 300);

test('p lies between the pairwise p and its Bonferroni bound', () => {
  const logQ = fc.integer({ min: -4000, max: 7000 });
  fc.assert(
    fc.property(logQ, groups, degrees, (thousandths, k, df) => {
      const q = Math.exp(thousandths / 1000);
      const pairwise = studentTwoSided(q / Math.SQRT2, df);
      const p = studentizedRangeUpperTail(q, k, df);
      expect(p).toBeGreaterThanOrEqual(pairwise);
      expect(p).toBeLessThanOrEqual(Math.min(1, ((k * (k - 1)) / 2) * pairwise));
    }),
    { numRuns: 500 },
  );
});

test('an interval excludes zero just when p is below 0.05', () => {
  fc.assert(
    fc.property(groups, degrees, (k, df) => {
      expect(studentizedRangeUpperTail(studentizedRangeCritical(k, df), k, df)).toBeCloseTo(0.05, 9);
    }),
  );
});

test('with two groups it is the t distribution', () => {
  for (const df of [1, 2.5, 30, 5000])
    expect(studentizedRangeCritical(2, df) / studentQuantile(0.975, df)).toBeCloseTo(Math.SQRT2, 9);
});

test('the ends of the range are exact', () => {
  expect([0, 1e200, Infinity, NaN].map((q) => studentizedRangeUpperTail(q, 5, 12))).toEqual([1, 0, 0, NaN]);
});
