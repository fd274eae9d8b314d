import { defineKernel, type Compute } from '../../../common/compute.ts';
import { isLogarithmic, type Dataset, type Matrix } from '../../../study/dataset.ts';
import { sortedColumn } from '../../prepare/work.ts';
import { quantile, standardDeviation, sum } from '../../stats/descriptives.ts';

/** One sample's values, over all symbols. */
export interface Profile {
  present: number;
  zeros: number;
  total: number;
  least: number;
  quartiles: number[];
  /** Absent where the values are too few, or all equal. */
  density?: { curve: [number, number][]; atMedian: [number, number] };
}

const POINTS = 80;
/** The curve leaves out this share at each end, so that one wild value does not flatten it. */
const TAIL = 0.001;

/** A Gaussian kernel estimate on binned values, with Silverman's bandwidth. */
function densityOf(sorted: Float64Array): Profile['density'] {
  const [from, lower, median, upper, to] = [TAIL, 0.25, 0.5, 0.75, 1 - TAIL].map((share) =>
    quantile(sorted, share),
  );
  if (sorted.length < 3 || !(to > from)) return undefined;
  const spread = Math.min(standardDeviation(sorted), (upper - lower) / 1.34 || Infinity);
  const bandwidth = Math.max(0.9 * spread * sorted.length ** -0.2, (to - from) / POINTS);
  const start = from - 3 * bandwidth;
  const step = (to - from + 6 * bandwidth) / (POINTS - 1);
  const bins = new Float64Array(POINTS);
  for (let index = 0; index < sorted.length; index++) {
    const place = (sorted[index] - start) / step;
    const below = Math.floor(place);
    if (below < 0 || below >= POINTS - 1) continue;
    bins[below] += below + 1 - place;
    bins[below + 1] += place - below;
  }
  const pointAt = (x: number): [number, number] => [
    x,
    bins.reduce(
      (total, count, bin) => total + count * Math.exp(-0.5 * ((x - start - bin * step) / bandwidth) ** 2),
      0,
    ) /
      (sorted.length * bandwidth * Math.sqrt(2 * Math.PI)),
  ];
  return { curve: Array.from(bins, (_, bin) => pointAt(start + bin * step)), atMedian: pointAt(median) };
}

export const profileKernel = defineKernel(
  'sample-profiles',
  ({ matrix, columns, logs }: { matrix: Matrix; columns: number[]; logs: boolean }, checkpoint) =>
    (start, end) =>
      columns.slice(start, end).map((column): Profile => {
        checkpoint();
        const sorted = sortedColumn(matrix, column);
        const firstZero = sorted.indexOf(0);
        const firstPositive = sorted.findLastIndex((value) => value <= 0) + 1;
        return {
          present: sorted.length,
          zeros: firstZero < 0 ? 0 : firstPositive - firstZero,
          total: sum(sorted),
          least: sorted[0],
          quartiles: [0.25, 0.5, 0.75].map((share) => quantile(sorted, share)),
          density: densityOf(logs ? sorted.subarray(firstPositive).map(Math.log2) : sorted),
        };
      }),
);

export interface Profiles {
  profiles: Profile[];
  /** Whether the densities are of the log2 of the positive values, as for any unlogged data without negatives. */
  logs: boolean;
}

export async function profilesOf(
  { matrix, scale }: Dataset,
  columns: number[],
  compute: Compute,
): Promise<Profiles> {
  const logs = !isLogarithmic(scale);
  const job = { count: columns.length, label: 'Describing samples' };
  const run = async (ofLogs: boolean): Promise<Profiles> => ({
    logs: ofLogs,
    profiles: (await compute.run(profileKernel, { matrix, columns, logs: ofLogs }, job)).flat(),
  });
  const found = await run(logs);
  return logs && found.profiles.some(({ least }) => least < 0) ? run(false) : found;
}
