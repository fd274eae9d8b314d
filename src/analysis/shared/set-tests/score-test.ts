/** The t-test of one contrast in a set's scores. */
import { studentTwoSided } from '../../stats/distributions.ts';
import { Contrasts, type Contrast } from '../../stats/model/contrasts.ts';
import { dot, LinearModel, type Design } from '../../stats/model/linear-model.ts';
import { VarianceComponents } from '../../stats/model/random-blocks.ts';
import { OwnSlopes } from '../model/own-slopes.ts';

export interface ScoreTest {
  statistic: number;
  df: number;
  p: number;
}

/** Takes a score for each unit. */
export type ScoreTester = (scores: Float64Array) => ScoreTest;

export interface ScoreModel {
  design: Design;
  contrast: Contrast;
  /** Per unit, the inverse of its group's variance. */
  weights: Float64Array;
  /** Subjects may differ in how they change, so the error is taken from how their own contrasts differ. */
  bySubject: boolean;
}

export const UNTESTED: ScoreTest = { statistic: NaN, df: NaN, p: 1 };

/** The design in which the contrast is 0. Random subjects are noise, and stay in the values. */
export function designWithout({ blockOf, columns, random }: Design, contrast: Contrast): Design {
  const pivot = contrast.findIndex((weight) => weight !== 0);
  return {
    blockOf: random ? new Int32Array(blockOf.length) : blockOf,
    columns: columns.flatMap((column, index) => {
      const share = (contrast[index] ?? 0) / contrast[pivot];
      return index === pivot ? [] : [column.map((value, unit) => value - share * columns[pivot][unit])];
    }),
  };
}

/** `variance` is that of the estimate. */
export function tTestOf(estimate: number, variance: number, df: number): ScoreTest {
  const statistic = estimate / Math.sqrt(variance);
  return Number.isFinite(statistic) && df > 0
    ? { statistic, df, p: studentTwoSided(statistic, df) }
    : UNTESTED;
}

/**
 * The estimate is that of least squares, and its variance a fixed blend of the mean squares within and between
 * subjects. To weigh the units by a set's own correlation would trust a few pairs most when they agree by chance.
 */
function withRandomSubjects({ design, contrast, weights }: ScoreModel): ScoreTester {
  const { blockOf, columns } = design;
  const unblocked = new LinearModel({ blockOf: new Int32Array(blockOf.length), columns }).weigh(weights);
  const pooled = new Contrasts(unblocked, [contrast]);
  const pulls = weights.map((_, unit) => pooled.pullOf(0, unit));
  const influences = pulls.map((pull, unit) => pull * Math.sqrt(weights[unit]));
  const components = new VarianceComponents(design);
  const { within, between } = components.measure(influences, weights);
  const [own, shared] = [dot(pulls, pulls), components.squaredSums(pulls)];
  const ofBetween = shared > 1e-12 * own ? shared / components.size : 0;
  // A negative part could make the variance negative, so it is dropped, which errs on the safe side.
  const blend = within.df > 0 ? [Math.max(0, own - ofBetween), ofBetween] : [0, Math.max(own, ofBetween)];
  const satterthwaite = ([first, second]: number[]): number =>
    (first + second) ** 2 / ((first && first ** 2 / within.df) + (second && second ** 2 / between.df));
  // A mean square that is small by chance would otherwise also hide how few degrees of freedom it has.
  const mostDf = satterthwaite(blend);
  return (scores) => {
    const squares = components.measure(scores, weights);
    const parts = [squares.within, squares.between].map(
      ({ variance }, at) => blend[at] && blend[at] * variance,
    );
    return tTestOf(dot(influences, scores), parts[0] + parts[1], Math.min(mostDf, satterthwaite(parts)));
  };
}

/** The same model, in which the contrast is the slope along the first column. */
function asSlope(design: Design, contrast: Contrast): Design {
  const pivot = design.columns[contrast.findIndex((weight) => weight !== 0)];
  return { ...design, columns: [pivot, ...designWithout(design, contrast).columns] };
}

export function scoreTesterOf(scoreModel: ScoreModel): ScoreTester {
  const { design, contrast, weights, bySubject } = scoreModel;
  if (design.random && !bySubject) return withRandomSubjects(scoreModel);
  const contrasts = new Contrasts(new LinearModel(design).weigh(weights), [contrast]);
  const { model, unscaledVariances } = contrasts;
  const slopes = bySubject ? new OwnSlopes(asSlope(design, contrast)) : undefined;
  return (scores) => {
    const residual = { variance: model.fit(scores), df: model.df };
    const noise = slopes ? slopes.measure(scores, weights) : residual;
    return noise ? tTestOf(contrasts.estimate(0), unscaledVariances[0] * noise.variance, noise.df) : UNTESTED;
  };
}
