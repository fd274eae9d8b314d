import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { changedSheet, sheetChangeSchema, type SheetChange } from '../../src/formats/typed/change.ts';
import { describeLeftOut, readingOf } from '../../src/formats/typed/read.ts';
import { recognise } from '../../src/formats/typed/recognise.ts';
import { EMPTY_SHEET, headingsOf, LAYOUTS, type TypedSheet } from '../../src/formats/typed/sheet.ts';
import { blockText, readBlock, withDecimalPoints } from '../../src/renderer/table/block.ts';
import { blockOf } from '../support/typed.ts';

const pasted = (text: string) => recognise(blockOf(text)).sheet;
const changed = (sheet: TypedSheet, ...changes: SheetChange[]) =>
  changes.reduce((now, change) => changedSheet(now, sheetChangeSchema.parse(change)).sheet, sheet);

function columnsOf(sheet: TypedSheet) {
  const { attributes } = readingOf(sheet).samples;
  return Object.fromEntries(
    attributes.map(({ name, unit, values }) => [unit ? `${name} (${unit})` : name, values.join(' ')]),
  );
}

function groupsOf(sheet: TypedSheet) {
  const { attributes } = readingOf(sheet).samples;
  const groups = Map.groupBy(
    attributes.at(-1)!.values.map(Number),
    (_, sample) => attributes[0].values[sample],
  );
  return Object.fromEntries(groups);
}

describe('the clipboard', () => {
  test('is read as Excel writes it', () => {
    expect(readBlock('a\t"two\r\nlines"\t"say ""x"""\r\n1,5\t\t5" tube\r\n')).toEqual([
      ['a', 'two lines', 'say "x"'],
      ['1,5', '', '5" tube'],
    ]);
    expect(readBlock('"open\t1\n2\t3')).toEqual([
      ['"open', '1'],
      ['2', '3'],
    ]);
    expect(readBlock('\r\n')).toEqual([['']]);
  });

  test('takes no formula to a spreadsheet, and leaves numbers alone', () => {
    expect(readBlock(blockText([['=1+1', '-2.5', '-', '+ drug']]))).toEqual([
      ["'=1+1", '-2.5', '-', "'+ drug"],
    ]);
  });

  test('has its decimal commas turned only where they are sure', () => {
    expect(withDecimalPoints(['1,5', '1,234', 'NA'])).toEqual(['1.5', '1.234', 'NA']);
    expect(withDecimalPoints(['1,234', '12'])).toEqual(['1,234', '12']);
  });
});

