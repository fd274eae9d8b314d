// `LinearModel` of stats/model, step for step, where no block is random and every weight is above 0.
import { Layout } from './lane-layout';
import {
  averageLanes,
  divideLanes,
  dotLanes,
  later,
  leading,
  STEP,
  stepOf,
  storeLanes,
  subtractLanes,
} from './lanes';
import { plusProduct } from './pairs';

/** Writes the roots of the weights × (`x` less its block's weighted mean). `alike` says that the weights are shared. */
function removeIntercepts(model: Layout, target: usize, x: usize, shared: bool, alike: bool): void {
  const weights = model.weights, roots = model.roots; // prettier-ignore
  const origin1 = v128.load(x), origin2 = v128.load(x, 16), origin3 = v128.load(x, 32), origin4 = v128.load(x, 48); // prettier-ignore
  let total = model.blockWeights;
  let start = model.members;
  for (let block = model.ends, last = block + 4 * model.blocks; block < last; block += 4) {
    const end = model.members + 4 * load<u32>(block);
    let sum1 = f64x2.splat(0), sum2 = sum1, sum3 = sum1, sum4 = sum1; // prettier-ignore
    let member = start;
    do {
      const at = x + load<u32>(member) * stepOf(shared), by = weights + load<u32>(member) * stepOf(alike); // prettier-ignore
      const x1 = leading(at, shared), by1 = leading(by, alike); // prettier-ignore
      sum1 = plusProduct(sum1, by1, measured(x1, origin1, shared));
      sum2 = plusProduct(
        sum2,
        later(by + 16, by1, alike),
        measured(later(at + 16, x1, shared), origin2, shared),
      );
      sum3 = plusProduct(
        sum3,
        later(by + 32, by1, alike),
        measured(later(at + 32, x1, shared), origin3, shared),
      );
      sum4 = plusProduct(
        sum4,
        later(by + 48, by1, alike),
        measured(later(at + 48, x1, shared), origin4, shared),
      );
    } while ((member += 4) < end);
    const total1 = leading(total, alike);
    const mean1 = f64x2.div(sum1, total1);
    const mean2 = f64x2.div(sum2, later(total + 16, total1, alike));
    const mean3 = f64x2.div(sum3, later(total + 32, total1, alike));
    const mean4 = f64x2.div(sum4, later(total + 48, total1, alike));
    total += stepOf(alike);
    do {
      const sample = load<u32>(start);
      const at = x + sample * stepOf(shared), by = roots + sample * stepOf(alike); // prettier-ignore
      const x1 = leading(at, shared), by1 = leading(by, alike); // prettier-ignore
      storeLanes(
        target + sample * STEP,
        centred(by1, measured(x1, origin1, shared), mean1),
        centred(later(by + 16, by1, alike), measured(later(at + 16, x1, shared), origin2, shared), mean2),
        centred(later(by + 32, by1, alike), measured(later(at + 32, x1, shared), origin3, shared), mean3),
        centred(later(by + 48, by1, alike), measured(later(at + 48, x1, shared), origin4, shared), mean4),
      );
    } while ((start += 4) < end);
  }
}

/** From the vector's first value, as a shared one is already. */
function measured(x: v128, origin: v128, shared: bool): v128 {
  return shared ? x : f64x2.sub(x, origin);
}

function centred(root: v128, x: v128, mean: v128): v128 {
  return f64x2.mul(root, f64x2.sub(x, mean));
}

function sumSquares(squares: usize, vector: usize, length: usize): void {
  inline.always(dotLanes(squares, vector, false, vector, length));
}

/** Along the first `count` of the basis. It writes their `sizes`, and then the `squares` of what is left. */
function removeAlongBasis(
  model: Layout,
  vector: usize,
  count: usize,
  sizes: usize,
  squares: usize,
  alike: bool,
): void {
  const length = model.samples;
  if (count === 0) return sumSquares(squares, vector, length);
  const stride = length * stepOf(alike);
  let unit = model.basis;
  inline.always(dotLanes(sizes, unit, alike, vector, length));
  for (; count > 1; count--, unit += stride, sizes += STEP)
    inline.always(subtractLanes(vector, unit, alike, sizes, unit + stride, alike, sizes + STEP, length));
  inline.always(subtractLanes(vector, unit, alike, sizes, vector, false, squares, length));
}

