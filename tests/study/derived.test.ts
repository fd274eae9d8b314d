import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { call, formulaText, parseFormula, type Formula } from '../../src/study/derived/formula.ts';
import { NO_EDITS, type Edits } from '../../src/study/edits.ts';
import { understanding } from '../../src/study/understand.ts';
import { studyOf } from '../support/study.ts';

const study = studyOf(
  { TP53: [1, 2, 4, 8, 16, NaN], 'IL-6': [3, 3, 3, 3, 3, 3] },
  {
    'Weight (kg)': [60, 80, 0, -4, '', 90],
    Arm: ['Control', 'Control', 'Drug', 'Control', 'Drug', 'Drug'],
    Run: ['a', 'a', 'a', 'b', 'b', 'c'],
    Signal: [2, 4, 6, 10, 5, 7],
    Start: ['2020-01-01', '2020-02-28', '2019-06-01', '', '2020-01-01', '2020-01-01'],
    End: ['2024-01-01', '2020-03-01', '2019-05-31', '2020-01-01', '2020-01-15', '2020-01-01'],
    Q1: [1, 5, '', '', 2, 3],
    Q2: [2, 4, 3, '', 2, 3],
    Q3: [5, 1, 1, 2, '', 3],
    Pain: ['None', 'Mild', 'Severe', 'Unsure', '', 'Mild'],
  },
  'linear',
);
const meanings: Edits['meanings'] = [
  { column: 'Pain', meaning: { type: 'ordered', levels: ['None', 'Mild', 'Severe'] } },
];

function derive(formula: string, excluded: string[] = []) {
  const edits = { ...NO_EDITS, meanings, derived: [{ name: 'New', formula }] };
  const {
    study: made,
    derivations,
    misfits,
  } = understanding(
    study,
    edits,
    excluded.map((sample) => ({ sample, reason: 'test' })),
  );
  const column = made.samples.attributes.at(-1)!;
  return {
    ...column,
    text: column.values.join('|'),
    notes: derivations[0]?.notes,
    problem: misfits[0]?.text,
  };
}

describe('derived columns', () => {
  test.each([
    ['[Weight (kg)] / 10 + TP53', '7|10|4|7.6||'],
    ['-Signal^2', '-4|-16|-36|-100|-25|-49'],
    ['(-Signal)^2 − 2^-1 × 2^3^0', '3|15|35|99|24|48'],
    ['=LOG2(tp53) * [IL-6]', '0|3|6|9|12|'],
    ['ratio(Signal, Arm, "Control", Run)', `${2 / 3}|${4 / 3}|2|1|0.5|`],
    ['percent(Signal, Run, "a")', '50|100|150|250|125|175'],
    ['difference(Signal, Q1, 5)', '-2|0|2|6|1|3'],
    ['recode(Run, "a", "Early", "b", "Early")', 'Early|Early|Early|Early|Early|c'],
    ['recode(Q1, 1, "Low", 2, "Low", 5, "")', 'Low||||Low|3'],
    ['bands(Signal, 4, 7)', '<4|4 to <7|4 to <7|≥7|4 to <7|≥7'],
    ['days(Start, End)', '1461|2|-1||14|0'],
    ['years(Start, "2024-01-01") = 4', '1|0|0||1|1'],
    ['sum(Q1, Q2, reverse(Q3, 1, 5))', '4|14||||9'],
    ['sum(Q1, Q2, reverse(Q3, 1, 5), least = 2)', '4|14|12||6|9'],
    ['mean(reverse(Pain), Q2, least = 1)', '2.5|3|2||2|2.5'],
    ['first(Q1, Q2, Q3)', '1|5|3|2|2|3'],
    ['if(Arm = "Drug" and Q1 > 2, "yes", "no")', 'no|no||no|no|yes'],
  ])('%s', (formula, expected) => {
    expect(derive(formula)).toMatchObject({ text: expected, problem: undefined });
  });

  test('what has no value is missing, and counted', () => {
    expect(derive('ln(1 / [Weight (kg)])').notes).toEqual([
      'Missing in 1 row (S3): division by zero.',
      'Missing in 1 row (S4): the logarithm of zero or less.',
    ]);
    expect(derive('weeks(Start, End)').notes).toEqual(['In 1 row (S3), the end is before the start.']);
  });

  test('an excluded sample is no control', () => {
    expect(derive('ratio(Signal, Arm, "Control", Run)', ['S1']).text).toBe('0.5|1|1.5|1|0.5|');
  });

  test('a score of a few whole numbers is an amount, and bands keep their order', () => {
    expect(derive('Q1 + Q2')).toMatchObject({ type: 'numeric', isQuantity: true });
    expect(derive('bands(Signal, 4, 100)')).toMatchObject({
      type: 'ordered',
      levels: ['<4', '4 to <100', '≥100'],
    });
  });

  test.each([
    ['Weight (kg) / 2', 'square brackets'],
    ['Body weight', 'square brackets'],
    ['[Signal', 'closing ]'],
    ['log(Signal)', 'log2(), log10() or ln()'],
    ['Arm * 2', '“Control”, which is not a number'],
    ['ratio(Signal, Arm, "control group")', 'no value “control group”'],
    ['reverse(Q1, 1, 4)', 'has 5, which is outside the scale'],
    ['first(Q1, Arm)', 'holds words'],
    ['mean(Signal)', 'two or more columns'],
    ['New + 1', 'depend on itself'],
    ['process.exit(1)', 'no function'],
    ['constructor("return 1")()', 'cannot be read'],
    [`${'('.repeat(9000)}1${')'.repeat(9000)}`, 'formula'],
  ])('a formula that cannot be worked out says why: %#', (formula, why) => {
    expect(derive(formula).problem).toContain(why);
  });

  test('any formula reads back from its text', () => {
    const { formula } = fc.letrec<{ formula: Formula }>((tie) => ({
      formula: fc.oneof(
        { maxDepth: 4 },
        fc.integer({ min: -9, max: 9 }).map((value): Formula => ({ kind: 'number', value })),
        fc
          .string({ unit: fc.constantFrom(...'aor d]["(µ−×1.') })
          .map((name): Formula => ({ kind: 'name', name })),
        fc.string().map((text): Formula => ({ kind: 'text', text })),
        fc
          .tuple(
            fc.constantFrom('+', '-', '*', '/', '^', '<', '=', 'and', 'or', 'first'),
            tie('formula'),
            tie('formula'),
          )
          .map(([name, ...args]) => call(name, ...args)),
        tie('formula').map((part) => call('-', call('abs', part))),
      ),
    }));
    fc.assert(
      fc.property(formula, (tree) => void expect(parseFormula(formulaText(tree))).toEqual(tree)),
      { numRuns: 300 },
    );
  });
});
