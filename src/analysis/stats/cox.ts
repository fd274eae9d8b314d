import { chiSquaredUpperTail } from './distributions.ts';
import { kaplanMeier } from './kaplan-meier.ts';
import { maximise, type Likelihood, type ModelFit } from './likelihood.ts';
import { dot, inverse, times as multiply, zeros, zeroSquare } from './small-matrices.ts';

/** The subjects must be in order of falling time, and the columns standardised. */
export interface CoxData {
  times: Float64Array;
  events: Float64Array;
  columns: readonly Float64Array[];
}

let scratch = new Float64Array(0);

/**
 * Cox's (1972) partial likelihood with Efron's (1977) ties. `weights` multiply what each subject's time
 * adds to the score and the information. Every pass is a plain loop over subjects, which a screen needs.
 */
function partialLikelihood(
  { times, events, columns }: CoxData,
  coefficients: number[],
  weights?: Float64Array,
): Likelihood {
  const [n, size] = [times.length, columns.length];
  if (scratch.length < (4 + size) * n) scratch = new Float64Array((4 + size) * n);
  // Runs of n: risks; then per event 1 ÷ its denominator, its share of the tie, and each column's mean at risk.
  const work = scratch;
  const [reciprocals, shares, exposures, means] = [n, 2 * n, 3 * n, 4 * n];
  work.fill(0, 0, exposures);
  for (let j = 0; j < size; j++) {
    const [column, coefficient] = [columns[j], coefficients[j]];
    for (let i = 0; i < n; i++) work[i] += coefficient * column[i];
  }
  let logLikelihood = 0;
  for (let i = 0; i < n; i++) {
    logLikelihood += events[i] * work[i];
    work[i] = Math.exp(work[i]);
  }
  for (let start = 0, end = 0, atRisk = 0; start < n; start = end) {
    let dying = 0;
    let deaths = 0;
    for (; end < n && times[end] === times[start]; end++) {
      atRisk += work[end];
      dying += events[end] * work[end];
      deaths += events[end];
    }
    for (let i = start, taken = 0; i < end; i++) {
      if (events[i] === 0) continue;
      work[shares + i] = taken++ / deaths;
      work[reciprocals + i] = 1 / (atRisk - work[shares + i] * dying);
      logLikelihood += Math.log(work[reciprocals + i]);
    }
  }
  // Each subject's expected number of events, from the hazard that has built up by its time.
  for (let end = n, start = n, hazard = 0; end > 0; end = start) {
    let spared = 0;
    for (; start > 0 && times[start - 1] === times[end - 1]; start--) {
      const step = (weights ? weights[start - 1] : 1) * work[reciprocals + start - 1];
      hazard += step;
      spared += step * work[shares + start - 1];
    }
    for (let i = start; i < end; i++) work[exposures + i] = work[i] * (hazard - events[i] * spared);
  }
  const [score, information] = [zeros(size), zeroSquare(size)];
  for (let j = 0; j < size; j++) {
    const column = columns[j];
    const own = means + j * n;
    let gradient = 0;
    for (let start = 0, end = 0, atRisk = 0; start < n; start = end) {
      let dying = 0;
      for (; end < n && times[end] === times[start]; end++) {
        atRisk += work[end] * column[end];
        dying += events[end] * work[end] * column[end];
      }
      for (let i = start; i < end; i++) {
        work[own + i] = (atRisk - work[shares + i] * dying) * work[reciprocals + i];
        gradient += (weights ? weights[i] : 1) * (events[i] * column[i] - work[own + i]);
      }
    }
    score[j] = gradient;
    for (let k = 0; k <= j; k++) {
      const other = columns[k];
      let total = 0;
      for (let i = 0; i < n; i++)
        total +=
          work[exposures + i] * column[i] * other[i] -
          (weights ? weights[i] : 1) * work[own + i] * work[means + k * n + i];
      // What is left of two equal sums is rounding, not information.
      information[j][k] = information[k][j] = Math.abs(total) < 1e-12 * n ? 0 : total;
    }
  }
  return { logLikelihood, score, information };
}

export function coxFit(data: CoxData): ModelFit {
  return maximise(data.columns.length, (coefficients) => partialLikelihood(data, coefficients));
}

/** Grambsch and Therneau's (1994) score test that the effects of each set of columns do not drift with time. */
export function proportionalHazards(
  data: CoxData,
  { coefficients, covariance }: ModelFit,
  sets: readonly number[][],
): Record<'statistic' | 'df' | 'p', number>[] {
  const steps = kaplanMeier(data.times, data.events);
  const fallen = new Map(steps.map(({ time }, index) => [time, 1 - (steps[index - 1]?.survival ?? 1)]));
  const clock = data.times.map((time) => fallen.get(time) ?? 0);
  const { score, information: cross } = partialLikelihood(data, coefficients, clock);
  const { information } = partialLikelihood(
    data,
    coefficients,
    clock.map((value) => value * value),
  );
  return sets.map((set) => {
    const left = set.map((a) =>
      set.map((b) => information[a][b] - dot(cross[a], multiply(covariance, cross[b]))),
    );
    const drift = set.map((column) => score[column]);
    const statistic = dot(drift, multiply(inverse(left), drift));
    return {
      statistic,
      df: set.length,
      p: Number.isNaN(statistic) ? NaN : chiSquaredUpperTail(statistic, set.length),
    };
  });
}
