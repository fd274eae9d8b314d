/** QuantStudio's Sample Setup, a sheet or a section, which may give each sample a biological group. */
import { nameKey } from '../../study/cells/spellings.ts';
import type { SampleTableFormat } from '../sources/sample-table.ts';
import type { Sheet } from '../text/sheet.ts';

export interface Biogroups {
  headerRecord: number;
  sampleColumn: number;
  groupColumn: number;
  /** The first well of each sample that has a group. */
  records: number[];
}

const HEAD_RECORDS = 100;

/** Undefined where no sample has a group, or one name is in several groups. */
export function biogroupsIn(sheet: Sheet): Biogroups | undefined {
  const headerRecord = sheet
    .range(0, HEAD_RECORDS)
    .find((record) => /sample color/i.test(sheet.text(record)));
  if (headerRecord === undefined) return undefined;
  const keys = sheet.cells(headerRecord).map(nameKey);
  const [sampleColumn, groupColumn] = [keys.indexOf('samplename'), keys.indexOf('biogroupname')];
  const firsts = new Map<string, number>();
  for (let record = headerRecord + 1; /^\d+$/.test(sheet.cells(record)[0] ?? ''); record++) {
    const { [sampleColumn]: sample, [groupColumn]: group } = sheet.cells(record);
    if (!sample || !group) continue;
    const first = firsts.get(sample) ?? record;
    if (sheet.cells(first)[groupColumn] !== group) return undefined;
    firsts.set(sample, first);
  }
  return firsts.size > 0
    ? { headerRecord, sampleColumn, groupColumn, records: [...firsts.values()] }
    : undefined;
}

export const quantStudioSetup: SampleTableFormat = (sheet) => {
  const found = biogroupsIn(sheet);
  if (!found) return undefined;
  const { [found.sampleColumn]: idColumn, [found.groupColumn]: group } = sheet.cells(found.headerRecord);
  return {
    headerRecord: found.headerRecord,
    records: found.records,
    idColumn,
    columns: (written) => [
      ...written.filter(({ name }) => name === idColumn),
      ...written.filter(({ name }) => name === group).map((column) => ({ ...column, name: 'Group' })),
    ],
  };
};
