import { defineKernel, type AnyKernel, type Compute } from '../../common/compute.ts';
import { createMatrix, type Dataset, type Matrix } from '../../study/dataset.ts';
import type { Note } from '../results/result.ts';
import { COUNT_KERNELS } from './count-kernels.ts';
import { logCpm, RowCursor, type RowSource } from './read-rows.ts';
import { COUNT_REASONS, scaleCounts, type CountsInput, type ScaledCounts } from './scale-counts.ts';

/** What was done to the values before the analysis. Only counts give notes, methods and references. */
export interface Preparation {
  /** For an axis, with its unit. */
  valueLabel: string;
  /** The values are in their own unit, so a measurement's name can stand for the label. */
  inOwnUnit?: boolean;
  /** Why a row was filtered out, or '' if it was kept. */
  filterReason(row: number): string;
  notes: Note[];
  /** Whole sentences, or ''. */
  methods: string;
  references: string[];
}

export interface AnalysedValues extends Preparation {
  /**
   * Linear or log2, with the rows and columns of the input's. From counts, the rows that were filtered out
   * and the columns that are not in play are all NaN.
   */
  dataset: Dataset;
}

const LOG_CPM_LABEL = 'Expression (log2 CPM)';

const fillMatrixKernel = defineKernel(
  'fill-matrix',
  ({ source, target }: { source: RowSource; target: Matrix }) => {
    const rows = new RowCursor(source);
    return (start, end) => {
      for (let row = start; row < end; row++) target.values.set(rows.read(row), row * target.columns);
    };
  },
);

/** To be listed in the `kernels` of every analysis that calls `analysedValues`. */
export const ANALYSED_VALUES_KERNELS: readonly AnyKernel[] = [...COUNT_KERNELS, fillMatrixKernel];

export function countsPreparation({ status, notes, methods, references }: ScaledCounts): Preparation {
  const filterReason = (row: number): string => COUNT_REASONS[status[row]];
  return { valueLabel: LOG_CPM_LABEL, filterReason, notes, methods, references };
}

/** As `analysedValues`, for an analysis that reads a row at a time with `rowReader`: no matrix is made. */
export async function analysedRows(
  input: CountsInput,
  compute: Compute,
): Promise<Preparation & { source: RowSource }> {
  const { matrix, scale, logUnit } = input.dataset;
  if (scale !== 'counts') {
    const valueLabel = logUnit ? `Expression (${logUnit})` : scale === 'log2' ? 'Value (log2)' : 'Value';
    const inOwnUnit = !logUnit && scale !== 'log2';
    return {
      source: { matrix },
      valueLabel,
      inOwnUnit,
      filterReason: () => '',
      notes: [],
      methods: '',
      references: [],
    };
  }
  const scaled = await scaleCounts(input, compute);
  return {
    ...countsPreparation(scaled),
    source: { matrix, transform: logCpm(scaled) },
    methods: `${scaled.methods} They were analysed as log2 counts per million, with a prior count of 2.`,
  };
}

/** The values to analyse. Raw counts never are, because sequencing depth would pass for biology. */
export async function analysedValues(input: CountsInput, compute: Compute): Promise<AnalysedValues> {
  const { source, ...preparation } = await analysedRows(input, compute);
  if (!source.transform) return { ...preparation, dataset: input.dataset };
  return {
    ...preparation,
    dataset: { ...input.dataset, scale: 'log2', matrix: await matrixOf(source, compute) },
  };
}

async function matrixOf(source: RowSource, compute: Compute): Promise<Matrix> {
  const target = createMatrix(source.matrix.rows, source.matrix.columns);
  await compute.run(fillMatrixKernel, { source, target }, { count: target.rows, label: 'Scaling counts' });
  return target;
}
