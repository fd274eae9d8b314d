/** The table of Subread's featureCounts. Its samples are named by the paths of their BAM files. */
import { byColumns } from './columns.ts';

const LEADING = ['Chr', 'Start', 'End', 'Strand', 'Length'];
const ANNOTATION = /^(length|(gene|transcript)(name|id|type|biotype))$/;

export const featureCounts = byColumns({
  name: 'featureCounts',
  recognises: (header) => header.hasAll('Geneid', ...LEADING),
  sampleNamedBy: (sheet) =>
    sheet.cells(sheet.count - 1).length === LEADING.length + 2 ? 'header' : undefined,
  plan({ header }) {
    const columns = [...header.keys.keys()];
    return {
      layout: 'symbols-in-rows',
      roles: header.roles(
        {
          // Chr, Start, End and Strand list every exon.
          skip: [...columns.slice(0, header.column('Geneid')), ...LEADING],
          annotation: columns.filter((column) => ANNOTATION.test(header.keys[column])),
          symbol: ['Geneid'],
        },
        'values',
      ),
      scale: { scale: 'counts', reason: 'featureCounts writes sequencing counts' },
    };
  },
});