describe('a column for each group', () => {
  const TWO = { Control: [12.1, 11.4, 13], Drug: [15.2, 16.3, 14.9] };
  const BODY = '12.1|15.2;11.4|16.3;13.0|14.9';

  test.each([
    ['plain', `Control|Drug;${BODY}`],
    [
      'with a title, empty rows and a margin',
      '|Experiment 3;;|Control|Drug;|12.1|15.2;;|11.4|16.3;|13.0|14.9;;',
    ],
    ['with decimal commas', `Control|Drug;${BODY.replaceAll('.', ',')}`],
    [
      'with labelled summaries',
      '|Control|Drug;|12.1|15.2;|11.4|16.3;|13.0|14.9;Mean|12.17|15.47;SD|0.80|0.74;n|3|3',
    ],
    ['with summaries labelled on the right', `Control|Drug;${BODY};12.17|15.47|average`],
    ['with unlabelled summaries', `Control|Drug;${BODY};12.17|15.47;0.80|0.74`],
    ['with a row of means ± SD', `Control|Drug;${BODY};Mean ± SD;12.2 ± 0.8|15.5 ± 0.7`],
    [
      'with ids for each group',
      'Mouse|Control|Mouse|Drug;101|12.1|201|15.2;102|11.4|202|16.3;103|13|203|14.9',
    ],
    ['with a row for each group', 'Control|12.1|11.4|13;Drug|15.2|16.3|14.9'],
    ['with commas for tabs', `Control,Drug;${BODY.replaceAll('|', ',')}`],
    ['with words for no value', `Control|Drug;${BODY};n/a|-`],
  ])('%s', (_, text) => {
    const sheet = pasted(text);
    expect(groupsOf(sheet)).toEqual(TWO);
    expect(readingOf(sheet)).toMatchObject({ question: undefined, problems: [], sameSubjects: false });
  });

  test('groups may differ in length, each with its mean at its own foot, and what is left out is said', () => {
    const sheet = pasted(`Control|Drug;${BODY};12.1667|15.0;|15.35`);
    expect(groupsOf(sheet)).toEqual({ ...TWO, Drug: [...TWO.Drug, 15] });
    expect(describeLeftOut(readingOf(sheet))).toEqual([expect.stringContaining('Row 5 (Mean) is left out')]);
  });

  test('a last value that happens to be the mean, and a strain called SD, are values', () => {
    expect(groupsOf(pasted('SD|Wistar;1|4;2|5;3|6;2|5'))).toEqual({ SD: [1, 2, 3, 2], Wistar: [4, 5, 6, 5] });
    expect(columnsOf(pasted('Strain|Weight;Wistar|300;Wistar|310;SD|250;SD|260')).Weight).toBe(
      '300 310 250 260',
    );
  });

  test.each([
    ['Body weight (g);;WT|KO;21|25;22|26', 'Body weight (g)'],
    ['WT (ng/ml)|KO (ng/ml);21|25;22|26', 'Value (ng/ml)'],
    ['Viability;WT|KO;21%|25%;22%|26%', 'Viability (%)'],
  ])('%s names the measurement', (text, name) => {
    expect(columnsOf(pasted(text))).toEqual({ Group: 'WT WT KO KO', [name]: '21 22 25 26' });
  });

  test.each([
    ['WT mice|KO mice;21|25;22|26', ['WT mice', 'KO mice']],
    ['Drug 1|Drug 2|Drug 3;1|2|3;2|3|5', ['Drug 1', 'Drug 2', 'Drug 3']],
    ['Control|10|100;1.1|2.2|3.3;1.2|2.1|3.5', ['Control', '10', '100']],
    ['WT||KO|;Vehicle|Drug|Vehicle|Drug;1|2|3|4;2|3|4|5', ['WT Vehicle', 'WT Drug', 'KO Vehicle', 'KO Drug']],
    ['5.13|6.2;5.5|6.6;4.9|6.1;5|6', ['Group A', 'Group B']],
  ])('%s has the groups %j', (text, groups) => {
    expect(readingOf(pasted(text)).samples.attributes[0].levels).toEqual(groups);
  });

  test('named subjects before and after are paired', () => {
    expect(columnsOf(pasted('Mouse|Before|After;M1|5|7;M2|6|9'))).toEqual({
      Group: 'Before Before After After',
      Mouse: 'M1 M2 M1 M2',
      Value: '5 6 7 9',
    });
  });

  test('a name on two rows is one subject, and another in the next group', () => {
    const sheet = changed(pasted('Mouse|WT|KO;1|5|7;1|6|9;2|4|8;2|5|8'), {
      kind: 'settings',
      settings: { sameSubjects: false },
    });
    expect(columnsOf(sheet).Mouse).toBe('WT 1 WT 1 WT 2 WT 2 KO 1 KO 1 KO 2 KO 2');
  });

  test('a cell that is no number is marked, and kept', () => {
    const sheet = pasted('Control|Drug;21|25;2o|<0.5;23|27 kg');
    expect(readingOf(sheet).problems).toEqual([
      { row: 1, column: 0, message: '“2o” is not a number. Correct it, or empty the cell.' },
      { row: 1, column: 1, message: expect.stringContaining('below a limit') as string },
      { row: 2, column: 1, message: expect.stringContaining('has a unit') as string },
    ]);
    expect(sheet.rows[1].cells).toEqual(['2o', '<0.5']);
  });
});

describe('X with replicates', () => {
  const BODY = '0|1|2|3|4;2|5|6|7|8;6|9|10|11|12';

  test.each([
    'Day|Control|Control|Drug|Drug',
    'Day|Control||Drug|',
    'Day|Control 1|Control 2|Drug 1|Drug 2',
    'Day|Control_rep1|Control_rep2|Drug_rep1|Drug_rep2',
    '|Control||Drug|;Day|1|2|1|2',
    '|Control||Drug|;Day|Mouse 11|Mouse 15|Mouse 21|Mouse 23',
  ])('under %s', (headings) => {
    const sheet = changed(pasted(`${headings};${BODY}`), {
      kind: 'settings',
      settings: { sameSubjects: true },
    });
    expect(columnsOf(sheet)).toEqual({
      Group: `${'Control '.repeat(6)}${'Drug '.repeat(6)}`.trim(),
      Subject: ['Control 1', 'Control 2', 'Drug 1', 'Drug 2'].flatMap((name) => [name, name, name]).join(' '),
      Day: '0 2 6 0 2 6 0 2 6 0 2 6',
      Value: '1 5 9 2 6 10 3 7 11 4 8 12',
    });
  });

  test('a row for each mouse and a column for each day is turned, unless the rows were chosen', () => {
    const block = blockOf('Mouse|Arm|Day 0|Day 7|Day 14;a|WT|1|2|3;b|KO|4|5|6;c|WT|7|8|;d|KO|2|4|6');
    expect(columnsOf(recognise(block).sheet)).toEqual({
      Group: 'WT WT WT KO KO KO WT WT KO KO KO',
      Subject: 'WT 1 WT 1 WT 1 KO 1 KO 1 KO 1 WT 2 WT 2 KO 2 KO 2 KO 2',
      Day: '0 7 14 0 7 14 0 7 0 7 14',
      Value: '1 2 3 4 5 6 7 8 2 4 6',
    });
    expect(recognise(block, 'subjects').sheet.layout).toBe('subjects');
    expect(pasted('Mouse|Arm|IL 1|IL 6|IL 10;a|WT|1|2|3;b|KO|4|5|6;c|WT|7|8|9;d|KO|2|4|6').layout).toBe(
      'subjects',
    );
  });

  test('the mean and SD beside the replicates are none of them, and are not enough alone', () => {
    expect(columnsOf(pasted('Dose (µM)|Rep 1|Rep 2|Mean|SD;0|100|98|99|1.4;10|40|42|41|1.4'))).toEqual({
      'Dose (µM)': '0 10 0 10',
      Value: '100 40 98 42',
    });
    expect(readingOf(pasted('Time|Mean|SD;0|1|0.1;1|2|0.2')).problems[0].message).toContain(
      'needs the individual values',
    );
  });
});

