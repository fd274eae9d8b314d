// `Contrasts` of stats/model, step for step, where no column is dropped. Vectors here run down one lane.
import { Layout } from './lane-layout';
import { STEP } from './lanes';

function dot(x: usize, y: usize, length: usize): f64 {
  let sum = 0.0;
  for (let at: usize = 0; at < length * STEP; at += STEP) sum += load<f64>(x + at) * load<f64>(y + at);
  return sum;
}

function findDirection(model: Layout, lane: usize, contrast: usize, direction: usize): void {
  const terms = model.terms;
  for (let term: usize = 0; term < terms; term++) {
    const parts = model.parts + term * terms * STEP + lane;
    let rest = load<f64>(contrast + 8 * term);
    for (let at: usize = 0; at < term * STEP; at += STEP)
      rest -= load<f64>(parts + at) * load<f64>(direction + at);
    store<f64>(direction + term * STEP, rest / load<f64>(model.pivots + term * STEP + lane));
  }
}

/** Makes `direction` a unit vector at right angles to those before it, unless `least` or less is left of it. */
function addsToSpan(first: usize, direction: usize, terms: usize, least: f64): bool {
  const size = terms * STEP;
  for (let earlier = first; earlier < direction; earlier += size) {
    const along = dot(earlier, direction, terms);
    for (let at: usize = 0; at < size; at += STEP)
      store<f64>(direction + at, load<f64>(direction + at) - along * load<f64>(earlier + at));
  }
  const left = sqrt(dot(direction, direction, terms));
  for (let at = direction; at < direction + size; at += STEP) store<f64>(at, load<f64>(at) / left);
  return left > least;
}

/** Of the last fit. A contrast with less than the share `dependent` of its length left adds nothing to the others. */
export function estimateLanes(model: Layout, dependent: f64): void {
  const terms = model.terms;
  for (let lane: usize = 0; lane < STEP; lane += 8) {
    const effects = model.effects + lane, first = model.spare + lane; // prettier-ignore
    let jointSquares = 0.0;
    let jointDf: usize = 0;
    for (let contrast: usize = 0; contrast < model.contrastCount; contrast++) {
      const direction = first + jointDf * terms * STEP;
      findDirection(model, lane, model.contrasts + 8 * contrast * terms, direction);
      const variance = dot(direction, direction, terms);
      store<f64>(model.unscaledVariances + contrast * STEP + lane, variance);
      store<f64>(model.estimates + contrast * STEP + lane, dot(direction, effects, terms));
      if (contrast >= model.tested || !addsToSpan(first, direction, terms, dependent * sqrt(variance)))
        continue;
      const effect = dot(direction, effects, terms);
      jointSquares += effect * effect;
      jointDf++;
    }
    store<f64>(model.jointSquares + lane, jointSquares);
    store<f64>(model.jointDf + lane, <f64>jointDf);
  }
}
