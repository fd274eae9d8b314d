import { defineKernel, type Compute } from '../../../common/compute.ts';
import { sharedFloat64, sharedInt32, type Scale, type SparseMatrix } from '../../../study/dataset.ts';
import { refuse } from '../../../common/errors.ts';
import { formatCount, plural } from '../../../common/wording.ts';
import type { Expression } from './expression.ts';

export interface Filters {
  minGenes: number | null;
  maxGenes: number | null;
  minCounts: number | null;
  maxMitochondrial: number;
}

/** How far the values had been processed when they were read. */
export type Stage = 'counts' | 'logarithms' | 'scaled';

export interface Quality {
  stage: Stage;
  /** Per cell in play. What the stage no longer shows is NaN. */
  counts: Float64Array;
  genes: Float64Array;
  mitochondrial: Float64Array;
  /** Why the cell was filtered out, or ''. */
  reasons: string[];
  minGenes: number;
  /** The matrix columns of the cells that passed. */
  kept: number[];
  expression: Expression;
}

/** With a prefix in people, rodents, fish and flies; without in livestock; and by their own names in worms and cress. */
const MITOCHONDRIAL =
  /^(mt[-:_.].+|mt(nd[1-6]|nd4l|co[1-3]|cyb|atp[68])|nd[1-6]|nd4l|cox[1-3]|cytb|atp[68]|nduo-[1-6]|ndfl-4|ctc-[1-3]|ctb-1|atp-6|atmg\d{5})$/i;
const USUAL_MIN_GENES = 200;
const FEWEST_CELLS = 10;

interface Totals {
  counts: Float64Array;
  genes: Float64Array;
  mitochondrial: Float64Array;
  hasNegative: boolean;
}

export const totalsKernel = defineKernel<{ sparse: SparseMatrix; isMitochondrial: boolean[] }, Totals>(
  'cell-totals',
  ({ sparse: { rows, columns, starts, indexes, values }, isMitochondrial }, checkpoint) =>
    () => {
      const [counts, genes, mitochondrial] = [0, 1, 2].map(() => new Float64Array(columns));
      let hasNegative = false;
      for (let row = 0; row < rows; row++) {
        checkpoint();
        for (let at = starts[row]; at < starts[row + 1]; at++) {
          counts[indexes[at]] += values[at];
          genes[indexes[at]]++;
          if (values[at] < 0) hasNegative = true;
          if (isMitochondrial[row]) mitochondrial[indexes[at]] += values[at];
        }
      }
      return { counts, genes, mitochondrial, hasNegative };
    },
);

export async function filterCells(
  { sparse, symbols, scale }: { sparse: SparseMatrix; symbols: readonly string[]; scale: Scale },
  columns: readonly number[],
  filters: Filters,
  compute: Compute,
): Promise<Quality> {
  const isMitochondrial = symbols.map((symbol) => MITOCHONDRIAL.test(symbol));
  const [totals] = await compute.run(
    totalsKernel,
    { sparse, isMitochondrial },
    { count: 1, label: 'Checking cells' },
  );
  if (totals.hasNegative && scale !== 'log2')
    refuse(
      'Some values are negative, so they are already scaled and cannot be normalised. Set the scale to log2.',
    );
  const stage = totals.hasNegative ? 'scaled' : scale === 'log2' ? 'logarithms' : 'counts';
  const perCell = (isKnown: boolean, valueOf: (column: number) => number): Float64Array =>
    Float64Array.from(columns, (column) => (isKnown ? valueOf(column) : NaN));
  const counts = perCell(stage === 'counts', (column) => totals.counts[column]);
  const genes = perCell(stage !== 'scaled', (column) => totals.genes[column]);
  const mitochondrial = perCell(
    stage === 'counts' && isMitochondrial.includes(true),
    (column) => (100 * totals.mitochondrial[column]) / totals.counts[column],
  );
  // A small panel of genes would lose every cell to the usual threshold.
  const typical = genes.toSorted()[(genes.length - 1) >> 1];
  const minGenes = filters.minGenes ?? Math.max(1, Math.min(USUAL_MIN_GENES, Math.floor(typical / 4)));
  const reasons = columns.map((_, cell) => {
    if (genes[cell] < minGenes) return 'Too few genes';
    if (genes[cell] > (filters.maxGenes ?? Infinity)) return 'Too many genes';
    if (counts[cell] < (filters.minCounts ?? 0)) return 'Too few counts';
    return mitochondrial[cell] > filters.maxMitochondrial ? 'High mitochondrial share' : '';
  });
  const kept = columns.filter((_, cell) => reasons[cell] === '');
  if (kept.length < FEWEST_CELLS)
    refuse(
      `${formatCount(kept.length)} of ${plural(columns.length, 'cell')} passed the filters, and clustering needs ${FEWEST_CELLS}. Loosen the filters, or include more cells.`,
    );
  const expression: Expression = { sparse, cells: kept.length, cellOf: sharedInt32(sparse.columns).fill(-1) };
  kept.forEach((column, cell) => (expression.cellOf[column] = cell));
  if (stage === 'counts') (expression.totals = sharedFloat64(sparse.columns)).set(totals.counts);
  return { stage, counts, genes, mitochondrial, reasons, minGenes, kept, expression };
}
