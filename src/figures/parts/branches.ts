import type { Tree } from '../../analysis/stats/tree.ts';
import type { Point } from '../geometry.ts';
import { extentOf } from './scale.ts';

export function treeHeight(tree: Tree): number {
  return Math.max(0, extentOf(tree.height)[1]) || 1;
}

/** A bracket for each merge. `at` places a rank among the leaves, which may be fractional, at a height. */
export function branchesOf(tree: Tree, at: (rank: number, height: number) => Point): Point[][] {
  const leaves = tree.order.length;
  const ranks = new Float64Array(leaves + tree.height.length);
  for (const [rank, leaf] of tree.order.entries()) ranks[leaf] = rank;
  const heightOf = (node: number): number => (node < leaves ? 0 : tree.height[node - leaves]);
  return Array.from(tree.height, (height, merge) => {
    const [one, other] = [tree.left[merge], tree.right[merge]];
    ranks[leaves + merge] = (ranks[one] + ranks[other]) / 2;
    return [
      at(ranks[one], heightOf(one)),
      at(ranks[one], height),
      at(ranks[other], height),
      at(ranks[other], heightOf(other)),
    ];
  });
}

/** Thinner as the leaves crowd, so that they stay apart for longer. */
export function branchWidth(lineWidth: number, slot: number): number {
  return Math.max(0.45 * lineWidth, Math.min(lineWidth, slot / 3));
}
