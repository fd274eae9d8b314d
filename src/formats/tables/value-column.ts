/** Which of a long table's columns of numbers holds the values. */
import { quoted, quotedList } from '../../common/wording.ts';
import { nameKey } from '../../study/cells/spellings.ts';
import { askOfFile, fileChoice } from '../problems.ts';
import { VALUE_NAME } from './column-names.ts';
import type { DataFile } from './plan.ts';

/** Beside one of these, other numbers are the steps that led to it, or were worked out from it. */
const FINAL_NAMES = [/^values?$/, /^npx$/, /^c[tq](values?)?$/];
const MOST_OFFERED = 6;

/** `numeric` are the columns that could, and `firstRow` shows them to the user. −1 with none. */
export function valueColumnOf(
  { sheet, choices, reading }: DataFile,
  header: readonly string[],
  numeric: readonly number[],
  firstRow: readonly string[],
): number {
  const called = (name: RegExp): number[] => numeric.filter((column) => name.test(nameKey(header[column])));
  const named = called(VALUE_NAME);
  const candidates = named.length > 0 ? named : numeric;
  if (candidates.length < 2 || Object.values(choices.roles ?? {}).includes('values'))
    return candidates[0] ?? -1;
  const choiceOf = (column: number, isLikely?: boolean): ReturnType<typeof fileChoice> =>
    fileChoice(
      `Take the values from ${quoted(header[column])}`,
      sheet.name,
      { roles: { [header[column]]: 'values' } },
      isLikely,
    );
  const final = FINAL_NAMES.flatMap(called).at(0);
  if (final !== undefined) {
    const others = candidates.filter((column) => column !== final);
    reading.note(
      'matched',
      sheet.name,
      `The values were taken from ${quoted(header[final])}, and not from ${quotedList(others.map((column) => header[column]))}.`,
      {
        choices: others.map((column) => choiceOf(column)),
        effect: { takenFrom: `the column ${quoted(header[final])}` },
      },
    );
    return final;
  }
  const offered = candidates.slice(0, MOST_OFFERED);
  // Tests need the counts behind a rate. Otherwise, what was worked out last is usually written last.
  const likely = offered.find((column) => /^counts?$/.test(nameKey(header[column]))) ?? offered.at(-1);
  return askOfFile({ file: sheet.name }, 'Which column holds the values to analyse?', {
    code: 'value-column',
    examples: offered.map((column) => `${header[column]}: ${firstRow[column] ?? ''}`),
    choices: offered.map((column) => choiceOf(column, column === likely)),
  });
}
