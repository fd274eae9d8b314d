import { LinearModel, type Design } from './linear-model.ts';

/** One symbol's values, and their weights before those of the groups: 0 where a value is missing. */
export interface WeightedRow {
  values: Float64Array;
  weights: Float64Array;
}

export interface GroupVariances {
  /** Per group, as a multiple of the first group's. */
  ratios: number[];
  /** Per group: the residual degrees of freedom behind its variance, over all rows. */
  dfs: number[];
}

const MOST_ROUNDS = 30;
const SETTLED = 1e-3;
/** A group that never varies would otherwise get all the weight. */
const MOST_RATIO = 100;

/**
 * How much more each group varies than the first, as a factor common to all symbols: the model of Ritchie et
 * al. (2006). Each round scales a group by its share of the residuals over its share of the degrees of freedom.
 */
export function fitGroupVariances(
  design: Design,
  groupOf: Int32Array,
  rows: readonly WeightedRow[],
): GroupVariances {
  const model = new LinearModel(design);
  const groups = groupOf.reduce((most, group) => Math.max(most, group)) + 1;
  const weights = new Float64Array(groupOf.length);
  let ratios = new Array<number>(groups).fill(1);
  for (let round = 1; ; round++) {
    const squares = new Float64Array(groups);
    const dfs = new Float64Array(groups);
    for (const row of rows) {
      for (let sample = 0; sample < weights.length; sample++)
        weights[sample] = row.weights[sample] / ratios[groupOf[sample]];
      const variance = model.weigh(weights).fit(row.values);
      if (!(model.df >= 2 && variance > 0)) continue;
      for (let sample = 0; sample < weights.length; sample++) {
        if (weights[sample] === 0) continue;
        squares[groupOf[sample]] += model.residuals[sample] ** 2 / variance;
        dfs[groupOf[sample]] += 1 - model.leverage(sample);
      }
    }
    const scaled = ratios.map((ratio, group) =>
      dfs[group] > 0.5 ? ratio * Math.max(squares[group] / dfs[group], 1 / MOST_RATIO) : ratio,
    );
    const next = scaled.map((ratio) => Math.min(MOST_RATIO, Math.max(1 / MOST_RATIO, ratio / scaled[0])));
    const isSettled = next.every((ratio, group) => Math.abs(ratio / ratios[group] - 1) < SETTLED);
    ratios = next;
    if (isSettled || round === MOST_ROUNDS) return { ratios, dfs: [...dfs] };
  }
}

const LEAST_RATIO = 1.1;
const STANDARD_ERRORS = 2.5;

/** Whether two of the variances differ by enough to matter, and by more than chance. */
export function variancesDiffer({ ratios, dfs }: GroupVariances): boolean {
  return ratios.some((ratio, group) =>
    ratios.some(
      (other, index) =>
        ratio > LEAST_RATIO * other &&
        Math.log(ratio / other) > STANDARD_ERRORS * Math.sqrt(2 / dfs[group] + 2 / dfs[index]),
    ),
  );
}
