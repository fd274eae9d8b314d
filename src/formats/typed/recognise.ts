/** A pasted block → a sheet in the layout that its headings and values show. */
import { quotedList } from '../../common/wording.ts';
import { numbersIn } from '../../study/cells/numbers.ts';
import { summaryHeadings } from '../../study/bench-headings.ts';
import { levelsOf } from '../../study/dataset.ts';
import { isControlLevel } from '../../study/levels.ts';
import { isRunningNumber } from '../tables/column-names.ts';
import { withBlockLabels } from './block-labels.ts';
import { withSectionLabels } from './section-labels.ts';
import { columnOf, frameOf, type Frame } from './frame.ts';
import {
  areOccasions,
  groupsOfHeadings,
  isReplicateName,
  namesMeasurement,
  namesRows,
  namesSubjects,
  namesX,
  nameVariables,
  withoutUnit,
} from './headings.ts';
import { isAmount, isWord, usualUnit } from './numbers.ts';
import { stackedReplicates } from './replicate-columns.ts';
import { requireFit, sheetOf, type Layout, type SheetSettings, type TypedSheet } from './sheet.ts';
import { asideColumns, isSummaryWord, summaryRows, unlabelledFoot } from './summaries.ts';
import { turnedCourse } from './wide-course.ts';

/** The last two lie on their side. */
type Shape = Layout | 'labelled-groups' | 'groups-in-rows' | 'subjects-in-columns';

function isText(cells: readonly string[]): boolean {
  return cells.filter(isWord).length > cells.filter(isAmount).length;
}

/** Rising or falling throughout, and with `isRegular` by equal steps or ratios, or from zero. */
function isSeries(cells: readonly string[], isRegular: boolean): boolean {
  const values = numbersIn(cells);
  const steps = values.slice(1).map((value, index) => value - values[index]);
  const ratios = values.slice(1).map((value, index) => value / values[index]);
  const areAlike = (all: number[]): boolean => all.every((one) => Math.abs(one / all[0] - 1) < 1e-9);
  const isOrdered = steps.every((step) => step > 0) || steps.every((step) => step < 0);
  if (values.length < (isRegular ? 4 : 3) || !isOrdered) return false;
  return !isRegular || values[0] === 0 || areAlike(steps) || areAlike(ratios);
}

function shapeOf({ headings, rows }: Frame): Shape {
  const summaries = summaryRows(rows, 'subjects');
  const body = rows.filter(
    (cells, row) =>
      cells.some(Boolean) && !summaries.has(row) && !(isSummaryWord(cells[0]) && summaries.size > 0),
  );
  const aside = asideColumns(headings);
  const others = [...headings.keys()].filter((index) => index > 0 && !aside.has(index));
  const isOfMeans = others.length === 0 && summaryHeadings(headings) && isText(columnOf(body, 0));
  if (isOfMeans || others.some((index) => isText(columnOf(body, index)))) return 'subjects';

  const [heading] = headings;
  const first = columnOf(body, 0);
  const names = others.map((index) => headings[index]);
  const groups = levelsOf(groupsOfHeadings(names, true));
  const hasReplicates = names.length > 1 && groups.length < names.length;
  const areVariables = nameVariables(names);
  if (namesX(heading) && !areVariables && headings.length > 1 && !names.some(namesX)) return 'xy';

  const labels = levelsOf(first);
  if (
    namesRows(heading) ||
    labels.length === 0 ||
    (heading === '' && isRunningNumber(first) && first.length > 2)
  )
    return areVariables || (names.length === 1 && labels.length > 0) ? 'subjects' : 'labelled-groups';
  if (isText(first)) {
    if (areVariables || names.length < 2 || labels.length < first.filter(Boolean).length) return 'subjects';
    const areIds = new Set(labels.map((label) => label.replace(/\d+/g, '#'))).size === 1;
    if (labels.every(isReplicateName)) return 'labelled-groups';
    if (areIds && areOccasions(labels)) return 'xy';
    if (!hasReplicates || areIds) return 'labelled-groups';
    if (groups.length < 2) return 'groups-in-rows';
    return labels.some(isControlLevel) || areOccasions(labels) ? 'xy' : 'subjects-in-columns';
  }
  const hasHeadings = headings.some(Boolean);
  const standsApart =
    !groups.includes(groupsOfHeadings(headings, true)[0]) && (heading === '' || headings[1] !== '');
  if (
    hasHeadings
      ? hasReplicates && standsApart && isSeries(first, false)
      : names.length > 0 && isSeries(first, true)
  )
    return 'xy';
  if (heading === '' && hasHeadings && isSeries(first, true)) return 'xy';
  return nameVariables(headings) || (headings.length === 1 && namesMeasurement(heading))
    ? 'subjects'
    : 'groups';
}

