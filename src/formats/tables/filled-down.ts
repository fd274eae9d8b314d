import Papa from 'papaparse';
import { SEPARATORS } from '../choices.ts';
import type { Reading } from '../reading.ts';
import { inMemory } from '../text/bytes.ts';
import { findRecords } from '../text/records.ts';
import { Sheet } from '../text/sheet.ts';
import { mayLabelBlocks, withBlockLabels } from '../typed/block-labels.ts';
import { mayHaveSections, withSectionLabels } from '../typed/section-labels.ts';
import { firstFullRecord } from './frame.ts';

/** Only a table that was laid out by hand has such labels. */
const MOST_BYTES = 200_000;
const LINE_FEED = 10;

/** The sheet as if each row named its group and its animal. Rows keep their numbers. */
export async function filledDown(sheet: Sheet, reading: Reading): Promise<Sheet> {
  if (sheet.bytes.size > MOST_BYTES || sheet.variables) return sheet;
  const header = firstFullRecord(sheet);
  const headings = sheet.cells(header);
  if (!mayLabelBlocks(headings) && !mayHaveSections(headings)) return sheet;
  const rows = sheet.range(header + 1).map((record) => sheet.cells(record));
  const sections = withSectionLabels(headings, rows);
  const found = sections ?? withBlockLabels(headings, rows);
  if (!found) return sheet;
  const { name, separator, records, description } = sheet;
  const delimiter = SEPARATORS[separator];
  const table = [sections?.headings ?? headings, ...found.rows];
  const lines: string[] = [];
  for (const record of sheet.range(0))
    lines[records.rows[record] - 1] =
      record >= header ? Papa.unparse([table[record - header]], { delimiter }) : sheet.text(record);
  const bytes = inMemory(name, [Buffer.from(lines.join('\n') + (records.endsInNewline ? '\n' : ''))]);
  reading.note('coerced', name, found.note);
  const dialect = { separator, newline: LINE_FEED, start: 0 };
  return new Sheet(bytes, await findRecords(bytes, dialect, reading), separator, description);
}
