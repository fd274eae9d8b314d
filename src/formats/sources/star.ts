/** STAR's ReadsPerGene.out.tab, which counts one sample three ways. The GDC's files add a header and gene names. */
import { isNumber } from '../../study/cells/numbers.ts';
import { readColumns } from '../numbers/read-columns.ts';
import { askOfFile, fileChoice } from '../problems.ts';
import { sampleNameOf } from '../sample-files/names.ts';
import type { DataFile, Format } from '../tables/plan.ts';
import type { Sheet } from '../text/sheet.ts';
import { Header } from './columns.ts';
import { recordsAboveTotal, STAR_COUNTER, withoutCounterRecords } from './counters.ts';
import { chosenAs, noteTaken } from './quantities.ts';

const STRANDS = [
  { heading: 'Unstranded', counts: 'unstranded', library: 'Unstranded' },
  { heading: 'Forward', counts: 'forward-strand', library: 'Stranded, read 1 forward' },
  { heading: 'Reverse', counts: 'reverse-strand', library: 'Stranded, read 1 reversed (as with dUTP)' },
];
const [UNSTRANDED, FORWARD, REVERSE] = STRANDS.keys();
/** The share of reads on the commoner strand: about a half without strands, and over nine tenths with them. */
const SHARES = { mostUnstranded: 0.6, leastStranded: 0.8 };
const HEAD_ROWS = 6;

interface Frame {
  /** The first record with values. */
  start: number;
  symbol: number;
  /** The first of the three columns of counts. */
  counts: number;
}

function frameOf(sheet: Sheet): Frame | undefined {
  const head = sheet.range(0, HEAD_ROWS);
  const counter = head.find((record) =>
    sheet
      .cells(record)
      .slice(0, 2)
      .some((cell) => STAR_COUNTER.test(cell)),
  );
  const start =
    counter ?? (/ReadsPerGene/i.test(sheet.name) && sheet.cells(0).some(isNumber) ? 0 : undefined);
  if (start === undefined) return undefined;
  const cells = sheet.cells(start);
  const symbol = Math.max(
    0,
    cells.findIndex((cell) => STAR_COUNTER.test(cell)),
  );
  const above = sheet.cells(start - 1);
  const named = new Header(above).column('unstranded');
  if (named >= 0) return { start, symbol, counts: named + cells.length - above.length };
  const counts = cells.slice(symbol + 1, cells.findLastIndex(Boolean) + 1);
  if (counts.length !== STRANDS.length || !counts.every(isNumber)) return undefined;
  // Under a header, three columns may be three samples. Those differ in their unmapped reads.
  return above.filter(Boolean).length < STRANDS.length || new Set(counts).size === 1
    ? { start, symbol, counts: symbol + 1 }
    : undefined;
}

function askAboutStrand(file: string, why: string): never {
  return askOfFile({ file }, `How was the library made? ${why}`, {
    code: 'strand',
    choices: STRANDS.map(({ heading, library }, strand) =>
      fileChoice(library, '*', { roles: { [heading]: 'values' } }, strand === UNSTRANDED),
    ),
  });
}

async function strandOf(
  { sheet, reading }: DataFile,
  header: string[],
  records: number[],
  counts: number,
): Promise<number> {
  const wanted = { header, records, numbers: [counts + FORWARD, counts + REVERSE], texts: [] };
  const { matrix } = await readColumns(sheet, wanted, { ...reading, note() {} });
  const sums = [0, 0];
  matrix.values.forEach((count, at) => (sums[at % 2] += count || 0));
  const share = Math.max(...sums) / (sums[0] + sums[1]) || 0;
  const commoner = sums[0] > sums[1] ? FORWARD : REVERSE;
  if (share <= SHARES.mostUnstranded) return UNSTRANDED;
  if (share >= SHARES.leastStranded) return commoner;
  return askAboutStrand(
    sheet.name,
    `${Math.round(100 * share)}% of the reads are ${STRANDS[commoner].counts}, which fits neither kind well.`,
  );
}

export const star: Format = {
  name: 'STAR',
  recognises: (sheet) => frameOf(sheet) !== undefined,
  sampleNamedBy: () => 'file',
  askWhichValues: (file) => askAboutStrand(file, 'The samples do not agree on the strand of their reads.'),
  async plan(file) {
    const { sheet } = file;
    const { start, symbol, counts } = frameOf(sheet) ?? { start: 0, symbol: 0, counts: 1 };
    const above = sheet.cells(start - 1);
    const header = sheet
      .cells(start)
      .map((_, column, { length }) =>
        column === symbol
          ? 'Gene'
          : (STRANDS[column - counts]?.heading ?? above[column + above.length - length] ?? ''),
      );
    const records = await withoutCounterRecords(file, recordsAboveTotal(file, start), symbol);
    const chosen = chosenAs('values', file, header).at(0);
    const values = chosen ?? counts + (await strandOf(file, header, records, counts));
    const strand = STRANDS[values - counts] as (typeof STRANDS)[number] | undefined;
    const why =
      chosen !== undefined
        ? ''
        : values === counts
          ? ', as both strands have about as many reads'
          : ', as most reads are on that strand';
    noteTaken(file, strand ? `STAR’s ${strand.counts} counts${why}` : `the “${header[values]}” column`);
    return {
      layout: 'symbols-in-rows',
      headerRecord: start - 1,
      header,
      roles: new Header(header).roles({
        annotation: ['gene_name', 'gene_type'],
        symbol: [symbol],
        values: [values],
      }),
      records,
      sampleName: () => sampleNameOf(sheet.name),
      scale: strand && { scale: 'counts', reason: 'STAR writes sequencing counts' },
    };
  },
};
