/** Scores this close are equal on paper, and rounding must not choose between them. */
const TIE = 1e-9;

/** The indexes, ascending, of the `count` largest positive scores. Of tied ones, the first are taken. */
export function indexesOfLargest(scores: Float64Array, count: number): number[] {
  const positive = scores.filter((score) => score > 0);
  const cut = positive.length > count ? positive.sort()[positive.length - count] : 0;
  const [low, high] = [cut * (1 - TIE), cut * (1 + TIE)];
  let ties = count;
  for (let at = 0; at < positive.length; at++) if (positive[at] > high) ties--;
  const chosen: number[] = [];
  for (let at = 0; at < scores.length; at++)
    if (scores[at] > high || (cut > 0 && scores[at] >= low && ties-- > 0)) chosen.push(at);
  return chosen;
}

/** As `indexesOfLargest`, largest first. */
export function leadingIndexes(scores: Float64Array, count: number): number[] {
  return indexesOfLargest(scores, count).sort((a, b) => scores[b] - scores[a]);
}
