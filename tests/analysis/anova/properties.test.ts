import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import type { ParameterValues } from '../../../src/analysis/base/parameters.ts';
import { numbersOf, type Table } from '../../../src/analysis/results/result.ts';
import { studentTwoSided } from '../../../src/analysis/stats/distributions.ts';
import { randomSource } from '../../support/random.ts';
import { analyse, rowsOf, studyOf } from '../../support/study.ts';
import { countsStudy } from './studies.ts';

const LEVELS = ['A', 'B', 'C'];
const RUNS: [string, ParameterValues][] = [
  ['anova', { tukey: true }],
  ['welch-anova', { gamesHowell: true }],
  ['kruskal-wallis', { dunn: true }],
  ['two-way-anova', { factor: 'Sex' }],
  ['describe', {}],
  ['quantifiability', { limitOfDetection: 0 }],
];

/** Normal values with these SDs in the groups, and no difference in mean but `shift` from each to the next. */
function simulate(
  seed: number,
  symbols: number,
  sizes: number[],
  { sds = [1, 1, 1], shift = 0, missing = 0 } = {},
) {
  const { normal, uniform } = randomSource(seed);
  const groups = sizes.flatMap((size, group) => new Array<number>(size).fill(group));
  const rows = Array.from({ length: symbols }, () =>
    groups.map((group) => (uniform() < missing ? NaN : shift * group + sds[group] * normal())),
  );
  return (symbolOrder = [...rows.keys()], sampleOrder = [...groups.keys()]) =>
    studyOf(
      Object.fromEntries(symbolOrder.map((row) => [`G${row}`, sampleOrder.map((at) => rows[row][at])])),
      {
        Group: sampleOrder.map((at) => LEVELS[groups[at]]),
        Sex: sampleOrder.map((at) => 'MF'[at % 2]),
      },
    );
}

function expectSameRows(actual: Table, expected: Table) {
  const sorted = (table: Table) =>
    rowsOf(table).sort((a, b) => String(a.symbol).localeCompare(String(b.symbol)));
  // To 9 decimals, or for a large number to 9 digits.
  const rough = (value: string | number) =>
    typeof value === 'number' && Number.isFinite(value)
      ? expect.closeTo(value, 9 - Math.log10(Math.max(1, Math.abs(value))))
      : value;
  expect(sorted(actual)).toEqual(
    sorted(expected).map((row) =>
      Object.fromEntries(Object.entries(row).map(([key, value]) => [key, rough(value)])),
    ),
  );
}

const orderOf = (length: number) => fc.shuffledSubarray([...new Array(length).keys()], { minLength: length });

test.each(RUNS)('%s does not depend on the order of symbols and samples', async (id, parameters) => {
  await fc.assert(
    fc.asyncProperty(fc.nat(), orderOf(6), orderOf(18), async (seed, symbolOrder, sampleOrder) => {
      const arranged = simulate(seed, 6, [4, 6, 8], { shift: 0.5, missing: 0.15 });
      const choice = { by: 'Group', levels: LEVELS, parameters };
      const { tables } = await analyse(arranged(), id, choice);
      const shuffled = await analyse(arranged(symbolOrder, sampleOrder), id, choice);
      tables.forEach(
        (table, at) => table.columns[0].kind === 'symbol' && expectSameRows(shuffled.tables[at], table),
      );
    }),
    { numRuns: 15 },
  );
});

test.each(RUNS.slice(0, 3))(
  '%s turns each pair round when the groups are reversed',
  async (id, parameters) => {
    const study = simulate(1, 5, [4, 6, 8], { shift: 0.7 })();
    const run = async (levels: string[]) =>
      rowsOf((await analyse(study, id, { by: 'Group', levels, parameters })).tables[0]);
    const reversed = await run(LEVELS.toReversed());
    for (const { symbol, a, b, diff, p } of await run(LEVELS))
      expect(reversed.find((row) => row.symbol === symbol && row.a === b && row.b === a)).toMatchObject({
        diff: expect.closeTo(-diff, 10),
        p: expect.closeTo(p as number, 10),
      });
  },
);