function removeAlongOwnBasis(model: Layout, vector: usize, count: usize, sizes: usize, squares: usize): void {
  inline.always(removeAlongBasis(model, vector, count, sizes, squares, false));
}

/** Makes the squares that a fit left into variances. `spare` has those from before it. */
function findVariances(model: Layout): void {
  for (let lane: usize = 0; lane < STEP; lane += 8) {
    const left = load<f64>(model.variances + lane);
    const variance = left > 1e-26 * load<f64>(model.spare + lane) ? left / model.df : 0;
    store<f64>(model.variances + lane, model.df > 0 ? variance : NaN);
  }
}

/** Under weights that all lanes share, whose basis is given. */
export function fitLanesAlike(model: Layout, values: usize): void {
  const residuals = model.residuals, terms = model.terms, effects = model.effects, left = model.variances; // prettier-ignore
  inline.always(removeIntercepts(model, residuals, values, false, true));
  sumSquares(model.spare, residuals, model.samples);
  inline.always(removeAlongBasis(model, residuals, terms, effects, left, true));
  findVariances(model);
}

function sumWeightsByBlock(model: Layout): void {
  let member = model.members;
  for (let block: usize = 0; block < model.blocks; block++) {
    let sum1 = f64x2.splat(0), sum2 = sum1, sum3 = sum1, sum4 = sum1; // prettier-ignore
    for (const end = model.members + 4 * load<u32>(model.ends + 4 * block); member < end; member += 4) {
      const at = model.weights + load<u32>(member) * STEP;
      sum1 = f64x2.add(sum1, v128.load(at));
      sum2 = f64x2.add(sum2, v128.load(at, 16));
      sum3 = f64x2.add(sum3, v128.load(at, 32));
      sum4 = f64x2.add(sum4, v128.load(at, 48));
    }
    storeLanes(model.blockWeights + block * STEP, sum1, sum2, sum3, sum4);
  }
}

function findBasis(model: Layout): void {
  const length = model.samples;
  for (let term: usize = 0; term < model.terms; term++) {
    const vector = model.basis + term * length * STEP;
    const pivots = model.pivots + term * STEP;
    const column = model.columns + 8 * term * length;
    inline.always(removeIntercepts(model, vector, column, true, false));
    removeAlongOwnBasis(model, vector, term, model.parts + term * model.terms * STEP, pivots);
    for (let at = pivots; at < pivots + STEP; at += 16) v128.store(at, f64x2.sqrt(v128.load(at)));
    divideLanes(vector, pivots, length);
  }
}

function checkRank(model: Layout): void {
  averageLanes(model.spare, model.blockWeights, model.blocks);
  for (let lane: usize = 0; lane < STEP; lane += 8) {
    const scale = sqrt(load<f64>(model.spare + lane) * model.blocks);
    let isFull = true;
    for (let term: usize = 0; term < model.terms; term++)
      if (!(load<f64>(model.pivots + term * STEP + lane) > scale * load<f64>(model.leastPivots + 8 * term)))
        isFull = false;
    store<f64>(model.isFullRank + lane, <f64>isFull);
  }
}

/** Under each lane's own weights, which are given with their roots. */
export function fitLanesWeighted(model: Layout, values: usize): void {
  sumWeightsByBlock(model);
  findBasis(model);
  checkRank(model);
  const residuals = model.residuals;
  inline.always(removeIntercepts(model, residuals, values, false, false));
  sumSquares(model.spare, residuals, model.samples);
  removeAlongOwnBasis(model, residuals, model.terms, model.effects, model.variances);
  findVariances(model);
}
