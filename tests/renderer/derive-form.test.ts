import { expect, test } from 'vitest';
import { EMPTY_FORM, formOf, formulaOf } from '../../src/renderer/data/derive-form.ts';

test.each([
  ['log', 'log10([IL-6] + 1)'],
  ['control', 'percent(Signal, Arm, "No ""drug""", Plate, Day)'],
  ['recode', 'recode(Stage, "I", "Early", "X", "")'],
  ['bands', 'bands(Age, -1.5, 65)'],
  ['time', 'months(Start, [Last seen])'],
  ['score', 'sum(Q1, reverse(Q2, 0, 4), least = 1)'],
  ['first', 'first(A, B)'],
  // No form has a field for all that these say.
  ['formula', 'log2(A * 2)'],
  ['formula', 'mean(reverse(Q1, 0, 4), reverse(Q2, 1, 5))'],
  ['formula', 'A +'],
])('the %s form gives back %s', (kind, formula) => {
  const form = formOf(formula);
  expect([form.kind, formulaOf(form)]).toEqual([kind, formula]);
});

test.each([
  ['40,65', '40, 65'],
  ['18.5, 25 30', '18.5, 25, 30'],
  ['18,5; 25', '18.5, 25'],
])('the cut points %s are %s', (cuts, read) => {
  expect(formulaOf({ ...EMPTY_FORM, kind: 'bands', of: 'X', cuts })).toBe(`bands(X, ${read})`);
});
