/** Columns of codes with their labels, as SPSS and Stata keep them, → cells and what they mean. */
import { answerScale, OFF_SCALE } from '../study/cells/answer-scales.ts';
import { saysUnknown } from '../study/cells/missing-words.ts';
import type { Row, Table, Variable } from './container.ts';

export type Code = number | string;

export interface LabelledColumn {
  name: string;
  label: string;
  /** '' where there is none. */
  values: Code[];
  valueLabels: ReadonlyMap<Code, string>;
  isMissing(code: Code): boolean;
  isOrdinal?: boolean;
  /** For dates, and numbers of four bytes. */
  textOf?(value: number): string;
}

const isNoAnswer = (label = ''): boolean =>
  saysUnknown(label) || OFF_SCALE.test(label) || /^(missing|no response|not answered)\b/i.test(label);

const byCode = (a: Code, b: Code): number =>
  typeof a === 'number' && typeof b === 'number' ? a - b : String(a).localeCompare(String(b), 'en');

/** Two codes with one label must stay two levels. */
function distinctLabels(valueLabels: LabelledColumn['valueLabels']): Map<Code, string> {
  const labels = [...valueLabels]
    .map(([code, label]) => [code, label.replace(/\s+/g, ' ').trim()] as const)
    .filter(([code, label]) => code !== '' && label !== '');
  const sharing = Map.groupBy(labels, ([, label]) => label.toLowerCase());
  return new Map(
    labels.map(([code, label]) => [
      code,
      sharing.get(label.toLowerCase())?.length === 1 ? label : `${label} (${code})`,
    ]),
  );
}

export function describedColumn(column: LabelledColumn): { cells: string[]; variable: Variable } {
  const { values, textOf = String } = column;
  const labels = distinctLabels(column.valueLabels);
  const plain = (code: Code): string => (typeof code === 'number' ? textOf(code) : code);
  const seen = [...new Set(values)].filter((code) => code !== '');
  const answers = [...labels.keys()].filter(
    (code) => !column.isMissing(code) && !isNoAnswer(labels.get(code)),
  );
  const unlabelled = seen.filter((code) => !labels.has(code) && !column.isMissing(code));
  // A scale with only its ends labelled, or an age with a label for 999, keeps its numbers.
  const isCategorical = answers.length > 0 && unlabelled.length === 0;
  const missing = new Set(
    seen.filter((code) => column.isMissing(code) || (!isCategorical && isNoAnswer(labels.get(code)))),
  );
  const textOfCode = (code: Code): string => (isCategorical && labels.get(code)) || plain(code);

  const variable: Variable = { label: column.label.trim() || undefined, missingAt: new Map() };
  if (isCategorical) {
    variable.levels = answers.sort(byCode).map(textOfCode);
    variable.type = column.isOrdinal || answerScale(variable.levels) ? 'ordered' : 'category';
  }
  const cells = values.map((code, index) => {
    if (!missing.has(code)) return textOfCode(code);
    variable.missingAt.set(index + 2, textOfCode(code));
    return '';
  });
  return { cells, variable };
}

export function labelledTable(columns: readonly LabelledColumn[]): Table {
  const read = columns.map(describedColumn);
  function* rows(): Generator<Row> {
    yield { row: 1, cells: columns.map(({ name }) => name) };
    for (const index of columns[0].values.keys())
      yield { row: index + 2, cells: read.map(({ cells }) => cells[index]) };
  }
  return { rows: rows(), width: columns.length, variables: read.map(({ variable }) => variable) };
}