describe('a row for each subject', () => {
  test('the subjects name the rows, headings give units, and a row of means is left out', () => {
    const sheet = pasted('Mouse|Genotype|Weight (g);7|WT|21,5;8|KO|25;Mean||23,25');
    expect(readingOf(sheet).samples.ids).toEqual(['7', '8']);
    expect(columnsOf(sheet)).toEqual({ Genotype: 'WT KO', 'Weight (g)': '21.5 25' });
  });

  test.each(['Height|Weight;170|60;180|80', 'Time|Status;5|1;9|0', 'Mouse|Fat (g)|Glucose (mM);1|2|7;2|3|9'])(
    '%s is no comparison of columns',
    (text) => expect(pasted(text).layout).toBe('subjects'),
  );

  test('measurements in rows become columns', () => {
    expect(columnsOf(pasted('Gene|Ctrl 1|Ctrl 2|LPS 1|LPS 2;Il6|1|2|9|8;Tnf|1|3|4|5'))).toEqual({
      Group: 'Ctrl Ctrl LPS LPS',
      Il6: '1 2 9 8',
      Tnf: '1 3 4 5',
    });
  });
});

test.each([
  ['Replicate|WT|KO;1|5|7;2|6|9;3|4|5', 'same-subjects'],
  ['Before|After;5|7;6|9;4|5', 'same-subjects'],
  ['Mouse|Day 1|Day 7;1|5|7;2|6|9;3|4|5', 'same-subjects'],
  ['Patient|IL6|TNF;P1|3|4;P2|5|6;P3|2|2', 'same-subjects'],
  ['Hour|Rep 1|Rep 2;0|1|2;1|3|4;2|5|6', 'same-subjects'],
  ['Control|Drug;1,234|2,345;987|1,999', 'decimal-mark'],
  ['0|10|100;5.1|6.2|9.3;5.5|6.6|9.1;4.9|6.1|9.9', 'first-row'],
])('%s asks about %s, and every answer settles it', (text, code) => {
  const sheet = pasted(text);
  const { question } = readingOf(sheet);
  expect(question?.code).toBe(code);
  for (const { change } of question!.choices)
    expect(readingOf(changed(sheet, change)).question).toBeUndefined();
});

test('columns that are pasted one by one keep their headings apart from their numbers', () => {
  const sheet = changed(
    EMPTY_SHEET,
    { kind: 'paste', block: blockOf('Control;1;2') },
    { kind: 'paste', block: blockOf('Drug;3;4'), row: 0, column: 1 },
    { kind: 'paste', block: blockOf('5;6'), row: -1, column: 2 },
  );
  expect(groupsOf(sheet)).toEqual({ Control: [1, 2], Drug: [3, 4], 'Group C': [5, 6] });
});

test('a sheet that is too large is refused, with the limit', () => {
  expect(() => recognise(Array.from({ length: 6000 }, () => ['1', '2']))).toThrow('up to 5,000 rows');
  expect(() => changed(EMPTY_SHEET, { kind: 'cells', cells: [{ row: 1e9, column: 0, text: '1' }] })).toThrow(
    'Nothing was changed',
  );
});

test('any block is read in any layout, with distinct names, and loses no number', () => {
  const cell = fc.constantFrom(
    '',
    '',
    '1',
    '2',
    '2.5',
    '3,5',
    '1,234',
    '0',
    'NA',
    'WT',
    'wt',
    'Mean',
    'SD',
    'Mouse',
    'Day',
    'Rep 1',
    'Group',
    'Value',
    '<1',
    '5 g',
    'Agree',
    '(g)',
  );
  const block = fc.array(fc.array(cell, { minLength: 1, maxLength: 5 }), { minLength: 1, maxLength: 7 });
  fc.assert(
    fc.property(block, fc.constantFrom(...LAYOUTS), (cells, layout) => {
      const { sheet } = recognise(cells);
      for (const one of [
        sheet,
        changed(sheet, { kind: 'settings', settings: { layout } }),
        changed(sheet, { kind: 'transpose' }),
      ]) {
        const { ids, attributes } = readingOf(one).samples;
        expect(new Set(ids).size).toBe(ids.length);
        expect(new Set(attributes.map(({ name }) => name)).size).toBe(attributes.length);
        expect(one.rows.every((row) => row.cells.length === one.columns.length)).toBe(true);
      }
      const count = (texts: string[]) => texts.join(' ').split('2.5').length;
      const { notes } = recognise(cells);
      expect(
        count([sheet.measurement, ...notes, ...headingsOf(sheet), ...sheet.rows.flatMap((row) => row.cells)]),
      ).toBeGreaterThanOrEqual(count(cells.flat()));
    }),
    { seed: 17, numRuns: 500 },
  );
});
