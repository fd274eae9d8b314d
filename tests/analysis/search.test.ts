import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { searchSymbols, suggestSymbols } from '../../src/common/search.ts';

const SYMBOLS = [
  'CD4',
  'Cd4',
  'CD44',
  'IL6',
  'IL6R',
  'HLA-A*02',
  'HLA-A*03:02',
  'fructose 1,6-bisphosphate',
  'a.b(c',
];

function search(query: string) {
  const { rows, notFound } = searchSymbols(SYMBOLS, query);
  return [rows.map((row) => SYMBOLS[row]), notFound];
}

test.each([
  ['il6r , cd44,,nope', ['IL6R', 'CD44'], ['nope']],
  ['Cd4', ['Cd4'], []],
  ['cd4', ['CD4', 'Cd4'], []],
  ['IL*, IL6, CD4?', ['IL6', 'IL6R', 'CD44'], []],
  ['HLA-A*02', ['HLA-A*02'], []],
  ['IL6,fructose 1,6-bisphosphate,CD44', ['IL6', 'fructose 1,6-bisphosphate', 'CD44'], []],
  ['IL6\r\n"CD44"\tA.B(*\r\n', ['IL6', 'CD44', 'a.b(c'], []],
  ['I.6', [], ['I.6']],
  [' * ', SYMBOLS, []],
  ['', [], []],
])('searching for %j', (query, found, notFound) => {
  expect(search(query)).toEqual([found, notFound]);
});

test('wildcards match as the same regular expression does', () => {
  const word = (letters: string) =>
    fc.string({ unit: fc.constantFrom(...letters), minLength: 1, maxLength: 7 });
  fc.assert(
    fc.property(word('ab'), word('ab*?'), (symbol, pattern) => {
      const expression = new RegExp(`^${pattern.replaceAll('*', '.*').replaceAll('?', '.')}$`);
      expect(searchSymbols([symbol], pattern).rows.length === 1).toBe(expression.test(symbol));
    }),
    { numRuns: 1000 },
  );
});

test('suggestions put the exact name first, then beginnings, then the rest', () => {
  expect(suggestSymbols(['PIL6', 'IL6R', 'IL6', 'TNF'], 'il6', 8)).toEqual(['IL6', 'IL6R', 'PIL6']);
});