export function transposed({ titles, headings, rows }: Frame): Frame {
  const all = [headings, ...rows];
  const [top, ...rest] = headings.map((_, index) => columnOf(all, index));
  return { titles, headings: top, rows: rest };
}

function withLabelColumn({ titles, headings, rows }: Frame): Frame {
  return { titles, headings: ['', ...headings], rows: rows.map((cells) => ['', ...cells]) };
}

/** Statistics at the foot get rows of their own and a word each, by which reading leaves them out. */
function withFootLabelled(frame: Frame, hasLabels: boolean): Frame | undefined {
  const { headings, rows } = frame;
  const known = summaryRows(rows, 'groups');
  const columns = headings.map((_, index) => rows.map((cells, row) => (known.has(row) ? '' : cells[index])));
  const isValues = (index: number): boolean => index >= Number(hasLabels) && columns[index].some(isAmount);
  const foot = unlabelledFoot(columns.filter((_, index) => isValues(index)));
  if (foot.length === 0) return undefined;
  const kept = rows.map((cells) => [...cells]);
  const added = foot.map(() => headings.map(() => ''));
  for (const [index, column] of columns.entries()) {
    const places = isValues(index) ? [...column.keys()].filter((row) => column[row]) : [];
    for (const [at, row] of places.slice(-foot.length).entries())
      [added[at][index], kept[row][index]] = [column[row], ''];
  }
  const body = kept.slice(0, kept.findLastIndex((cells) => cells.some(isAmount)) + 1);
  const moved = { ...frame, rows: [...body, ...added] };
  const labelled = hasLabels ? moved : withLabelColumn(moved);
  for (const [at, name] of foot.entries()) labelled.rows[body.length + at][0] = name;
  return labelled;
}

function arranged(frame: Frame, shape: Shape): { frame: Frame; layout: Layout; hasLabels: boolean } {
  if (shape === 'xy' || shape === 'subjects') return { frame, layout: shape, hasLabels: false };
  if (shape === 'subjects-in-columns') {
    const groups = groupsOfHeadings(frame.headings.slice(1), true);
    const turned = transposed({ ...frame, headings: ['Group', ...groups] });
    const aside = asideColumns(frame.headings);
    const rows = turned.rows.filter((_, row) => !aside.has(row + 1));
    return arranged({ ...turned, rows }, 'subjects');
  }
  if (shape === 'groups-in-rows') {
    const turned = transposed(frame);
    if (frame.headings.slice(1).some(Boolean))
      return arranged({ ...turned, headings: turned.headings.with(0, '') }, 'labelled-groups');
    const [headings, ...rows] = [turned.headings, ...turned.rows].map((cells) => cells.slice(1));
    return arranged({ ...turned, headings, rows }, 'groups');
  }
  const hasLabels = shape === 'labelled-groups';
  const labelled = withFootLabelled(frame, hasLabels);
  return { frame: labelled ?? frame, layout: 'groups', hasLabels: hasLabels || labelled !== undefined };
}

const NO_MEASUREMENT = /^(table|fig(ure)?|exp(eriment|t)?|sheet|data|results?|date)\b/i;
const LONGEST_MEASUREMENT = 50;

