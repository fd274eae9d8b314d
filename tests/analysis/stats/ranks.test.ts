import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { adjustP } from '../../../src/analysis/stats/adjust-p.ts';
import { Differences, Observations } from '../../../src/analysis/stats/observations.ts';
import { signedRank } from '../../../src/analysis/stats/rank-tests.ts';
import { averageRanks } from '../../../src/analysis/stats/ranks.ts';
import { sortedPresent, sortValues } from '../../../src/analysis/stats/sort.ts';
import { expectEqualToR } from '../../support/agreement.ts';

const size = { maxLength: 300, size: 'max' } as const;
const distinct = fc.uniqueArray(fc.integer({ min: -50_000, max: 50_000 }), { ...size, maxLength: 450 });
const rows = fc.oneof(
  fc.array(fc.double({ noNaN: true }), size),
  fc.array(fc.double({ noNaN: true, min: 0, max: 1 }), size),
  fc.array(fc.integer({ min: -3, max: 3 }), size),
  distinct,
  distinct.map((values) => values.map((value) => 1e9 + value / 1e5)),
);

test('sorting is stable and right for any spread of values', () => {
  fc.assert(
    fc.property(rows, (values) => {
      const expected = [...values.keys()].sort((a, b) => values[a] - values[b] || 0);
      expect([...sortedPresent(Float64Array.from([...values, NaN])).order]).toEqual(expected);
      const sorted = Float64Array.from([...values, -1]);
      sortValues(sorted, values.length);
      expect([...sorted]).toEqual([...expected.map((index) => values[index]), -1]);
    }),
    { numRuns: 200 },
  );
});

test('ranks and the tie sum follow their definitions', () => {
  fc.assert(
    fc.property(rows, (values) => {
      const equal = values.map((value) => values.filter((other) => other === value).length);
      const below = values.map((value) => values.filter((other) => other < value).length);
      const ranks = Float64Array.from(values);
      expect(averageRanks(ranks, ranks)).toBe(equal.reduce((sum, run) => sum + run * run - 1, 0));
      expect([...ranks]).toEqual(below.map((count, index) => count + (equal[index] + 1) / 2));
    }),
  );
});

const signedRankOf = (values: number[]) =>
  signedRank(new Differences(values.length).fromReference(Observations.of(values), 0));

test('the signed-rank statistic counts the pairs whose sum is positive', () => {
  fc.assert(
    fc.property(distinct, (given) => {
      const values = given.filter((value) => value !== 0);
      const halves = values.flatMap((value, at) =>
        values.slice(at).map((other) => Math.sign(value + other) + 1),
      );
      expect(signedRankOf(given).statistic).toBe(halves.reduce((sum, half) => sum + half / 2, 0));
    }),
    { numRuns: 40 },
  );
});

test('differences that are equal but for rounding tie, however many others are distinct', () => {
  const others = Array.from({ length: 20 }, (_, at) => at + 1);
  // The two smallest share the ranks 1 and 2, and the others have 3 to 22.
  expect(signedRankOf([0.3 - 0.1, 0.3 - 0.5, ...others])).toMatchObject({ statistic: 251.5, exact: false });
  expect(signedRankOf([0.2, -0.2001, ...others])).toMatchObject({ statistic: 251, exact: true });
});

test('corrections equal p.adjust, and a missing p is not a test', () => {
  // p.adjust(c(0.01, NA, 0.04, 0.03, 0.04, 0.5), method)
  const p = Float64Array.of(0.01, NaN, 0.04, 0.03, 0.04, 0.5);
  expectEqualToR('Benjamini-Hochberg | p.adjust', 'p', adjustP(p, 'bh'), [0.05, null, 0.05, 0.05, 0.05, 0.5]);
  expectEqualToR('Bonferroni | p.adjust', 'p', adjustP(p, 'bonferroni'), [0.05, null, 0.2, 0.15, 0.2, 1]);
  expect(adjustP(p, 'none')).toEqual(p);
});