describe('on null data', () => {
  const SYMBOLS = 6000;
  /** 3.5 standard errors of a rate of 5% over that many symbols. */
  const SLACK = 3.5 * Math.sqrt((0.05 * 0.95) / SYMBOLS);
  const rateOf = (p: ArrayLike<number>) => Array.from(p).filter((value) => value < 0.05).length / p.length;
  const equal = simulate(2, SYMBOLS, [12, 16, 20])();

  test.each(RUNS.slice(0, 3))('%s and its pairs are wrong about 5% of symbols', async (id, parameters) => {
    const { tables, hits } = await analyse(equal, id, { by: 'Group', parameters });
    const [ofPairs, ofSymbols] = tables.map((table) => numbersOf(table, 'p'));
    const least = ofSymbols.map((_, row) => Math.min(...ofPairs.subarray(3 * row, 3 * row + 3)));
    expect(Math.abs(rateOf(ofSymbols) - 0.05)).toBeLessThan(SLACK);
    expect(rateOf(least)).toBeLessThan(0.05 + SLACK);
    // Bonferroni's correction of Dunn's test errs on the safe side.
    expect(rateOf(least)).toBeGreaterThan(id === 'kruskal-wallis' ? 0.03 : 0.05 - SLACK);
    expect(hits!.all.length).toBeLessThanOrEqual(1);
  });

  test('Welch’s ANOVA keeps that rate where the smallest group varies most, and Fisher’s does not', async () => {
    const unequal = simulate(3, SYMBOLS, [10, 20, 30], { sds: [3, 1, 1] })();
    const rate = async (id: string, parameters = {}) =>
      rateOf(numbersOf((await analyse(unequal, id, { by: 'Group', parameters })).tables[0], 'p'));
    expect(Math.abs((await rate('welch-anova')) - 0.05)).toBeLessThan(SLACK);
    expect(Math.abs((await rate('anova')) - 0.05)).toBeLessThan(SLACK);
    expect(await rate('anova', { test: 'fisher' })).toBeGreaterThan(0.15);
  });

  test('a strong effect of the groups does not leak into the other two of an unbalanced two-way ANOVA', async () => {
    const study = simulate(4, SYMBOLS, [5, 7, 11], { shift: 3 })();
    const [table] = (await analyse(study, 'two-way-anova', { by: 'Group', parameters: { factor: 'Sex' } }))
      .tables;
    expect(rateOf(numbersOf(table, 'p_group'))).toBeGreaterThan(0.99);
    for (const key of ['p_factor', 'p_interaction'])
      expect(Math.abs(rateOf(numbersOf(table, key)) - 0.05)).toBeLessThan(SLACK);
  });

  test.each(RUNS.slice(0, 4))(
    '%s does not take sequencing depth for a difference',
    async (id, parameters) => {
      const { hits } = await analyse(countsStudy(), id, { by: 'Dose', parameters });
      expect(hits!.all).toEqual(expect.arrayContaining(['G0', 'G1', 'G2', 'G3', 'G4']));
      expect(hits!.all.length).toBeLessThan(9);
    },
  );
});

test('Tukey’s p lies between the pairwise p and its Bonferroni bound, however far out', async () => {
  let least = 1;
  for (const shift of [0.1, 1, 4, 30, 1e3, 1e5]) {
    const study = simulate(5, 20, [12, 16, 20], { shift })();
    const [table] = (
      await analyse(study, 'anova', { by: 'Group', parameters: { test: 'fisher', tukey: true } })
    ).tables;
    for (const { q, df, p } of rowsOf(table) as Record<string, number>[]) {
      const pairwise = studentTwoSided(q / Math.SQRT2, df);
      expect(p).toBeGreaterThanOrEqual(pairwise);
      expect(p).toBeLessThanOrEqual(3 * pairwise);
      least = Math.min(least, p);
    }
  }
  expect(least).toBeGreaterThan(0);
  expect(least).toBeLessThan(1e-200);
});
