import { measurementsOf } from '../../analysis/base/sheet-measurements.ts';
import { refuse } from '../../common/errors.ts';
import { plural, quoted } from '../../common/wording.ts';
import { columnLetters } from '../../formats/problems.ts';
import { ATTRIBUTE_NAME } from '../../formats/tables/column-names.ts';
import { describeLeftOut, readingOf } from '../../formats/typed/read.ts';
import type { CellProblem, ColumnUse, SheetQuestion, SheetReading } from '../../formats/typed/reading.ts';
import type { TypedSheet } from '../../formats/typed/sheet.ts';
import { nameKey } from '../../study/cells/spellings.ts';
import type { Samples } from '../../study/dataset.ts';
import { keyOfPlace } from '../../study/edits.ts';
import type { Session } from '../session.ts';
import { presentName } from './follow.ts';

export interface SheetView extends Pick<SheetReading, 'made' | 'sameSubjects'> {
  sheet: TypedSheet;
  /** `column` is the study's column that it is, by its present name. */
  uses: (ColumnUse & { letters: string; column?: string })[];
  /** By row, then by column: the id of the sample that the cell is, or belongs to. */
  samples: (string | null)[][];
  summaryRows: number[];
  /** Without a column, the whole row. */
  excluded: { row: number; column?: number; reason: string }[];
  problems: (CellProblem & { place: string })[];
  question?: SheetQuestion;
  leftOut: string[];
  /** What a first figure would show. */
  measurements: string[];
}

export function typedSheetOf(session: Session): TypedSheet {
  return (
    session.typed ?? refuse(`“${session.project.name}” was imported from files, and has no typed sheet.`)
  );
}

function placeOf({ columns }: TypedSheet, { row, column }: CellProblem): string {
  const { heading } = columns[column];
  return `${row < 0 ? 'Heading' : `Row ${row + 1}`} of ${heading ? quoted(heading) : `column ${columnLetters(column)}`}`;
}

/** A word among a variable's numbers is a problem only while it keeps the column from being numbers. */
function standingProblems(
  session: Session,
  sheet: TypedSheet,
  nameOf: (name: string) => string,
): CellProblem[] {
  const { problems, uses } = readingOf(sheet);
  if (sheet.layout !== 'subjects') return problems;
  const stated = session.project.edits.meanings.filter(({ meaning }) => meaning.type);
  const numeric = session.study.samples.attributes.filter(({ type }) => type === 'numeric');
  const settled = new Set([...stated.map(({ column }) => column), ...numeric.map(({ name }) => name)]);
  return problems.filter(({ column }) => !settled.has(nameOf(uses[column].name)));
}

/** Age and dose describe the subjects, and are seldom what was measured. */
function outcomesOf(samples: Samples): string[] {
  const names = measurementsOf(samples);
  const measured = names.filter((name) => !ATTRIBUTE_NAME.test(nameKey(name)));
  return measured.length > 0 ? measured : names;
}

export function sheetView(session: Session): SheetView {
  const sheet = typedSheetOf(session);
  const reading = readingOf(sheet);
  const { origins, made, sameSubjects, question } = reading;
  const { edits, exclusions } = session.project;
  const nameOf = (name: string): string => presentName(edits, name);
  const uses = reading.uses.map((use, index) => ({
    ...use,
    letters: columnLetters(index),
    column: use.as === 'variable' ? nameOf(use.name) : undefined,
  }));
  const reasons = new Map(exclusions.map(({ sample, reason }) => [sample, reason]));
  const valueReasons = new Map(edits.excluded.map((edit) => [keyOfPlace(edit), edit.reason]));
  const samples = sheet.rows.map(({ cells }) => cells.map((): string | null => null));
  const excluded: SheetView['excluded'] = [];
  for (const [sample, { row, column }] of origins.entries()) {
    const id = reading.samples.ids[sample];
    if (column === undefined) samples[row].fill(id);
    else samples[row][column] = id;
    const reason = reasons.get(id);
    if (reason) excluded.push({ row, column, reason });
    for (const at of valueReasons.size === 0 ? [] : column === undefined ? uses.keys() : [column]) {
      const own = valueReasons.get(
        keyOfPlace({ row: id, column: uses[at].column ?? nameOf(made.measurement ?? '') }),
      );
      if (own) excluded.push({ row, column: at, reason: own });
    }
  }
  return {
    sheet,
    uses,
    samples,
    made: Object.fromEntries(Object.entries(made).map(([part, name]) => [part, name && nameOf(name)])),
    measurements: made.measurement ? [nameOf(made.measurement)] : outcomesOf(session.study.samples),
    sameSubjects,
    question,
    excluded,
    summaryRows: [...reading.summaries.keys()],
    problems: standingProblems(session, sheet, nameOf).map((problem) => ({
      ...problem,
      place: placeOf(sheet, problem),
    })),
    leftOut: describeLeftOut(reading),
  };
}

/** A result without the cells that could not be read, or on a guess about the subjects, would be wrong. */
export function requireSettledSheet(session: Session): void {
  if (!session.typed) return;
  const { problems, question, sheet } = sheetView(session);
  if (problems.length > 0) {
    const others =
      problems.length > 1
        ? ` ${plural(problems.length - 1, 'more cell is', 'more cells are')} marked in the sheet, under Data.`
        : '';
    refuse(`${problems[0].place} in the sheet: ${problems[0].message}${others}`);
  }
  if (question)
    refuse(
      `The sheet has a question that the result depends on. Answer it in the window, under Data: ${question.message}`,
    );
  if (readingOf(sheet).samples.ids.length === 0)
    refuse('The sheet has no values yet. Type or paste them under Data.');
}
