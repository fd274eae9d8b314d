/** The means, SDs and notes that people keep beside their values, and that must not be taken for values. */
import { mean, standardDeviation } from '../../analysis/stats/descriptives.ts';
import { numbersIn } from '../../study/cells/numbers.ts';
import { nameKey } from '../../study/cells/spellings.ts';
import { namesRows } from './headings.ts';
import { isWord } from './numbers.ts';
import type { Layout } from './sheet.ts';

const CENTRE = /^(mean|average|avg|ave|geomean|mittelwert|moyenne|media|promedio)(sd|sem)?$/;
const SPREAD = /^(sd|se|sem|std|stdev[sp]?|stddev|(std|standard)(deviation|err|error(ofthemean)?)|cv)$/;
const TOTAL = /^(median|total|sum)$/;
/** On their own these could be names. */
const FURTHER = /^(n|count|min|max|minimum|maximum|range|variance|95ci|ci|p|pvalue|ttest|fold|foldchange)$/;
const NOTES = /^(notes?|comments?|remarks?)$/;

export function isSummaryWord(cell: string): boolean {
  return [CENTRE, SPREAD, TOTAL, FURTHER].some((words) => words.test(nameKey(cell)));
}

/** By index, with the word that marks each. */
export function summaryRows(rows: readonly string[][], layout: Layout): Map<number, string> {
  const runs: { row: number; label: string }[][] = [[]];
  const elsewhere = new Set<string>();
  for (const [row, cells] of rows.entries()) {
    if (!cells.some(Boolean)) continue;
    const words = cells.filter(isWord);
    if (words.length > 0 && words.every((word) => isSummaryWord(word) || word.includes('±'))) {
      runs[runs.length - 1].push({ row, label: words[0].includes('±') ? 'Mean ± SD' : words[0] });
      continue;
    }
    for (const word of words) elsewhere.add(word);
    if (runs[runs.length - 1].length > 0) runs.push([]);
  }
  // Among subjects, "SD" may be a strain of rat and "Average" an answer.
  const isSure = (label: string, isFoot: boolean): boolean => {
    const key = nameKey(label);
    if (layout !== 'subjects') return CENTRE.test(key) || SPREAD.test(key) || TOTAL.test(key);
    const isOnce = runs.flat().filter((other) => other.label === label).length === 1;
    return (
      key === 'mean' || (isFoot && isOnce && !elsewhere.has(label) && (CENTRE.test(key) || TOTAL.test(key)))
    );
  };
  return new Map(
    runs.flatMap((run, index) => {
      const start = run.findIndex(({ label }) => isSure(label, index === runs.length - 1));
      const found = start < 0 ? [] : run.slice(layout === 'subjects' ? start : 0);
      return found.map(({ row, label }) => [row, label] as const);
    }),
  );
}

/** Of a sheet of one measurement, whose first column is never one. An SD counts only beside a mean. */
export function asideColumns(headings: readonly string[]): Set<number> {
  const lastWords = headings.map((heading) => nameKey(heading.replace(/^.*[\s_](?=\S+$)/, '')));
  const is = (words: RegExp, index: number): boolean =>
    words.test(nameKey(headings[index])) || words.test(lastWords[index]);
  // "Media" is also a control in cell culture, and "Average" beside "Low" a group.
  const hasSpread = headings.some((_, index) => is(SPREAD, index));
  const isMean = (index: number): boolean =>
    is(/^(mean|avg)$/, index) ||
    ((hasSpread || index === headings.length - 1) && lastWords[index] !== 'media' && is(CENTRE, index));
  const hasMean = headings.some((_, index) => isMean(index));
  return new Set(
    [...headings.keys()].filter(
      (index) =>
        isMean(index) ||
        (hasMean && (is(SPREAD, index) || lastWords[index] === 'n')) ||
        is(NOTES, index) ||
        (index > 0 && namesRows(headings[index]) && headings[index] === headings[0]),
    ),
  );
}

const STATISTICS: Record<string, (values: number[]) => number> = {
  Mean: mean,
  SD: standardDeviation,
  SEM: (values) => standardDeviation(values) / Math.sqrt(values.length),
  n: (values) => values.length,
};
const FOOTS = [
  'Mean SD SEM n',
  'Mean SD n SEM',
  'Mean SD SEM',
  'Mean SD n',
  'Mean SEM n',
  'Mean SD',
  'Mean SEM',
  'Mean',
];
const SURE = 1e-3;
/** A gap above it makes a last value this much less likely to be one of the rest. */
const AFTER_GAP = 0.05;

const stepOf = (cell: string): number => 10 ** -(/[.,](\d+)$/.exec(cell)?.[1].length ?? 0);

/** How likely the column's last values are to be these statistics of the others by luck. Undefined if they are not. */
function chanceOf(column: readonly string[], foot: string[]): number | undefined {
  const places = [...column.keys()].filter((row) => column[row] !== '');
  const count = places.length - foot.length;
  if (count < 3) return undefined;
  const cells = places.map((row) => column[row]);
  const numbers = numbersIn(cells);
  const values = numbers.slice(0, count);
  const spread = standardDeviation(values);
  let chance = places[count] > places[count - 1] + 1 ? AFTER_GAP : 1;
  for (const [index, name] of foot.entries()) {
    const error = Math.abs(numbers[count + index] - STATISTICS[name](values));
    const rounding = stepOf(cells[count + index]) * 0.51;
    // The spreadsheet had more digits of the values than it showed.
    const slack =
      error <= rounding ? rounding : rounding + Math.min(...cells.slice(0, count).map(stepOf)) * 0.3;
    if (!(error <= slack)) return undefined;
    chance *= Math.min(1, slack / spread);
  }
  return chance;
}

/** The names of the statistics that end every column with no word to say so. Empty unless that is sure. */
export function unlabelledFoot(columns: readonly string[][]): string[] {
  const isSure = (foot: string[]): boolean => {
    let chance = 1;
    for (const column of columns) chance *= chanceOf(column, foot) ?? NaN;
    return chance < SURE;
  };
  return FOOTS.map((foot) => foot.split(' ')).find(isSure) ?? [];
}
