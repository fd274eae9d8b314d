import { expect, test } from 'vitest';
import type { Compute } from '../../../src/common/compute.ts';
import type { ParameterValues, SymbolSet } from '../../../src/analysis/base/parameters.ts';
import { enrichmentScore, GrowingSet } from '../../../src/analysis/stats/enrichment-score.ts';
import { shuffled } from '../../../src/analysis/stats/random.ts';
import { parseRanking } from '../../../src/analysis/base/symbol-lists.ts';
import { Pool } from '../../../src/engine/pool/pool.ts';
import { expectEqualToR } from '../../support/agreement.ts';
import { randomSource } from '../../support/random.ts';
import { numbered, ownSets, R, rowsIn, run, termsById } from './setting.ts';

function gsea(
  ranking: Omit<SymbolSet, 'name'>,
  sets: string[][],
  parameters: ParameterValues = {},
  compute?: Compute,
) {
  const { key, library } = ownSets(Object.fromEntries(sets.map((genes, index) => [`S${index}`, genes])));
  return run(
    'gsea',
    { ranking: [{ name: 'Ranking', ...ranking }], sets: key, ...parameters },
    library,
    compute,
  );
}

const R_SETS = R.gsea.map(({ genes }) => genes);

test('scores equal R’s, and p-values and normalised scores agree with its own random sets', async () => {
  const terms = termsById(await gsea(R.ranking, R_SETS, { permutations: 20_000 }));
  const column = (key: string) => R.gsea.map((_, index) => Number(terms.get(`S${index}`)![key]));
  expectEqualToR(
    'GSEA enrichment score | the running sum, in R',
    'value',
    column('es'),
    R.gsea.map(({ es }) => es),
  );
  for (const [index, { p, nes, draws }] of R.gsea.entries()) {
    // Four standard errors of the difference between two simulations.
    expect(Math.abs(column('p')[index] - p)).toBeLessThan(
      4 * Math.sqrt((2 * p * (1 - p)) / draws) + 3 / draws,
    );
    expect(column('nes')[index] / nes).toBeCloseTo(1, 1.5);
  }
});

test('p-values are uniform on a null ranking', async () => {
  const { uniform, normal } = randomSource(3);
  const symbols = numbered(4000);
  const sets = Array.from({ length: 3000 }, (_, index) => [
    ...new Set(
      Array.from({ length: 8 + (index % 60) }, () => symbols[Math.floor(uniform() * symbols.length)]),
    ),
  ]);
  const output = await gsea({ symbols, scores: symbols.map(() => normal() + 0.2) }, sets);
  const p = rowsIn(output, 'terms')
    .map((row) => Number(row.p))
    .sort((a, b) => a - b);
  const distance = Math.max(...p.map((value, index) => Math.abs(value - (index + 0.5) / p.length)));
  // Kolmogorov-Smirnov's critical value at 1%.
  expect(distance).toBeLessThan(1.63 / Math.sqrt(p.length));
  expect(Math.abs(p.filter((value) => value < 0.05).length - 150)).toBeLessThan(3 * Math.sqrt(150));
  expect(output.summary).toMatch(/^No term is enriched/);
});

test('the seed decides the result, and the number of threads does not', async () => {
  const pool = new Pool(2);
  const few = { permutations: 1000 };
  const threaded = await gsea(R.ranking, R_SETS, few, pool.compute({})).finally(() => pool.close());
  expect(threaded.tables).toEqual((await gsea(R.ranking, R_SETS, few)).tables);
  expect(threaded.tables).not.toEqual((await gsea(R.ranking, R_SETS, { ...few, seed: 2 })).tables);
});

test.each([7, 64, 333])(
  'a growing set among %i genes scores as the plain walk does, weightless genes included',
  (length) => {
    const { uniform } = randomSource(5);
    const weights = Float64Array.from({ length }, (_, place) =>
      Math.max(0, Math.abs(0.5 - place / length) - 0.3),
    );
    const set = new GrowingSet(weights);
    for (let draw = 0; draw < 10; draw++) {
      const order = shuffled([...weights.keys()], uniform).slice(1);
      set.clear();
      for (const place of order) {
        set.add(place);
        expect(set.score()).toBeCloseTo(
          enrichmentScore(Int32Array.from(order.slice(0, set.size)).sort(), weights).score,
          12,
        );
      }
    }
  },
);

test('the leading edge runs from the set’s own end of the ranking to its peak', async () => {
  const symbols = numbered(20);
  const sets = [
    ['x0', 'x1', 'x12'],
    ['x19', 'x17', 'x8'],
  ];
  const terms = termsById(
    await gsea({ symbols, scores: symbols.map((_, place) => 9.5 - place) }, sets, { minSize: 1 }),
  );
  expect(terms.get('S0')).toMatchObject({ genes: 'x0;x1', es: expect.closeTo(18 / 20.5, 12) });
  expect(terms.get('S1')).toMatchObject({ genes: 'x19;x17', es: expect.closeTo(1.5 / 18.5 - 16 / 17, 12) });
});

test('ties are warned of, and a list without scores is refused', async () => {
  const symbols = numbered(20);
  const { notes } = await gsea({ symbols, scores: symbols.map((_, place) => (place % 3) - 1) }, [
    numbered(5),
  ]);
  expect(notes.map(({ text }) => text).join()).toMatch(/100% of the genes share their score/);
  await expect(gsea({ symbols }, [numbered(5)])).rejects.toThrow(/is no ranking/);
});

test.each([
  '# comment\ngene\tt\nA;B\t1.5\nC\tNA\nD\t\nE\t-2e1\n',
  '"gene","t"\r\n"A;B",1.5\r\nC,NA\r\nE,−20',
  'A;B;1,5\nE;-20',
  'A;B 1.5\nE   -20 ',
])('the ranking %j is read', (text) => {
  expect(parseRanking('R', text)).toEqual({ name: 'R', symbols: ['A;B', 'E'], scores: [1.5, -20] });
});

test.each(['\t', ','])('empty cells after a score are passed over (%j)', (gap) => {
  const text = ['gene|score|', 'TP53|1.5|', 'IL6||', 'CD4|', 'ALB|-2e1||'].join('\n').replaceAll('|', gap);
  expect(parseRanking('R', text)).toEqual({ name: 'R', symbols: ['TP53', 'ALB'], scores: [1.5, -20] });
});

test.each(['A\t1\nB\tInf', 'A\t1\nB', 'A\t1\nB\t2\t3', 'A,1\nB,2,3'])(
  'the ranking %j is refused at its line',
  (text) => {
    expect(() => parseRanking('R', text)).toThrow(/Line 2 of “R”/);
  },
);

test.each(['Inf', '-Infinity', '1e999', '#NUM!', '#DIV/0!'])(
  'a first gene whose score is %s is not taken for a heading',
  (score) => {
    for (const gap of '\t,; ')
      expect(() => parseRanking('R', `A${gap}${score}\nB${gap}1`)).toThrow(/Line 1 of “R”/);
  },
);
