import type { Matrix } from '../../study/dataset.ts';
import { askOfFile, fileChoice } from '../problems.ts';
import { quoted } from '../../common/wording.ts';
import type { Reading } from '../reading.ts';
import type { Sheet } from '../text/sheet.ts';
import { placeOf, type Scanned, type Wanted } from './scan-columns.ts';
import { isNumber, markOf, type Decimal } from '../../study/cells/numbers.ts';

const MANY = 100;

export function sampledDecimal(sheet: Sheet, { records, numbers }: Wanted): Decimal | undefined {
  const votes = { point: 0, comma: 0, either: 0 };
  let others = 0;
  for (const cells of sheet.sample(records)) {
    for (const column of numbers.slice(0, 12)) {
      const mark = markOf(cells[column] ?? '');
      if (mark) votes[mark]++;
      if (mark ? cells[column].includes(',') : isNumber(cells[column] ?? '')) others++;
    }
  }
  // Thousands would not leave so many numbers between 1.000 and 999.999, and none outside.
  const areAllThreeDecimals = votes.either >= MANY && others === 0 && sheet.separator !== 'semicolon';
  if (votes.point + votes.comma === 0) return areAllThreeDecimals ? 'point' : undefined;
  return votes.point >= votes.comma ? 'point' : 'comma';
}

/** Decides from the whole file, where the sample held only numbers such as 12 and 1,234. */
export function settledDecimal(
  sheet: Sheet,
  wanted: Wanted,
  { oddities, blocks }: Scanned,
  matrix: Matrix,
  reading: Reading,
): Decimal | undefined {
  const [points, commas] = [oddities.get('point')?.count ?? 0, oddities.get('comma')?.count ?? 0];
  if (points + commas > 0) return points >= commas ? 'point' : 'comma';
  const doubt = oddities.get('either');
  if (!doubt) return undefined;
  const mark = doubt.text.includes(',') ? 'comma' : 'point';
  // Beside 438, "1.234" may well be over a thousand. Where every number has three decimals, it is not.
  const besideWhole = blocks?.hasValues ?? matrix.values.some((value) => Math.abs(value) > 0);
  const isNative = (mark === 'comma') === (sheet.separator === 'semicolon');
  const [fraction, whole] = [Number(doubt.text.replace(',', '.')), doubt.text.replace(/[.,]/, '')];
  const readings = `${quoted(doubt.text)} could be ${fraction} or ${whole}`;
  const asWhole = fileChoice(`It is ${whole}`, sheet.name, { decimal: mark === 'comma' ? 'point' : 'comma' });
  const besideCommas = (): boolean =>
    sheet.sample(wanted.records).some((cells) => cells.some((cell) => markOf(cell) === 'comma'));
  if (!isNative && (mark === 'comma' || besideWhole || besideCommas()))
    askOfFile(
      placeOf(sheet, wanted, doubt),
      `${readings}, and no other number settles it. Choose the decimal mark.`,
      {
        code: 'decimal-mark',
        choices: [fileChoice(`It is ${fraction}`, sheet.name, { decimal: mark }), asWhole],
      },
    );
  if (besideWhole)
    reading.note(
      'warning',
      sheet.name,
      `${readings}, and was read as the first. If that is wrong, choose the other decimal mark.`,
      { choices: [asWhole] },
    );
  return mark;
}
