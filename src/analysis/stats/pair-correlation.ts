export const NEARLY_ONE = 1 - 1e-14;

/** Rounding can leave a perfect correlation just short of ±1, or just past it. */
export function tidyCorrelation(r: number): number {
  return Math.abs(r) > NEARLY_ONE ? Math.sign(r) : r;
}

/** Pearson's r of the first `count` pairs, none missing. NaN if either side is constant. */
export function pearson(x: Float64Array, y: Float64Array, count: number): number {
  if (count < 2) return NaN;
  // Differences from the first pair, so that a constant side gives exact zeros.
  const [originX, originY] = [x[0], y[0]];
  let meanX = 0;
  let meanY = 0;
  for (let at = 0; at < count; at++) {
    meanX += x[at] - originX;
    meanY += y[at] - originY;
  }
  meanX /= count;
  meanY /= count;
  let xx = 0;
  let yy = 0;
  let xy = 0;
  for (let at = 0; at < count; at++) {
    const gapX = x[at] - originX - meanX;
    const gapY = y[at] - originY - meanY;
    xx += gapX * gapX;
    yy += gapY * gapY;
    xy += gapX * gapY;
  }
  return tidyCorrelation(xy / (Math.sqrt(xx) * Math.sqrt(yy)));
}

/** Moves the pairs with both values to the front of the two arrays, and counts them. */
export function keepCompletePairs(x: Float64Array, y: Float64Array): number {
  let count = 0;
  for (let at = 0; at < x.length; at++) {
    if (Number.isNaN(x[at] + y[at])) continue;
    x[count] = x[at];
    y[count++] = y[at];
  }
  return count;
}

/**
 * Spearman's rho of two vectors that were ranked apart and have gaps in different places. The pairs
 * that remain must be ranked afresh, which counting does without another sort.
 */
export function rerankingSpearman(length: number): (x: Float64Array, y: Float64Array) => number {
  // The whole part of an average rank tells its run of ties from every other.
  const placesX = new Int32Array(length + 1);
  const placesY = new Int32Array(length + 1);
  const keysX = new Int32Array(length);
  const keysY = new Int32Array(length);

  /** Turns counts into twice each run's distance from the mean rank, and returns their sum of squares. */
  const place = (places: Int32Array, pairs: number): number => {
    let squares = 0;
    for (let key = 1, below = 0; key <= length; key++) {
      const run = places[key];
      const distance = 2 * below + run - pairs;
      places[key] = distance;
      squares += run * distance * distance;
      below += run;
    }
    return squares;
  };

  return (x, y) => {
    placesX.fill(0);
    placesY.fill(0);
    let pairs = 0;
    for (let at = 0; at < length; at++) {
      if (Number.isNaN(x[at] + y[at])) continue;
      placesX[(keysX[pairs] = x[at] | 0)]++;
      placesY[(keysY[pairs++] = y[at] | 0)]++;
    }
    const spread = Math.sqrt(place(placesX, pairs)) * Math.sqrt(place(placesY, pairs));
    let products = 0;
    for (let pair = 0; pair < pairs; pair++) products += placesX[keysX[pair]] * placesY[keysY[pair]];
    return tidyCorrelation(products / spread);
  };
}
