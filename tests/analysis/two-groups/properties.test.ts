import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { rowOf, type Study } from '../../../src/study/dataset.ts';
import type { ParameterValues } from '../../../src/analysis/base/parameters.ts';
import { numbersOf } from '../../../src/analysis/results/result.ts';
import { Pool } from '../../../src/engine/pool/pool.ts';
import { randomSource } from '../../support/random.ts';
import { analyse, rowsOf, studyOf } from '../../support/study.ts';
import { awkwardStudy, bAgainstA, noise, twoGroups } from './studies.ts';

const DESIGNS: [string, ParameterValues][] = [
  ['8-11', { test: 'auto' }],
  ['8-11', { test: 'welch' }],
  ['8-11', { paired: true }],
  ['8-11', { test: 'moderated' }],
  ['8-11', { adjust: 'Age' }],
  ['counts-12-13', { paired: true }],
  ['counts-12-13', { test: 'auto' }],
];

function rearranged({ samples, datasets: [dataset] }: Study, rows: number[], columns: number[]): Study {
  return studyOf(
    Object.fromEntries(
      rows.map((row) => [dataset.symbols[row], columns.map((column) => rowOf(dataset.matrix, row)[column])]),
    ),
    Object.fromEntries(
      samples.attributes.map(({ name, type, values }) => [
        name,
        columns.map((column) => (type === 'numeric' ? Number(values[column]) : values[column])),
      ]),
    ),
    dataset.scale,
  );
}

function orders(length: number): fc.Arbitrary<number[]> {
  return fc.shuffledSubarray([...Array(length).keys()], { minLength: length });
}

function expectClose(actual: number | string, expected: number | string, what: string): void {
  if (typeof actual === 'string' || typeof expected === 'string' || Number.isNaN(expected))
    expect(actual, what).toBe(expected);
  else
    expect(Math.abs(actual - expected), what).toBeLessThanOrEqual(
      1e-7 * Math.abs(expected) + (what.startsWith('p') ? 0 : 1e-9),
    );
}

describe.each(DESIGNS)('%s %j', (name, parameters) => {
  const study = awkwardStudy(name);
  const choice = bAgainstA(parameters);

  test('the order of samples and symbols changes nothing', async () => {
    const expected = rowsOf((await analyse(study, 'compare', choice)).tables[0]);
    const property = fc.asyncProperty(
      orders(expected.length),
      orders(study.samples.ids.length),
      async (rows, columns) => {
        rowsOf((await analyse(rearranged(study, rows, columns), 'compare', choice)).tables[0]).forEach(
          (row, index) => {
            for (const key in row)
              expectClose(row[key], expected[rows[index]][key], `${key} of ${row.symbol}`);
          },
        );
      },
    );
    await fc.assert(property, { numRuns: 4 });
  });

  test('swapping the groups turns the changes round, and keeps p', async () => {
    const forward = await analyse(study, 'compare', choice);
    const backward = await analyse(study, 'compare', { ...choice, levels: ['B', 'A'] });
    const swapped = rowsOf(backward.tables[0]);
    rowsOf(forward.tables[0]).forEach((row, index) => {
      const other = swapped[index];
      for (const key of ['test', 'p', 'p_adj', 'df']) expectClose(other[key], row[key], key);
      for (const key of ['log2_fc', 'hedges_g']) {
        expectClose(-other[key], row[key], key);
        expectClose(-other[`${key}_lower`], row[`${key}_upper`], `${key}_upper`);
      }
    });
    expect(backward.hits?.up).toEqual(forward.hits?.down);
  });
});

test('the number of workers changes no bit', async () => {
  const pools = [new Pool(1), new Pool(3)];
  try {
    for (const [name, parameters] of DESIGNS) {
      const study = awkwardStudy(name);
      const expected = await analyse(study, 'compare', bAgainstA(parameters));
      for (const pool of pools)
        expect(await analyse(study, 'compare', bAgainstA(parameters), pool.compute())).toEqual(expected);
    }
  } finally {
    await Promise.all(pools.map((pool) => pool.close()));
  }
});

describe('with no true difference', () => {
  const study = twoGroups(noise(4000, 24));

  test.each<ParameterValues>([
    { test: 'auto' },
    { test: 'student' },
    { test: 'welch' },
    { test: 'mann-whitney' },
    { test: 'moderated' },
    { test: 'auto', paired: true },
    { test: 'moderated', paired: true },
  ])('%j calls about 1 in 20, and its intervals hold 0 about 19 times in 20', async (parameters) => {
    const [table] = (await analyse(study, 'compare', bAgainstA(parameters))).tables;
    const [p, lower, upper] = ['p', 'log2_fc_lower', 'log2_fc_upper'].map((key) => numbersOf(table, key));
    // Four standard errors either side of 200.
    for (const missed of [
      p.filter((value) => value < 0.05),
      lower.filter((value, row) => value > 0 || upper[row] < 0),
    ]) {
      expect(missed.length).toBeGreaterThan(145);
      expect(missed.length).toBeLessThan(255);
    }
  });

  test.each(['moderated', 'welch'])('twice the sequencing depth is not a finding (%s)', async (chosen) => {
    const { normal } = randomSource(3);
    const rows = Array.from({ length: 1000 }, (_, row) => {
      const level = Math.exp(6 + normal());
      const counts = [1, 1, 1, 1, 2, 2, 2, 2].map((depth) =>
        Math.round(depth * level * Math.exp(0.1 * normal())),
      );
      return [`G${row}`, counts] as const;
    });
    const output = await analyse(
      twoGroups(Object.fromEntries(rows), {}, 'counts'),
      'compare',
      bAgainstA({ test: chosen }),
    );
    expect(output.hits?.all).toEqual([]);
    expect(numbersOf(output.tables[0], 'p').filter((p) => p < 0.05).length).toBeLessThan(80);
  });
});
