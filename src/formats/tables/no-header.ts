/** A table whose first row holds values, which must not be lost as names. */
import { quoted } from '../../common/wording.ts';
import { areNumbers, isNumber, numbersIn } from '../../study/cells/numbers.ts';
import { nameKey } from '../../study/cells/spellings.ts';
import { askOfFile, columnLetters, fileChoice } from '../problems.ts';
import { matchSamples } from '../samples/match.ts';
import { ATTRIBUTE_NAME, SAMPLE_NAME, SYMBOL_NAME } from './column-names.ts';
import { firstFullRecord } from './frame.ts';
import type { DataFile, Plan } from './plan.ts';

const FILE_ENDING = /([._-]counts?)?(\.\w{2,6})?(\.gz)?$/i;
const GLANCED_CELLS = 40;

/** Samples may be numbered, or named by their time or dose: such numbers rise from left to right. */
function couldBeNames(cells: readonly string[]): boolean {
  const numbers = numbersIn(cells);
  return numbers.length > 2 && numbers.every((number, index) => index === 0 || number > numbers[index - 1]);
}

function lacksHeader({ sheet, choices, metadata, reading }: DataFile, record: number): boolean {
  if (choices.header !== undefined || choices.headerRow)
    return choices.header === false && !choices.headerRow;
  const [label, ...cells] = sheet.cells(record).slice(0, GLANCED_CELLS);
  const isHeading = [SYMBOL_NAME, SAMPLE_NAME, ATTRIBUTE_NAME].some((name) => name.test(nameKey(label)));
  if (label === '' || isHeading || !cells.some(isNumber) || !areNumbers(cells) || couldBeNames(cells))
    return false;
  if (cells.length === 1) return !metadata?.ids.includes(cells[0]);
  // With metadata, the ids will show what the row is.
  if (metadata && matchSamples([label, ...cells], metadata.ids, reading.choices.matches).some(({ id }) => id))
    return false;
  if (metadata || (choices.layout ?? 'symbols-in-rows') !== 'symbols-in-rows') return false;
  return askOfFile(
    sheet.place(record),
    `Does the row that begins with ${quoted(label)} hold values, or the names of the samples?`,
    {
      code: 'header',
      examples: [label, ...cells.slice(0, 4)],
      choices: [
        fileChoice('Values: the table has no header', sheet.name, { header: false }, true),
        fileChoice('The names of the samples', sheet.name, { headerRow: sheet.records.rows[record] }),
      ],
    },
  );
}

/** One column of values is named after the file, and several after their letters. */
export function planWithoutHeader(file: DataFile): Plan | undefined {
  const { sheet, reading } = file;
  const first = firstFullRecord(sheet);
  if (!lacksHeader(file, first)) return undefined;
  const records = sheet.range(first);
  const rows = sheet.sample(records);
  const roles = sheet.cells(first).map((_, column): Plan['roles'][number] => {
    const cells = rows.map((row) => row[column] ?? '');
    if (column === 0) return 'symbol';
    return !cells.some(Boolean) ? 'skip' : areNumbers(cells) ? 'values' : 'annotation';
  });
  const isOne = roles.filter((role) => role === 'values').length === 1;
  const header = roles.map((role, column) =>
    role === 'values' && isOne ? sheet.name.replace(FILE_ENDING, '') : `Column ${columnLetters(column)}`,
  );
  reading.note(
    'coerced',
    sheet.name,
    `It has no header, so ${isOne ? 'its sample is named after the file' : 'the samples are named after their columns'}.`,
  );
  return { layout: 'symbols-in-rows', headerRecord: -1, header, roles, records };
}
