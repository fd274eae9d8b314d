/** What only the user can say about a typed sheet. */
import { quoted, quotedList } from '../../common/wording.ts';
import { numbersIn, plainNumber } from '../../study/cells/numbers.ts';
import { levelsOf } from '../../study/dataset.ts';
import { isControlLevel } from '../../study/levels.ts';
import { isRunningNumber } from '../tables/column-names.ts';
import { areOccasions, isReplicateName, namesSubjects, namesTime } from './headings.ts';
import type { ColumnUse, SheetQuestion } from './reading.ts';
import { headingsOf, type SheetSettings, type TypedSheet } from './sheet.ts';

type Choice = SheetQuestion['choices'][number];
type Finding = { sameSubjects: boolean; question?: SheetQuestion };
type Places = readonly { row: number; column: number }[];

function setting(label: string, settings: Partial<SheetSettings>, isLikely = false): Choice {
  return { label, change: { kind: 'settings', settings }, isLikely };
}

function asked(message: string, choices: Choice[]): Finding {
  return { sameSubjects: false, question: { code: 'same-subjects', message, choices } };
}

function alongX(sheet: TypedSheet, labels: string[]): Finding {
  const [x, ...headings] = headingsOf(sheet);
  const xs = labels.filter(Boolean);
  // One column cannot follow one subject through the same X twice.
  if (levelsOf(xs).length < xs.length || xs.length < 2) return { sameSubjects: false };
  const isTime = namesTime(x) || areOccasions(xs);
  const areNamed = headings.some((heading) =>
    /(mouse|rat|animal|subject|patient|donor)\W*\d+$/i.test(heading),
  );
  // Even then, "Mouse 1" may be the first of those killed on each day.
  const isLikely = isTime && areNamed;
  return asked(`Does each column follow one animal, person or culture from the first row to the last?`, [
    setting('Yes, the same one each time', { sameSubjects: true }, isLikely),
    setting('No, each value is from another', { sameSubjects: false }),
  ]);
}

function acrossGroups(sheet: TypedSheet, uses: ColumnUse[], labels: string[], places: Places): Finding {
  const columns = [...new Set(places.map(({ column }) => column))];
  const groups = levelsOf(columns.map((column) => uses[column].name));
  const rows = new Set(places.map(({ row }) => row));
  const names = labels.filter(Boolean);
  const isTimed = areOccasions(groups);
  const mayBe = names.length > 0 || isTimed || groups.length < columns.length;
  // Ids in each group's own column of them say that the rows share nothing.
  const hasOwnIds = uses.some(({ as, name }) => as === 'aside' && name === uses[0].name);
  if (!mayBe || hasOwnIds || rows.size === places.length || rows.size < 2) return { sameSubjects: false };
  const isFull = places.length === rows.size * columns.length;
  const areCounted = isRunningNumber(names) || names.every(isReplicateName);
  const isBeforeAndAfter = groups.some((group) => /\b(before|pre|baseline)\b/i.test(group));
  if (isTimed && names.length > 0 && namesSubjects(uses[0].name) && (isBeforeAndAfter || !areCounted))
    return { sameSubjects: true };
  const example = names.length > 0 ? `, such as ${quoted(names[0])},` : '';
  return asked(
    `Is each row${example} one animal, person or experiment, measured in ${quotedList(groups, 3)}?`,
    [
      setting(
        'Yes, the same in every column',
        { sameSubjects: true },
        isFull && (isTimed || (!areCounted && groups.some(isControlLevel))),
      ),
      setting('No, each value is from another', { sameSubjects: false }, !isTimed && (areCounted || !isFull)),
      ...(names.length > 0 && !isTimed
        ? [setting('The columns are different measurements', { layout: 'subjects' })]
        : []),
    ],
  );
}

/** `places` are those of the numbers, and `labels` the rows' names or their X. */
export function aboutSubjects(
  sheet: TypedSheet,
  uses: ColumnUse[],
  labels: string[],
  places: Places,
): Finding {
  if (sheet.sameSubjects !== undefined || places.length === 0)
    return { sameSubjects: sheet.sameSubjects ?? false };
  return sheet.layout === 'xy' ? alongX(sheet, labels) : acrossGroups(sheet, uses, labels, places);
}

export function aboutDecimals(doubt: string): SheetQuestion {
  const [comma, point] = [plainNumber(doubt, 'comma'), plainNumber(doubt, 'point')];
  return {
    code: 'decimal-mark',
    message: `Which number is ${quoted(doubt)}?`,
    choices: [
      setting(`${comma}: commas mark decimals`, { decimal: 'comma' }),
      setting(`${point}: commas mark thousands`, { decimal: 'point' }),
    ],
  };
}

/** Doses and days head columns too: round numbers that rise. */
export function aboutFirstRow(sheet: TypedSheet): SheetQuestion | undefined {
  if (
    sheet.layout !== 'groups' ||
    sheet.hasNoHeadings ||
    sheet.rows.length < 4 ||
    headingsOf(sheet).some(Boolean)
  )
    return undefined;
  const cells = sheet.rows[0].cells.slice(Number(sheet.hasLabels));
  const numbers = numbersIn(cells);
  const isRound = (value: number): boolean => Number(value.toPrecision(2)) === value;
  const mayBe =
    numbers.length > 1 &&
    numbers.every((value, at) => isRound(value) && (at === 0 || value > numbers[at - 1]));
  if (!mayBe) return undefined;
  return {
    code: 'first-row',
    message: `Is the first row (${cells.slice(0, 5).join(', ')}) values, or the names of the groups, as doses would be?`,
    choices: [
      setting('Values', { hasNoHeadings: true }),
      { label: 'The names of the groups', change: { kind: 'first-row-as-headings' } },
    ],
  };
}
