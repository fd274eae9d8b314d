/** The units of replication: several rows of one subject in one condition count once. */
import { defineKernel, type Compute } from '../../../common/compute.ts';
import { createMatrix, type Attribute, type Matrix } from '../../../study/dataset.ts';
import type { Input } from '../../base/analysis.ts';

export type Units = Pick<Input, 'dataset' | 'samples' | 'groups' | 'columns'>;

/** Counts are summed. Values that are tested as logarithms get the mean of those. */
export type Pooling = 'sum' | 'mean' | 'geometric-mean';

interface Pools {
  matrix: Matrix;
  members: number[][];
  pooling: Pooling;
  target: Matrix;
}

function pool(row: Float64Array, members: number[], pooling: Pooling): number {
  let total = 0;
  let n = 0;
  let first = NaN;
  for (const member of members) {
    const value = row[member];
    // A negative count must reach the check of the counts, and not be hidden in a sum.
    if (pooling === 'sum' && value < 0) return value;
    if (pooling === 'sum') total += value;
    else if (pooling === 'mean' ? !Number.isNaN(value) : value > 0) {
      // Measuring from the first makes the mean of equal values exact.
      if (n++ === 0) first = value;
      total += pooling === 'mean' ? value - first : Math.log(value / first);
    }
  }
  if (pooling === 'sum') return total;
  return pooling === 'mean' ? first + total / n : first * Math.exp(total / n);
}

export const poolReplicatesKernel = defineKernel(
  'pool-replicates',
  ({ matrix, members, pooling, target }: Pools) =>
    (start, end) => {
      for (let row = start; row < end; row++) {
        const values = matrix.values.subarray(row * matrix.columns);
        for (let unit = 0; unit < members.length; unit++)
          target.values[row * target.columns + unit] = pool(values, members[unit], pooling);
      }
    },
);

/** The samples of each unit, in the order of `samples`. A sample with no subject is a unit of its own. */
export function replicatesOf(
  samples: readonly number[],
  subject: Attribute | undefined,
  conditionOf: (sample: number) => string,
): number[][] {
  const keyOf = (sample: number): string | number =>
    subject?.values[sample] ? `${subject.values[sample]}\n${conditionOf(sample)}` : sample;
  return [...Map.groupBy(samples, keyOf).values()];
}

/** The study with a sample for each unit. Where no unit has two, no value is copied. */
export async function unitsOf(
  { dataset, samples, groups }: Units,
  members: number[][],
  pooling: Pooling,
  compute: Compute,
): Promise<Units> {
  const isPooled = members.some(({ length }) => length > 1);
  const columns = members.map(([first], unit) => (isPooled ? unit : first));
  const unitGroups = groups.map((group) => {
    const own = new Set(group.members);
    return { ...group, members: columns.filter((_, unit) => own.has(members[unit][0])) };
  });
  if (!isPooled) return { dataset, samples, groups: unitGroups, columns };
  const { matrix } = dataset;
  const target = createMatrix(matrix.rows, members.length);
  const job = { count: matrix.rows, label: 'Pooling replicates' };
  await compute.run(poolReplicatesKernel, { matrix, members, pooling, target }, job);
  const sharedValue = (values: string[], [first, ...others]: number[]): string =>
    others.every((other) => values[other] === values[first]) ? values[first] : '';
  return {
    dataset: { ...dataset, matrix: target, measured: members.map(() => true), imputed: undefined },
    samples: {
      ids: members.map((own) => own.map((sample) => samples.ids[sample]).join(' + ')),
      attributes: samples.attributes.map((column) => ({
        ...column,
        written: undefined,
        values: members.map((own) => sharedValue(column.values, own)),
      })),
    },
    groups: unitGroups,
    columns,
  };
}

export function groupOfSamples({ groups }: Pick<Units, 'groups'>): Map<number, number> {
  return new Map(groups.flatMap(({ members }, group) => members.map((sample) => [sample, group])));
}

export function poolingFor({ dataset: { scale } }: Pick<Units, 'dataset'>, geometric: boolean): Pooling {
  return scale === 'counts' ? 'sum' : scale === 'linear' && geometric ? 'geometric-mean' : 'mean';
}

/** Each unit's mean of a value that every sample has, given in the order of `members`. */
export function unitMeans(members: readonly number[][], values: ArrayLike<number>): Float64Array {
  let next = 0;
  return Float64Array.from(members, ({ length }) => {
    const first = values[next];
    let total = 0;
    for (let index = 0; index < length; index++) total += values[next++] - first;
    return first + total / length;
  });
}