/** From a title, or from what the headings or the cells share. A shared unit leaves the headings. */
function measurementIn(
  frame: Frame,
  skip: number,
): Pick<SheetSettings, 'measurement' | 'unit'> & Pick<Frame, 'headings'> {
  const { titles, headings, rows } = frame;
  const title =
    titles.findLast(namesMeasurement) ?? titles.findLast((text) => !NO_MEASUREMENT.test(text)) ?? '';
  const named = withoutUnit(title.replace(/^(table|fig(ure|\.)?) ?\w{1,3}[.:] /i, ''));
  const parts = headings.slice(skip).filter(Boolean).map(withoutUnit);
  const shared = parts.every(({ unit }) => unit === parts[0].unit) ? (parts[0]?.unit ?? '') : '';
  const only =
    new Set(parts.map(({ name }) => name)).size === 1 && namesMeasurement(headings[skip])
      ? parts[0].name
      : '';
  return {
    measurement: only || (named.name.length <= LONGEST_MEASUREMENT ? named.name : ''),
    unit: shared || named.unit || usualUnit(rows.flatMap((cells) => cells.slice(skip))),
    headings: headings.map((heading, index) =>
      shared && index >= skip ? withoutUnit(heading).name : heading,
    ),
  };
}

export interface Recognised {
  sheet: TypedSheet;
  /** What was done that the sheet does not show. */
  notes: string[];
}

/** `chosen` is a layout that the user picked before pasting. */
export function recogniseFrame(pasted: Frame, chosen?: Layout): Recognised {
  if (pasted.headings.length === 0)
    return { sheet: sheetOf([], [], { layout: chosen ?? 'groups' }), notes: [] };
  const course = (chosen ?? 'xy') === 'xy' ? turnedCourse(pasted) : undefined;
  if (course) {
    const { sheet, notes } = recogniseFrame(course, 'xy');
    const note =
      'Each row was a subject over time, so the rows became columns, without any summaries. To keep the rows, choose “A row for each subject” in an empty sheet and paste again.';
    // Rows with no names may be those of the animals that were killed on each day.
    const areNamed = pasted.headings.some(namesSubjects);
    return { sheet: { ...sheet, ...(areNamed && { sameSubjects: true }) }, notes: [...notes, note] };
  }
  const guess = shapeOf(pasted);
  const stacked = !chosen && guess === 'subjects' ? stackedReplicates(pasted) : undefined;
  if (stacked) {
    const { sheet, notes } = recogniseFrame(stacked, 'subjects');
    const note =
      'The replicates stood side by side, so each value got a row. To keep the columns, choose “A row for each subject” in an empty sheet and paste again.';
    return { sheet, notes: [...notes, note] };
  }
  const fits = !chosen || arranged(pasted, guess).layout === chosen;
  const shape = fits
    ? guess
    : chosen === 'groups' && isText(columnOf(pasted.rows, 0))
      ? 'labelled-groups'
      : chosen;
  const { frame, layout, hasLabels } = arranged(pasted, shape);
  requireFit(frame.rows.length, frame.headings.length);
  const { headings, ...named } =
    layout === 'subjects'
      ? { headings: frame.headings, measurement: '', unit: '' }
      : measurementIn(frame, Number(hasLabels || layout === 'xy'));
  const unused = frame.titles.filter((title) => !named.measurement || !title.includes(named.measurement));
  return {
    sheet: sheetOf(headings, frame.rows, { layout, hasLabels, ...named }),
    notes: [
      ...(unused.length > 0 ? [`Left out ${quotedList(unused)}, above the table.`] : []),
      ...(shape === 'groups-in-rows' ? ['Each row was a group, so the rows became columns.'] : []),
      ...(shape === 'subjects-in-columns' ? ['Each row was a measurement, so the rows became columns.'] : []),
    ],
  };
}

export function recognise(block: string[][], chosen?: Layout): Recognised {
  // Whole columns and rows of a spreadsheet bring their empty ends along.
  const height = block.findLastIndex((cells) => cells.some(Boolean)) + 1;
  const width = block.reduce((most, cells) => Math.max(most, cells.findLastIndex(Boolean) + 1), 0);
  requireFit(height - 1, width);
  const rows = block.slice(0, height);
  // Before the frame is found, which would take the first label for a second row of headings.
  const top = rows.findIndex((cells) => cells.filter(Boolean).length > 1);
  const sections = top < 0 ? undefined : withSectionLabels(rows[top], rows.slice(top + 1));
  const frame = frameOf(sections ? [...rows.slice(0, top), sections.headings, ...sections.rows] : rows);
  const labelled = withBlockLabels(frame.headings, frame.rows);
  const { sheet, notes } = recogniseFrame({ ...frame, rows: labelled?.rows ?? frame.rows }, chosen);
  return { sheet, notes: [...[sections, labelled].flatMap((found) => found?.note ?? []), ...notes] };
}
