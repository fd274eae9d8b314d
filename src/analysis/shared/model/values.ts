/** The values that a method works on. */
import type { Compute } from '../../../common/compute.ts';
import type { Dataset } from '../../../study/dataset.ts';
import { analysedRows, countsPreparation, type Preparation } from '../../prepare/analysed-values.ts';
import { plainLog, voomLogCpm, type RowSource } from '../../prepare/read-rows.ts';
import { scaleCounts, type CountsInput } from '../../prepare/scale-counts.ts';

/** From this many symbols on, their variances teach enough about each other. */
export const MANY_SYMBOLS = 50;

function hasNegative({ matrix: { values } }: Dataset): boolean {
  for (let index = 0; index < values.length; index++) if (values[index] < 0) return true;
  return false;
}

/** The columns of a sheet each have their own unit, and so nothing to learn from one another. */
export function suitsModeration(dataset: Dataset): boolean {
  const { scale, symbols, ofColumns } = dataset;
  if (scale === 'counts') return true;
  return symbols.length >= MANY_SYMBOLS && !ofColumns && (scale === 'log2' || !hasNegative(dataset));
}

/** The moderated model always works on logarithms. */
export async function loggedRows(
  input: CountsInput,
  compute: Compute,
): Promise<Preparation & { source: RowSource }> {
  const { matrix, scale } = input.dataset;
  if (scale === 'counts') {
    const scaled = await scaleCounts(input, compute);
    return { ...countsPreparation(scaled), source: { matrix, transform: voomLogCpm(scaled) } };
  }
  const rows = await analysedRows({ ...input, dataset: { ...input.dataset, scale: 'log2' } }, compute);
  if (scale === 'log2') return rows;
  const source = { matrix, transform: plainLog(Int32Array.from(input.columns)) };
  return {
    ...rows,
    source,
    methods: 'Values were log2-transformed, with those of 0 or less treated as missing.',
  };
}
