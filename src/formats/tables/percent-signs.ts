/** A spreadsheet saves cells that are formatted as percentages with their sign. */
import { isNumber, isPercentage, numbersIn } from '../../study/cells/numbers.ts';
import { LIMITS } from '../limits.ts';
import { inMemory, readRange, SPACE } from '../text/bytes.ts';
import { Sheet } from '../text/sheet.ts';

const SIGN_AFTER_NUMBER = /%(?<=[\t,;|"] *-?[\d.,]+ ?%)(?="? *([\t,;|\r\n]|$))/g;

function holdsPercentages(sheet: Sheet): boolean {
  const sampled = sheet.sampled(sheet.range(1));
  if (!sampled.some((record) => sheet.text(record).includes('%'))) return false;
  const cells = sampled.flatMap((record) => sheet.cells(record).slice(1));
  const percentages = cells.filter(isPercentage).length;
  if (percentages === 0) return false;
  const plain = numbersIn(cells.filter(isNumber)).filter(Boolean);
  // Beside 21.5%, 0.25 may be a quarter.
  return percentages > plain.length && !plain.some((value) => Math.abs(value) < 1);
}

/** The same sheet with blanks for the signs below its first row, if its values are percentages. */
export function withoutPercentSigns(sheet: Sheet): Sheet | undefined {
  const { bytes, records, separator, description, variables } = sheet;
  if (bytes.size > LIMITS.unpackedBytes || !holdsPercentages(sheet)) return undefined;
  const copy = readRange(bytes, 0, bytes.size);
  for (const record of sheet.range(1)) {
    const start = records.starts[record];
    for (const { index } of copy.toString('latin1', start, records.ends[record]).matchAll(SIGN_AFTER_NUMBER))
      copy[start + index] = SPACE;
  }
  return new Sheet(inMemory(bytes.name, [copy]), records, separator, description, variables);
}
