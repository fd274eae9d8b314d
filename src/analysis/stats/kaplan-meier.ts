import { chiSquaredUpperTail, NORMAL_95 } from './distributions.ts';
import { dot, inverse, times as multiply, zeros, zeroSquare } from './small-matrices.ts';

export type SurvivalStep = Record<
  'time' | 'atRisk' | 'events' | 'censored' | 'survival' | 'lower' | 'upper',
  number
>;

/** The subjects at each distinct time, earliest first. */
function byTime(times: Float64Array): [number, number[]][] {
  return [...Map.groupBy(times.keys(), (subject) => times[subject])].sort(([a], [b]) => a - b);
}

/** Kaplan and Meier (1958), with Greenwood's variance and 95% limits on the log scale. */
export function kaplanMeier(times: Float64Array, events: Float64Array): SurvivalStep[] {
  let [left, survival, variance] = [times.length, 1, 0];
  return byTime(times).map(([time, subjects]) => {
    const atRisk = left;
    const count = subjects.filter((subject) => events[subject] === 1).length;
    survival *= (atRisk - count) / atRisk;
    variance += count / (atRisk * (atRisk - count));
    left -= subjects.length;
    const factor = survival > 0 ? Math.exp(NORMAL_95 * Math.sqrt(variance)) : NaN;
    return {
      time,
      atRisk,
      events: count,
      censored: subjects.length - count,
      survival,
      lower: survival / factor,
      upper: Math.min(1, survival * factor),
    };
  });
}

/** When a curve falls to one half; the middle of the stretch if it rests exactly there. NaN if it never does. */
export function medianTime(steps: readonly SurvivalStep[], curve: 'survival' | 'lower' | 'upper'): number {
  const rounding = 1e-8;
  const reached = steps.find((step) => step[curve] < 0.5 + rounding);
  const passed = steps.find((step) => step[curve] < 0.5 - rounding) ?? reached;
  return reached && passed ? (reached.time + passed.time) / 2 : NaN;
}

export interface LogRank {
  expected: number[];
  statistic: number;
  df: number;
  /** NaN unless two groups were at risk at an event. */
  p: number;
}

/** Mantel (1966). `groups` holds each subject's index, below `count`. */
export function logRank(
  times: Float64Array,
  events: Float64Array,
  groups: Float64Array,
  count: number,
): LogRank {
  const [atRisk, observed, expected, covariance] = [
    zeros(count),
    zeros(count),
    zeros(count),
    zeroSquare(count),
  ];
  let total = 0;
  for (const [, subjects] of byTime(times).reverse()) {
    let deaths = 0;
    for (const subject of subjects) {
      atRisk[groups[subject]]++;
      observed[groups[subject]] += events[subject];
      deaths += events[subject];
    }
    total += subjects.length;
    const spread = total > 1 ? (deaths * (total - deaths)) / (total - 1) : 0;
    for (let a = 0; a < count && deaths > 0; a++) {
      expected[a] += (deaths * atRisk[a]) / total;
      for (let b = 0; b < count; b++)
        covariance[a][b] += ((spread * atRisk[a]) / total) * (Number(a === b) - atRisk[b] / total);
    }
  }
  // The differences sum to zero, so one group adds nothing.
  const free = [...expected.keys()].filter((group) => expected[group] > 0).slice(1);
  const excess = free.map((group) => observed[group] - expected[group]);
  const statistic =
    free.length > 0
      ? dot(excess, multiply(inverse(free.map((a) => free.map((b) => covariance[a][b]))), excess))
      : NaN;
  return {
    expected,
    statistic,
    df: free.length,
    p: Number.isNaN(statistic) ? NaN : chiSquaredUpperTail(statistic, free.length),
  };
}
