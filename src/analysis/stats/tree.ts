/** A hierarchical clustering of n leaves. Nodes 0 to n − 1 are the leaves, and merge i makes node n + i. */
export interface Tree {
  left: Int32Array;
  right: Int32Array;
  height: Float64Array;
  /** The leaves from first to last, with no branches crossing. */
  order: Int32Array;
}
