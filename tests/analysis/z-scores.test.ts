import { expect, test } from 'vitest';
import { mean, standardDeviation } from '../../src/analysis/stats/descriptives.ts';
import { createMatrix } from '../../src/study/dataset.ts';
import { areZScores } from '../../src/study/z-scores.ts';
import { randomSource } from '../support/random.ts';
import { analyse, studyOf } from '../support/study.ts';

const Group = ['A', 'B', 'C'].flatMap((name) => Array<string>(5).fill(name));

/** A tenth of the symbols are eight times as high in B. `divisor` makes the SD R's or Python's; with none, they are only centred. */
function studyWith(divisor?: number) {
  const { normal } = randomSource(1);
  const rows = Array.from({ length: 100 }, (_, row) => {
    const values = Group.map((group) => 0.8 * normal() + (group === 'B' && row < 10 ? 3 : 0));
    const sd = divisor ? standardDeviation(values) * Math.sqrt((values.length - 1) / divisor) : 1;
    return [`G${row}`, values.map((value) => Number(((value - mean(values)) / sd).toFixed(2)))] as const;
  });
  return studyOf(Object.fromEntries(rows), { Group }, 'log2');
}

const claimsOf = (output: object): string[] =>
  JSON.stringify(output)
    .replaceAll(/(not|For) fold changes/g, '')
    .match(/.{0,30}(fold change|log2(?!_fc)|twice as high).{0,30}/gi) ?? [];

test.each([
  ['compare', ['A', 'B']],
  ['volcano', ['A', 'B']],
  ['most-changed', ['A', 'B']],
  ['anova', ['A', 'B', 'C']],
  ['contrasts', ['A', 'B', 'C']],
])('%s calls no difference of z-scores a fold change', async (analysis, levels) => {
  for (const divisor of [14, 15]) {
    const output = await analyse(studyWith(divisor), analysis, { by: 'Group', levels });
    expect(claimsOf(output)).toEqual([]);
    expect(output.methods).toMatch(/^The values are z-scores/);
  }
});

test('the volcano of z-scores names its axis, and centred logarithms keep their fold changes', async () => {
  const axisOf = async (divisor?: number) =>
    (await analyse(studyWith(divisor), 'compare', { by: 'Group', levels: ['A', 'B'] })).figures[0];
  expect(await axisOf(14)).toMatchObject({ xLabel: 'Difference in z-score (B against A)' });
  expect(await axisOf()).toMatchObject({ xLabel: 'Log2 fold change (B against A)' });
});

test('z-scores are known with a sample taken out, and centred values with an SD of about 1 are not taken for them', () => {
  const { normal } = randomSource(2);
  function matrixOf(samples: number, kept: number, isScaled: boolean) {
    const matrix = createMatrix(200, kept);
    for (let row = 0; row < matrix.rows; row++) {
      const values = Array.from({ length: samples }, normal);
      const sd = isScaled ? standardDeviation(values) : 1;
      matrix.values.set(
        values.slice(0, kept).map((value) => (value - mean(values)) / sd),
        row * kept,
      );
    }
    return matrix;
  }
  for (const [samples, kept] of [
    [3, 3],
    [6, 6],
    [12, 11],
    [100, 93],
  ]) {
    expect(areZScores(matrixOf(samples, kept, true))).toBe(true);
    expect(areZScores(matrixOf(samples, kept, false))).toBe(false);
  }
});
