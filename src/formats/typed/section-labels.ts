/** Groups that are named in a row of their own, above their animals. */
import { quotedList } from '../../common/wording.ts';
import { isNumber } from '../../study/cells/numbers.ts';
import { namesIndividuals, wordsOf } from '../../study/design-names.ts';
import type { Labelled } from './block-labels.ts';
import { isWord } from './numbers.ts';
import { isSummaryWord } from './summaries.ts';

const GROUP = 'Group';

const namesRows = (heading: string): boolean =>
  namesIndividuals(heading) || /^(sample|id|no)( |$)/.test(wordsOf(heading));

export function mayHaveSections(headings: readonly string[]): boolean {
  return headings.some(namesRows) && !headings.some((heading) => /group/i.test(heading));
}

const stemOf = (label: string): string => label.replace(/\d+/g, '').toLowerCase();

/** Among names such as Ann and Bob, or as M4 beside M5, a label could be an animal with no values. */
function standApart(labels: readonly string[], ids: readonly string[]): boolean {
  const stems = new Set(ids.map(stemOf));
  return (
    new Set(labels).size === labels.length &&
    ids.every((id) => /\d/.test(id) || isSummaryWord(id)) &&
    !labels.some((label) => stems.has(stemOf(label)))
  );
}

/** With a column for the labels, whose own rows are left empty. */
export function withSectionLabels(
  headings: readonly string[],
  rows: readonly string[][],
): (Labelled & { headings: string[] }) | undefined {
  if (!mayHaveSections(headings)) return undefined;
  const column = headings.findIndex(namesRows);
  const isMeasured = (cells: readonly string[] = []): boolean => cells.toSpliced(column, 1).some(isNumber);
  const isTitle = (cells: readonly string[]): boolean =>
    isWord(cells[column] ?? '') && cells.filter(Boolean).length === 1;
  const filled = rows.filter((cells) => isTitle(cells) || isMeasured(cells));
  const starts = [...filled.keys()].filter((row) => isTitle(filled[row]));
  if (starts.length < 2 || starts[0] !== 0) return undefined;
  if (!starts.every((start) => isMeasured(filled[start + 1]) && isMeasured(filled[start + 2])))
    return undefined;
  const labels = starts.map((start) => filled[start][column]);
  const ids = filled.filter(isMeasured).map((cells) => cells[column] ?? '');
  if (!standApart(labels, ids)) return undefined;
  let label = '';
  return {
    headings: headings.toSpliced(column + 1, 0, GROUP),
    rows: rows.map((cells) => {
      if (isTitle(cells)) label = cells[column];
      return isTitle(cells) || !cells.some(Boolean) ? [] : cells.toSpliced(column + 1, 0, label);
    }),
    note: `${quotedList(labels)} stand alone in their rows, and were read as the ${GROUP} of the rows below them.`,
  };
}
