/** A row for each animal and a column for each day, as weights and tumours are recorded: X with replicates, on its side. */
import { levelsOf } from '../../study/dataset.ts';
import { columnOf, type Frame } from './frame.ts';
import { namesRows, namesTime } from './headings.ts';
import { isWord } from './numbers.ts';
import { summaryRows } from './summaries.ts';

/** More subjects than this are a clinical sheet, whose rows are better left as rows. */
const MOST_SUBJECTS = 60;
const LEAST_TIMES = 3;
const TIME_POINT = /^(\p{L}*) ?(-?\d+(?:[.,]\d+)?) ?(\p{L}*)$/u;
const SHORT_TIMES = new Map([
  ['d', 'Day'],
  ['w', 'Week'],
  ['wk', 'Week'],
  ['t', 'Time'],
]);

/** "Day 0, Day 7" are the days 0 and 7, and "0 min, 15 min" times in minutes. */
function timesOf(headings: readonly string[]): { name: string; values: string[] } | undefined {
  const parts = headings.map((heading) => TIME_POINT.exec(heading));
  if (
    !parts.every((part) => part !== null) ||
    new Set(parts.map(([, before, , after]) => `${before} ${after}`)).size > 1
  )
    return undefined;
  const [[, before, , after]] = parts;
  const word = SHORT_TIMES.get((before + after).toLowerCase()) ?? before + after;
  if (word !== '' && !namesTime(word)) return undefined;
  return { name: after ? `Time (${after})` : word || 'X', values: parts.map(([, , value]) => value) };
}

/** Undefined unless the table has only a column of groups, the times, and perhaps one of ids. */
export function turnedCourse({ titles, headings, rows: all }: Frame): Frame | undefined {
  const summaries = summaryRows(all, 'subjects');
  const rows = all.filter((cells, row) => cells.some(Boolean) && !summaries.has(row));
  const start = headings.findIndex((heading) => TIME_POINT.test(heading));
  if (start < 1 || start > 2 || headings.length - start < LEAST_TIMES || rows.length > MOST_SUBJECTS)
    return undefined;
  const times = timesOf(headings.slice(start));
  const id = headings.slice(0, start).findIndex(namesRows);
  const group = id === 0 ? 1 : 0;
  const groups = columnOf(rows, group);
  const areGroups = groups.every(isWord) && levelsOf(groups).length * 2 <= rows.length;
  const names = rows.map((cells) => (id < 0 ? cells[group] : `${cells[group]}: Subject ${cells[id]}`));
  const areDistinct = id < 0 || new Set(names).size === names.length;
  if (!times || start !== (id < 0 ? 1 : 2) || !areGroups || !areDistinct) return undefined;
  return {
    titles,
    headings: [times.name, ...names],
    rows: times.values.map((time, at) => [time, ...columnOf(rows, start + at)]),
  };
}
