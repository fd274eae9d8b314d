/** Salmon, kallisto and RSEM, which write a file of estimated counts for each sample. */
import { sampleNameOf } from '../sample-files/names.ts';
import type { Format } from '../tables/plan.ts';
import { byColumns } from './columns.ts';
import { takeColumn } from './quantities.ts';

interface Quantifier {
  name: string;
  symbol: string;
  counts: string;
  /** A further column that it always writes. */
  length: string;
  holdsTranscripts: boolean;
  yieldsTo?: string;
}

function quantifier({ name, symbol, counts, length, holdsTranscripts, yieldsTo }: Quantifier): Format {
  return byColumns({
    name,
    yieldsTo,
    // Where files were stacked or pasted side by side, the table holds several samples.
    recognises: (header) =>
      header.hasAll(symbol, counts, length) &&
      !header.hasAny('Sample', 'Sample ID', 'Sample name', 'Run', 'File') &&
      header.keys.filter((key) => key.startsWith(header.keys[header.column(counts)])).length === 1,
    sampleNamedBy: () => 'file',
    plan(table) {
      const { sheet, header } = table;
      const values = takeColumn(table, counts);
      return {
        layout: 'symbols-in-rows',
        roles: header.roles({ annotation: ['gene_id'], symbol: [symbol], values: [values] }),
        sampleName: () => sampleNameOf(sheet.name),
        holdsTranscripts: holdsTranscripts && !/genes\.sf/i.test(sheet.name),
        scale:
          values === header.column(counts)
            ? { scale: 'counts', reason: `${name} writes estimated counts` }
            : { scale: 'linear', reason: `${header.names[values]} is not logged` },
      };
    },
  });
}

const RSEM = { counts: 'expected_count', length: 'effective_length' };

export const TRANSCRIPT_QUANTIFIERS: readonly Format[] = [
  { name: 'Salmon', symbol: 'Name', counts: 'NumReads', length: 'EffectiveLength', holdsTranscripts: true },
  {
    name: 'kallisto',
    symbol: 'target_id',
    counts: 'est_counts',
    length: 'eff_length',
    holdsTranscripts: true,
  },
  { name: 'RSEM isoforms', symbol: 'transcript_id', ...RSEM, holdsTranscripts: true, yieldsTo: 'RSEM' },
  { name: 'RSEM', symbol: 'gene_id', ...RSEM, holdsTranscripts: false },
].map(quantifier);
