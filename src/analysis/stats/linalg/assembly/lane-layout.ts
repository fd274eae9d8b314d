/** Sizes, and where each part of a model lies. lane-model.ts of stats/model writes them, in this order. */
@unmanaged
export class Layout {
  samples: usize;
  blocks: usize;
  terms: usize;
  df: i32;
  contrastCount: usize;
  tested: usize;

  /** 32-bit: the samples, block by block, and where in that list each block ends. */
  members: usize;
  ends: usize;
  /** Plain vectors: each column less its first value, its least pivot where weights add up to 1, and the contrasts. */
  columns: usize;
  leastPivots: usize;
  contrasts: usize;

  /** As in `LinearModel`. These four are shared where all lanes have the same weights. */
  weights: usize;
  roots: usize;
  blockWeights: usize;
  basis: usize;

  /** The rest is in lanes. */
  residuals: usize;
  /** A row of `terms` for each term. */
  parts: usize;
  pivots: usize;
  effects: usize;
  variances: usize;
  isFullRank: usize;
  /** Per contrast. */
  estimates: usize;
  unscaledVariances: usize;
  jointSquares: usize;
  jointDf: usize;
  /** For the directions that span the contrasts, and for one more: `terms` + 1 vectors of `terms`, and an element. */
  spare: usize;
}
