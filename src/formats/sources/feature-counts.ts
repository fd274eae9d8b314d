/** The table of Subread's featureCounts. Its samples are named by the paths of their BAM files. */
import type { Role } from '../choices.ts';
import type { Format } from '../tables/plan.ts';
import type { Sheet } from '../text/sheet.ts';

const LEADING = ['Geneid', 'Chr', 'Start', 'End', 'Strand', 'Length'];

function headerRecordOf(sheet: Sheet): number {
  return sheet.text(0).startsWith('#') ? 1 : 0;
}

export const featureCounts: Format = {
  name: 'featureCounts',
  recognises: (sheet, record = headerRecordOf(sheet)) =>
    LEADING.every((name, column) => sheet.cells(record)[column] === name),
  plan({ sheet }) {
    const headerRecord = headerRecordOf(sheet);
    const header = sheet.cells(headerRecord);
    const roleOf = (name: string, column: number): Role => {
      if (column === 0) return 'symbol';
      if (name === 'Length' || /^(gene|transcript)_(name|id|type|biotype)$/.test(name)) return 'annotation';
      // Chr, Start, End and Strand list every exon.
      return column < LEADING.length || name === '' ? 'skip' : 'values';
    };
    return {
      layout: 'symbols-in-rows',
      headerRecord,
      header,
      roles: header.map(roleOf),
      records: sheet.range(headerRecord + 1),
      scale: { scale: 'counts', reason: 'featureCounts writes sequencing counts' },
    };
  },
};
