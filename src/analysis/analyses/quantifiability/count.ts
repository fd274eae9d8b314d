import { defineKernel, type Compute } from '../../../common/compute.ts';
import { createMatrix, rowOf, sharedFloat64, type Dataset, type Matrix } from '../../../study/dataset.ts';
import type { QuantifiabilityInput } from './definition.ts';

export interface Usable {
  /** Per symbol: its usable values over the samples in play. */
  overall: Float64Array;
  /** Per group, then per symbol. */
  byGroup: Float64Array[];
  /** Per sample in play: its usable symbols. */
  bySample: Float64Array;
  /** How many of the usable values are exactly 0. */
  zeros: number;
}

interface CountJob {
  matrix: Matrix;
  rows: Int32Array;
  limit: number;
  /** The samples in play, then each group's. */
  members: Int32Array[];
  /** Filled in: one array for each entry of `members`. */
  counts: Float64Array[];
}

export const usableKernel = defineKernel(
  'usable-values',
  ({ matrix, rows, limit, members, counts }: CountJob) =>
    (start, end) => {
      const [inPlay] = members;
      const bySample = new Float64Array(inPlay.length);
      let zeros = 0;
      for (let index = start; index < end; index++) {
        const values = rowOf(matrix, rows[index]);
        members.forEach((columns, group) => {
          let usable = 0;
          for (let at = 0; at < columns.length; at++) if (values[columns[at]] > limit) usable++;
          counts[group][index] = usable;
        });
        for (let at = 0; at < inPlay.length; at++) {
          if (!(values[inPlay[at]] > limit)) continue;
          bySample[at]++;
          if (values[inPlay[at]] === 0) zeros++;
        }
      }
      return { bySample, zeros };
    },
);

/** As a part of ALL it is given the values that the tests see, where gaps may have been filled in. */
export function asMeasured(dataset: Dataset): Dataset {
  const { matrix, imputed } = dataset;
  if (!imputed) return dataset;
  const measured = createMatrix(matrix.rows, matrix.columns);
  for (let at = 0; at < imputed.length; at++) measured.values[at] = imputed[at] ? NaN : matrix.values[at];
  return { ...dataset, matrix: measured, imputed: undefined };
}

/** Counts are not scaled: whether a symbol was detected is a question about the raw reading. */
export async function countUsable(
  { dataset, groups, columns, parameters }: QuantifiabilityInput,
  rows: readonly number[],
  compute: Compute,
): Promise<Usable> {
  const members = [columns, ...groups.map((group) => group.members)].map((samples) =>
    Int32Array.from(samples),
  );
  const counts = members.map(() => sharedFloat64(rows.length));
  const limit = parameters.limitOfDetection ?? -Infinity;
  const job = { matrix: dataset.matrix, rows: Int32Array.from(rows), limit, members, counts };
  const ranges = await compute.run(usableKernel, job, {
    count: rows.length,
    label: 'Counting usable values',
  });
  const [overall, ...byGroup] = counts.map((shared) => shared.slice());
  return {
    overall,
    byGroup,
    bySample: Float64Array.from(columns, (_, at) =>
      ranges.reduce((sum, range) => sum + range.bySample[at], 0),
    ),
    zeros: ranges.reduce((sum, range) => sum + range.zeros, 0),
  };
}
