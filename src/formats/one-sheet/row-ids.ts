/** Names for the rows of a sheet that has no column of ids. Sorting the sheet, or adding rows, changes none of them. */
import { createHash } from 'node:crypto';
import { OCCASION, wordsOf } from '../../study/design-names.ts';
import type { RawAttribute } from '../samples/attributes.ts';

/** What else tells one person's rows apart in REDCap's and CDISC's long tables. */
const REPEAT = /^(redcap (event|repeat).*|event|paramcd|param|avisitn?|visitnum|wave|cycle)$/;
/** Among a million rows, two different ones share a code of this length about once in 200 sheets. */
const CODE_LENGTH = 9;

/** Only a column that several people share values of is a visit: a time to an event is not. */
function visitsAmong(columns: readonly RawAttribute[]): RawAttribute[] {
  return columns.filter(({ name, values }) => {
    const words = wordsOf(name);
    return (OCCASION.test(words) || REPEAT.test(words)) && new Set(values).size * 2 <= values.length + 1;
  });
}

function bySubjectAndVisit(subject: RawAttribute, visits: readonly RawAttribute[]): string[] | undefined {
  const named = (parts: readonly RawAttribute[]): string[] =>
    subject.values.map((who, row) =>
      [who, ...parts.map(({ values }) => values[row])].filter(Boolean).join(' / '),
    );
  const candidates = [...visits.map((visit) => [visit]), ...(visits.length > 1 ? [visits] : [])];
  for (const parts of subject.values.includes('') ? [] : candidates) {
    const ids = named(parts);
    if (new Set(ids).size === ids.length) return ids;
  }
  return undefined;
}

/** Rows that are alike in every cell are numbered: nothing tells them apart, so it cannot matter which is which. */
function byContent(columns: readonly RawAttribute[], subject?: RawAttribute): string[] {
  const sorted = columns.toSorted((a, b) => (a.name < b.name ? -1 : 1));
  const seen = new Map<string, number>();
  return columns[0].values.map((_, row) => {
    const cells = JSON.stringify(sorted.map(({ values }) => values[row]));
    const digest = createHash('sha256').update(cells).digest().readUIntBE(0, 6);
    const id = `${subject?.values[row] || 'Row'} #${digest.toString(36).padStart(CODE_LENGTH, '0').slice(-CODE_LENGTH)}`;
    const copy = (seen.get(id) ?? 0) + 1;
    seen.set(id, copy);
    return copy > 1 ? `${id}-${copy}` : id;
  });
}

export function madeRowIds(columns: readonly RawAttribute[], subject?: RawAttribute): string[] {
  const visits = visitsAmong(columns.filter((column) => column !== subject));
  return (subject && bySubjectAndVisit(subject, visits)) ?? byContent(columns, subject);
}
