/**
 * Errors that do not pool the variances of classes of subjects. Each subject's residuals along the tested directions
 * are corrected for its leverage (MacKinnon and White 1985), and the degrees of freedom are Box's (1954) and Welch's.
 * With nothing else in the model, two groups get Welch's test, and a split plot Huynh's (1978) general approximation.
 */
import { dot, type LinearModel } from './linear-model.ts';

export interface Clusters {
  /** Per subject: its samples. */
  samples: number[][];
  /** Per subject: the class whose variance it shares, from 0. */
  classOf: number[];
}

export interface OwnError {
  /** It takes the place of the residual variance. */
  variance: number;
  df1: number;
  df2: number;
}

interface ClassSums {
  /** Of the subjects' scores, row by row. */
  products: Float64Array;
  shares: number;
  /** The squared shares, each over what its leverage leaves. */
  burden: number;
}

/** `directions` are orthonormal, with an entry for each sample. Undefined where one subject alone decides. */
function sumsByClass(
  model: LinearModel,
  directions: Float64Array[],
  { samples, classOf }: Clusters,
): ClassSums[] | undefined {
  const size = directions.length;
  const classes: ClassSums[] = [];
  for (const [subject, own] of samples.entries()) {
    let [share, pull] = [0, 0];
    for (const first of own)
      for (const second of own) {
        let overlap = 0;
        for (const direction of directions) overlap += direction[first] * direction[second];
        if (first === second) share += overlap;
        if (overlap !== 0) pull += overlap * model.hat(first, second);
      }
    if (share < 1e-12) continue;
    const freedom = 1 - pull / share;
    if (freedom < 1e-9) return undefined;
    const sums = (classes[classOf[subject]] ??= {
      products: new Float64Array(size * size),
      shares: 0,
      burden: 0,
    });
    const scores = directions.map((direction) =>
      own.reduce((sum, at) => sum + direction[at] * model.residuals[at], 0),
    );
    for (let at = 0; at < size * size; at++)
      sums.products[at] += (scores[Math.floor(at / size)] * scores[at % size]) / freedom;
    sums.shares += share;
    sums.burden += (share * share) / freedom;
  }
  return classes.filter(Boolean);
}

/** Of the model's last fit. Undefined where the pooled variance has to do. */
export function ownError(
  model: LinearModel,
  directions: Float64Array[],
  clusters: Clusters,
): OwnError | undefined {
  const size = directions.length;
  const classes = sumsByClass(model, directions, clusters);
  if (!classes) return undefined;
  const whole = new Float64Array(size * size);
  let [total, excess, unsureness] = [0, 0, 0];
  for (const { products, shares, burden } of classes) {
    let trace = 0;
    for (let at = 0; at < products.length; at += size + 1) trace += products[at];
    if (trace === 0) continue;
    const [df, squares] = [(shares * shares) / burden, dot(products, products)];
    // In how many ways its subjects vary, without the bias of few subjects, as in Huynh and Feldt's ε.
    const spare = df * squares - trace * trace;
    const ways =
      spare > 1e-9 * squares
        ? Math.max(1, Math.min(size, ((df + 1) * trace * trace - 2 * squares) / spare))
        : 1;
    for (let at = 0; at < whole.length; at++) whole[at] += products[at];
    total += trace;
    excess += squares - (trace * trace) / ways;
    unsureness += (trace * trace) / ways / df;
  }
  if (!(total > 1e-20 * dot(model.residuals, model.residuals))) return undefined;
  return {
    variance: total / size,
    df1: Math.max(1, Math.min(size, (total * total) / (dot(whole, whole) - excess))),
    df2: (total * total) / unsureness,
  };
}
