import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import type { OverlapFigure } from '../../src/analysis/results/figure.ts';
import { analyse, rowsOf, studyOf } from '../support/study.ts';

const overlapOf = (...lists: string[][]) =>
  analyse(studyOf({ G: [1] }), 'venn', {
    parameters: { sets: lists.map((symbols, index) => ({ name: 'ABCDEFG'[index], symbols })) },
  });

test('counts each symbol once, in exactly one region', async () => {
  const { tables, summary } = await overlapOf(['x', 'y', 'y', 'z'], ['z', 'y', 'w']);
  expect(rowsOf(tables[0])).toEqual([
    { region: 'A & B', sets: 2, count: 2, percent: 50 },
    { region: 'A', sets: 1, count: 1, percent: 25 },
    { region: 'B', sets: 1, count: 1, percent: 25 },
  ]);
  expect(rowsOf(tables[1]).at(-1)).toEqual({ symbol: 'w', region: 'B', sets: 1, in_A: 0, in_B: 1 });
  expect(summary).toBe('2 of 4 symbols are in both sets.');
});

test('the regions of a set make up that set', async () => {
  const list = fc.array(fc.constantFrom(...'abcdefghij'), { minLength: 1 });
  await fc.assert(
    fc.asyncProperty(fc.array(list, { minLength: 2, maxLength: 7 }), async (lists) => {
      const { regions } = (await overlapOf(...lists)).figures[0] as OverlapFigure;
      lists.forEach((symbols, set) => {
        const found = regions.filter(({ sets }) => sets.includes(set)).flatMap((region) => region.symbols);
        expect(found.sort()).toEqual([...new Set(symbols)].sort());
      });
    }),
  );
});

test('warns of empty sets, and of names that differ only in case', async () => {
  const { notes } = await overlapOf(['TP53'], ['Tp53'], []);
  expect(notes.map(({ text }) => text)).toEqual([
    'There are no symbols in C.',
    expect.stringContaining('TP53 / Tp53'),
  ]);
});

test('refuses one set, and sets that are all empty', async () => {
  await expect(overlapOf(['x'])).rejects.toThrow(/takes 2 to 20 results or lists, not 1/);
  await expect(overlapOf([], [])).rejects.toThrow(/None of the results or lists holds a symbol/);
});
