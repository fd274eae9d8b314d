/** The rows in which HTSeq and STAR count the reads that they gave to no gene. */
import { plural } from '../../common/wording.ts';
import { nameKey } from '../../study/cells/spellings.ts';
import { subsetOf, type Part } from '../datasets/part.ts';
import type { Reading } from '../reading.ts';
import { SUMMARY_NAME } from '../tables/column-names.ts';
import { withoutRecords, type DataFile } from '../tables/plan.ts';

const STAR = 'N_(unmapped|multimapping|noFeature|ambiguous)';
const HTSEQ = 'X?_{0,2}(no_feature|ambiguous|too_low_aQual|not_aligned|alignment_not_unique)';
export const STAR_COUNTER = new RegExp(`^${STAR}$`);
export const COUNTER = new RegExp(`^(${STAR}|${HTSEQ})$`);
const WHY = 'that count unassigned reads';

/** A total that someone added includes the counters, so its sum would not give it away. */
export function recordsAboveTotal({ sheet, reading }: DataFile, start: number): number[] {
  const hasTotal = SUMMARY_NAME.test(nameKey(sheet.cells(sheet.count - 1)[0]));
  if (hasTotal) reading.note('skipped', sheet.name, 'Skipped the last row, which is a total.');
  return sheet.range(start, sheet.count - Number(hasTotal));
}

export function withoutCounterRecords(file: DataFile, records: number[], column: number): Promise<number[]> {
  return withoutRecords(file, records, column, (symbol) => COUNTER.test(symbol), WHY);
}

/** In a table that was merged and sorted they can be anywhere. A lone “ambiguous” may be a real symbol. */
export function withoutCounters(part: Part, reading: Reading): Part {
  const count = part.symbols.filter((symbol) => COUNTER.test(symbol)).length;
  if (count < 2 || part.entries) return part;
  const leftOut = `${plural(count, 'row')} ${WHY}`;
  reading.note('skipped', part.file, `Left out ${leftOut}.`, { effect: { leftOut, count } });
  const rows = [...part.symbols.keys()].filter((row) => !COUNTER.test(part.symbols[row]));
  const { attributes, sampleTypes, symbolTypes } = part;
  return {
    ...subsetOf(part, rows),
    attributes,
    sampleTypes,
    symbolTypes: symbolTypes && rows.map((row) => symbolTypes[row]),
  };
}
