/**
 * Where subjects are repeated, some pairs of conditions differ more from subject to subject than others, and the one
 * error of the whole model is too small for those. Each pair is therefore fitted, and moderated, on its own samples.
 */
import { defineKernel, type Compute } from '../../../../common/compute.ts';
import { sharedFloat64 } from '../../../../study/dataset.ts';
import { Contrasts } from '../../../stats/model/contrasts.ts';
import {
  fitVariancePrior,
  moderatedDf,
  moderatedVariance,
  NO_PRIOR,
  type VariancePrior,
} from '../../../stats/model/empirical-bayes.ts';
import { LinearModel, type Design } from '../../../stats/model/linear-model.ts';
import { ownError, type Clusters } from '../../../stats/model/own-errors.ts';
import type { Difference, Pair } from '../../../stats/pairs.ts';
import { nearlyEqualSizes } from '../../../stats/two-groups.ts';
import { fitVoom, type ModelFit } from '../../model/fit.ts';
import { WeighedRow, type Reading } from '../../model/kernels.ts';
import type { Model } from '../../model/resolve.ts';
import { weightsOfUnits } from '../../model/spread.ts';

/** Per symbol; NaN where the pair's own values are too few. */
type PairFit = Record<'diff' | 'unscaled' | 'variance' | 'df', Float64Array>;
export type OwnPair = PairFit & { prior: VariancePrior };

interface Subset {
  units: number[];
  design: Design;
  /** Where the two groups each keep their own variance. */
  clusters?: Clusters;
  fit: PairFit;
}

/** Undefined for a pair that is only partly within subjects, which needs the whole model. */
function subsetOf(model: Model, { a, b }: Pair): Subset | undefined {
  const { groupOf, subjectOf, design, source } = model;
  const units = [...groupOf.keys()].filter((unit) => groupOf[unit] === a || groupOf[unit] === b);
  const subjects = [...new Set(units.map((unit) => subjectOf[unit]))];
  const repeated = units.length - subjects.length;
  const isBlocked = repeated >= 2 && (model.subjects === 'blocked' || 4 * repeated >= units.length);
  if (!isBlocked && (repeated > 0 || model.subjects === 'blocked')) return undefined;
  const columns = [
    Float64Array.from(units, (unit) => Number(groupOf[unit] === b)),
    ...design.columns
      .slice(model.tested.length)
      .map((column) => Float64Array.from(units, (unit) => column[unit])),
  ];
  const blockOf = Int32Array.from(units, (unit) => (isBlocked ? subjects.indexOf(subjectOf[unit]) : 0));
  const [diff, unscaled, variance, df] = [0, 1, 2, 3].map(() => sharedFloat64(source.matrix.rows).fill(NaN));
  const inB = units.filter((unit) => groupOf[unit] === b).length;
  const isUnpooled = model.method !== 'moderated' && !isBlocked && !nearlyEqualSizes(inB, units.length - inB);
  const clusters = isUnpooled ? { samples: units.map((_, at) => [at]), classOf: [...columns[0]] } : undefined;
  return { units, design: { blockOf, columns }, clusters, fit: { diff, unscaled, variance, df } };
}

function fitterOf({ units, design, clusters, fit }: Subset, whole: WeighedRow): (row: number) => void {
  const contrasts = new Contrasts(new LinearModel(design), [[1]]);
  const [values, weights] = [new Float64Array(units.length), new Float64Array(units.length).fill(1)];
  return (row) => {
    let [isReweighed, total] = [false, 0];
    for (let at = 0; at < units.length; at++) {
      isReweighed ||= weights[at] !== whole.weights[units[at]];
      total += weights[at] = whole.weights[units[at]];
      values[at] = whole.values[units[at]];
    }
    if (total === 0) return;
    if (isReweighed) {
      contrasts.model.weigh(weights);
      contrasts.update();
    }
    if (contrasts.model.df < 1 || !contrasts.estimable[0]) return;
    const pooled = contrasts.model.fit(values);
    const own = clusters && ownError(contrasts.model, [contrasts.directionOf(0)], clusters);
    fit.variance[row] = own?.variance ?? pooled;
    fit.df[row] = own?.df2 ?? contrasts.model.df;
    fit.diff[row] = contrasts.estimate(0);
    fit.unscaled[row] = contrasts.unscaledVariances[0];
  };
}

export const ownPairsKernel = defineKernel(
  'own-pairs',
  (input: Reading & { subsets: Subset[] }, checkpoint) => {
    const whole = new WeighedRow(input);
    const fitters = input.subsets.map((subset) => fitterOf(subset, whole));
    return (start, end) => {
      for (let row = start; row < end; row++) {
        checkpoint();
        if (whole.read(row) === 0) continue;
        whole.weigh();
        for (const fitRow of fitters) fitRow(row);
      }
    };
  },
);

/** One for each of `pairs`. */
export async function fitOwnPairs(
  model: Model,
  fit: ModelFit,
  pairs: readonly Pair[],
  compute: Compute,
): Promise<(OwnPair | undefined)[]> {
  const { source, design, groupOf, units, method } = model;
  const subsets = pairs.map((pair) => subsetOf(model, pair));
  const voom = method === 'moderated' ? (fit.voom ?? (await fitVoom(model, compute))) : undefined;
  const groupWeights = weightsOfUnits(model, fit.groupVariances);
  const reading = { source, design, groupOf, voom, groupWeights, columns: Int32Array.from(units.columns) };
  await compute.run(
    ownPairsKernel,
    { ...reading, subsets: subsets.filter((subset) => subset !== undefined) },
    { count: source.matrix.rows, label: 'Fitting each pair' },
  );
  const priorOf = ({ variance, df }: PairFit): VariancePrior =>
    method === 'moderated' ? fitVariancePrior(variance, df) : NO_PRIOR;
  return subsets.map((subset) => subset && { ...subset.fit, prior: priorOf(subset.fit) });
}

export function ownDifference(pooled: Difference, own: OwnPair | undefined, row: number): Difference {
  if (!own || Number.isNaN(own.df[row])) return pooled;
  const error = Math.sqrt(own.unscaled[row] * moderatedVariance(own.prior, own.variance[row], own.df[row]));
  return error > 1e-10 * pooled.error
    ? { ...pooled, diff: own.diff[row], error, df: moderatedDf(own.prior, own.df[row]) }
    : pooled;
}
