/** A typed sheet → a study that is one table, with its receipt. */
import { createHash } from 'node:crypto';
import { listOf, plural, quoted } from '../../common/wording.ts';
import type { Study } from '../../study/dataset.ts';
import type { Receipt } from '../receipt.ts';
import { decimalOf } from './numbers.ts';
import { aboutDecimals, aboutFirstRow } from './questions.ts';
import { readSubjects } from './read-subjects.ts';
import { readValues } from './read-values.ts';
import type { SheetReading } from './reading.ts';
import type { Layout, TypedSheet } from './sheet.ts';
import { summaryRows } from './summaries.ts';

const LAYOUT_NAMES: Record<Layout, string> = {
  groups: 'a column for each group',
  xy: 'X with replicate Y columns',
  subjects: 'a row for each subject',
};

const readings = new WeakMap<TypedSheet, SheetReading>();

function read(sheet: TypedSheet): SheetReading {
  const all = sheet.rows.map(({ cells }) => cells);
  const summaries = summaryRows(all, sheet.layout);
  const rows = all.map((cells, row) => (summaries.has(row) ? cells.map(() => '') : cells));
  // The digits of a mean often show a mark that the values leave in doubt.
  const { decimal, doubt } = decimalOf(all.flat());
  const style = {
    decimal: doubt ? (sheet.decimal ?? decimal) : decimal,
    isStated: Boolean(doubt && sheet.decimal),
    unit: sheet.unit,
  };
  const reading = (sheet.layout === 'subjects' ? readSubjects : readValues)(sheet, rows, style);
  const question =
    doubt && !sheet.decimal ? aboutDecimals(doubt) : (aboutFirstRow(sheet) ?? reading.question);
  reading.problems.sort((a, b) => a.row - b.row || a.column - b.column);
  return { ...reading, summaries, question };
}

export function readingOf(sheet: TypedSheet): SheetReading {
  const reading = readings.get(sheet) ?? read(sheet);
  readings.set(sheet, reading);
  return reading;
}

/** Sentences on what the sheet holds and the study does not. */
export function describeLeftOut({ summaries, uses }: SheetReading): string[] {
  const rows = Array.from(summaries, ([row, label]) => `${row + 1} (${label})`);
  const columns = uses.filter(({ as }) => as === 'aside').map(({ name }) => quoted(name));
  const sentence = (noun: string, items: string[], why: string): string[] =>
    items.length === 0
      ? []
      : [
          `${noun}${items.length > 1 ? 's' : ''} ${listOf(items)} ${items.length > 1 ? 'are' : 'is'} left out: ${why}.`,
        ];
  return [
    ...sentence('Row', rows, 'Stars computes its own summaries from the values'),
    ...sentence('The column', columns, 'only individual values are analysed'),
  ];
}

export function importOfSheet(typed: TypedSheet): { study: Study; receipt: Receipt; typed: TypedSheet } {
  const reading = readingOf(typed);
  const { samples, problems, question } = reading;
  // Of what analyses see, so that an empty row puts no result out of date.
  const content = JSON.stringify([samples, problems.length, question?.code]);
  const file = {
    name: 'The sheet',
    role: 'data' as const,
    bytes: Buffer.byteLength(content),
    checksum: `sha256:${createHash('sha256').update(content).digest('hex')}`,
    layout: `Typed or pasted, with ${LAYOUT_NAMES[typed.layout]}; ${plural(samples.ids.length, typed.layout === 'subjects' ? 'row' : 'value')}`,
  };
  const entries = describeLeftOut(reading).map((text) => ({ kind: 'skipped' as const, text }));
  return { study: { samples, datasets: [] }, receipt: { files: [file], datasets: [], entries }, typed };
}
